package dev.precedent.model.process;

import dev.precedent.model.Values;
import java.util.List;

/**
 * A sign that real outcomes break what the knowledge has promised.
 *
 * @param kind {@code errors} if too many of the answers that skip review are wrong; {@code
 *     calibration} if answers are wrong more often than their confidence says
 * @param since when it was raised, in ISO 8601
 * @param message what the outcomes showed
 * @param answers the classes whose answers it affects; none if it affects all
 */
public record Alarm(String kind, String since, String message, List<Values> answers) {
  public boolean affects(Values solution) {
    return answers.isEmpty()
        || answers.stream()
            .anyMatch(each -> solution.known().entrySet().containsAll(each.known().entrySet()));
  }
}
