package dev.precedent.server;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.precedent.Webhooks;
import dev.precedent.model.Json;
import dev.precedent.model.history.Event;
import dev.precedent.support.Lazy;
import dev.precedent.support.Secrets;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Instant;
import java.util.Base64;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;

/** Sends an event to a webhook, signed as Standard Webhooks has it. It follows no redirect. */
final class WebhookSender {
  private final Supplier<HttpClient> client =
      new Lazy<>(
          () ->
              HttpClient.newBuilder()
                  .version(HttpClient.Version.HTTP_1_1)
                  .connectTimeout(Webhooks.TIMEOUT)
                  .build());

  /** What a receiver gets: the event, and whose it is. */
  record Delivery(String domain, @JsonUnwrapped Event event) {}

  /** Gives why the receiver did not take it, if it did not. */
  Optional<String> send(String domain, String url, String secret, Event event) {
    String body = Json.write(new Delivery(domain, event));
    String id = "evt_" + Secrets.hash(domain, secret).substring(0, 8) + "_" + event.id();
    String time = String.valueOf(Instant.now().getEpochSecond());
    byte[] key = Base64.getDecoder().decode(secret.substring(Webhooks.SECRET.length()));
    byte[] signature =
        new HmacUtils(HmacAlgorithms.HMAC_SHA_256, key).hmac(id + "." + time + "." + body);
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(url))
            .header("Content-Type", "application/json")
            .header("webhook-id", id)
            .header("webhook-timestamp", time)
            .header("webhook-signature", "v1," + Base64.getEncoder().encodeToString(signature))
            .POST(HttpRequest.BodyPublishers.ofString(body))
            .build();
    // The request's own timeout would not cover a body that never ends.
    Future<HttpResponse<Void>> reply =
        client.get().sendAsync(request, HttpResponse.BodyHandlers.discarding());
    try {
      int status = reply.get(Webhooks.TIMEOUT.toMillis(), TimeUnit.MILLISECONDS).statusCode();
      return status / 100 == 2 ? Optional.empty() : Optional.of("status " + status);
    } catch (TimeoutException e) {
      reply.cancel(true);
      return Optional.of("no answer within " + Webhooks.TIMEOUT.toSeconds() + " s");
    } catch (ExecutionException e) {
      return Optional.of(requireNonNullElse(e.getCause(), e).getClass().getSimpleName());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Optional.of("the node stopped");
    }
  }
}
