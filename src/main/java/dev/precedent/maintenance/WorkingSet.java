package dev.precedent.maintenance;

import dev.precedent.cycle.MaintenanceProcess;
import dev.precedent.knowledge.Agreement;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.Case;
import dev.precedent.model.Limits;
import dev.precedent.model.Progress;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Filter;
import dev.precedent.retrieval.Neighbour;
import dev.precedent.retrieval.Query;
import dev.precedent.similarity.Similarity;
import dev.precedent.statistics.novelty.Grouping;
import dev.precedent.statistics.novelty.NovelGroup;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The cases that one run of maintenance works on, among all current ones. */
public final class WorkingSet {
  final Knowledge knowledge;
  final Domain domain;
  final CaseBase base;
  final Archive archive;
  final Agreement agreement;
  final Generality generality;
  final Progress progress;

  /** By id, in the order in which they were first stored. */
  final Map<String, Case> cases = new LinkedHashMap<>();

  /**
   * Whether those are all current cases, and not only the ones around an outcome or in a command.
   */
  final boolean whole;

  /** For a part of another working set, that one. */
  private @Nullable WorkingSet wider;

  /** What {@link #neighbourhoods} gave, once it was asked for. */
  private @Nullable Neighbourhoods near;

  /** The base has the knowledge's vocabulary, and the cases fit that. */
  public WorkingSet(
      Knowledge knowledge,
      CaseBase base,
      List<Case> cases,
      boolean whole,
      Archive archive,
      Progress progress) {
    this.progress = progress;
    this.knowledge = knowledge;
    this.base = base;
    this.whole = whole;
    this.archive = archive;
    domain = knowledge.domain();
    cases.forEach(each -> this.cases.put(each.id(), each));
    agreement = new Agreement(domain, () -> archive.latestSolutions(Agreement.SAMPLE));
    generality = new Generality(knowledge.authored());
  }

  /** Some of its cases alone. */
  WorkingSet only(List<Case> some) {
    WorkingSet part =
        new WorkingSet(
            knowledge,
            CaseBase.of(domain.vocabulary(), domain.similarity(), some),
            some,
            true,
            archive,
            progress);
    part.wider = this;
    return part;
  }

  /**
   * The nearest others of each solved case. A part takes them from the wider set, where none of
   * them has gone; but not by texts, whose scores rest on all the cases.
   */
  Neighbourhoods neighbourhoods() {
    if (near == null) {
      near =
          new Neighbourhoods(
              this, wider == null || domain.similarity().readsTexts() ? null : wider.near);
    }
    return near;
  }

  /** Reports one more step of a task, each time that any thread runs it. */
  Runnable steps(String task, long total) {
    AtomicLong done = new AtomicLong();
    return () -> progress.report(task, done.incrementAndGet(), total);
  }

  long revision() {
    return base.revision();
  }

  /**
   * By id, each case's category of competence, such as {@code pivotal}. The working set is whole.
   */
  public Map<String, String> competence(MaintenanceProcess maintainer) {
    CompetenceModel model = CompetenceModel.of(neighbourhoods(), maintainer);
    Map<String, String> categories = new LinkedHashMap<>();
    solved()
        .forEach(each -> categories.put(each.id(), model.category(categories.size()).toString()));
    return categories;
  }

  /** Those groups, each with the other open problems that resemble it. */
  List<NovelGroup> novelGroupsWithAlike() {
    List<NovelGroup> groups = novelGroups();
    return groups.isEmpty()
        ? groups
        : Grouping.withAlike(groups, base, knowledge.policy().authored(), archive.openProblems());
  }

  /** The groups of the novel problems that wait, the largest first. */
  List<NovelGroup> novelGroups() {
    return knowledge
        .policy()
        .novelty()
        .map(
            model ->
                Grouping.of(
                    model,
                    domain.statistics().noveltyThreshold(),
                    base,
                    knowledge.policy().authored(),
                    archive.novelProblems()))
        .orElse(List.of());
  }

  /**
   * Those of its cases that have a solution, and no constraints: a designed family is never noise,
   * a twin or spare.
   */
  List<Case> solved() {
    return answering().stream().filter(each -> !each.isConstrained()).toList();
  }

  /** All that have a solution. */
  List<Case> answering() {
    return cases.values().stream().filter(Case::canAnswer).toList();
  }

  /** The nearest others of the {@link #solved} cases. */
  List<Neighbour> neighbours(Case of, int count) {
    return base
        .unconstrained()
        .nearest(new Query(of.problem(), count + 1, domain.similarity()))
        .stream()
        .filter(each -> !each.id().equals(of.id()))
        .limit(count)
        .toList();
  }

  /**
   * The cases in some base that may cover a problem, or that it may cover; it takes a closer look
   * to tell.
   */
  List<Case> overlapping(CaseBase searched, Values problem, Filter.@Nullable Condition where) {
    Values telling =
        Values.of(
            generality.compared(),
            each ->
                Similarity.tells(problem.get(each.name()))
                    ? problem.get(each.name())
                    : Value.UNKNOWN);
    Filter filter = new Filter(1, where, null);
    return (telling.isEmpty()
            ? searched.sample(Limits.PRECEDENTS, filter)
            : searched.around(new Query(telling, Limits.PRECEDENTS, generality.overlap, filter)))
        .stream().map(Neighbour::toCase).toList();
  }

  /** Whether one case covers another, which has another solution. */
  boolean conflicts(Case general, Case specific) {
    if (!general.canAnswer() || !specific.canAnswer()) {
      return false;
    }
    return generality
            .solutionFor(general, specific)
            .filter(own -> agreement.contradict(own, specific.solution()))
            .isPresent()
        && !(general.isConstrained() && generality.subsumes(general, specific));
  }
}
