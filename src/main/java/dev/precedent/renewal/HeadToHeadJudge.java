package dev.precedent.renewal;

import dev.precedent.cycle.Answer;
import dev.precedent.knowledge.Agreement;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.Tolerances;
import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.Progress;
import dev.precedent.model.Status;
import dev.precedent.model.Values;
import dev.precedent.model.process.Alarm;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.SolutionKind;
import dev.precedent.monitoring.Observation;
import dev.precedent.monitoring.PromiseTests;
import dev.precedent.retrieval.Filter;
import dev.precedent.statistics.SignTest;
import dev.precedent.workspace.Workspace;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Predicate;

/** Puts the same problems to the serving knowledge and to a candidate. */
final class HeadToHeadJudge {
  private static final double CLEAR = 0.05;
  private static final int LISTED = 100;

  private final Contender serving;
  private final Contender candidate;
  private final Domain domain;
  private final Tolerances tolerances;

  private record Bout(Case asked, Optional<Answer> serving, Optional<Answer> candidate) {
    Values truth() {
      return asked.solution();
    }
  }

  HeadToHeadJudge(Workspace workspace, Knowledge serving, Knowledge candidate) {
    this.serving = new Contender(workspace, serving);
    this.candidate = new Contender(workspace, candidate);
    domain = serving.domain();
    tolerances =
        new Tolerances(
            serving.policy(),
            () ->
                workspace
                    .store()
                    .read(tables -> tables.survey().latestSolutions(Agreement.SAMPLE)));
  }

  HeadToHead on(Probes probes, Progress progress) {
    AtomicLong done = new AtomicLong();
    List<Bout> bouts =
        probes.all().parallelStream()
            .filter(each -> serving.takes(each) && candidate.takes(each))
            .map(
                probe -> {
                  progress.report("Comparing", done.incrementAndGet(), probes.all().size());
                  Filter visible = probes.visibleTo(probe);
                  return new Bout(
                      probe.asked(),
                      serving.answer(probe, visible),
                      candidate.answer(probe, visible));
                })
            .toList();
    int outcomes = (int) bouts.stream().filter(each -> !each.truth().isEmpty()).count();
    int fixed = (int) bouts.stream().filter(each -> gain(each) > 0).count();
    int broken = (int) bouts.stream().filter(each -> gain(each) < 0).count();
    List<Bout> changed =
        bouts.stream()
            .filter(this::differs)
            .sorted(Comparator.comparingInt(each -> Math.floorMod(-gain(each) - 1, 3)))
            .toList();
    double chance = SignTest.twoSided(fixed, broken);
    return new HeadToHead(
        bouts.size(),
        outcomes,
        side(serving, bouts, Bout::serving),
        side(candidate, bouts, Bout::candidate),
        fixed,
        broken,
        changed.size(),
        chance,
        outcomes < HeadToHead.LEAST
            ? HeadToHead.Conclusion.UNTESTED
            : chance > CLEAR
                ? HeadToHead.Conclusion.LEVEL
                : fixed > broken ? HeadToHead.Conclusion.BETTER : HeadToHead.Conclusion.WORSE,
        changed.stream()
            .limit(LISTED)
            .map(
                each ->
                    new HeadToHead.Difference(
                        List.of("broken", "changed", "fixed").get(gain(each) + 1),
                        each.asked.id(),
                        given(each.serving),
                        given(each.candidate),
                        each.truth().isEmpty() ? null : each.truth()))
            .toList());
  }

  private HeadToHead.Side side(
      Contender version, List<Bout> bouts, Function<Bout, Optional<Answer>> own) {
    List<Bout> judged = bouts.stream().filter(each -> !each.truth().isEmpty()).toList();
    Function<Bout, HeadToHead.Given> given = own.andThen(HeadToHeadJudge::given);
    Predicate<Bout> right = each -> tolerances.isRight(given.apply(each).solution(), each.truth());
    Map<String, Double> errors = new LinkedHashMap<>();
    domain.vocabulary().solution().stream()
        .map(Attribute::name)
        .forEach(
            name ->
                judged.stream()
                    .flatMapToDouble(
                        each -> error(name, given.apply(each).solution(), each.truth()).stream())
                    .average()
                    .ifPresent(mean -> errors.put(name, mean)));
    PromiseTests tests = PromiseTests.NONE;
    for (Bout each : judged.stream().filter(each -> own.apply(each).isPresent()).toList()) {
      HeadToHead.Given answer = given.apply(each);
      Decision decision = own.apply(each).orElseThrow().decision();
      tests =
          tests.then(
              new Observation(
                  decision,
                  answer.unreviewed() ? Observation.Course.UNREVIEWED : Observation.Course.REVIEWED,
                  each.asked.problem(),
                  answer.solution(),
                  new Observation.Result(each.truth(), right.test(each))),
              decision.created(),
              version.knowledge.domain());
    }
    return new HeadToHead.Side(
        judged.isEmpty() ? null : (double) judged.stream().filter(right).count() / judged.size(),
        errors,
        (int) bouts.stream().map(given).filter(HeadToHead.Given::unreviewed).count(),
        (int)
            judged.stream()
                .filter(each -> given.apply(each).unreviewed() && !right.test(each))
                .count(),
        (int) bouts.stream().map(own).filter(Optional::isEmpty).count(),
        tests.alarms().stream().map(Alarm::message).toList());
  }

  private boolean differs(Bout bout) {
    HeadToHead.Given first = given(bout.serving);
    HeadToHead.Given second = given(bout.candidate);
    return gain(bout) != 0
        || first.unreviewed() != second.unreviewed()
        || !Agreement.isSame(first.solution(), second.solution());
  }

  /**
   * 1 if the candidate does better, -1 if worse. Between two right classes, a number decides
   * nothing.
   */
  private int gain(Bout bout) {
    Values first = given(bout.serving).solution();
    Values second = given(bout.candidate).solution();
    int right =
        Boolean.compare(
            tolerances.isRight(second, bout.truth()), tolerances.isRight(first, bout.truth()));
    return bout.truth().isEmpty()
        ? 0
        : right != 0 || domain.vocabulary().solutionKind() == SolutionKind.CLASSES
            ? right
            : Double.compare(distance(first, bout.truth()), distance(second, bout.truth()));
  }

  private double distance(Values answer, Values truth) {
    return domain.vocabulary().solution().stream()
        .map(Attribute::name)
        .mapToDouble(
            name ->
                domain
                    .composite(name)
                    .map(each -> 1 - each.likeness(answer.get(name), truth.get(name)))
                    .orElseGet(
                        () ->
                            error(name, answer, truth).stream()
                                .map(error -> error / Math.max(1e-12, tolerances.of(name)))
                                .sum()))
        .sum();
  }

  private static OptionalDouble error(String name, Values answer, Values truth) {
    return answer.number(name).stream()
        .flatMap(given -> truth.number(name).stream().map(real -> Math.abs(given - real)))
        .findAny();
  }

  private static HeadToHead.Given given(Optional<Answer> answer) {
    return answer
        .map(each -> new HeadToHead.Given(each.guess(), each.decision().status() == Status.SOLVED))
        .orElse(new HeadToHead.Given(Values.NONE, false));
  }
}
