package dev.precedent.model;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One firing of a rule.
 *
 * @param name the rule's name
 * @param file the file that holds it
 * @param group its ruleflow-group
 * @param changes the values that it changed
 * @param actions what else it did, such as {@code Review: Motor above 75 kW}
 */
public record Firing(
    String name, String file, String group, List<Change> changes, List<String> actions) {

  /** The action of a rule that deleted a precedent, whose id follows. */
  public static final String DROPPED = "Dropped precedent ";

  /**
   * The group of a firing that is no rule's: it put the problem's value in place of a precedent's
   * own.
   */
  public static final String SUBSTITUTION = "substitute";

  /**
   * That of another such: it adjusted the precedents' numbers for one attribute, along a learned
   * trend.
   */
  public static final String ADJUSTMENT = "adjust";

  /** How the name of such a firing begins. What it adjusted for follows. */
  public static String adjusting(String number) {
    return "Adjust " + number + " for ";
  }

  /**
   * One value that a rule changed.
   *
   * @param attribute the attribute
   * @param from its value before
   * @param to its value after
   * @param precedent the precedent whose copy was edited; null for the problem or the solution
   */
  public record Change(
      String attribute,
      Value from,
      Value to,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String precedent) {}

  /** Whether it is an adjustment along a learned trend. */
  @JsonIgnore
  public boolean isAdjustment() {
    return group.equals(ADJUSTMENT) && file.startsWith("learned/");
  }

  /** This firing with other changes. */
  public Firing with(List<Change> newChanges) {
    return new Firing(name, file, group, newChanges, actions);
  }
}
