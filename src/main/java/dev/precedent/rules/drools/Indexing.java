package dev.precedent.rules.drools;

import dev.precedent.model.Limits;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.drools.base.base.BaseClassFieldReader;
import org.drools.base.rule.RuleConditionElement;
import org.drools.mvel.MVELConstraint;
import org.drools.mvel.extractors.MVELClassFieldReader;

/**
 * Lets Drools index the comparisons of a precedent's or a stored case's attributes with constants,
 * so that it finds the few rules that match among thousands without testing each. It indexes only a
 * field that has a number, and gives none to a field of a field.
 */
final class Indexing {
  private static final Pattern NESTED = Pattern.compile("(problem|solution)\\.[\\p{L}\\d_]+");

  /** Past the number of any field that a fact has itself. */
  private static final int FIRST = 2 * Limits.COLUMNS;

  private final Map<String, Integer> numbers = new HashMap<>();

  void prepare(RuleConditionElement element) {
    if (element instanceof org.drools.base.rule.Pattern pattern) {
      for (var each : pattern.getConstraints()) {
        if (each instanceof MVELConstraint constraint
            && constraint.getField() != null
            && constraint.getFieldExtractor() instanceof BaseClassFieldReader reader
            && reader instanceof MVELClassFieldReader path
            && NESTED.matcher(path.getExpression()).matches()
            && List.of(Double.class, String.class, Boolean.class)
                .contains(reader.getExtractToClass())) {
          reader.setIndex(
              numbers.computeIfAbsent(path.getExpression(), any -> FIRST + numbers.size()));
        }
      }
    }
    element.getNestedElements().forEach(this::prepare);
  }
}
