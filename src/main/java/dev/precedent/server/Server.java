package dev.precedent.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.Service;
import dev.precedent.model.Decision;
import dev.precedent.model.InputException;
import dev.precedent.model.access.Token;
import dev.precedent.server.metrics.Metrics;
import dev.precedent.workbench.PageRequest;
import io.javalin.Javalin;
import io.javalin.config.JavalinConfig;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpResponseException;
import io.javalin.util.JavalinException;
import java.io.PrintWriter;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Serves some domains over HTTP. Any number of servers may share their stores. */
public final class Server implements AutoCloseable {

  private final Domains domains;
  private final ServerOptions options;
  private final Log log;
  private final Metrics metrics;
  private final RequestLimiter limiter;
  private final Credentials credentials;
  private final ReadAudit reads;
  private final HealthChecks health;
  private final Transport transport;
  private final Javalin http;
  private final BackgroundTasks background;

  /**
   * Publishes each domain's folder if nothing of it is published yet, loads the domains, and
   * listens. The services stay the caller's to close.
   *
   * @param log gets a line of JSON for each thing that an operator should know
   */
  public Server(List<Service> served, ServerOptions options, PrintWriter log) {
    this(served, options, log, Route.all());
  }

  Server(List<Service> served, ServerOptions options, PrintWriter lines, List<Route> routes) {
    this.options = options;
    log = new Log(lines);
    domains = new Domains(served);
    List<FolderPublisher> folders =
        domains.all().stream().map(service -> new FolderPublisher(service, log)).toList();
    folders.forEach(folder -> folder.start(options.watch()));
    metrics = new Metrics();
    background = new BackgroundTasks(log, metrics);
    limiter = new RequestLimiter(options, log, metrics);
    credentials =
        new Credentials(
            domains,
            Optional.ofNullable(options.access().oidc())
                .map(
                    oidc -> new IdentityProvider(oidc, new ProviderDiscovery(oidc.issuer(), log))));
    reads = new ReadAudit(options.access().auditReads());
    health = new HealthChecks(limiter);
    domains.all().forEach(health::watch);
    transport = new Transport(options.maxRequests(), credentials);
    http = Javalin.create(config -> configure(config, routes));
    try {
      http.start(options.host(), options.port());
    } catch (JavalinException e) {
      health.close();
      metrics.close();
      throw new InputException(
          "cannot listen on "
              + options.host()
              + ", port "
              + options.port()
              + ": it is in use, or not this machine's.",
          e);
    }
    domains.all().forEach(this::tend);
    served.forEach(this::serveBegun);
    if (options.watch()) {
      folders.forEach(background::watch);
    }
    log.info(
        "started",
        Map.of(
            "address",
            address().toString(),
            "domains",
            domains.all().stream().map(Service::name).toList()));
  }

  /** Where it listens. */
  public URI address() {
    return URI.create(
        "http://"
            + (options.host().contains(":") ? "[" + options.host() + "]" : options.host())
            + ":"
            + http.port());
  }

  /** Takes no more calls, lets those under way end, and stops. */
  @Override
  public void close() {
    limiter.drain();
    background.close();
    transport.finish();
    http.stop();
    health.close();
    metrics.close();
    domains.close();
    log.info("stopped", Map.of());
  }

  /** Each method with its path's pattern. */
  List<String> endpoints() {
    return http.unsafe.internalRouter.allHttpHandlers().stream()
        .filter(each -> each.endpoint.method.isHttpMethod())
        .map(each -> each.endpoint.method.name() + " " + each.endpoint.path)
        .toList();
  }

  private Optional<ProviderSignIn> signIn(IdentityProvider provider) {
    return Optional.ofNullable(provider.options().client())
        .map(client -> new ProviderSignIn(provider, client, this::address));
  }

  private void tend(Service service) {
    metrics.watch(service);
    background.tend(service);
  }

  /** Serves what was begun beside a domain, now and whenever any node begins another. */
  private void serveBegun(Service parent) {
    background.nowAndAgain("domains", parent.name(), () -> adoptBegun(parent));
  }

  private void adoptBegun(Service parent) {
    domains.adoptBegun(
        parent,
        service -> {
          health.watch(service);
          tend(service);
          serveBegun(service);
        });
  }

  private void configure(JavalinConfig config, List<Route> routes) {
    ApiAuthenticator authenticator = new ApiAuthenticator(credentials, limiter, metrics, reads);
    transport.configure(config);
    config.routes.before(new AllowedOrigins(options.access().origins()));
    for (Route route : routes) {
      config.routes.addHttpHandler(
          HandlerType.findOrCreate(route.method()),
          Route.BASE + route.path(),
          context -> authenticator.serve(route, context));
    }
    health.addTo(config.routes);
    config.routes.get(
        "/metrics",
        context ->
            ReplyWriter.write(
                context.contentType(Metrics.CONTENT_TYPE), metrics.scrape().getBytes(UTF_8)));
    config.routes.get(
        "/openapi.json",
        context ->
            ApiAuthenticator.send(
                context, 200, OpenApi.of(domains.all(), credentials.opened(context), routes)));
    Pages.addTo(config.routes);
    new BrowserAuthenticator(domains, limiter, new Hosting())
        .addTo(
            config.routes, new SignInPages(domains, credentials.provider().flatMap(this::signIn)));
    config.routes.exception(
        Exception.class, (failure, context) -> authenticator.refuse(failure, context));
    config.routes.exception(
        HttpResponseException.class, (failure, context) -> authenticator.refuse(failure, context));
  }

  private final class Hosting implements PageRequest.Host {
    @Override
    public List<String> domains(String session) {
      return domains.entrances().stream()
          .filter(each -> each.sessions().find(session).isPresent())
          .map(Service::name)
          .toList();
    }

    @Override
    public void serveBegun(Service parent) {
      adoptBegun(parent);
    }

    @Override
    public boolean serves(String name) {
      return domains.find(name).isPresent();
    }

    @Override
    public void count(Service service, Decision decision) {
      metrics.decision(service.name(), decision.status());
    }

    @Override
    public void shown(Service service, Token reader, Object records) {
      reads.note(service, reader, records);
    }
  }
}
