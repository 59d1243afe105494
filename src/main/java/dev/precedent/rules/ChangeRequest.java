package dev.precedent.rules;

import dev.precedent.model.Change;
import java.util.List;

/**
 * A change that a rule or a person asks for.
 *
 * @param change the change
 * @param cases the ids of its cases
 * @param rule the rule's name; empty for a person's
 */
public record ChangeRequest(Change change, List<String> cases, String rule) {
  /** A person's own, whose cases are given by their ids. */
  public static ChangeRequest of(Change change) {
    return new ChangeRequest(change, change.cases().stream().map(Object::toString).toList(), "");
  }
}
