package dev.precedent.server;

import dev.precedent.model.Json;
import java.nio.ByteBuffer;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/**
 * Answers what Jetty refuses before any route sees it, such as a NUL in a path, with a problem
 * document.
 */
final class MalformedRequests implements Request.Handler {
  @Override
  public boolean handle(Request request, Response response, Callback callback) {
    int status = response.getStatus();
    String detail =
        switch (status) {
          case 400 ->
              "the request is malformed: its address or a header has a character that is not"
                  + " allowed there, or a faulty escape.";
          case 414, 431 -> "the request's address or its headers are too long.";
          default -> "the request could not be taken.";
        };
    response
        .getHeaders()
        .put(HttpHeader.CONTENT_TYPE, "application/problem+json")
        .put(HttpHeader.CACHE_CONTROL, "no-store")
        .put("X-Content-Type-Options", "nosniff");
    response.write(
        true, ByteBuffer.wrap(Json.bytes(new HttpError(status, detail).details())), callback);
    return true;
  }
}
