package dev.precedent.model.history;

import dev.precedent.model.Decision;
import dev.precedent.model.Firing;
import dev.precedent.model.InputException;
import dev.precedent.model.Outcome;
import dev.precedent.model.Status;
import dev.precedent.model.codecs.Days;
import dev.precedent.model.words.Spelling;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which decisions to list. A null or an empty text is any.
 *
 * @param from the first day for which they hold
 * @param to the last
 * @param status where they stand now
 * @param rule the name of one that fired, in any letter case
 * @param reviewer someone who gave a verdict or confirmed an outcome, in any letter case
 * @param businessKey the caller's own name for the matter
 * @param reference a part of that name, in any letter case
 * @param subject the patient or machine
 */
public record DecisionQuery(
    @Nullable LocalDate from,
    @Nullable LocalDate to,
    @Nullable Status status,
    String rule,
    String reviewer,
    String businessKey,
    String reference,
    String subject) {
  /** Every decision. */
  public static final DecisionQuery ALL = new DecisionQuery(null, null, null, "", "", "", "", "");

  public DecisionQuery {
    Days.requireInOrder(from, to);
  }

  /** From what a person has typed for each of those names. */
  public static DecisionQuery parse(UnaryOperator<String> given) {
    String word = Spelling.fold(given.apply("status"));
    List<String> statuses = Stream.of(Status.values()).map(Status::toString).toList();
    if (!word.isEmpty() && !statuses.contains(word)) {
      throw new InputException(
          "no status " + Spelling.quote(word) + "." + Spelling.suggest(word, statuses));
    }
    return new DecisionQuery(
        Days.parseIfGiven(given.apply("from")),
        Days.parseIfGiven(given.apply("to")),
        word.isEmpty() ? null : Status.valueOf(word.toUpperCase(Locale.ROOT).replace('-', '_')),
        given.apply("rule").strip(),
        given.apply("reviewer").strip(),
        given.apply("businessKey"),
        given.apply("reference").strip(),
        given.apply("subject").strip());
  }

  /** Whether a decision has the reference, the rule and the reviewer. */
  public boolean names(Decision decision) {
    return Spelling.fold(decision.businessKey()).contains(Spelling.fold(reference))
        && (rule.isEmpty()
            || Spelling.isAmong(rule, decision.rules().stream().map(Firing::name).toList()))
        && (reviewer.isEmpty()
            || Spelling.isAmong(reviewer, decision.outcomes().stream().map(Outcome::by).toList()));
  }
}
