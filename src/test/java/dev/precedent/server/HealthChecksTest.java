package dev.precedent.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.model.Role;
import dev.precedent.model.StoreException;
import dev.precedent.testing.Api;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Waiting;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HealthChecksTest {
  private final ExecutorService threads = Executors.newCachedThreadPool();

  @AfterEach
  void stop() {
    threads.shutdown();
  }

  @Test
  void aNodeWhoseStoreFailsIsAliveButNotReady(@TempDir Path path) throws SQLException {
    try (RunningServer running = new RunningServer(path, AccessOptions.DEFAULT);
        Connection store =
            DriverManager.getConnection("jdbc:sqlite:" + path.resolve("precedent.db"));
        Statement sql = store.createStatement()) {
      assertThat(statuses(running)).containsExactly(200, 200, 200, 200);

      sql.execute("ALTER TABLE knowledge_uses RENAME TO away");
      Waiting.until(
          () -> running.send("GET /health", "").body(), body -> body.contains("store unreachable"));
      assertThat(statuses(running)).containsExactly(503, 503, 200, 200);

      sql.execute("ALTER TABLE away RENAME TO knowledge_uses");
      Waiting.until(() -> statuses(running), List.of(200, 200, 200, 200)::equals);
    }
  }

  @Test
  void bothAnswerWhileRequestsHoldEveryThreadThatTheyMay(@TempDir Path path) throws SQLException {
    try (RunningServer running =
            new RunningServer(
                Folder.pumps(path),
                new ServerOptions("127.0.0.1", 0, false, 1, false, AccessOptions.DEFAULT));
        Connection store =
            DriverManager.getConnection("jdbc:sqlite:" + path.resolve("precedent.db"));
        Statement sql = store.createStatement()) {
      Api caller = running.as("engine", Role.CALLER);
      sql.execute("BEGIN IMMEDIATE");
      List<CompletableFuture<String>> signIns =
          Stream.generate(
                  () -> CompletableFuture.supplyAsync(() -> running.signIn(caller), threads))
              .limit(100)
              .toList();
      Waiting.until(HealthChecksTest::signingIn, count -> count >= 33);

      assertThat(statuses(running)).containsOnly(200);
      sql.execute("COMMIT");
      assertThat(signIns).map(CompletableFuture::join).doesNotContain("");
    }
  }

  @Test
  void aStoreThatTakesNoWriteIsNotReadyAndOneThatIsBusyIs() {
    AtomicReference<Runnable> write = new AtomicReference<>(() -> {});
    ReadinessProbe probe = new ReadinessProbe(() -> {}, () -> write.get().run(), threads);
    Waiting.until(() -> probe.state().join(), "ready"::equals);

    CompletableFuture<Void> turn = new CompletableFuture<>();
    write.set(turn::join);
    assertThat(Stream.generate(() -> probe.state().join()).limit(3)).containsOnly("ready");

    write.set(
        () -> {
          throw new StoreException("the disk is full", null);
        });
    turn.complete(null);
    Waiting.until(() -> probe.state().join(), "store not writable"::equals);
  }

  private static long signingIn() {
    return Thread.getAllStackTraces().values().stream()
        .filter(
            stack ->
                Stream.of(stack)
                    .anyMatch(frame -> frame.getClassName().equals(SignInPages.class.getName())))
        .count();
  }

  private static List<Integer> statuses(RunningServer running) {
    return Stream.of("GET /health", "HEAD /health", "GET /live", "HEAD /live")
        .map(call -> running.send(call, "").statusCode())
        .toList();
  }
}
