package dev.precedent.retrieval;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.knowledge.Domain;
import dev.precedent.model.Case;
import dev.precedent.model.Sequence;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.support.CacheFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NearVectorsTest {
  private static final int LENGTH = 24;
  private final Random random = new Random(1);

  @TempDir Path path;

  @ParameterizedTest
  @ValueSource(strings = {"cosine", "euclidean"})
  void itFindsNearlyAllThroughChangesAndOpeningsAndNothingThatHasGone(String measure)
      throws IOException {
    Domain domain = domain(measure, 0.1);
    Optional<CacheFolder> folder = Optional.of(new CacheFolder(path));
    NearVectors running = new NearVectors(folder);
    CaseBase base = CaseBase.empty(domain.vocabulary(), domain.similarity(), 500);
    List<Case> current = new ArrayList<>();
    int revision = 0;
    for (List<Integer> change :
        List.of(List.of(0, 4000), List.of(5, 5), List.of(300, 200), List.of(1500, 1000))) {
      CaseBase.Edit edit = base.edit();
      for (int i = 0; i < change.get(0); i++) {
        edit.remove(current.remove(random.nextInt(current.size())));
      }
      revision++;
      for (int i = 0; i < change.get(1); i++) {
        current.add(
            new Case(
                revision + "-" + i,
                problem(),
                new Values(Map.of("y", new Value.Flag(i % 2 == 0))),
                "",
                revision));
        edit.add(current.get(current.size() - 1));
      }
      base = edit.commit(revision);

      for (NearVectors near : List.of(new NearVectors(folder), running)) {
        assertThat(recall(near, base, domain, Filter.NONE)).isGreaterThan(0.95);
      }
    }
    Filter half = Filter.NONE.and(Filter.having(new Values(Map.of("y", new Value.Flag(true)))));
    assertThat(recall(running, base, domain, half)).isGreaterThan(0.95);
    assertThat(recall(running, base, domain, new Filter(0, null, id -> !id.endsWith("777"))))
        .isEqualTo(1);
    for (String name : folder.get().names()) {
      Files.writeString(folder.get().file(name), "damaged, and long enough");
    }
    assertThat(recall(new NearVectors(folder), base, domain, Filter.NONE)).isGreaterThan(0.95);
  }

  @Test
  void aVectorOfLittleWeightIsNoGuide() {
    Domain domain = domain("cosine", 3);

    assertThat(
            new NearVectors(Optional.empty())
                .retrieve(
                    CaseBase.empty(domain.vocabulary(), domain.similarity()),
                    new Query(problem(), 5, domain.similarity())))
        .isEmpty();
  }

  /** Whatever it finds must be a current case that passes, with its very score. */
  private double recall(NearVectors near, CaseBase base, Domain domain, Filter filter) {
    int found = 0;
    int wanted = 0;
    for (int i = 0; i < 20; i++) {
      Query query = new Query(problem(), 10, domain.similarity(), filter);
      List<Match> best = base.retrieve(query);
      List<Match> rough = near.retrieve(base, query).orElseThrow();
      assertThat(rough).hasSameSizeAs(best).isSubsetOf(base.retrieve(query.top(200)));
      found += (int) rough.stream().filter(best::contains).count();
      wanted += best.size();
    }
    return (double) found / wanted;
  }

  private Values problem() {
    Random centre = new Random(1000L * random.nextInt(30));
    return new Values(
        Map.of(
            "x",
            new Sequence(
                DoubleStream.generate(() -> centre.nextGaussian() + random.nextGaussian() / 2)
                    .limit(LENGTH)
                    .toArray()),
            "n",
            new Value.Real(random.nextInt(10) / 100.0)));
  }

  private static Domain domain(String measure, double otherWeight) {
    return Domain.parse(
        "format: 1\nproblem:\n  x: {type: vector, length: %d, measure: %s}\n  n: {type: number, range: [0, 1], weight: %s}\nsolution: {y: {type: boolean}}"
            .formatted(LENGTH, measure, otherWeight),
        "d");
  }
}
