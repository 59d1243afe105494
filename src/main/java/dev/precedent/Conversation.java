package dev.precedent;

import dev.precedent.model.Decision;
import dev.precedent.model.InputException;
import dev.precedent.model.Question;
import dev.precedent.model.Status;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A dialogue about one problem: it asks what tells most for its cost, until it is sure enough. It
 * stores nothing; to keep the answer, pass {@link #problem} to {@link Reasoner#solve}. One thread
 * may use it at a time.
 */
public final class Conversation {
  /** The confidence at which it stops, unless it is given another. */
  public static final double SURE = 0.9;

  /**
   * While a question is worth this many bits, a unanimous vote of a few precedents is not enough.
   */
  private static final double OPEN = 0.05;

  /** A question that is worth fewer bits is not worth asking, however unsure the answer is. */
  private static final double FUTILE = 0.002;

  private final Reasoner reasoner;
  private final double sure;
  private final Set<String> asked = new HashSet<>();
  private Map<String, Object> problem;
  private Decision decision;

  Conversation(Reasoner reasoner, Map<String, ?> known, double sure) {
    if (!(sure >= 0 && sure <= 1)) {
      throw new InputException("the confidence to reach must be from 0 to 1, not " + sure + ".");
    }
    this.reasoner = reasoner;
    this.sure = sure;
    decision = reasoner.dryRun(known);
    problem = new LinkedHashMap<>(decision.given().known());
  }

  /** The question to ask now; none once the answer is sure enough, or nothing more would help. */
  public Optional<Question> next() {
    List<Question> open =
        decision.questions().stream().filter(each -> !asked.contains(each.attribute())).toList();
    boolean needed = decision.status() == Status.NEEDS_INFORMATION && !decision.calibrated();
    double worth = decision.confidence() >= sure ? OPEN : FUTILE;
    return open.stream()
        .filter(each -> needed || each.required() || each.information() >= worth)
        .findFirst();
  }

  /**
   * Gives a value.
   *
   * @throws InputException if it is not one of the attribute's; the dialogue is then as before
   */
  public void answer(String attribute, Object value) {
    Map<String, Object> more = new LinkedHashMap<>(problem);
    more.put(reasoner.domain().vocabulary().require(attribute).name(), value);
    decision = reasoner.dryRun(more);
    problem = more;
    skip(attribute);
  }

  /**
   * Leaves an attribute unknown, and does not ask for it again. If the answer would still wait for
   * it once nothing else is left to ask, it becomes "any", and a person looks instead.
   */
  public void skip(String attribute) {
    asked.add(reasoner.domain().vocabulary().require(attribute).name());
    if (decision.status() == Status.NEEDS_INFORMATION
        && decision.calibrated()
        && next().isEmpty()) {
      Map<String, Object> rest = new LinkedHashMap<>(decision.givingUp().known());
      Decision without = reasoner.dryRun(rest);
      if (without.status() != Status.NEEDS_INFORMATION) {
        decision = without;
        problem = rest;
      }
    }
  }

  /** What is known so far. */
  public Map<String, ?> problem() {
    return Collections.unmodifiableMap(problem);
  }

  /** The answer so far, as a dry run. */
  public Decision decision() {
    return decision;
  }
}
