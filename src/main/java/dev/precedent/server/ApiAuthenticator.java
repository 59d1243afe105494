package dev.precedent.server;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.Service;
import dev.precedent.model.Json;
import dev.precedent.model.Role;
import dev.precedent.model.access.Token;
import dev.precedent.model.words.Spelling;
import io.javalin.http.Context;
import java.util.Collection;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lets a call of the API in by its token, and answers in JSON. */
record ApiAuthenticator(Domains domains, RequestLimiter limiter, Metrics metrics) {
  private static final Pattern BEARER = Pattern.compile("(?i)Bearer +(\\S{1,200}) *");

  static void send(Context context, int status, Object body) {
    context
        .status(status)
        .contentType(
            body instanceof HttpError.Details ? "application/problem+json" : "application/json");
    RequestLimiter.write(context, Json.bytes(body));
  }

  void serve(Route route, Context context) {
    String name = context.pathParam("domain");
    Service service = domains.find(name).orElse(null);
    limiter.carry(
        context,
        route.method() + " " + route.path(),
        service == null ? "" : name,
        entry -> {
          Token token = token(service == null ? domains.all() : List.of(service), context);
          entry.admit(token, service == null ? Role.ASKER : route.role());
          if (service == null) {
            throw new HttpError(404, "no domain " + Spelling.quote(name) + " is served here.");
          }
          send(
              context,
              route.status(),
              route.handler().apply(new Call(route, context, service, token, metrics)));
        },
        refusal -> refusal.sendTo(context));
  }

  /** Answers what no route took. Under {@code /api}, even that needs a token. */
  void refuse(Exception failure, Context context) {
    try {
      if (context.path().startsWith("/w/")) {
        Pages.refuse(context, new HttpError(404, "there is no such page."));
        return;
      } else if (context.path().startsWith("/api")) {
        token(domains.all(), context);
      }
      HttpError.of(failure).sendTo(context);
    } catch (RuntimeException e) {
      HttpError.of(e).sendTo(context);
    }
  }

  private static Token token(Collection<Service> among, Context context) {
    Matcher bearer = BEARER.matcher(requireNonNullElse(context.header("Authorization"), ""));
    if (!bearer.matches()) {
      throw new HttpError(401, "send the header Authorization: Bearer TOKEN.");
    }
    return among.stream()
        .flatMap(service -> service.tokens().find(bearer.group(1)).stream())
        .findFirst()
        .orElseThrow(() -> new HttpError(401, "the token is not valid for this domain."));
  }
}
