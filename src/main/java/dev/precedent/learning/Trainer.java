package dev.precedent.learning;

import dev.precedent.Evaluated;
import dev.precedent.cycle.Cycle;
import dev.precedent.evaluation.Evaluation;
import dev.precedent.evaluation.Evaluator;
import dev.precedent.evaluation.Folds;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.learned.Learned;
import dev.precedent.knowledge.learned.NeuralFile;
import dev.precedent.learning.runs.LearningResult;
import dev.precedent.learning.runs.RunMemory;
import dev.precedent.maintenance.Archive;
import dev.precedent.maintenance.StoreArchive;
import dev.precedent.model.Case;
import dev.precedent.model.InputException;
import dev.precedent.model.Progress;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.monitoring.PromiseKeeper;
import dev.precedent.store.CaseUsageTable;
import dev.precedent.workspace.DomainFiles;
import dev.precedent.workspace.IndexedPictures;
import dev.precedent.workspace.StoredCases;
import dev.precedent.workspace.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The work that takes all cases at once: learning and evaluation, both in the general layer. */
public final class Trainer {
  private final Workspace workspace;
  private final Workspace.Edition edition;
  private final Supplier<Cycle> authored;
  private final List<Case> cases = new ArrayList<>();
  private final long revision;
  private final RunMemory memory;

  public Trainer(Workspace workspace) {
    this.workspace = workspace;
    edition = workspace.general();
    authored = workspace.cycles().of(edition.knowledge().measuring(Map.of()));
    StoredCases stored = new StoredCases(edition.knowledge().authored());
    IndexedPictures pictures = new IndexedPictures(edition);
    revision =
        workspace
            .store()
            .scan(
                tables -> {
                  long latest = tables.cases().revision();
                  tables
                      .cases()
                      .page(0, Long.MAX_VALUE, each -> cases.add(pictures.share(stored.fit(each))));
                  return latest;
                });
    stored.refuseRenames();
    memory = workspace.store().read(RunMemory::of);
  }

  /** Learns, and writes nothing. */
  public LearningResult lesson(LearnOptions options, Progress progress) {
    // Knowledge that has broken its promise is never kept.
    return edition.promiseTests().alarms().isEmpty()
        ? learner(options, Set.of()).learn(edition.knowledge(), revision, progress)
        : afresh(options, Set.of(), progress);
  }

  /** The same without some cases, by their ids, and whatever was learned before. */
  public LearningResult afresh(LearnOptions options, Set<String> withheld, Progress progress) {
    return learner(options, withheld).learn(authored.get().knowledge(), revision, progress);
  }

  /**
   * The files that turn the authored similarity into Bayesian retrieval, and change nothing else.
   */
  public Map<String, String> believing() {
    Knowledge knowledge = authored.get().knowledge();
    Examples all = Examples.of(knowledge.authored(), examples(), "", memory.telling());
    long seed = LearnOptions.DEFAULT.seed();
    return new LearnedDraft(
            new Designer(knowledge, all, seed, Effort.THOROUGH).design(Design.Kind.BAYESIAN),
            RetrievalSetting.authored(all.domain),
            NeuralFile.NONE,
            List.of(),
            List.of(),
            Map.of())
        .files(
            new Drafter(authored.get(), all, List.of(), List.of(), Effort.THOROUGH, seed)
                .basis(revision, 0),
            null,
            Optional.empty());
  }

  private Learner learner(LearnOptions options, Set<String> withheld) {
    List<Case> spared = condensed();
    return new Learner(
        authored.get(),
        Stream.concat(examples().stream(), spared.stream())
            .filter(each -> !withheld.contains(each.id()))
            .toList(),
        spared.stream().map(Case::id).collect(Collectors.toSet()),
        Preferences.read(workspace, edition, cases).stream()
            .filter(each -> !withheld.contains(each.decision()))
            .toList(),
        memory,
        options,
        Effort.THOROUGH);
  }

  /**
   * What condensing leaves is no fair sample, so the cases that it retired are learned from too.
   */
  private List<Case> condensed() {
    Vocabulary vocabulary = edition.knowledge().authored().vocabulary();
    return workspace
        .store()
        .scan(
            tables -> {
              List<Case> states = new ArrayList<>();
              tables.cases().condensed(states::add);
              return states.stream()
                  .flatMap(
                      each ->
                          vocabulary
                              .fitting(tables.batches().translate(each, each.revision()))
                              .stream())
                  .toList();
            });
  }

