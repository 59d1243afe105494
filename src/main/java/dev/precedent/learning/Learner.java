package dev.precedent.learning;

import dev.precedent.cycle.Cycle;
import dev.precedent.cycle.Purpose;
import dev.precedent.evaluation.FoldCases;
import dev.precedent.evaluation.Trial;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.NetworkUse;
import dev.precedent.knowledge.learned.AttributeInfluence;
import dev.precedent.knowledge.learned.Calibration;
import dev.precedent.knowledge.learned.ItemModel;
import dev.precedent.knowledge.learned.Learned;
import dev.precedent.learning.runs.LearningResult;
import dev.precedent.learning.runs.LearningRun;
import dev.precedent.learning.runs.RunMemory;
import dev.precedent.model.Case;
import dev.precedent.model.InputException;
import dev.precedent.model.Numbers;
import dev.precedent.model.Progress;
import dev.precedent.statistics.novelty.Novelty;
import dev.precedent.support.Lazy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One learning. Each round designs similarities without its held-out cases; those choose among the
 * designs, judge the choice through the real cycle, and calibrate it. Then the chosen kind is
 * designed once more, from all cases.
 */
public final class Learner {
  /** The fewest cases with a solution that learning takes. */
  public static final int LEAST_CASES = 6;

  /** With this many held-out cases that earlier learning never saw, it is judged on those. */
  private static final int UNSEEN = 50;

  /** What the score may lose so that reviewers' preferences are followed. */
  private static final double DEFERENCE = 0.01;

  /**
   * With few held-out cases it may lose about one standard error: this over the root of their
   * number.
   */
  private static final double NOISE = 0.35;

  /** What it may lose so that numbers are adapted by rules. */
  private static final double READABLE = 0.003;

  /** The standard errors by which answers must beat guessing. */
  private static final double CLEARLY = 2.5;

  private static final String TASK = "Learning";

  private final Cycle authored;
  private final Domain domain;
  private final Examples all;
  private final List<Preference> preferences;
  private final Set<String> spared;
  private final long seed;
  private final List<ValidationSplit> rounds;
  private final Effort effort;
  private final Drafter drafter;
  private final RunMemory memory;

  /** A draft for all cases that is still to be made, and how its like did in the rounds. */
  private record Attempt(Recipe recipe, HeldOutResults results) {}

  /** The authored knowledge, the best that was learned, and whether that is better. */
  private record Contest(Attempt before, Attempt best, boolean better, DesignChoices tried) {}

  /** A draft for all cases, whether feedback moved its weights, and its files. */
  private record Written(
      LearnedDraft draft,
      boolean followed,
      Map<String, String> files,
      LearnReport.@Nullable Review review) {}

  /**
   * Prepares to learn.
   *
   * @param authored the cycle of the general layer, with nothing learned or calibrated
   * @throws InputException if the cases are too few, or all have the same solution
   */
  Learner(Cycle authored, List<Case> cases, RunMemory memory, LearnOptions options, Effort effort) {
    this(authored, cases, Set.of(), List.of(), memory, options, effort);
  }

  /**
   * The same, where some of the cases were condensed away. They still teach, but confidence is
   * calibrated on answers that do not cite them.
   */
  Learner(
      Cycle authored,
      List<Case> cases,
      Set<String> spared,
      List<Preference> preferences,
      RunMemory memory,
      LearnOptions options,
      Effort effort) {
    this.memory = memory;
    this.effort = effort;
    this.spared = spared;
    this.authored = authored;
    this.preferences = preferences;
    seed = options.seed();
    domain = authored.knowledge().authored();
    all = Examples.of(domain, cases, options.group(), memory.telling());
    if (all.size() < LEAST_CASES) {
      throw new InputException(
          "learning needs %d cases with a solution or more, and has %d."
              .formatted(LEAST_CASES, all.size()));
    } else if (!all.vary()) {
      throw new InputException("every case has the same solution, so there is nothing to learn.");
    }
    rounds = ValidationSplit.split(all, options);

    drafter = new Drafter(authored, all, rounds, preferences, effort, seed);
  }

  /**
   * Learns.
   *
   * @param current the knowledge in use, which stays if what it learned is as good
   * @param revision the revision of the cases
   */
  LearningResult learn(Knowledge current, long revision, Progress progress) {
    Runnable step = steps(progress);
    Contest run = play(step);
    Attempt before = run.before;
    Attempt best = run.best;
    boolean better = run.better;
    Attempt chosen = following(better ? best : before);
    step.run();
    Learned.Basis basis = drafter.basis(revision, chosen.results.score());
    Reporter reporter =
        new Reporter(
            all,
            preferences,
            run.tried,
            before.results,
            chosen.recipe.follows() ? chosen.results : best.results,
            () ->
                best.results.beatsChance(1, all)
                    ? LearningCurve.extend(
                        authored.knowledge(), all, rounds, best.recipe.setting(), seed)
                    : Optional.empty());
    RetrievalSetting setting = best.recipe.setting();
    LearningRun record =
        run.tried.run(
            all, before.results, best.results, setting, rounds.get(0).design(setting.kind()));
    if (current
        .learned()
        .filter(old -> isAsGood(current, old, basis, chosen.results))
        .isPresent()) {
      return new LearningResult(
          Optional.empty(),
          new Lazy<>(
              () -> reporter.kept(current.learned().orElseThrow(), current.policy().trends())),
          record);
    }
    Written written = write(chosen, basis);
    step.run();
    return new LearningResult(
        Optional.of(written.files),
        new Lazy<>(
            () ->
                reporter.made(
                    written.draft,
                    better || chosen.recipe.follows(),
                    written.followed,
                    written.review)),
        record);
  }

