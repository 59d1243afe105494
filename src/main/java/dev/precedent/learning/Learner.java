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
import dev.precedent.knowledge.learned.Tuning;
import dev.precedent.model.Case;
import dev.precedent.model.InputException;
import dev.precedent.model.Numbers;
import dev.precedent.model.Progress;
import dev.precedent.statistics.novelty.Novelty;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * One learning. Each round designs similarities without its held-out cases; those choose among the
 * designs, judge the choice through the real cycle, and calibrate it. Then the chosen kind is
 * designed once more, from all cases.
 */
public final class Learner {
  /** The fewest cases with a solution that learning takes. */
  public static final int LEAST_CASES = 20;

  /** With this many held-out cases that earlier learning never saw, it is judged on those. */
  private static final int UNSEEN = 50;

  /** What the score may lose so that reviewers' preferences are followed. */
  private static final double DEFERENCE = 0.01;

  /**
   * With few held-out cases it may lose about one standard error: this over the root of their
   * number.
   */
  private static final double NOISE = 0.35;

  private static final String TASK = "Learning";

  private final Cycle authored;
  private final Domain domain;
  private final Examples all;
  private final List<Preference> preferences;
  private final Set<String> spared;
  private final long seed;
  private final List<ValidationSplit> rounds;

  /** A draft for all cases that is still to be made, and how its like did in the rounds. */
  private record Attempt(Recipe recipe, HeldOutResults results) {}

  /**
   * What goes into a draft.
   *
   * @param adapts whether it has rules for numbers
   * @param follows whether it follows reviewers
   * @param items its models of items, from the rounds that it may hear
   * @param mends the trials whose faults its rules for items and categories are to mend; none for
   *     no such rules
   */
  private record Recipe(
      RetrievalSetting setting,
      boolean adapts,
      boolean follows,
      Function<List<ValidationSplit>, Map<String, ItemModel>> items,
      List<Trial> mends) {
    Recipe(RetrievalSetting setting) {
      this(setting, false, false, any -> Map.of(), List.of());
    }

    Recipe adapting() {
      return new Recipe(setting, true, follows, items, mends);
    }

    Recipe following() {
      return new Recipe(setting, adapts, true, items, mends);
    }

    Recipe composing(Function<List<ValidationSplit>, Map<String, ItemModel>> models) {
      return new Recipe(setting, adapts, follows, models, mends);
    }

    Recipe mending(List<Trial> trials) {
      return new Recipe(setting, adapts, follows, items, trials);
    }
  }

  /**
   * Prepares to learn.
   *
   * @param authored the cycle of the general layer, with nothing learned or calibrated
   * @throws InputException if the cases are too few, or all have the same solution
   */
  Learner(Cycle authored, List<Case> cases, List<Preference> preferences, LearnOptions options) {
    this(authored, cases, Set.of(), preferences, options);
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
      LearnOptions options) {
    this.spared = spared;
    this.authored = authored;
    this.preferences = preferences;
    seed = options.seed();
    domain = authored.knowledge().authored();
    all = Examples.of(domain, cases, options.group());
    if (all.size() < LEAST_CASES) {
      throw new InputException(
          "learning needs %d cases with a solution or more, and has %d."
              .formatted(LEAST_CASES, all.size()));
    } else if (!all.vary()) {
      throw new InputException("every case has the same solution, so there is nothing to learn.");
    }
    rounds = ValidationSplit.split(all, options);
  }

  /**
   * Learns.
   *
   * @param current the knowledge in use, which stays if what it learned is as good
   * @param revision the revision of the cases
   */
  LearningResult learn(Knowledge current, long revision, Progress progress) {
    AtomicLong done = new AtomicLong();
    Runnable step = () -> progress.report(TASK, done.getAndIncrement(), rounds.size() + 2L);
    step.run();
    rounds.parallelStream()
        .forEach(
            round -> {
              round.play(authored.knowledge(), all, seed);
              step.run();
            });
    Attempt before =
        new Attempt(
            new Recipe(new RetrievalSetting(Design.Kind.AUTHORED, domain.k(), null)),
            HeldOutResults.of(domain, rounds, round -> authored, any -> true));
    Attempt best = best();
    boolean better =
        domain.statistics().bayes() == NetworkUse.ALWAYS
            || (best.results.score() > before.results.score() && best.results.beatsChance());
    Attempt chosen = following(better ? best : before);
    step.run();
    Learned.Basis basis = basis(revision, chosen.results.score());
    Reporter reporter =
        new Reporter(
            all,
            preferences,
            before.results,
            chosen.recipe.follows ? chosen.results : best.results);
    if (current
        .learned()
        .filter(old -> isAsGood(current, old, basis, chosen.results))
        .isPresent()) {
      return new LearningResult(Optional.empty(), reporter.kept(current.learned().orElseThrow()));
    }
    Design.Kind kind = chosen.recipe.setting.kind();
    Design design = new Designer(authored.knowledge(), all, seed).design(kind);
    LearnedDraft draft = draft(design, chosen.recipe, rounds, Set.of());
    Optional<Calibrator> calibrator = calibrate(chosen.results, draft);
    step.run();
    return new LearningResult(
        Optional.of(
            draft.files(
                basis,
                calibrator
                    .map(each -> each.calibration.among(inUse(all.cases).size()))
                    .orElse(null),
                novelty())),
        reporter.made(
            draft,
            better || chosen.recipe.follows,
            !weights(draft.design()).equals(weights(design)),
            calibrator.map(each -> each.review).orElse(null)));
  }

