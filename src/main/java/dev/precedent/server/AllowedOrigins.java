package dev.precedent.server;

import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HandlerType;
import java.util.List;

/** Lets the pages of some origins call the API from a browser (CORS). Cookies are never allowed. */
record AllowedOrigins(List<String> origins) implements Handler {
  @Override
  public void handle(Context context) {
    if (origins.isEmpty()
        || !(context.path().startsWith("/api/") || context.path().equals("/openapi.json"))) {
      return;
    }
    context.header("Vary", "Origin");
    String origin = context.header("Origin");
    if (origin == null || !origins.contains(origin)) {
      return;
    }
    context
        .header("Access-Control-Allow-Origin", origin)
        .header("Access-Control-Expose-Headers", "Retry-After, WWW-Authenticate");
    if (context.method().equals(HandlerType.OPTIONS)) {
      context
          .status(204)
          .header("Access-Control-Allow-Methods", "GET, POST, PATCH, DELETE")
          .header("Access-Control-Allow-Headers", "Authorization, Content-Type, Idempotency-Key")
          .header("Access-Control-Max-Age", "600")
          .skipRemainingHandlers();
    }
  }
}