  /** The same with little effort; empty if that is no better than the authored knowledge. */
  Optional<QuickLearning> learnQuickly(long revision, Progress progress) {
    Runnable step = steps(progress);
    Contest run = play(step);
    if (!run.better) {
      return Optional.empty();
    }
    step.run();
    Written written = write(run.best, drafter.basis(revision, run.best.results.score()));
    step.run();
    return Optional.of(
        new QuickLearning(written.files, run.best.results.evaluation, written.review));
  }

  private Runnable steps(Progress progress) {
    AtomicLong done = new AtomicLong();
    return () -> progress.report(TASK, done.getAndIncrement(), rounds.size() + 2L);
  }

  /** The designs of similar earlier runs come first, and the others only if those are no good. */
  private Contest play(Runnable step) {
    step.run();
    Attempt before =
        new Attempt(
            new Recipe(RetrievalSetting.authored(domain)),
            HeldOutResults.of(domain, rounds, round -> authored, any -> true));
    DesignChoices every = DesignChoices.of(all, effort);
    DesignChoices first =
        domain.oversight().followsRuns()
            ? every.following(memory.nearest(DesignChoices.profile(all, before.results)))
            : every;
    Contest run = play(before, first, step);
    return run.better || first.count() == every.count() ? run : play(before, every, () -> {});
  }

  private Contest play(Attempt before, DesignChoices choices, Runnable step) {
    rounds.parallelStream()
        .forEach(
            round -> {
              round.play(
                  authored.knowledge(), choices.kinds(), choices.smoothnesses(), effort, seed);
              step.run();
            });
    VoteSearch search = new VoteSearch(all, rounds, choices.kinds(), choices.smoothnesses());
    Attempt best = best(search);
    Optional<RetrievalSetting> recent = RecencySearch.improve(all, rounds, best.recipe.setting());
    if (recent.isPresent()) {
      // The older cases follow another law, so only the recent ones can judge either side.
      Attempt plain =
          new Attempt(
              before.recipe,
              HeldOutResults.of(domain, rounds, round -> authored, recent.get()::isCurrent));
      Attempt timely = attempt(best.recipe.voting(recent.get()));
      if (timely.results.score() > plain.results.score()) {
        return new Contest(plain, timely, true, choices);
      }
    }
    return new Contest(
        before,
        best,
        domain.statistics().bayes() == NetworkUse.ALWAYS || improves(best, before, search),
        choices);
  }

  /** Makes the chosen design once more, from all cases, and calibrates it. */
  private Written write(Attempt chosen, Learned.Basis basis) {
    ForkJoinTask<Optional<String>> novelty = ForkJoinTask.adapt(this::novelty).fork();
    Design.Kind kind = chosen.recipe.setting().kind();
    Designer designer = new Designer(authored.knowledge(), all, seed, effort);
    Design design = designer.design(kind);
    LearnedDraft draft =
        drafter.draft(design, () -> designer.neural(kind), chosen.recipe, rounds, Set.of());
    Optional<Calibrator> calibrator = calibrate(chosen.results, draft);
    return new Written(
        draft,
        !weights(draft.design()).equals(weights(design)),
        draft.files(
            basis,
            calibrator.map(each -> each.calibration.among(inUse(all.cases).size())).orElse(null),
            novelty.join()),
        calibrator.map(each -> each.review).orElse(null));
  }

  /**
   * Few held-out cases can show neither a gain in the score nor one over guessing. There the
   * learned knowledge is the better bet, unless its score or its votes are clearly worse.
   */
  private boolean improves(Attempt best, Attempt before, VoteSearch search) {
    int cases = best.results.trials.size();
    double gain = best.results.score() - before.results.score();
    if (cases >= LearnReport.FEW || effort == Effort.QUICK) {
      return gain > 0 && best.results.beatsChance(CLEARLY, all);
    }
    return (3 * cases < LearnReport.FEW
            || best.results.beatsChance(CLEARLY * cases / LearnReport.FEW - 1, all))
        && (gain > 0
            || (gain > -2 * NOISE / Math.sqrt(cases)
                && search.lead(
                        best.recipe.setting(),
                        new RetrievalSetting(Design.Kind.FORESTED, domain.k(), null, 0, 0))
                    > -1));
  }

