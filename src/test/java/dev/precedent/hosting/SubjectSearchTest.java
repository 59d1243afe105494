package dev.precedent.hosting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.Caller;
import dev.precedent.Reasoner;
import dev.precedent.Service;
import dev.precedent.model.InputException;
import dev.precedent.model.history.DecisionQuery;
import dev.precedent.model.history.DecisionSummary;
import dev.precedent.model.history.Subject;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Needs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A server's search by subject, against one that reads every row. */
class SubjectSearchTest {
  private static final List<String> NAMES = List.of("P1", "P2", "Ärger 3", "Q");

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theIndexChangesNoResultWhateverHappensBetweenItsReadings(
      boolean postgres, @TempDir Path path) {
    Folder folder =
        new Folder(path)
            .with(
                "domain.yaml",
                "format: 1\n"
                    + "name: pumps\n"
                    + "subject: asset\n"
                    + "problem:\n"
                    + "  asset: {type: string}\n"
                    + "  flow: {type: number, range: [0, 9]}\n"
                    + "solution: {fault: {type: category, values: [worn]}}\n")
            .with("cases.csv", "id,asset,flow,fault\na,P1,1,worn\nb,P2,5,worn\nc,,9,worn\n");
    String url = postgres ? Needs.postgres() : "jdbc:sqlite:" + path.resolve("own.db");
    Random random = new Random(1);
    try (Service indexed = Service.open(folder.path(), url);
        Service plain = Service.open(folder.path(), url)) {
      indexed.publisher().publish("");
      for (int step = 0; step < 60; step++) {
        Reasoner reasoner = indexed.reasoner(Caller.NOBODY);
        String attribute = reasoner.domain().vocabulary().subject().orElseThrow().name();
        String name = NAMES.get(random.nextInt(NAMES.size()));
        switch (step == 30 ? -1 : random.nextInt(6)) {
          case -1 -> reasoner.vocabulary().rename(attribute, "machine");
          case 0 -> reasoner.cases().edit("c", Map.of(attribute, name));
          case 1 -> reasoner.decisions().latest(1).forEach(last -> indexed.erase(last.id(), ""));
          case 2, 3 -> indexed.indexSubjects();
          default -> reasoner.solve(Map.of(attribute, name, "flow", step % 9));
        }
        for (String each : NAMES) {
          assertThat(found(indexed, each.toLowerCase(Locale.ROOT)))
              .as("step %d", step)
              .isEqualTo(found(plain, each));
        }
      }
      assertThat(NAMES.stream().flatMap(each -> found(indexed, each).stream()))
          .hasSizeGreaterThan(12);
    }
  }

  private static List<String> found(Service service, String name) {
    Reasoner reasoner = service.reasoner(Caller.NOBODY);
    List<String> ids =
        new ArrayList<>(
            reasoner
                .decisions()
                .find(DecisionQuery.parse(key -> key.equals("subject") ? name : ""), 0, 99)
                .map(DecisionSummary::id)
                .items());
    try {
      Subject subject = reasoner.subject(name);
      ids.addAll(subject.ids());
      ids.addAll(subject.reassigned());
    } catch (InputException e) {
      assertThat(e).hasMessageContaining("nothing is stored");
    }
    return ids;
  }
}
