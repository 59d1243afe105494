package dev.precedent.server;

import dev.precedent.Service;
import dev.precedent.model.Json;
import dev.precedent.model.Role;
import dev.precedent.model.access.Token;
import dev.precedent.model.words.Spelling;
import dev.precedent.server.metrics.Metrics;
import dev.precedent.workbench.Download;
import io.javalin.http.Context;
import java.util.List;

/** Lets a call of the API in by its token, and answers in JSON. */
record ApiAuthenticator(
    Credentials credentials, RequestLimiter limiter, Metrics metrics, ReadAudit reads) {
  static void send(Context context, int status, Object body) {
    context
        .status(status)
        .contentType(
            body instanceof HttpError.Details ? "application/problem+json" : "application/json");
    ReplyWriter.write(context, Json.bytes(body));
  }

  void serve(Route route, Context context) {
    String name = context.pathParam("domain");
    Service service = credentials.domains().find(name).orElse(null);
    limiter.carry(
        context,
        route.method() + " " + route.path(),
        service == null ? "" : name,
        entry -> {
          Token token =
              credentials.bearer(
                  context, service == null ? credentials.domains().all() : List.of(service));
          entry.admit(token, service == null ? Role.ASKER : route.role());
          if (service == null) {
            throw new HttpError(404, "no domain " + Spelling.quote(name) + " is served here.");
          }
          Call call = new Call(route, context, service, token, metrics, reads);
          Object reply = call.showing(route.handler().apply(call));
          if (reply instanceof Download file) {
            Pages.send(context, file);
          } else {
            send(context, route.status(), reply);
          }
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
        credentials.bearer(context, credentials.domains().all());
      }
      HttpError.of(failure).sendTo(context);
    } catch (RuntimeException e) {
      HttpError.of(e).sendTo(context);
    }
  }
}
