package example;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.flowable.engine.RuntimeService;
import org.flowable.engine.runtime.Execution;
import org.flowable.engine.runtime.ProcessInstance;

/** Takes the events that end a review, and wakes the instance that waits for it. */
public final class ReviewHook implements HttpHandler {
  /** The types to register the webhook for. */
  public static final List<String> TYPES =
      List.of("review.accepted", "review.corrected", "review.rejected", "review.expired");

  private static final int MOST_BYTES = 10_000;
  private static final int FRESH_SECONDS = 300;

  private final RuntimeService runtime;
  private final byte[] key;

  public ReviewHook(RuntimeService runtime, String secret) {
    this.runtime = runtime;
    key = Base64.getDecoder().decode(secret.substring("whsec_".length()));
  }

  @Override
  public void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      String body = new String(exchange.getRequestBody().readNBytes(MOST_BYTES), UTF_8);
      exchange.sendResponseHeaders(
          isSigned(exchange, body) ? wake(PrecedentClient.JSON.readTree(body)) : 401, -1);
    }
  }

  /**
   * An event may come twice, or before the instance has begun to wait; then 503 brings it again.
   */
  private int wake(JsonNode event) {
    ProcessInstance instance =
        runtime
            .createProcessInstanceQuery()
            .processInstanceBusinessKey(event.get("businessKey").asText())
            .singleResult();
    if (instance == null) {
      return 204;
    } else if (!runtime.hasVariable(instance.getId(), "decision")) {
      return 503;
    }
    for (Execution waiting :
        runtime
            .createExecutionQuery()
            .processInstanceId(instance.getId())
            .messageEventSubscriptionName("reviewed")
            .list()) {
      runtime.messageEventReceived("reviewed", waiting.getId());
    }
    return 204;
  }

  private boolean isSigned(HttpExchange exchange, String body) {
    UnaryOperator<String> header =
        name -> Objects.toString(exchange.getRequestHeaders().getFirst("webhook-" + name), "");
    String time = header.apply("timestamp");
    try {
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(key, "HmacSHA256"));
      String wanted =
          "v1,"
              + Base64.getEncoder()
                  .encodeToString(
                      mac.doFinal((header.apply("id") + "." + time + "." + body).getBytes(UTF_8)));
      return MessageDigest.isEqual(
              wanted.getBytes(UTF_8), header.apply("signature").getBytes(UTF_8))
          && Math.abs(Instant.now().getEpochSecond() - Long.parseLong(time)) < FRESH_SECONDS;
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }
}