  /** Answers the held-out cases again, with findings hidden. */
  private Optional<Calibrator> calibrate(HeldOutResults results, LearnedDraft draft) {
    List<Trial> trials = new ArrayList<>(spared.isEmpty() ? results.trials : List.of());
    for (int i = 0; i < rounds.size(); i++) {
      ValidationSplit round = rounds.get(i);
      List<Case> held = round.held.stream().filter(draft.setting()::isCurrent).toList();
      FoldCases fold = FoldCases.apart(results.cycles.get(i), inUse(round.seen), round.number);
      if (!spared.isEmpty()) {
        trials.addAll(fold.answerPartial(held, Purpose.CALIBRATION));
      }
      trials.addAll(Calibrator.withFindingsHidden(fold, held, rounds.size(), seed + i));
    }
    // Nobody has asked for a quick learning, or read how often it misses a class.
    boolean misses = effort == Effort.QUICK && !results.evaluation.mostlyMissed().isEmpty();
    return Calibrator.of(
        all, trials, new AttributeInfluence(draft.design().applyTo(domain)), misses ? 1 : 0);
  }

  private List<Case> inUse(List<Case> cases) {
    return cases.stream().filter(each -> !spared.contains(each.id())).toList();
  }

  private Optional<String> novelty() {
    return Novelty.learn(
        domain.vocabulary(),
        domain.similarity(),
        all.cases,
        rounds.stream().map(round -> new Novelty.Split(round.seen, round.held)).toList());
  }

  /** The best setting, with models of the items and with rules where they help. */
  private Attempt best(VoteSearch search) {
    Recipe plain = new Recipe(search.best());
    Attempt best = all.parts.isEmpty() ? attempt(plain) : composing(plain);
    Optional<Recipe> adjusting =
        search
            .bestAdjusting()
            .filter(each -> search.lead(each, plain.setting()) > 0)
            .map(best.recipe::voting);
    if (!all.numbers.isEmpty() && effort == Effort.THOROUGH) {
      best = better(best, best.recipe.adapting());
    }
    if (adjusting.isPresent()) {
      // A trend is the better bet, but rules can be read.
      Attempt adjusted = attempt(adjusting.get());
      best =
          best.results.leadOver(adjusted.results) > 1
                  || (best.recipe.adapts()
                      && best.results.score() > adjusted.results.score() - READABLE)
              ? best
              : adjusted;
    }
    return effort == Effort.QUICK || ValueRules.induce(all, best.results.trials, Set.of()).isEmpty()
        ? best
        : better(best, best.recipe.mending(best.results.trials));
  }

  private Attempt composing(Recipe plain) {
    ItemTuner tuner =
        new ItemTuner(
            domain,
            rounds,
            (round, models) -> drafter.cycle(plain.composing(any -> models), round));
    Attempt bySupport = attempt(plain.composing(any -> tuner.plain()));
    Map<List<ValidationSplit>, Map<String, ItemModel>> fitted = new HashMap<>();
    return all.parts.stream().allMatch(each -> each.composite.isText())
        ? bySupport
        : better(bySupport, plain.composing(heard -> fitted.computeIfAbsent(heard, tuner::fitted)));
  }

  private Attempt better(Attempt best, Recipe other) {
    Attempt tried = attempt(other);
    return tried.results.score() > best.results.score() + 0.001 ? tried : best;
  }

  /** The same with the weights that reviewers prefer, unless that costs too much. */
  private Attempt following(Attempt plain) {
    Attempt following = preferences.isEmpty() ? plain : attempt(plain.recipe.following());
    return following.results.score()
            >= plain.results.score()
                - Math.max(DEFERENCE, NOISE / Math.sqrt(plain.results.trials.size()))
        ? following
        : plain;
  }

  private Attempt attempt(Recipe recipe) {
    return new Attempt(
        recipe,
        HeldOutResults.of(
            domain, rounds, round -> drafter.cycle(recipe, round), recipe.setting()::isCurrent));
  }

  /**
   * It has seen the older cases, so only newer ones can judge it; failing those, its own old score
   * does.
   */
  private boolean isAsGood(
      Knowledge current, Learned old, Learned.Basis basis, HeldOutResults fresh) {
    Calibration calibration = old.confidence();
    if (!old.basis().rules().equals(basis.rules())
        || old.basis().quick()
        || old.basis().feedback() != basis.feedback()
        || old.basis().revision() > basis.revision()
        || current.policy().renewal().isPresent()
        || calibration == null
        || calibration.level(0).isEmpty()
        || !calibration.suits(inUse(all.cases).size())
        || !calibration.budget().equals(domain.budget())
        || !old.changesAnswers()) {
      return false;
    }
    Predicate<Case> unseen = each -> each.dated() > old.basis().revision();
    List<Trial> onUnseen =
        fresh.trials.stream().filter(trial -> unseen.test(trial.held())).toList();
    if (onUnseen.size() < UNSEEN) {
      return old.basis().score() >= basis.score();
    }
    Cycle earlier = new Cycle(current);
    return HeldOutResults.of(domain, rounds, round -> earlier, unseen).score()
        > new HeldOutResults(domain, onUnseen).score();
  }

  private List<String> weights(Design design) {
    return design.tuning().applyTo(domain).similarity().criteria().stream()
        .map(each -> each.name() + Numbers.rounded(each.weight()))
        .sorted()
        .toList();
  }
}
