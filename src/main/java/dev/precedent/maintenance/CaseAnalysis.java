package dev.precedent.maintenance;

import dev.precedent.cycle.MaintenanceProcess;
import dev.precedent.model.Case;
import dev.precedent.model.Values;
import dev.precedent.model.words.Texts;
import dev.precedent.rules.facts.Finding;
import dev.precedent.store.CaseRecord;
import dev.precedent.support.Lazy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the facts about a working set's cases. */
final class CaseAnalysis {
  /** A case reports no more conflicts than this; the next run finds any others. */
  private static final int CONFLICTS = 20;

  private final WorkingSet working;
  private final List<Finding> findings = new ArrayList<>();

  /** The cases that a finding already deals with. */
  private final Set<String> taken = new HashSet<>();

  private final Set<String> exceptions = new HashSet<>();

  private CaseAnalysis(WorkingSet working) {
    this.working = working;
  }

  /**
   * Unless the working set is whole, only conflicts, usage, age and nearest prototypes are found.
   */
  static List<Finding> of(
      WorkingSet working, MaintenanceProcess maintainer, Predicate<Class<?>> wanted) {
    CaseAnalysis analysis = new CaseAnalysis(working);
    if (working.whole) {
      analysis.alike();
    }
    analysis.covered();
    // Prototypes are meant to be few and far apart, so none is noise or a twin.
    if (working.whole
        && !working.domain.upkeep().keepsPrototypes()
        && Stream.of(Finding.NoisyCase.class, Finding.NearTwin.class, Finding.Competence.class)
            .anyMatch(wanted)) {
      analysis.near(maintainer, wanted.test(Finding.Competence.class));
    }
    if (wanted.test(Finding.CaseUsage.class) || wanted.test(Finding.CaseAge.class)) {
      analysis.lives();
    }
    if (working.domain.upkeep().keepsPrototypes()) {
      working
          .solved()
          .forEach(
              each -> PrototypeUpdater.nearest(working, each).ifPresent(analysis.findings::add));
    }
    if (working.whole && wanted.test(Finding.NovelProblems.class)) {
      working
          .novelGroups()
          .forEach(
              group ->
                  analysis.findings.add(
                      new Finding.NovelProblems(
                          group.id(),
                          group.decisions().size(),
                          group.saving(),
                          Texts.values(group.unusual()))));
    }
    return analysis.findings;
  }

  /**
   * Plain cases with the same problem: duplicates, and conflicts with the first of each other
   * solution.
   */
  private void alike() {
    Map<List<Object>, Case> firsts = new HashMap<>();
    Map<Values, List<Case>> sides = new HashMap<>();
    for (Case each : working.answering()) {
      Case first =
          firsts.putIfAbsent(List.of(each.problem(), each.constraints(), each.solution()), each);
      if (first != null) {
        findings.add(new Finding.Duplicate(each.id(), first.id()));
        taken.add(each.id());
      } else if (!working.generality.isGeneralized(each.problem())) {
        List<Case> others =
            sides.computeIfAbsent(
                each.problem().only(working.generality.compared()), key -> new ArrayList<>(1));
        others.stream()
            .filter(other -> working.conflicts(other, each))
            .forEach(
                other -> findings.add(new Finding.Conflict(other.id(), each.id(), null, null)));
        if (others.size() < CONFLICTS
            && others.stream().noneMatch(other -> other.solution().equals(each.solution()))) {
          others.add(each);
        }
      }
    }
  }

  /** What each generalized case covers. */
  private void covered() {
    List<Case> generals =
        working.answering().stream()
            .filter(
                each ->
                    !taken.contains(each.id()) && working.generality.isGeneralized(each.problem()))
            .toList();
    generals.forEach(this::conflicts);
    if (working.whole) {
      generals.forEach(this::subsumed);
    }
    // A case that is taken in itself takes in no other.
    findings.removeIf(
        each -> each instanceof Finding.Subsumed found && taken.contains(found.other()));
  }

  private void conflicts(Case general) {
    for (Case other :
        working
            .overlapping(
                working.base,
                general.problem(),
                working.agreement.differingFrom(general.solution()))
            .stream()
            .filter(each -> !each.id().equals(general.id()) && working.conflicts(general, each))
            .limit(CONFLICTS)
            .toList()) {
      // One exception, which outvotes it anyway, is no reason to cut a part off a designed family.
      Optional<Narrowing> way =
          general.isConstrained() ? Optional.empty() : Narrowing.best(working, general, other);
      findings.add(
          new Finding.Conflict(
              general.id(),
              other.id(),
              way.map(each -> each.attribute().name()).orElse(null),
              way.map(Narrowing::value).orElse(null)));
      exceptions.add(other.id());
      taken.addAll(List.of(general.id(), other.id()));
    }
  }

  private void subsumed(Case general) {
    for (Case other :
        taken.contains(general.id())
            ? List.<Case>of()
            : working.overlapping(working.base, general.problem(), null)) {
      if (!other.id().equals(general.id())
          && working.generality.subsumes(general, other)
          && taken.add(other.id())) {
        findings.add(new Finding.Subsumed(other.id(), general.id()));
      }
    }
  }

  private void near(MaintenanceProcess maintainer, boolean competence) {
    Neighbourhoods near = working.neighbourhoods();
    for (Finding.NoisyCase noise : near.outvoted(Neighbourhoods.JURY)) {
      if (!exceptions.contains(noise.id())) {
        findings.add(noise);
        taken.add(noise.id());
      }
    }
    findings.addAll(SimilarPairs.match(near, taken));
    if (competence) {
      CompetenceModel model = CompetenceModel.of(near, maintainer);
      IntStream.range(0, near.cases.size())
          .forEach(i -> findings.add(model.finding(i, near.cases.get(i).id())));
    }
  }

  private void lives() {
    Supplier<Ib3Acceptance> standing =
        new Lazy<>(() -> new Ib3Acceptance(working.agreement, working.archive.solutions()));
    for (Case each : working.cases.values()) {
      CaseRecord life = working.archive.life(each.id());
      boolean tried = life.judged() > 0;
      findings.add(new Finding.CaseAge(each.id(), life.days(), life.newer()));
      findings.add(
          new Finding.CaseUsage(
              each.id(),
              life.uses(),
              life.judged(),
              life.hits(),
              tried && standing.get().isAcceptable(each, life),
              tried && standing.get().isBad(each, life)));
    }
  }
}
