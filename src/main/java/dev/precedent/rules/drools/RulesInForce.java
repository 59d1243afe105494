package dev.precedent.rules.drools;

import dev.precedent.knowledge.FaultCollector;
import dev.precedent.model.InputException;
import dev.precedent.model.codecs.Days;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The days on which rules with {@code date-effective} or {@code date-expires} fire. Drools would
 * ask the clock, and a replay would then differ.
 */
final class RulesInForce {
  private final Map<String, Period> periods = new HashMap<>();

  /** From its first day, up to and without its last. */
  private record Period(LocalDate from, LocalDate until) {}

  /** Takes both attributes from the rules. */
  RulesInForce(RuleSources sources, FaultCollector mistakes) {
    for (RuleText rule : sources.rules().values()) {
      Period period =
          new Period(
              take(rule, "date-effective", mistakes).orElse(LocalDate.MIN),
              take(rule, "date-expires", mistakes).orElse(LocalDate.MAX));
      if (!period.from.isBefore(period.until)) {
        mistakes.add(
            rule.fault(
                rule.descr().getStartCharacter(),
                "date-expires",
                "is never in force. Give as date-expires the first day on which it no longer"
                    + " holds."));
      } else if (!period.equals(new Period(LocalDate.MIN, LocalDate.MAX))) {
        periods.put(rule.name(), period);
      }
    }
  }

  boolean isEmpty() {
    return periods.isEmpty();
  }

  boolean includes(String rule, LocalDate day) {
    Period period = periods.get(rule);
    return period == null || (!day.isBefore(period.from) && day.isBefore(period.until));
  }

  private static Optional<LocalDate> take(
      RuleText rule, String attribute, FaultCollector mistakes) {
    Optional<String> text = rule.attribute(attribute);
    rule.descr().getAttributes().remove(attribute);
    try {
      return text.map(Days::parse);
    } catch (InputException e) {
      mistakes.add(
          rule.fault(
              rule.descr().getStartCharacter(),
              attribute,
              "has a faulty " + attribute + ": " + e.getMessage()));
      return Optional.empty();
    }
  }
}
