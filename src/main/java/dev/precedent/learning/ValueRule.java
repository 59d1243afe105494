package dev.precedent.learning;

import dev.precedent.model.Numbers;
import dev.precedent.model.Type;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.words.Names;
import dev.precedent.model.words.Spelling;
import java.util.regex.Pattern;

/**
 * A learned rule that gives each precedent an item or a category, or takes an item from it, where
 * the problem meets a condition and that precedent does not. Only texts of plain letters and signs
 * reach its DRL.
 *
 * @param condition as a constraint on {@code Problem}
 * @param contrary its opposite, as one on {@code Precedent}
 * @param present whether the value is given, or else taken
 * @param before for a list, the item before which it goes; empty for the end
 * @param support how many cases meet the condition
 * @param errorBefore the part of the held-out ones among those that had the value wrong without it
 * @param errorAfter the same with it
 */
record ValueRule(
    String condition,
    String contrary,
    Attribute target,
    String value,
    boolean present,
    String before,
    int support,
    double errorBefore,
    double errorAfter) {
  private static final Pattern PLAIN = Pattern.compile("[\\p{L}\\p{N} .,:#/+%°'’&_-]{1,120}");

  /** Whether a text may stand in a rule. */
  static boolean isPlain(String text) {
    return PLAIN.matcher(text).matches() && !text.contains("//");
  }

  LearnReport.Rule summary() {
    return new LearnReport.Rule(name(), support, errorBefore, errorAfter);
  }

  String drl() {
    String name = target.name();
    String accessor = Names.capitalized(name);
    boolean items = target.type() instanceof Type.Tags;
    String literal = target.type() instanceof Type.Bool ? value : '"' + value + '"';
    return """

    // Support: %s. On held-out ones it lowered the part with this wrong from %s to %s.
    rule "%s"
        @adapts( "%s" )
        ruleflow-group "adapt"
        salience -1000000
    when
        Problem( %s )
        Precedent( %s, solution.%5$s != null, solution.%5$s %s %s, $s : solution )
    then
        %s;
    end
    """
        .formatted(
            Spelling.count(support, "case"),
            Numbers.percent(errorBefore),
            Numbers.percent(errorAfter),
            name(),
            name,
            condition,
            contrary,
            !items ? "!=" : present ? "not contains" : "contains",
            literal,
            !items
                ? "$s.set%s( %s )".formatted(accessor, literal)
                : "%s( $s.get%s(), %s%s )"
                    .formatted(
                        !present ? "removeItem" : before.isEmpty() ? "addItem" : "addBefore",
                        accessor,
                        literal,
                        present && !before.isEmpty() ? ", \"" + before + '"' : ""));
  }

  private String name() {
    return "Learned: %s %s %s where %s"
        .formatted(
            target.name(),
            !(target.type() instanceof Type.Tags) ? "is" : present ? "has" : "lacks",
            value,
            condition.replace("\"", ""));
  }
}
