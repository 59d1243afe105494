package example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.flowable.engine.ProcessEngine;
import org.flowable.engine.ProcessEngineConfiguration;
import org.flowable.engine.RuntimeService;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Needs the jar that {@code mvn package} builds in the checkout's root. */
class RepairProcessTest {
  @Test
  @Timeout(120)
  void theProcessWaitsForTheReviewAndGoesOnWithTheCorrection(@TempDir Path scratch)
      throws Exception {
    Process server = serve(scratch);
    HttpServer hooks =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    Map<Object, Object> beans = new HashMap<>();
    ProcessEngineConfiguration configuration =
        ProcessEngineConfiguration.createStandaloneInMemProcessEngineConfiguration()
            .setAsyncExecutorActivate(true);
    configuration.setBeans(beans);
    ProcessEngine engine = configuration.buildProcessEngine();
    try {
      JsonNode started = PrecedentClient.JSON.readTree(server.inputReader().readLine());
      String domain = started.get("address").asText() + "/api/v1/domains/pump-faults";
      PrecedentClient admin = new PrecedentClient(domain, started.get("token").asText());
      String token =
          admin
              .post("/tokens", Map.of("name", "flowable", "role", "caller"), "token")
              .get("token")
              .asText();
      String url = "http://127.0.0.1:" + hooks.getAddress().getPort() + "/";
      String secret =
          admin
              .post(
                  "/webhooks",
                  Map.of("name", "flowable", "url", url, "types", ReviewHook.TYPES),
                  "hook")
              .get("secret")
              .asText();
      RuntimeService runtime = engine.getRuntimeService();
      beans.put("precedent", new PrecedentClient(domain, token));
      hooks.createContext("/", new ReviewHook(runtime, secret));
      hooks.start();
      engine
          .getRepositoryService()
          .createDeployment()
          .addClasspathResource("repair.bpmn20.xml")
          .deploy();

      JsonNode problem =
          PrecedentClient.JSON.valueToTree(
              Map.of("power", 160, "vibration", 9, "bearingTemperature", 92, "noise", "grinding"));
      String instance =
          runtime
              .startProcessInstanceByKey("repair", "order-4711", Map.of("problem", problem))
              .getId();
      Object decision = await(() -> runtime.getVariable(instance, "decision"));
      assertEquals("needs-review", runtime.getVariable(instance, "status"));
      assertNull(engine.getTaskService().createTaskQuery().singleResult());

      admin.post(
          "/decisions/" + decision + "/review",
          Map.of("verdict", "correct", "solution", Map.of("hours", 14)),
          "verdict");

      assertEquals(
          "Plan the work",
          await(() -> engine.getTaskService().createTaskQuery().singleResult()).getName());
      assertEquals(
          14, runtime.getVariable(instance, "solution", JsonNode.class).get("hours").asDouble());
    } finally {
      engine.close();
      hooks.stop(0);
      server.destroy();
      server.waitFor();
    }
  }

  private static Process serve(Path scratch) throws IOException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    ProcessBuilder command =
        new ProcessBuilder(
                java,
                "-jar",
                "../../target/precedent.jar",
                "serve",
                "../pump-faults",
                "--port",
                "0",
                "--json")
            .redirectError(scratch.resolve("log").toFile());
    command.environment().put("PRECEDENT_DB", "jdbc:sqlite:" + scratch.resolve("store.db"));
    return command.start();
  }

  private static <T> T await(Supplier<T> look) throws InterruptedException {
    T found = look.get();
    while (found == null) {
      Thread.sleep(50);
      found = look.get();
    }
    return found;
  }
}
