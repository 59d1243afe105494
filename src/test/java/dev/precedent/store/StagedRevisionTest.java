package dev.precedent.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.Case;
import dev.precedent.model.Values;
import dev.precedent.model.history.Origin;
import dev.precedent.testing.Folder;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StagedRevisionTest {
  @ParameterizedTest
  @CsvSource({
    "10000, 50, true, true",
    "10000, 49, true, false",
    "1000, 500, true, false",
    "10000, 3000, false, false"
  })
  void serversAreToldInAdvanceOfWhatWouldHoldUpTheirDecisions(
      int cases, int retired, boolean published, boolean told, @TempDir Path path) {
    try (Store store = Store.inMemory()) {
      try (StagedRevision first = store.stage("")) {
        IntStream.range(0, cases)
            .forEach(
                i ->
                    first.add(
                        new Case("c" + i, Values.NONE, Values.NONE),
                        new Origin("import", "", null)));
        first.complete();
        store.write(
            tables -> {
              first.show(tables);
              return first;
            });
      }
      if (published) {
        Knowledge knowledge = Knowledge.read(Folder.pumps(path).path());
        store.write(tables -> tables.knowledge().publish(knowledge, ""));
      }

      try (StagedRevision second = store.stage("")) {
        IntStream.range(0, retired).forEach(i -> second.retire("c" + i));
        second.complete();

        assertThat(store.read(tables -> tables.staging().complete()).isPresent()).isEqualTo(told);
      }
    }
  }
}
