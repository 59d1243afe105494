package dev.precedent.monitoring;

import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.Decision;
import dev.precedent.model.Json;
import dev.precedent.model.process.Alarm;
import dev.precedent.store.Revision;
import dev.precedent.store.Tables;
import dev.precedent.store.oversight.OutcomeTable;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Keeps the tests of the promises level with the outcomes, and tells of their alarms.
 *
 * @param knowledge that which is in use
 */
public record PromiseKeeper(Tables tables, Knowledge knowledge) {
  /** When an outcome is revised, the tests are run again on so many of the latest. */
  private static final int REMEMBERED = 2_000;

  /** Those of the knowledge in use. */
  public PromiseTests tests() {
    return tests(knowledge.promise());
  }

  /** Takes in a verdict that has just been stored. */
  public void note(Decision before, Decision after) {
    Function<Decision, Observation> reader =
        Observation.reader(tables, Observation.tolerances(tables, knowledge));
    Observation.Result was = reader.apply(before).result();
    Observation now = reader.apply(after);
    if (Objects.equals(was, now.result())) {
      return;
    }
    String promise = tables.outcomes().promiseOf(after.id());
    PromiseTests old = tests(promise);
    PromiseTests next =
        was == null ? then(old, now) : again(promise, reader).counting(old.outcomes());
    if (!old.alarms().equals(next.alarms())) {
      // Every node reads the alarms anew when it sees another revision.
      try (Revision revision = tables.revise("")) {
        var unused = revision.number();
      }
      if (promise.equals(knowledge.promise())
          || tables
              .knowledge()
              .published()
              .filter(use -> use.version().equals(after.knowledge()))
              .isPresent()) {
        tell(old, next, was == null ? "The outcomes have recovered" : "An outcome was revised");
      }
    }
    tables
        .outcomes()
        .put(promise, new OutcomeTable.Tests(tables.cases().revision(), Json.write(next)));
  }

  /** Tells which alarms end, and which come back, as other knowledge takes the place of this. */
  public void giveWayTo(Knowledge successor) {
    if (!successor.promise().equals(knowledge.promise())) {
      tell(tests(), PromiseTests.NONE, "The knowledge was replaced");
      tell(PromiseTests.NONE, tests(successor.promise()), "");
    }
  }

  private PromiseTests tests(String promise) {
    return tables
        .outcomes()
        .tests(promise)
        .map(
            row -> {
              PromiseTests stored = Json.read(row.body(), PromiseTests.class);
              return stored.renamed(tables.batches().translationFrom(row.revision()));
            })
        .orElse(PromiseTests.NONE);
  }

  private PromiseTests again(String promise, Function<Decision, Observation> reader) {
    PromiseTests tests = PromiseTests.NONE;
    for (Decision each : tables.outcomes().latestJudged(REMEMBERED, promise)) {
      tests = then(tests, reader.apply(each));
    }
    return tests;
  }

  private PromiseTests then(PromiseTests tests, Observation seen) {
    return tests.then(
        seen, seen.decision().standingOutcome().orElseThrow().at(), knowledge.domain());
  }

  private void tell(PromiseTests before, PromiseTests after, String whyEnded) {
    onlyIn(before, after)
        .forEach(
            alarm ->
                tables
                    .events()
                    .add(
                        "alarm.ended",
                        "",
                        "",
                        alarm.kind(),
                        whyEnded + ". It was raised for this: " + alarm.message()));
    onlyIn(after, before)
        .forEach(
            alarm -> tables.events().add("alarm.raised", "", "", alarm.kind(), alarm.message()));
  }

  private static Stream<Alarm> onlyIn(PromiseTests one, PromiseTests other) {
    Function<Alarm, List<Object>> name =
        alarm -> List.of(alarm.kind(), alarm.answers().stream().limit(1).toList());
    List<List<Object>> others = other.alarms().stream().map(name).toList();
    return one.alarms().stream().filter(alarm -> !others.contains(name.apply(alarm)));
  }
}
