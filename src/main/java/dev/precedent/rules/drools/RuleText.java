package dev.precedent.rules.drools;

import static java.util.stream.Collectors.joining;

import dev.precedent.model.Fault;
import dev.precedent.rules.WrittenRule;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.drools.drl.ast.descr.AccumulateDescr;
import org.drools.drl.ast.descr.AttributeDescr;
import org.drools.drl.ast.descr.BaseDescr;
import org.drools.drl.ast.descr.CollectDescr;
import org.drools.drl.ast.descr.ConditionalElementDescr;
import org.drools.drl.ast.descr.PatternDescr;
import org.drools.drl.ast.descr.RuleDescr;
import org.jspecify.annotations.Nullable;

/**
 * One rule as its author wrote it.
 *
 * @param consequenceLine where the text of its consequence begins, which may be below "then"
 */
public record RuleText(RuleFile file, RuleDescr descr, int consequenceLine) {
  /** The lines of Drools' generated method that come before the consequence. */
  private static final int PREAMBLE = 4;

  RuleText(RuleFile file, RuleDescr descr) {
    this(
        file,
        descr,
        file.lineAt(
            Math.max(
                descr.getStartCharacter(),
                file.drl.indexOf(
                    String.valueOf(descr.getConsequence()),
                    file.startOf(descr.getConsequenceLine())))));
  }

  public String name() {
    return descr.getName();
  }

  /** Empty if it has none. */
  public String group() {
    return attribute("ruleflow-group").or(() -> attribute("agenda-group")).orElse("");
  }

  Optional<String> attribute(String name) {
    return Optional.ofNullable(descr.getAttributes().get(name)).map(AttributeDescr::getValue);
  }

  public boolean isEnabled() {
    return !attribute("enabled").equals(Optional.of("false"));
  }

  boolean isJava() {
    return !attribute("dialect").equals(Optional.of("mvel"));
  }

  /** Whether a frame of a stack is in the rule's consequence, or in an eval of it. */
  boolean runs(StackTraceElement frame) {
    return frame.getClassName().equals(FactModel.PACKAGE + "." + descr.getClassName());
  }

  /**
   * The line of the DRL that a line of the rule's generated class came from, if of its consequence.
   */
  OptionalInt lineOfGenerated(int generated) {
    int line = consequenceLine + generated - descr.getConsequenceOffset() - PREAMBLE;
    return line < consequenceLine
        ? OptionalInt.empty()
        : OptionalInt.of(Math.min(line, file.lineAt(descr.getEndCharacter())));
  }

  /** A fault at the line where the rule begins. */
  public Fault fault(String message) {
    return fault(descr.getStartCharacter(), "", message);
  }

  /** A fault where a culprit first stands in the rule, from some place on. */
  Fault fault(int from, String culprit, String message) {
    return file.fault(from, descr.getEndCharacter(), culprit, "rule \"" + name() + '"', message);
  }

  /** The code is its own, with all that it rests on. */
  public WrittenRule written(String code) {
    return new WrittenRule(
        name(),
        file.path(),
        fault("").line(),
        group(),
        file.ours(),
        code + attribute("salience").orElse("") + group());
  }

  /** The patterns of a condition, at any depth. */
  static Stream<PatternDescr> patternsOf(@Nullable BaseDescr condition) {
    if (condition instanceof PatternDescr pattern) {
      return Stream.concat(Stream.of(pattern), patternsOf(pattern.getSource()));
    } else if (condition instanceof AccumulateDescr gathering) {
      return patternsOf(gathering.getInput());
    } else if (condition instanceof CollectDescr collecting) {
      return patternsOf(collecting.getInputPattern());
    }
    return condition instanceof ConditionalElementDescr group
        ? group.getDescrs().stream().flatMap(RuleText::patternsOf)
        : Stream.empty();
  }

  /** Its consequences, named ones too, with strings and comments blank. */
  String deeds() {
    return Stream.concat(
            Stream.of(descr.getConsequence()), descr.getNamedConsequences().values().stream())
        .map(code -> CodeOutline.mask(String.valueOf(code)))
        .collect(joining("\n"));
  }

  /** Its text without its name, its parent's, its comments and its layout. */
  String body() {
    return CodeOutline.oneLine(file.text(descr))
        .replaceFirst(
            "^rule\\s*(\"(\\\\.|[^\"\\\\])*+\"|\\S+)(\\s*extends\\s*(\"[^\"]*\"|\\S+))?", "");
  }
}
