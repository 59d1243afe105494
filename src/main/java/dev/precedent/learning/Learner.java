package dev.precedent.learning;

import dev.precedent.cycle.Cycle;
import dev.precedent.evaluation.Trial;
import dev.precedent.knowledge.Calibration;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.Learned;
import dev.precedent.model.Case;
import dev.precedent.model.InputException;
import dev.precedent.model.Progress;
import dev.precedent.model.Status;
import java.util.List;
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

  /** The seed, unless another is given. */
  public static final long SEED = 1;

  /** With this many held-out cases that earlier learning never saw, it is judged on those. */
  private static final int UNSEEN = 50;

  /** What the score may lose so that reviewers' preferences are followed. */
  private static final double DEFERENCE = 0.01;

  private static final String TASK = "Learning";

  private final Cycle authored;
  private final Domain domain;
  private final Examples all;
  private final List<Preference> preferences;
  private final long seed;
  private final List<Round> rounds;

  /** A draft for all cases that is still to be made, and how its like did in the rounds. */
  private record Attempt(Setting setting, boolean adapts, Showing showing) {}

  /**
   * Prepares to learn.
   *
   * @param authored the cycle of the general layer, without anything learned
   * @throws InputException if the cases are too few, or all have the same solution
   */
  public Learner(Cycle authored, List<Case> cases, List<Preference> preferences, long seed) {
    this.authored = authored;
    this.preferences = preferences;
    this.seed = seed;
    domain = authored.knowledge().authored();
    all = new Examples(domain, cases.stream().filter(each -> !each.solution().isEmpty()).toList());
    if (all.size() < LEAST_CASES) {
      throw new InputException(
          "learning needs %d cases with a solution or more, and has %d."
              .formatted(LEAST_CASES, all.size()));
    } else if (all.classes < 2 && all.numbers.isEmpty()) {
      throw new InputException("every case has the same solution, so there is nothing to learn.");
    }
    rounds = Round.split(all, seed);
  }

  /**
   * Learns.
   *
   * @param current the knowledge in use, which stays if what it learned is as good
   * @param revision the revision of the cases
   */
  public Lesson learn(Knowledge current, long revision, Progress progress) {
    AtomicLong done = new AtomicLong();
    Runnable step = () -> progress.report(TASK, done.getAndIncrement(), rounds.size() + 2L);
    step.run();
    rounds.parallelStream()
        .forEach(
            round -> {
              round.play(all, preferences, seed);
              step.run();
            });
    Showing before = Showing.of(domain, rounds, round -> authored, any -> true);
    Attempt best = best();
    step.run();
    boolean better =
        preferences.isEmpty()
            ? best.showing.score() > before.score() && best.showing.beatsChance()
            : best.showing.score() >= before.score() - DEFERENCE;
    Showing chosen = better ? best.showing : before;
    Learned.Basis basis = basis(revision, chosen.score());
    Reporter reporter = new Reporter(all, before, best.showing);
    if (current.learned().filter(old -> isAsGood(current, old, basis, chosen)).isPresent()) {
      return new Lesson(Optional.empty(), reporter.kept(current.learned().orElseThrow()));
    }
    Draft draft =
        better
            ? draft(
                new Designer(all, preferences, seed).design(best.setting.kind()),
                best.setting,
                best.adapts,
                rounds,
                Set.of())
            : Draft.of(domain);
    List<Trial> decided =
        chosen.trials.stream()
            .filter(
                each ->
                    each.deviations().isPresent()
                        && each.status() != Status.ABSTAINED
                        && each.status() != Status.NEEDS_INFORMATION)
            .toList();
    Optional<Calibrator> calibrator =
        Optional.of(decided).filter(some -> !some.isEmpty()).map(some -> new Calibrator(all, some));
    step.run();
    return new Lesson(
        Optional.of(draft.files(basis, calibrator.map(each -> each.calibration).orElse(null))),
        reporter.made(
            draft,
            better,
            better ? preferences.size() : 0,
            calibrator.map(each -> each.review).orElse(null)));
  }

  /** The best setting, with adaptation rules if they help. */
  private Attempt best() {
    Setting setting = new VoteSearch(all, rounds).best();
    Attempt plain = attempt(setting, false);
    if (all.numbers.isEmpty()) {
      return plain;
    }
    Attempt adapting = attempt(setting, true);
    return adapting.showing.score() > plain.showing.score() + 0.001 ? adapting : plain;
  }

  private Attempt attempt(Setting setting, boolean adapts) {
    Function<Round, Cycle> cycles =
        round -> {
          List<Round> others =
              rounds.stream().filter(other -> other.number != round.number).toList();
          Set<String> hidden = round.held.stream().map(Case::id).collect(Collectors.toSet());
          return authored.learning(
              draft(round.design(setting.kind()), setting, adapts, others, hidden)
                  .files(basis(0, 0), null));
        };
    return new Attempt(setting, adapts, Showing.of(domain, rounds, cycles, any -> true));
  }

  private Draft draft(
      Design design, Setting setting, boolean adapts, List<Round> heard, Set<String> hidden) {
    return new Draft(
        design,
        setting,
        all.numbers.stream()
            .filter(any -> adapts)
            .map(number -> Adaptation.induce(all, number, setting, heard, hidden))
            .toList());
  }

  private Learned.Basis basis(long revision, double score) {
    return new Learned.Basis(
        domain.pins().fingerprint(),
        authored.knowledge().rulesFingerprint(),
        revision,
        preferences.size(),
        score);
  }

  /**
   * It has seen the older cases, so only newer ones can judge it; failing those, its own old score
   * does.
   */
  private boolean isAsGood(Knowledge current, Learned old, Learned.Basis basis, Showing fresh) {
    Calibration calibration = old.confidence();
    if (!old.basis().rules().equals(basis.rules())
        || old.basis().feedback() != basis.feedback()
        || old.basis().revision() > basis.revision()
        || calibration == null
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
    return Showing.of(domain, rounds, round -> earlier, unseen).score()
        > new Showing(domain, onUnseen).score();
  }
}
