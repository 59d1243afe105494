package dev.precedent.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.precedent.Service;
import dev.precedent.Upload;
import dev.precedent.model.InputException;
import dev.precedent.model.access.Token;
import dev.precedent.workbench.PageRequest;
import dev.precedent.workbench.Reply;
import dev.precedent.workbench.Screen;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.UploadedFile;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Lets browsers into the workbench: sessions, roles, and the refusal of requests from other sites.
 */
final class BrowserAuthenticator {
  private final Domains domains;
  private final RequestLimiter limiter;
  private final PageRequest.Host host;

  BrowserAuthenticator(Domains domains, RequestLimiter limiter, PageRequest.Host host) {
    this.domains = domains;
    this.limiter = limiter;
    this.host = host;
  }

  void addTo(RoutesConfig routes, SignInPages signIn) {
    routes.get(
        "/",
        context ->
            open(
                context,
                "GET /",
                any ->
                    new Reply.Redirect(
                        host.domains(Cookies.SESSION.in(context)).stream()
                            .findFirst()
                            .map(PageRequest::home)
                            .orElse("/signin"))));
    routes.get("/signin", context -> open(context, "GET /signin", any -> signIn.form(context)));
    routes.post(
        "/signin", context -> open(context, "POST /signin", any -> signIn.withToken(context)));
    routes.get(
        "/signin/provider",
        context -> open(context, "GET /signin/provider", any -> signIn.toProvider(context)));
    routes.get(
        ProviderSignIn.CALLBACK,
        context ->
            open(context, "GET " + ProviderSignIn.CALLBACK, any -> signIn.fromProvider(context)));
    routes.post(
        "/signout", context -> open(context, "POST /signout", any -> signIn.signOut(context)));
    for (Screen screen : Screen.ALL) {
      routes.addHttpHandler(
          HandlerType.findOrCreate(screen.method()),
          Screen.BASE + screen.path(),
          context ->
              open(
                  context,
                  screen.method() + " /w" + screen.path(),
                  entry -> page(screen, context, entry)));
    }
  }

  private void open(Context context, String call, Function<RequestLimiter.Entry, Reply> work) {
    String domain = context.pathParamMap().getOrDefault("domain", "");
    limiter.carry(
        context,
        call,
        domains.find(domain).isPresent() ? domain : "",
        entry -> {
          if (call.startsWith("POST")) {
            requireSameOrigin(context);
          }
          Pages.send(context, work.apply(entry));
        },
        refusal -> Pages.refuse(context, refusal));
  }

  private Reply page(Screen screen, Context context, RequestLimiter.Entry entry) {
    String session = Cookies.SESSION.in(context);
    Optional<Service> service = domains.find(context.pathParam("domain"));
    Token token = service.flatMap(each -> each.sessions().find(session)).orElse(null);
    if (context.pathParam("domain").equals(Service.START)
        && (service.isEmpty() || !screen.path().startsWith("/new"))) {
      return new Reply.Redirect("/");
    } else if (token == null && !host.domains(session).isEmpty()) {
      throw new HttpError(
          404,
          "no such domain is served here for your token. To use another token, sign out first.");
    } else if (token == null && screen.method().equals("GET") && !Pages.wantsPart(context)) {
      String query = context.queryString() == null ? "" : "?" + context.queryString();
      return new Reply.Redirect("/signin?next=" + URLEncoder.encode(context.path() + query, UTF_8));
    } else if (token == null) {
      throw new HttpError(401, "your session has ended.");
    }
    entry.admit(token, screen.role());
    Map<String, List<String>> fields = new LinkedHashMap<>(Pages.form(context));
    fields.putAll(context.queryParamMap());
    context.pathParamMap().forEach((name, value) -> fields.put(name, List.of(value)));
    if (fields.values().stream().flatMap(List::stream).anyMatch(value -> value.indexOf(0) >= 0)) {
      throw new InputException("a text cannot hold the character NUL.");
    }
    return screen
        .handler()
        .apply(
            new PageRequest(service.orElseThrow(), token, session, fields, upload(context), host));
  }

  /** Browsers say where a request comes from; on plain HTTP beyond loopback, only by its origin. */
  private static void requireSameOrigin(Context context) {
    String site = context.header("Sec-Fetch-Site");
    String origin = requireNonNullElse(context.header("Origin"), "");
    if (site != null
        ? !site.equals("same-origin")
        : !origin.replaceFirst("^https?://", "").equals(context.header("Host"))) {
      throw new HttpError(403, "this request did not come from a page of the workbench.");
    }
  }

  private static Optional<Upload> upload(Context context) {
    UploadedFile file = context.isMultipartFormData() ? context.uploadedFile("file") : null;
    if (file == null || file.filename().isEmpty()) {
      return Optional.empty();
    }
    try (InputStream in = file.content()) {
      return Optional.of(new Upload(file.filename(), in.readAllBytes()));
    } catch (IOException e) {
      throw new HttpError(400, "the file did not arrive in full.");
    }
  }
}
