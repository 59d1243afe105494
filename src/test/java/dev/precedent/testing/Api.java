package dev.precedent.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.precedent.model.Json;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A client of one domain's API. */
public record Api(URI server, String domain, String token) {
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  /** What came back. */
  public record Reply(int status, String type, String text) {
    public JsonNode body() {
      return Json.read(text, JsonNode.class);
    }

    /** The body of a call that succeeded. */
    public JsonNode json() {
      assertThat(status).as(text).isBetween(200, 299);
      return body();
    }

    public String id() {
      return json().get("id").asText();
    }
  }

  public Api as(String other) {
    return new Api(server, domain, other);
  }

  public Reply call(String route) {
    return call(route, "", "");
  }

  public Reply call(String route, String body) {
    return call(route, body, "");
  }

  /**
   * Makes a call such as {@code POST decisions}; a path that begins with a slash is not the
   * domain's. In the body, an apostrophe stands for a quote. The status is 0 if no answer came.
   */
  public Reply call(String route, String body, String key) {
    String path = route.substring(route.indexOf(' ') + 1);
    HttpRequest.Builder request =
        HttpRequest.newBuilder(
                URI.create(
                    server
                        + (path.startsWith("/") ? path : "/api/v1/domains/" + domain + "/" + path)))
            .method(
                route.substring(0, route.indexOf(' ')),
                HttpRequest.BodyPublishers.ofString(body.replace('\'', '"')))
            .timeout(Duration.ofSeconds(60));
    Map.of("Authorization", token.isEmpty() ? "" : "Bearer " + token, "Idempotency-Key", key)
        .forEach(
            (name, value) -> {
              if (!value.isEmpty()) {
                request.header(name, value);
              }
            });
    try {
      HttpResponse<String> reply =
          CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofString());
      return new Reply(
          reply.statusCode(), reply.headers().firstValue("Content-Type").orElse(""), reply.body());
    } catch (IOException e) {
      return new Reply(0, "", e.toString());
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  /** Every item of a list that comes in pages. */
  public List<JsonNode> all(String path) {
    List<JsonNode> items = new ArrayList<>();
    JsonNode page = null;
    while (page == null || page.get("more").asBoolean()) {
      page =
          call("GET "
                  + path
                  + (path.contains("?") ? "&" : "?")
                  + "after="
                  + (page == null ? 0 : page.get("next")))
              .json();
      page.get("items").forEach(items::add);
    }
    return items;
  }
}
