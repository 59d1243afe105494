package dev.precedent.monitoring;

import dev.precedent.model.Type;
import dev.precedent.model.codecs.Days;
import dev.precedent.model.vocabulary.Attribute;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * Which decisions to report on, and how to group them.
 *
 * @param from the first day; null for the earliest
 * @param to the last; null for the latest
 * @param period null for one that suits those days
 * @param by an attribute, such as the site, by which to give the figures too; or empty
 */
public record MonitorOptions(
    @Nullable LocalDate from, @Nullable LocalDate to, @Nullable PeriodLength period, String by) {
  /** All decisions. */
  public static final MonitorOptions ALL = new MonitorOptions(null, null, null, "");

  public MonitorOptions {
    Days.requireInOrder(from, to);
  }

  /** Whether decisions can be grouped by an attribute of the problem. */
  public static boolean groups(Attribute attribute) {
    return attribute.type().isPlain() && !(attribute.type() instanceof Type.Location);
  }

  /** From texts as a person types them; an empty one is not given. */
  public static MonitorOptions parse(String from, String to, String period, String by) {
    return new MonitorOptions(
        Days.parseIfGiven(from),
        Days.parseIfGiven(to),
        period.isBlank() ? null : PeriodLength.parse(period),
        by.strip());
  }
}