  /** Answers the held-out cases again, with findings hidden. */
  private Optional<Calibrator> calibrate(HeldOutResults results, LearnedDraft draft) {
    List<Trial> trials = new ArrayList<>(spared.isEmpty() ? results.trials : List.of());
    for (int i = 0; i < rounds.size(); i++) {
      ValidationSplit round = rounds.get(i);
      FoldCases fold = FoldCases.apart(results.cycles.get(i), inUse(round.seen), round.number);
      if (!spared.isEmpty()) {
        trials.addAll(fold.answerPartial(round.held, Purpose.CALIBRATION));
      }
      trials.addAll(Calibrator.withFindingsHidden(fold, round.held, rounds.size(), seed + i));
    }
    return Calibrator.of(all, trials, new AttributeInfluence(draft.design().applyTo(domain)), 0);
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
  private Attempt best() {
    Recipe plain = new Recipe(new VoteSearch(all, rounds).best());
    Attempt best = all.parts.isEmpty() ? attempt(plain) : composing(plain);
    if (!all.numbers.isEmpty()) {
      best = better(best, best.recipe.adapting());
    }
    return ValueRules.induce(all, best.results.trials, Set.of()).isEmpty()
        ? best
        : better(best, best.recipe.mending(best.results.trials));
  }

  private Attempt composing(Recipe plain) {
    ItemTuner tuner =
        new ItemTuner(
            domain, rounds, (round, models) -> cycle(plain.composing(any -> models), round));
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
        recipe, HeldOutResults.of(domain, rounds, round -> cycle(recipe, round), any -> true));
  }

  private Cycle cycle(Recipe recipe, ValidationSplit round) {
    List<ValidationSplit> others =
        rounds.stream().filter(other -> other.number != round.number).toList();
    Set<String> hidden = round.held.stream().map(Case::id).collect(Collectors.toSet());
    return authored.learning(
        draft(round.design(recipe.setting.kind()), recipe, others, hidden)
            .files(basis(0, 0), null, Optional.empty()));
  }

  /** Neither the rules nor the feedback may rest on a hidden case. */
  private LearnedDraft draft(
      Design design, Recipe recipe, List<ValidationSplit> heard, Set<String> hidden) {
    Tuning tuning =
        Feedback.apply(
            design.tuning(),
            domain,
            preferences.stream()
                .filter(each -> recipe.follows && !hidden.contains(each.decision()))
                .toList(),
            seed);
    return new LearnedDraft(
        design.with(tuning),
        recipe.setting,
        !recipe.adapts
            ? List.of()
            : all.numbers.stream()
                .map(
                    number -> Adaptation.induce(all, number, recipe.setting, tuning, heard, hidden))
                .toList(),
        recipe.mends.isEmpty() ? List.of() : ValueRules.induce(all, recipe.mends, hidden),
        recipe.items.apply(heard));
  }

  private Learned.Basis basis(long revision, double score) {
    return new Learned.Basis(
        authored.knowledge().basis(),
        authored.knowledge().rulesFingerprint(),
        revision,
        preferences.size(),
        score,
        0,
        authored.knowledge().outline());
  }

  /**
   * It has seen the older cases, so only newer ones can judge it; failing those, its own old score
   * does.
   */
  private boolean isAsGood(
      Knowledge current, Learned old, Learned.Basis basis, HeldOutResults fresh) {
    Calibration calibration = old.confidence();
    if (!old.basis().rules().equals(basis.rules())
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
    Predicate<Case> unseen = each -> each.revision() > old.basis().revision();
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
