package dev.precedent.monitoring;

import dev.precedent.model.Values;
import dev.precedent.model.process.Alarm;
import dev.precedent.model.words.Spelling;
import dev.precedent.model.words.Texts;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Page's CUSUM test of whether some answers are wrong more often than was promised. It sums the log
 * likelihood ratios of the outcomes, and starts afresh whenever the sum falls to 0. Once it has
 * raised an alarm, the same sum with its sign turned tells when the outcomes have recovered.
 *
 * @param kind that of its alarm
 * @param answer the class whose answers it watches; empty for all
 * @param creep the evidence that the odds of an error have tripled
 * @param leap and that they have risen fiftyfold
 * @param run the outcomes behind that evidence
 * @param since when it raised its alarm; empty while there is none
 * @param recovery the evidence that the promise holds again
 */
record SequentialTest(
    String kind, Values answer, double creep, double leap, Run run, String since, double recovery) {
  static final String ERRORS = "errors";
  static final String CALIBRATION = "calibration";

  private static final double CREEP = 3;
  private static final double LEAP = 50;

  /**
   * While the promise is kept, a sum gets this high once in e to that many outcomes at most (Lorden
   * 1971), and in practice far less often.
   */
  private static final double ALARM = 8.5;

  /** Confidence is tested for all answers and for each class, so it takes more evidence. */
  private static final double CREPT = 11;

  private static final double LEAPT = 9.5;

  private static final double RECOVERED = 5;

  /** Recovery to a smaller error would take too long to show. */
  private static final double LEAST_SHOWN = 0.05;

  /**
   * Some outcomes in a row.
   *
   * @param promised how many errors the promise allows for
   * @param truth the class that held for most of the wrong answers, if one did
   * @param lead its count in Boyer and Moore's majority vote
   */
  record Run(int outcomes, int wrong, double promised, Values truth, int lead) {
    static final Run NONE = new Run(0, 0, 0, Values.NONE, 0);

    Run then(Draw draw) {
      boolean votes = draw.wrong && !draw.truth.isEmpty();
      Values leader = votes && lead == 0 ? draw.truth : truth;
      return new Run(
          outcomes + 1,
          wrong + (draw.wrong ? 1 : 0),
          promised + draw.promised,
          leader,
          lead + (!votes ? 0 : leader.equals(draw.truth) ? 1 : -1));
    }
  }

  /**
   * One outcome.
   *
   * @param promised the chance of an error that was promised
   * @param tolerated and that which is still no breach
   * @param truth the class that held, or empty
   */
  record Draw(boolean wrong, double promised, double tolerated, Values truth, String at) {}

  static SequentialTest fresh(String kind, Values answer) {
    return new SequentialTest(kind, answer, 0, 0, Run.NONE, "", 0);
  }

  boolean alarms() {
    return !since.isEmpty();
  }

  SequentialTest then(Draw draw) {
    if (alarms()) {
      double better =
          Math.max(0, recovery - ratio(draw.wrong, Math.max(LEAST_SHOWN, draw.tolerated), CREEP));
      return better >= RECOVERED
          ? fresh(kind, answer)
          : new SequentialTest(kind, answer, 0, 0, run, since, better);
    }
    double slow = Math.max(0, creep + ratio(draw.wrong, draw.tolerated, CREEP));
    double fast = Math.max(0, leap + ratio(draw.wrong, draw.tolerated, LEAP));
    return new SequentialTest(
        kind,
        answer,
        slow,
        fast,
        slow + fast > 0 ? run.then(draw) : Run.NONE,
        (kind.equals(ERRORS) ? slow >= ALARM : slow >= CREPT || fast >= LEAPT) ? draw.at : "",
        0);
  }

  /** An alarm about one class also affects the class that it is taken for. */
  Alarm alarm() {
    String answers =
        kind.equals(ERRORS)
            ? "answers that were sure enough to skip review"
            : answer.isEmpty() ? "answers" : "answers " + Texts.values(answer);
    return new Alarm(
        kind,
        since,
        "Of %d %s, %d were wrong, where %s about %s"
            .formatted(
                run.outcomes,
                answers,
                run.wrong,
                kind.equals(ERRORS) ? "the limit allows" : "their confidence allows",
                Spelling.count(Math.round(run.promised), "error")),
        answer.isEmpty() ? List.of() : run.lead > 0 ? List.of(answer, run.truth) : List.of(answer));
  }

  SequentialTest renamed(UnaryOperator<Values> today) {
    return new SequentialTest(
        kind,
        today.apply(answer),
        creep,
        leap,
        new Run(run.outcomes, run.wrong, run.promised, today.apply(run.truth), run.lead),
        since,
        recovery);
  }

  /**
   * The log likelihood ratio of one outcome, where the odds of an error are so many times those of
   * some chance.
   */
  private static double ratio(boolean wrong, double chance, double times) {
    return (wrong ? Math.log(times) : 0) - Math.log1p((times - 1) * chance);
  }
}
