package example;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import org.flowable.engine.delegate.DelegateExecution;

/** What the process's service tasks call. It leaves decision, status and solution as variables. */
public final class PrecedentClient {
  static final ObjectMapper JSON = new ObjectMapper();

  private final HttpClient http = HttpClient.newHttpClient();
  private final String domain;
  private final String token;

  /** The domain's address ends in {@code /api/v1/domains/NAME}. */
  public PrecedentClient(String domain, String token) {
    this.domain = domain;
    this.token = token;
  }

  /** The instance's id is the idempotency key, so however often this runs there is one decision. */
  public void decide(DelegateExecution execution) throws IOException, InterruptedException {
    Map<String, Object> body =
        Map.of(
            "problem",
            execution.getVariable("problem"),
            "businessKey",
            execution.getProcessInstanceBusinessKey());
    keep(execution, post("/decisions", body, execution.getProcessInstanceId()));
  }

  public void fetch(DelegateExecution execution) throws IOException, InterruptedException {
    keep(execution, send(request("/decisions/" + execution.getVariable("decision"))));
  }

  JsonNode post(String path, Object body, String key) throws IOException, InterruptedException {
    return send(
        request(path)
            .header("Idempotency-Key", key)
            .POST(HttpRequest.BodyPublishers.ofString(JSON.writeValueAsString(body))));
  }

  private HttpRequest.Builder request(String path) {
    return HttpRequest.newBuilder(URI.create(domain + path))
        .header("Authorization", "Bearer " + token)
        .timeout(Duration.ofSeconds(30));
  }

  private JsonNode send(HttpRequest.Builder request) throws IOException, InterruptedException {
    HttpResponse<String> reply = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
    if (reply.statusCode() != 200) {
      throw new IOException("Precedent answered with status " + reply.statusCode());
    }
    return JSON.readTree(reply.body());
  }

  private static void keep(DelegateExecution execution, JsonNode decision) {
    execution.setVariable("decision", decision.get("id").asText());
    execution.setVariable("status", decision.get("status").asText());
    execution.setVariable("solution", decision.get("solution"));
  }
}
