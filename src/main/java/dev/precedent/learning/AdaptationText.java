package dev.precedent.learning;

import static java.util.stream.Collectors.joining;

import dev.precedent.knowledge.learned.Learned;
import dev.precedent.model.Numbers;
import dev.precedent.model.words.Names;
import dev.precedent.model.words.Spelling;
import dev.precedent.statistics.DifferenceTree;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Writes adaptations as DRL. Only numbers and checked identifiers reach it, never a user's text.
 */
final class AdaptationText {
  private static final String HEADER =
      """
      // Written by "precedent learn", which replaces it. To keep a rule, copy it to rules/ and rename it.
      // These fire last, and @adapts passes over a precedent whose value another rule has changed.
      package precedent.rules;
      """;

  private final Adaptation adaptation;
  private final DifferenceTree.Leaf leaf;

  private AdaptationText(Adaptation adaptation, DifferenceTree.Leaf leaf) {
    this.adaptation = adaptation;
    this.leaf = leaf;
  }

  /** The file of some adaptations; none if they have no rule. */
  static Optional<String> file(List<Adaptation> adaptations, List<ValueRule> others) {
    return Optional.of(
            each(adaptations).map(AdaptationText::drl).collect(joining())
                + (others.isEmpty() ? "" : "\n" + Learned.VALUE_RULES + "\n")
                + others.stream().map(ValueRule::drl).collect(joining()))
        .filter(text -> !text.isEmpty())
        .map(HEADER::concat);
  }

  static List<LearnReport.Rule> summary(List<Adaptation> adaptations) {
    return each(adaptations)
        .map(
            text ->
                new LearnReport.Rule(
                    text.name(), text.leaf.support(), text.leaf.before(), text.leaf.after()))
        .toList();
  }

  private static Stream<AdaptationText> each(List<Adaptation> adaptations) {
    return adaptations.stream()
        .flatMap(each -> each.leaves().stream().map(leaf -> new AdaptationText(each, leaf)));
  }

  private String name() {
    String tests =
        leaf.tests().stream()
            .map(
                test ->
                    input(test.number())
                        + (test.difference() ? " less the case's" : "")
                        + limit(test))
            .collect(joining(", "));
    return "Learned: adapt "
        + adaptation.target().name()
        + (tests.isEmpty() ? "" : " where " + tests);
  }

  private String drl() {
    String target = adaptation.target().name();
    String accessor = Names.capitalized(target);
    List<String> problem = new ArrayList<>();
    List<String> precedent =
        new ArrayList<>(List.of("solution." + target + " != null", "$s : solution"));
    for (int number : leaf.numbers()) {
      String name = input(number);
      String known =
          leaf.slopes().containsKey(new DifferenceTree.Term(number, true)) ? " > 0" : " != null";
      problem.add(name + known + ", $new_" + name + " : " + name);
      precedent.add("problem." + name + known + ", $old_" + name + " : problem." + name);
    }
    for (DifferenceTree.Test test : leaf.tests()) {
      String name = input(test.number());
      if (test.difference()) {
        precedent.add("$new_" + name + " - problem." + name + limit(test));
      } else {
        problem.add(name + limit(test));
      }
    }
    String adapted =
        "$s.get%s() + Math.max( -%s, Math.min( %2$s, change ) )"
            .formatted(accessor, adaptation.reach());
    return """

    // Support: %s of neighbouring cases. On those that it was not fitted on, it
    // lowered the precedent's mean error from %s to %s.
    rule "%s"
        @adapts( "%s" )
        ruleflow-group "adapt"
        salience -1000000
    when
        Problem( %s )
        Precedent( %s )
    then
        double change = %s;
        $s.set%s( %s );
    end
    """
        .formatted(
            Spelling.count(leaf.support(), "pair"),
            Numbers.rounded(leaf.before()),
            Numbers.rounded(leaf.after()),
            name(),
            target,
            String.join(",\n             ", problem),
            String.join(",\n               ", precedent),
            leaf.slopes().entrySet().stream()
                .map(this::term)
                .collect(joining("\n        + "))
                .replace("+ -", "- "),
            accessor,
            adaptation.neverNegative() ? "Math.max( 0, " + adapted + " )" : adapted);
  }

  private String term(Map.Entry<DifferenceTree.Term, Double> slope) {
    return (slope.getKey().log()
            ? "%s * Math.log( $new_%s / $old_%2$s )"
            : "%s * ( $new_%s - $old_%2$s )")
        .formatted(slope.getValue(), input(slope.getKey().number()));
  }

  private static String limit(DifferenceTree.Test test) {
    return (test.above() ? " > " : " <= ") + test.limit();
  }

  private String input(int number) {
    return adaptation.inputs().get(number).name();
  }
}
