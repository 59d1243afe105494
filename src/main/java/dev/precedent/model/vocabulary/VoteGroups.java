package dev.precedent.model.vocabulary;

import static java.util.Objects.requireNonNull;

import dev.precedent.model.Precedent;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.DoubleUnaryOperator;

/** Precedents that vote for the same categories form a group. */
public final class VoteGroups {
  private VoteGroups() {}

  /** By their categories, in the order of each group's first precedent. */
  public static Map<Values, List<Precedent>> of(List<Precedent> precedents, Vocabulary vocabulary) {
    Map<Values, List<Precedent>> groups = new LinkedHashMap<>();
    for (Precedent precedent : precedents) {
      groups
          .computeIfAbsent(vocabulary.classOf(adapted(precedent)), key -> new ArrayList<>())
          .add(precedent);
    }
    return groups;
  }

  /**
   * An accepted number was the system's own estimate, and is no evidence. So each follows the mean
   * of the other precedents in its group, if it has any.
   */
  public static List<Precedent> following(List<Precedent> precedents, Vocabulary vocabulary) {
    if (precedents.stream().noneMatch(each -> each.provenance().isAccepted())) {
      return List.copyOf(precedents);
    }
    Map<Values, List<Precedent>> groups = of(witnesses(precedents), vocabulary);
    return precedents.stream()
        .map(
            each -> {
              List<Precedent> group = groups.get(vocabulary.classOf(adapted(each)));
              return group == null || !each.provenance().isAccepted()
                  ? each
                  : each.voting(
                      share(each),
                      adapted(each).with(means(group, vocabulary)).only(vocabulary.solution()));
            })
        .toList();
  }

  /** With shares that sum to 1; empty if none has any. */
  public static List<Precedent> normalised(List<Precedent> precedents) {
    double total = precedents.stream().mapToDouble(VoteGroups::share).sum();
    return total == 0
        ? List.of()
        : precedents.stream().map(each -> each.voting(share(each) / total, adapted(each))).toList();
  }

  /** Those that vote, and are no accepted answers. */
  public static List<Precedent> witnesses(List<Precedent> precedents) {
    return precedents.stream()
        .filter(each -> share(each) > 0 && !each.provenance().isAccepted())
        .toList();
  }

  /** The mean of each number of the solution that some of them have. */
  public static Map<String, Value> means(List<Precedent> group, Vocabulary vocabulary) {
    Map<String, Value> means = new HashMap<>();
    for (Attribute attribute : vocabulary.solution()) {
      mean(group, attribute, number -> number)
          .ifPresent(mean -> means.put(attribute.name(), new Value.Real(mean)));
    }
    return means;
  }

  /** The mean, by their shares, of some function of a number. */
  public static OptionalDouble mean(
      List<Precedent> group, Attribute attribute, DoubleUnaryOperator term) {
    // A running mean, so that equal numbers average to exactly themselves.
    double mean = 0;
    double total = 0;
    for (Precedent backer : group) {
      if (share(backer) > 0 && adapted(backer).get(attribute.name()) instanceof Value.Real real) {
        total += share(backer);
        mean += (term.applyAsDouble(real.value()) - mean) * (share(backer) / total);
      }
    }
    return total > 0 ? OptionalDouble.of(mean) : OptionalDouble.empty();
  }

  /** That of a precedent in a decision. */
  public static double share(Precedent precedent) {
    return requireNonNull(precedent.share());
  }

  /** That of a precedent in a decision. */
  public static Values adapted(Precedent precedent) {
    return requireNonNull(precedent.adapted());
  }
}
