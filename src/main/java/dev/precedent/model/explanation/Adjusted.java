package dev.precedent.model.explanation;

import static java.util.Objects.requireNonNull;

import dev.precedent.model.Firing;
import dev.precedent.model.Numbers;
import dev.precedent.model.Precedent;
import dev.precedent.model.Value;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.Strings;

/**
 * What a learned trend made of one difference between the problem and its precedents.
 *
 * @param number the solution's number
 * @param cause the attribute that differs, or words for all the minor ones
 * @param amounts by precedent, what was added to its number
 */
public record Adjusted(String number, String cause, Map<String, Double> amounts) {
  /** Those among some firings, the weightiest of each number first. */
  public static List<Adjusted> among(List<Firing> firings) {
    List<Adjusted> found = new ArrayList<>();
    for (Firing firing : firings) {
      if (firing.isAdjustment() && !firing.changes().isEmpty()) {
        String number = firing.changes().get(0).attribute();
        Map<String, Double> amounts = new HashMap<>();
        for (Firing.Change change : firing.changes()) {
          if (change.from() instanceof Value.Real from && change.to() instanceof Value.Real to) {
            amounts.put(requireNonNull(change.precedent()), to.value() - from.value());
          }
        }
        found.add(
            new Adjusted(
                number, Strings.CS.removeStart(firing.name(), Firing.adjusting(number)), amounts));
      }
    }
    return found;
  }

  /** A precedent's amount with its sign; empty for none. */
  public String amountOf(Precedent precedent) {
    double amount = amounts.getOrDefault(precedent.id(), 0.0);
    return amount == 0 ? "" : (amount > 0 ? "+" : "") + Numbers.rounded(amount);
  }

  /** Whether it moved any of some precedents. */
  public boolean touches(List<Precedent> precedents) {
    return precedents.stream().anyMatch(each -> amounts.containsKey(each.id()));
  }

  /** What it did, in a few words. */
  public String effect() {
    DoubleSummaryStatistics all =
        amounts.values().stream().mapToDouble(each -> each).summaryStatistics();
    return all.getCount() == 1
        ? "moved " + number + " of one precedent by " + Numbers.rounded(all.getMin())
        : "moved %s of %d precedents by %s to %s"
            .formatted(
                number,
                all.getCount(),
                Numbers.rounded(all.getMin()),
                Numbers.rounded(all.getMax()));
  }
}
