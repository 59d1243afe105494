package dev.precedent.rules.check;

import com.github.javaparser.ast.Node;
import dev.precedent.model.Fault;

/** A condition or a consequence that is being checked, and where its faults go. */
public interface LintSite {
  /**
   * Whether Java's rules hold in it, and not MVEL's, which compares by value and allows for null.
   */
  boolean isJava();

  /** Makes a fault at the culprit, which is a word or a quoted value within a node. */
  Fault fault(Node node, String culprit, String message);
}
