package dev.precedent.rules;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Where the processes run a group of rules.
 *
 * @param earlier the groups that may have run before it, whose facts it then sees
 * @param facts the given facts that it may see
 * @param later whether it may run after a review or on a confirmed outcome, when only what was kept
 *     with the decision is left
 * @param settled whether it may run on an outcome that no review has just given, and so edits
 *     nothing
 */
public record GroupPlace(Set<String> earlier, Set<String> facts, boolean later, boolean settled) {
  /** For a group that more than one task runs. */
  public GroupPlace and(GroupPlace other) {
    return new GroupPlace(
        union(earlier, other.earlier),
        union(facts, other.facts),
        later || other.later,
        settled || other.settled);
  }

  private static Set<String> union(Set<String> one, Set<String> other) {
    return Stream.concat(one.stream(), other.stream()).collect(Collectors.toSet());
  }

  /** Why such a task cannot edit, and what to do. */
  public static final String SETTLED =
      "can run where nothing can be edited: on a confirmed outcome, or after an event on a review's"
          + " boundary. Put it before the review, or on the path that follows its verdict.";
}
