package dev.precedent.rules.drools;

import dev.precedent.model.Fault;
import dev.precedent.rules.WrittenRule;
import java.util.Optional;
import java.util.OptionalInt;
import org.drools.drl.ast.descr.AttributeDescr;
import org.drools.drl.ast.descr.RuleDescr;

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
}