  /** Prototypes are too few to learn from, so the cases that they took in stand for them. */
  private List<Case> examples() {
    if (!edition.domain().upkeep().keepsPrototypes()) {
      return cases;
    }
    Vocabulary vocabulary = edition.knowledge().authored().vocabulary();
    Archive archive = new StoreArchive(workspace.store(), vocabulary, CaseUsageTable::all);
    List<Case> examples = new ArrayList<>();
    for (Case prototype : cases.stream().filter(each -> !each.isConstrained()).toList()) {
      archive
          .roots(prototype.id())
          .forEach(
              problem ->
                  examples.add(
                      vocabulary.fit(
                          new Case(
                              Case.numbered(examples.size()), problem, prototype.solution()))));
    }
    return examples;
  }

  public LearnReport learn(LearnOptions options, Progress progress) {
    Path folder = workspace.folder();
    LearningResult lesson = lesson(options, progress);
    LearnReport report = lesson.report().get();
    workspace.store().write(tables -> RunMemory.keep(tables, lesson.run()));
    lesson
        .files()
        .ifPresent(
            files ->
                // Under the store's lock, so that two learnings cannot delete each other's files.
                workspace
                    .store()
                    .write(
                        tables -> {
                          if (tables.cases().erasedSince(revision)) {
                            throw new InputException(
                                InputException.Kind.CONFLICT,
                                "a case was erased while this was learned, so nothing was written."
                                    + " Learn again.");
                          }
                          Knowledge taught = workspace.general().knowledge().learning(files);
                          workspace.record(tables, "knowledge.learned", taught.version(), "");
                          DomainFiles.writeLearned(folder, files);
                          new PromiseKeeper(tables, workspace.general().knowledge())
                              .giveWayTo(taught);
                          workspace.adopt(taught);
                          return tables.knowledge().use(taught, "learn");
                        }));
    return report;
  }

  public Evaluation evaluate(Folds folds, Evaluated what, Progress progress) {
    Evaluator evaluator = new Evaluator(authored.get(), cases, progress);
    Cycle cycle = authored.get();
    Optional<Learned> learned = edition.knowledge().learned();
    boolean many = evaluator.count(folds) > Evaluator.LEARNED_FOLDS;
    if (what == Evaluated.LEARNED
        || (what == Evaluated.CURRENT
            && learned.filter(each -> !each.basis().quick()).isPresent())) {
      return evaluator.evaluate(
          folds,
          seen ->
              cycle.learning(
                  new Learner(
                          cycle,
                          seen,
                          memory,
                          new LearnOptions(LearnOptions.DEFAULT.seed(), folds.group()),
                          Effort.THOROUGH)
                      .learn(cycle.knowledge(), revision, Progress.NONE)
                      .files()
                      .orElseThrow()),
          "learning in each");
    } else if (what == Evaluated.CURRENT
        && learned.filter(Learned::changesAnswers).isPresent()
        && !many) {
      return evaluator.evaluate(
          folds,
          seen ->
              QuickLearning.of(cycle, seen, Progress.NONE)
                  .map(each -> cycle.learning(each.files()))
                  .orElseGet(() -> calibrated(cycle, seen)),
          "learning in each as init does");
    }
    Knowledge unlearned = edition.knowledge().learning(Map.of());
    // One calibration has seen the cases, but is so few numbers that it can serve many folds.
    return unlearned.policy().calibration().isEmpty() || many
        ? new Evaluator(
                workspace
                    .cycles()
                    .of(
                        what == Evaluated.AUTHORED || learned.isPresent()
                            ? unlearned
                            : edition.knowledge())
                    .get(),
                cases,
                progress)
            .evaluate(
                folds,
                what == Evaluated.CURRENT && learned.isPresent() ? "without what init learned" : "")
        : evaluator.evaluate(folds, seen -> calibrated(cycle, seen), "calibrating in each");
  }

  private static Cycle calibrated(Cycle cycle, List<Case> seen) {
    return cycle.calibrated(
        new Evaluator(cycle, seen, Progress.NONE)
            .spotCheck()
            .flatMap(spot -> Calibrator.authored(cycle, seen, spot))
            .map(Calibrator.Authored::calibration));
  }
}
