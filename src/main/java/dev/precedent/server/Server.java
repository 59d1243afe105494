package dev.precedent.server;

import dev.precedent.Service;
import dev.precedent.model.Decision;
import dev.precedent.model.InputException;
import dev.precedent.model.PrecedentException;
import dev.precedent.model.StoreException;
import dev.precedent.workbench.PageRequest;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.config.SizeUnit;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpResponseException;
import io.javalin.util.JavalinException;
import java.io.PrintWriter;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** Serves some domains over HTTP. Any number of servers may share their stores. */
public final class Server implements AutoCloseable {
  /** Beside those of the calls, for refusing, for health and for Jetty itself. */
  private static final int SPARE_THREADS = 32;

  private final Domains domains;
  private final ServerOptions options;
  private final Log log;
  private final Metrics metrics;
  private final RequestLimiter limiter;
  private final Javalin http;
  private final BackgroundTasks background;

  /**
   * Publishes each domain's folder if nothing of it is published yet, loads the domains, and
   * listens. The services stay the caller's to close.
   *
   * @param log gets a line of JSON for each thing that an operator should know
   */
  public Server(List<Service> served, ServerOptions options, PrintWriter log) {
    this(served, options, log, Routes.ALL);
  }

  Server(List<Service> served, ServerOptions options, PrintWriter lines, List<Route> routes) {
    this.options = options;
    log = new Log(lines);
    domains = new Domains(served);
    List<FolderPublisher> folders =
        served.stream().map(service -> new FolderPublisher(service, log)).toList();
    folders.forEach(folder -> folder.start(options.watch()));
    metrics = new Metrics();
    background = new BackgroundTasks(log, metrics);
    limiter = new RequestLimiter(options, log, metrics);
    http = Javalin.create(config -> configure(config, routes));
    try {
      http.start(options.host(), options.port());
    } catch (JavalinException e) {
      metrics.close();
      throw new InputException(
          "cannot listen on "
              + options.host()
              + ", port "
              + options.port()
              + ": it is in use, or not this machine's.",
          e);
    }
    served.forEach(this::tend);
    if (options.watch()) {
      folders.forEach(background::watch);
    }
    log.info(
        "started",
        Map.of(
            "address",
            address().toString(),
            "domains",
            served.stream().map(Service::name).toList()));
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
    http.stop();
    metrics.close();
    domains.close();
    log.info("stopped", Map.of());
  }

  private void tend(Service service) {
    metrics.watch(service);
    background.tend(service);
  }

  private void configure(JavalinConfig config, List<Route> routes) {
    ApiAuthenticator authenticator = new ApiAuthenticator(domains, limiter, metrics);
    config.http.maxRequestSize = Call.FILE_BYTES;
    config.jetty.multipartConfig.maxInMemoryFileSize(Call.FILE_BYTES, SizeUnit.BYTES);
    config.startup.showJavalinBanner = false;
    config.startup.showOldJavalinVersionWarning = false;
    config.startup.startupWatcherEnabled = false;
    config.http.prefer405over404 = true;
    config.http.compressionStrategy = CompressionStrategy.NONE;
    config.jetty.threadPool = new QueuedThreadPool(options.maxRequests() + SPARE_THREADS);
    config.jetty.modifyHttpConfiguration(
        jetty -> {
          jetty.setSendServerVersion(false);
          // A case's id may hold a slash or a percent sign, which its address then escapes.
          jetty.setUriCompliance(
              UriCompliance.DEFAULT.with(
                  "ids",
                  UriCompliance.Violation.AMBIGUOUS_PATH_SEPARATOR,
                  UriCompliance.Violation.AMBIGUOUS_PATH_ENCODING,
                  UriCompliance.Violation.SUSPICIOUS_PATH_CHARACTERS));
        });
    config.jetty.modifyServletContextHandler(
        context -> context.getServletHandler().setDecodeAmbiguousURIs(true));
    for (Route route : routes) {
      config.routes.addHttpHandler(
          HandlerType.findOrCreate(route.method()),
          Route.BASE + route.path(),
          context -> authenticator.serve(route, context));
    }
    config.routes.get("/health", this::health);
    config.routes.get(
        "/metrics", context -> context.contentType(Metrics.CONTENT_TYPE).result(metrics.scrape()));
    config.routes.get(
        "/openapi.json",
        context -> ApiAuthenticator.send(context, 200, OpenApi.of(domains.all(), routes)));
    Pages.addTo(config.routes);
    new BrowserAuthenticator(domains, limiter, new Hosting()).addTo(config.routes);
    config.routes.exception(
        Exception.class, (failure, context) -> authenticator.refuse(failure, context));
    config.routes.exception(
        HttpResponseException.class, (failure, context) -> authenticator.refuse(failure, context));
  }

  private void health(Context context) {
    Map<String, String> states = new LinkedHashMap<>();
    domains
        .all()
        .forEach(
            service -> {
              String name = service.name();
              try {
                service.ready();
                states.put(name, "ready");
              } catch (PrecedentException e) {
                states.put(
                    name, e instanceof StoreException ? "store unreachable" : "knowledge unusable");
              }
            });
    boolean ready = !limiter.isDraining() && states.values().stream().allMatch("ready"::equals);
    ApiAuthenticator.send(
        context,
        ready ? 200 : 503,
        new TreeMap<>(Map.of("status", ready ? "ready" : "unavailable", "domains", states)));
  }

  private final class Hosting implements PageRequest.Host {
    @Override
    public List<String> domains(String session) {
      return domains.all().stream()
          .filter(each -> each.sessions().find(session).isPresent())
          .map(Service::name)
          .toList();
    }

    @Override
    public void serve(Service service) {
      domains.adopt(service);
      tend(service);
    }

    @Override
    public boolean serves(String name) {
      return domains.find(name).isPresent();
    }

    @Override
    public void count(Service service, Decision decision) {
      metrics.decision(service.name(), decision.status());
    }
  }
}
