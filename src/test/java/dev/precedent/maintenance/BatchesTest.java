package dev.precedent.maintenance;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.Internals;
import dev.precedent.Maintenance;
import dev.precedent.Reasoner;
import dev.precedent.model.Case;
import dev.precedent.model.Change;
import dev.precedent.support.Background;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Waiting;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random changes to random cases, few enough in kind that many cover each other. */
class BatchesTest {
  private static final String YAML =
      """
      format: 1
      problem:
        n: {type: number, range: [0, 3]}
        o: {type: ordinal, values: [p, q, r]}
        c: {type: category, measure: {taxonomy: {tree: {top: [p, q], p: [r]}}}}
      solution:
        out: {type: category, values: [x, y, z]}
      """;
  private static final Map<String, List<String>> VALUES =
      Map.of(
          "n",
          List.of("0", "1", "2", "3", "0..1", "1..3", "*", ""),
          "o",
          List.of("p", "q", "r", "p|r", "*", ""),
          "c",
          List.of("p", "q", "r", "top", "q|r", "*", ""));

  @TempDir Path path;

  @Test
  void noBatchAddsAConflictAndUndoRestoresEachExactly() {
    Random random = new Random(11);
    String rows =
        IntStream.range(0, 40)
            .mapToObj(
                i ->
                    Stream.of(
                            "c" + i,
                            String.valueOf(random.nextInt(4)),
                            value("o", random),
                            value("c", random),
                            pick(List.of("x", "x", "x", "x", "y", "z"), random))
                        .collect(joining(",")))
            .collect(joining("\n", "id,n,o,c,out\n", ""));
    try (Reasoner reasoner =
        new Folder(path).with("domain.yaml", YAML).with("cases.csv", rows).open()) {
      Generality generality = new Generality(Internals.domain(reasoner));
      Supplier<List<Case>> current =
          () -> reasoner.cases().list(0, 999).stream().map(each -> each.at(0)).toList();
      BiPredicate<Case, Case> clash =
          (a, b) ->
              !a.solution().equals(b.solution())
                  && (generality.covers(a.problem(), b.problem())
                      || generality.covers(b.problem(), a.problem()));
      ToLongFunction<List<Case>> conflicts =
          cases ->
              cases.stream().flatMap(a -> cases.stream().filter(b -> clash.test(a, b))).count();
      Deque<List<Case>> states = new ArrayDeque<>();
      for (int round = 0; round < 40; round++) {
        List<Case> before = current.get();

        Batch batch =
            round % 8 == 7
                ? reasoner.maintenance().maintain(Maintenance.Mode.APPLY)
                : reasoner
                    .maintenance()
                    .change(
                        Stream.generate(() -> change(before, random)).limit(8).toList(),
                        Maintenance.Mode.APPLY);
        assertThat(conflicts.applyAsLong(current.get()))
            .as("%s", batch)
            .isLessThanOrEqualTo(conflicts.applyAsLong(before));
        assertThat(current.get()).hasSize((int) batch.casesAfter());
        assertThat(current.get().stream().map(Case::solution).distinct()).hasSize(3);
        if (batch.applied()) {
          states.push(before);
        }
      }
      assertThat(states).hasSizeGreaterThan(20);
      while (!states.isEmpty()) {
        reasoner.maintenance().undo();
        assertThat(current.get()).isEqualTo(states.pop());
      }
    }
  }

  private static Change change(List<Case> cases, Random random) {
    String id = pick(cases, random).id();
    String name = pick(List.of("n", "o", "c"), random);
    return switch (random.nextInt(8)) {
      case 0 ->
          new Change.Add(
              Map.of(
                  "n",
                  value("n", random),
                  "o",
                  value("o", random),
                  "c",
                  value("c", random),
                  "out",
                  pick(List.of("x", "y"), random)));
      case 1 -> new Change.Generalize(id, name, value(name, random));
      case 2 -> new Change.Specialize(id, name, value(name, random));
      case 3 -> new Change.Modify(id, name, value(name, random));
      case 4 -> new Change.Alter(id, "n", name, value(name, random));
      case 5 -> new Change.Cross(id, pick(cases, random).id());
      case 6 -> new Change.Join(id, pick(cases, random).id());
      default -> random.nextInt(3) == 0 ? new Change.Retire(id) : new Change.Generalize(id, name);
    };
  }

  private static String value(String name, Random random) {
    return pick(VALUES.get(name), random);
  }

  private static <T> T pick(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }

  @Test
  void anOutcomeThatComesWhileABatchIsPlannedDoesNotStopIt() {
    Folder folder =
        Folder.pumps(path.resolve("busy"))
            .with(
                "cases.csv",
                "id,flow,head,power,seal\n"
                    + "a,100,50,40,single\n"
                    + "b,100,50,40,single\n"
                    + "c,400,9,7,double\n");
    try (Reasoner reasoner = folder.open()) {
      Runnable outcome =
          () ->
              reasoner.confirm(
                  reasoner.solve(Map.of("flow", 390, "head", 9)).id(), Map.of("power", 8));
      AtomicBoolean ending = new AtomicBoolean();
      Background<Integer> outcomes =
          Background.start(
              () -> {
                int count = 0;
                for (; !ending.get(); count++) {
                  outcome.run();
                }
                return count;
              });
      Waiting.until(() -> reasoner.cases().count(), count -> count > 5);
      try {
        Batch batch = reasoner.maintenance().maintain(Maintenance.Mode.APPLY);
        assertThat(batch.applied()).isTrue();
      } finally {
        ending.set(true);
      }
      assertThat(outcomes.get()).isPositive();
      assertThat(Stream.of("a", "b").flatMap(id -> reasoner.cases().find(id).stream()))
          .hasSizeLessThan(2);
    }
  }
}
