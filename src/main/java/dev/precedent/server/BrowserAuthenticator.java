package dev.precedent.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.precedent.Service;
import dev.precedent.Sessions;
import dev.precedent.Tokens;
import dev.precedent.Upload;
import dev.precedent.model.InputException;
import dev.precedent.model.Role;
import dev.precedent.model.access.Token;
import dev.precedent.workbench.Frame;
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
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Lets browsers into the workbench: sessions, roles, and the refusal of requests from other sites.
 */
final class BrowserAuthenticator {
  private static final Pattern OWN_ADDRESS = Pattern.compile("/w/[\\w%.*/?=&-]{1,2000}");

  private final Domains domains;
  private final RequestLimiter limiter;
  private final PageRequest.Host host;

  BrowserAuthenticator(Domains domains, RequestLimiter limiter, PageRequest.Host host) {
    this.domains = domains;
    this.limiter = limiter;
    this.host = host;
  }

  void addTo(RoutesConfig routes) {
    routes.get(
        "/",
        context ->
            open(
                context,
                "GET /",
                any ->
                    new Reply.Redirect(
                        host.domains(session(context)).stream()
                            .findFirst()
                            .map(PageRequest::home)
                            .orElse("/signin"))));
    routes.get(
        "/signin",
        context ->
            open(
                context,
                "GET /signin",
                any -> Frame.signIn(requireNonNullElse(context.queryParam("next"), ""), "")));
    routes.post("/signin", context -> open(context, "POST /signin", any -> signIn(context)));
    routes.post("/signout", context -> open(context, "POST /signout", any -> signOut(context)));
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
    String session = session(context);
    Optional<Service> service = domains.find(context.pathParam("domain"));
    Token token = service.flatMap(each -> each.sessions().find(session)).orElse(null);
    if (token == null && !host.domains(session).isEmpty()) {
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
    Map<String, List<String>> fields =
        new LinkedHashMap<>(
            form(
                context,
                token.role() == Role.ADMIN
                    ? Call.FILE_BYTES
                    : Call.bodyBytes(service.orElseThrow())));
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

  private Reply signIn(Context context) {
    Function<String, String> field =
        name ->
            String.join("", form(context, Call.BODY_BYTES).getOrDefault(name, List.of())).strip();
    String session = Tokens.newSecret();
    List<Service> opened =
        domains.all().stream()
            .filter(each -> each.sessions().open(field.apply("token"), session))
            .toList();
    String next = field.apply("next");
    if (opened.isEmpty()) {
      context.status(401);
      return Frame.signIn(next, "This token is not valid here. It may be mistyped, or revoked.");
    }
    remember(context, session, Sessions.LIFE);
    return new Reply.Redirect(
        OWN_ADDRESS.matcher(next).matches() ? next : PageRequest.home(opened.get(0).name()));
  }

  private Reply signOut(Context context) {
    String session = session(context);
    domains.all().stream()
        .map(Service::sessions)
        .filter(each -> each.find(session).isPresent())
        .forEach(each -> each.end(session));
    remember(context, "", Duration.ZERO);
    return new Reply.Redirect("/signin");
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

  private static Map<String, List<String>> form(Context context, int mostBytes) {
    if (context.header("Transfer-Encoding") != null) {
      throw new HttpError(411, "a form must say how long it is.");
    } else if (context.req().getContentLengthLong() > mostBytes) {
      throw new HttpError(413, "this is larger than the limit of " + (mostBytes >> 20) + " MB.");
    }
    return context.formParamMap();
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

  private static String session(Context context) {
    return requireNonNullElse(context.cookie(cookie(context)), "");
  }

  private static void remember(Context context, String session, Duration life) {
    boolean secure = requireNonNullElse(context.header("Origin"), "").startsWith("https:");
    context.header(
        "Set-Cookie",
        "%s=%s; Path=/; Max-Age=%d; HttpOnly; SameSite=Lax%s"
            .formatted(cookie(context), session, life.toSeconds(), secure ? "; Secure" : ""));
  }

  /** A browser shares cookies between the ports of a host, so two servers there need two names. */
  private static String cookie(Context context) {
    return "precedent"
        + requireNonNullElse(context.header("Host"), "").replaceFirst("^.*?(?::(\\d+))?$", "$1");
  }
}
