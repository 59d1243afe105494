package dev.precedent.maintenance;

import dev.precedent.knowledge.KnowledgeFiles;
import dev.precedent.model.Case;
import dev.precedent.model.Change;
import dev.precedent.model.Values;
import dev.precedent.retrieval.Neighbour;
import dev.precedent.rules.ChangeRequest;
import dev.precedent.rules.WrittenRule;
import dev.precedent.support.Lazy;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the built-in rules and condensing leave alone: a person's correction, and the cases that a
 * rare class depends on. A person, an author's rule or a retention policy can still change them.
 */
final class Safeguards {
  /** A class is rare if the commonest has more than so many times its cases. */
  private static final int RARE = 3;

  /** Among fewer cases, no class is rare yet. */
  private static final int LEAST_CASES = 30;

  private final WorkingSet working;
  private final Supplier<Set<String>> tidying;
  private final Supplier<Set<Values>> rare;

  /** The cases that have a vote on some rare case. */
  private final Supplier<Set<String>> jurors = new Lazy<>(this::jurors);

  Safeguards(WorkingSet working) {
    this.working = working;
    tidying =
        new Lazy<>(
            () ->
                WrittenRule.all(working.knowledge).stream()
                    .filter(rule -> rule.ours() && rule.file().equals(KnowledgeFiles.MAINTAIN))
                    .map(WrittenRule::name)
                    .collect(Collectors.toSet()));
    rare = new Lazy<>(this::rareClasses);
  }

  /** Refuses a change that would take one of those away. */
  void require(ChangeRequest request, List<Case> parents) {
    boolean condenses =
        Stream.of(Condensing.values()).anyMatch(each -> each.toString().equals(request.rule()));
    if (request.change() instanceof Change.Specialize
        || (!condenses && !tidying.get().contains(request.rule()))) {
      return;
    }
    boolean retires = request.change() instanceof Change.Retire;
    for (Case each : parents) {
      Operations.require(
          !each.provenance().isCorrected(), "Case " + each.id() + " is a person's correction.");
      if (!condenses || request.rule().equals(Condensing.NOISE.toString())) {
        Operations.require(
            !retires || !isRare(each),
            "Case "
                + each.id()
                + " is of a rare class, whose cases often lie among others. A person should check"
                + " its solution.");
        Operations.require(
            retires
                || rare.get().isEmpty()
                || (!isRare(each)
                    && !jurors.get().contains(each.id())
                    && working.neighbours(each, Neighbourhoods.JURY).stream()
                        .map(Neighbour::toCase)
                        .noneMatch(this::isRare)),
            "Case " + each.id() + " is of a rare class or lies near one, whose vote would change.");
      }
    }
  }

  private boolean isRare(Case each) {
    return rare.get().contains(working.agreement.classOf(each.solution()));
  }

  private Set<Values> rareClasses() {
    Map<Values, Long> counts = new HashMap<>();
    working.base.forEach(
        row -> {
          Case each = row.toCase();
          counts.merge(
              working.agreement.classOf(each.solution()), (long) each.standsFor(), Long::sum);
        });
    LongSummaryStatistics sizes =
        counts.values().stream().mapToLong(count -> count).summaryStatistics();
    counts
        .values()
        .removeIf(count -> sizes.getSum() < LEAST_CASES || RARE * count >= sizes.getMax());
    return counts.keySet();
  }

  private Set<String> jurors() {
    Set<String> ids = new HashSet<>();
    working.base.forEach(
        row -> {
          Case each = row.toCase();
          if (isRare(each)) {
            working.neighbours(each, Neighbourhoods.JURY).forEach(near -> ids.add(near.id()));
          }
        });
    return ids;
  }
}
