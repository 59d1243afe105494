package dev.precedent.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.precedent.Reasoner;
import dev.precedent.model.Precedent;
import dev.precedent.model.history.Event;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Needs;
import dev.precedent.testing.Output;
import dev.precedent.testing.Waiting;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A running node whose PostgreSQL is replaced by a standby that was behind. It has a server of its
 * own.
 */
class FailoverTest {
  private static final Map<String, Integer> PROBLEM = Map.of("flow", 150, "head", 60);

  @TempDir Path path;
  private final Map<String, String> environment = new HashMap<>();

  @BeforeEach
  void startAServer() {
    Needs.postgres();
    Pattern.compile("export (\\w+)='(.*)'")
        .matcher(postgres("start"))
        .results()
        .forEach(found -> environment.put(found.group(1), found.group(2)));
  }

  @AfterEach
  void stopIt() {
    if (!environment.isEmpty()) {
      postgres("stop");
    }
  }

  @Test
  void theNodeServesNoLostCaseMissesNoNewOneAndGivesNoEventsNumberAgain() {
    Folder.pumps(path);
    try (Reasoner node = Reasoner.open(path, environment.get("PRECEDENT_TEST_DB"))) {
      postgres("standby");
      String lost = node.confirm(node.solve(PROBLEM).id(), Map.of("power", 50)).id();
      assertThat(node.retrieve(PROBLEM)).extracting(Precedent::id).contains(lost);
      long seen = node.events().after(0, 99, List.of()).next();

      postgres("failover");
      Waiting.until(
          () -> catchThrowable(() -> node.cases().edit("a", Map.of("power", 41))), Objects::isNull);

      assertThat(node.retrieve(PROBLEM))
          .extracting(each -> each.id() + each.solution().get("power"))
          .containsExactlyInAnyOrder("a41", "b120", "c33.25");
      assertThat(node.events().after(seen, 99, List.of()).items())
          .extracting(Event::type)
          .containsExactly("case.edited");
    }
  }

  private String postgres(String command) {
    Output output = Output.exec(Path.of("").toAbsolutePath(), environment, ".ci/postgres", command);
    assertThat(output.status()).as(output.err()).isZero();
    return output.out();
  }
}
