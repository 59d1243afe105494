package dev.precedent.calls;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import dev.precedent.model.InputException;
import dev.precedent.model.Json;
import dev.precedent.model.Value;
import dev.precedent.support.Lazy;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** A call to an address. It follows no redirect, and no value of a problem can change the host. */
record HttpCall(StoredAddresses.Stored address) {
  private static final int URL_CHARS = 2_000;
  private static final int REPLY_BYTES = 1 << 20;
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{([^{}]+)}");
  private static final Supplier<HttpClient> CLIENT =
      new Lazy<>(() -> HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build());

  static void requireSound(StoredAddresses.Stored address) {
    String url = address.url();
    try {
      URI uri = new URI(PLACEHOLDER.matcher(url).replaceAll("x"));
      if (url.length() > URL_CHARS
          || !url.matches("(?i)https?://[^/{}?#@]+([/?].*)?")
          || uri.getHost() == null
          || uri.getPort() > 65_535) {
        throw new InputException(
            "an address is like https://HOST/PATH, without a user name or a password, and with"
                + " braces only after the host.");
      }
      address.headers().forEach(HttpRequest.newBuilder()::header);
    } catch (URISyntaxException e) {
      throw new InputException("the address is not a URL: " + e.getReason() + ".", e);
    } catch (IllegalArgumentException e) {
      throw new InputException(
          "a header cannot be sent. Check its name, and keep its value to one line.", e);
    }
  }

  /** Whether a status may be another at the next attempt. */
  static boolean isPassing(String code) {
    return code.matches("5\\d\\d|408|429");
  }

  /** Gives the keys and values of the reply. */
  Map<String, ?> send(TaskCall call) throws IOException, InterruptedException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(
                URI.create(
                    PLACEHOLDER
                        .matcher(address.url())
                        .replaceAll(found -> valueOf(found.group(1), call))))
            .header("Accept", "application/json")
            .header("Idempotency-Key", URLEncoder.encode(call.key(), UTF_8));
    address.headers().forEach(request::setHeader);
    if (!PLACEHOLDER.matcher(address.url()).find()) {
      request
          .header("Content-Type", "application/json")
          .POST(HttpRequest.BodyPublishers.ofByteArray(Json.bytes(call)));
    }
    HttpResponse<InputStream> response =
        CLIENT.get().send(request.build(), HttpResponse.BodyHandlers.ofInputStream());
    try (InputStream in = response.body()) {
      if (response.statusCode() / 100 != 2) {
        throw new TaskException(
            String.valueOf(response.statusCode()),
            "its address answered with status " + response.statusCode());
      }
      return read(in.readNBytes(REPLY_BYTES + 1));
    }
  }

  private static Map<String, ?> read(byte[] body) {
    try {
      JsonNode reply =
          body.length > REPLY_BYTES
              ? null
              : Json.reader().with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS).readTree(body);
      if (reply != null && (reply.isObject() || reply.isMissingNode())) {
        Map<String, JsonNode> values = new LinkedHashMap<>();
        reply.properties().forEach(each -> values.put(each.getKey(), each.getValue()));
        return values;
      }
      throw new TaskException("invalid", "its reply is no JSON object of up to 1 MB");
    } catch (IOException e) {
      throw new TaskException("invalid", "its reply is not JSON");
    }
  }

  private static String valueOf(String name, TaskCall call) {
    Value value =
        call.problem().get(name).isKnown() || call.solution() == null
            ? call.problem().get(name)
            : call.solution().get(name);
    String text =
        value.isKnown() && !value.isRegion()
            ? value.toString()
            : name.equals("businessKey") ? call.businessKey() : "";
    if (text.matches("\\.{0,2}")) {
      throw new TaskException("missing", "its address needs a single value of " + name);
    }
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }
}
