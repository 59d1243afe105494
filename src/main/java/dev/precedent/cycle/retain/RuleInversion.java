package dev.precedent.cycle.retain;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.cycle.reuse.Vote;
import dev.precedent.knowledge.Agreement;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.learned.Learned;
import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.Firing;
import dev.precedent.model.Provenance;
import dev.precedent.model.RuleException;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.vocabulary.VoteGroups;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.commons.math3.util.Precision;

/**
 * Takes the rules' effect out of a solution that a person accepted or corrected. It looks for the
 * basis from which the rules arrive at that solution again, so that they act on it only once.
 */
public final class RuleInversion {
  private static final int HALVINGS = 60;
  private static final int DECIMALS = 9;

  /** So often the search doubles its step, to find numbers on both sides of the one it wants. */
  private static final int DOUBLINGS = 12;

  private final Knowledge knowledge;
  private final Vocabulary vocabulary;
  private final Supplier<Map<String, String>> hashes;
  private final UnaryOperator<Values> shaping;

  /**
   * For one problem.
   *
   * @param hashes those of the authors' rules, by name
   * @param shaping what the rules make of a basis
   */
  public RuleInversion(
      Knowledge knowledge, Supplier<Map<String, String>> hashes, UnaryOperator<Values> shaping) {
    this.knowledge = knowledge;
    this.vocabulary = knowledge.authored().vocabulary();
    this.hashes = hashes;
    this.shaping = shaping;
  }

  public Provenance trace(Decision decision, Values solution, Provenance made) {
    List<Firing> shapers =
        decision.rules().stream()
            .filter(
                each ->
                    !each.file().startsWith(Learned.FOLDER)
                        && !each.group().equals(Firing.SUBSTITUTION))
            .filter(each -> each.changes().stream().anyMatch(this::isOfSolution))
            .toList();
    Values voted =
        requireNonNullElse(
            Vote.count(
                    decision.precedents().stream().filter(each -> !each.isErased()).toList(),
                    knowledge.domain())
                .solution(),
            Values.NONE);
    Values proposed = decision.proposal().orElse(Values.NONE);
    Values basis = solution;
    for (Attribute attribute : vocabulary.solution()) {
      String name = attribute.name();
      boolean touched =
          shapers.stream()
              .flatMap(each -> each.changes().stream())
              .anyMatch(each -> each.attribute().equals(name));
      if (touched && solution.get(name) instanceof Value.Items) {
        basis =
            unedited(
                basis,
                attribute,
                ItemInversion.bases(decision, shapers, name, solution.get(name)),
                solution);
      } else if (touched && solution.get(name).equals(proposed.get(name)) && !voted.isEmpty()) {
        basis = with(basis, name, voted.get(name));
      }
    }
    Set<String> adapted = new HashSet<>();
    for (Attribute category : vocabulary.solution()) {
      String name = category.name();
      if (category.isNumber() || category.type() instanceof Type.Tags) {
        continue;
      }
      Value unadapted = unadapted(decision, name, basis.get(name));
      if (solution.get(name).equals(proposed.get(name)) && !unadapted.equals(basis.get(name))) {
        if (shape(with(basis, name, unadapted)).get(name).equals(solution.get(name))) {
          basis = with(basis, name, unadapted);
        } else {
          adapted.add(name);
        }
      }
    }
    basis = solve(basis, solution);
    Map<String, String> restsOn = new TreeMap<>();
    for (Firing firing : made.isAccepted() ? shapers : List.<Firing>of()) {
      if (voted.isEmpty()
          || firing.changes().stream()
              .anyMatch(each -> each.precedent() != null && adapted.contains(each.attribute()))) {
        Optional.ofNullable(hashes.get().get(firing.name()))
            .ifPresent(hash -> restsOn.put(firing.name(), hash));
      }
    }
    return new Provenance(
        made.kind(),
        made.by(),
        made.at(),
        shapers.stream().map(Firing::name).distinct().toList(),
        basis.equals(solution) ? Values.NONE : basis,
        restsOn);
  }

  /** A value that the edit leaves keeps its basis. */
  public Provenance trace(Case before, Values solution, Provenance made) {
    Values start =
        Values.of(
            vocabulary.solution(),
            each ->
                (solution.get(each.name()).equals(before.solution().get(each.name()))
                        ? before.basis()
                        : solution)
                    .get(each.name()));
    Values basis = solve(start, solution);
    return new Provenance(
        made.kind(),
        made.by(),
        made.at(),
        before.provenance().rules(),
        basis.equals(solution) ? Values.NONE : basis,
        Map.of());
  }

  private Values solve(Values start, Values solution) {
    Values basis = start;
    for (Attribute attribute : vocabulary.solution()) {
      basis =
          attribute.isNumber()
              ? solve(basis, attribute.name(), vocabulary.stepped(solution))
              : basis;
    }
    return basis;
  }

  /**
   * With the first of some values from which the rules arrive at the solution's, or else with the
   * first.
   */
  private Values unedited(Values basis, Attribute attribute, List<Value> tried, Values solution) {
    String name = attribute.name();
    List<Values> bases =
        tried.stream()
            .map(attribute.type()::point)
            .distinct()
            .map(each -> with(basis, name, each))
            .toList();
    return bases.stream()
        .filter(each -> shape(each).get(name).equals(solution.get(name)))
        .findFirst()
        .orElse(bases.get(0));
  }

  private boolean isOfSolution(Firing.Change change) {
    return vocabulary.find(change.attribute()).filter(vocabulary::inSolution).isPresent();
  }

  /** What most of the precedents that voted for a value had, before they were adapted. */
  private static Value unadapted(Decision decision, String name, Value voted) {
    Map<Value, Double> shares = new LinkedHashMap<>();
    decision.precedents().stream()
        .filter(each -> !each.isErased() && VoteGroups.adapted(each).get(name).equals(voted))
        .forEach(each -> shares.merge(each.basis().get(name), VoteGroups.share(each), Double::sum));
    return shares.entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse(voted);
  }

  /** The basis with the number from which the rules come nearest to the wanted one. */
  private Values solve(Values basis, String name, Values wanted) {
    if (!(basis.get(name) instanceof Value.Real start)
        || !(wanted.get(name) instanceof Value.Real goal)) {
      return basis;
    }
    DoubleUnaryOperator miss =
        number -> {
          Value reached = shape(with(basis, name, new Value.Real(number))).get(name);
          return Agreement.isSame(reached, goal)
              ? 0
              : reached instanceof Value.Real real ? real.value() - goal.value() : Double.NaN;
        };
    double found = root(miss, start.value(), goal.value());
    double plain = Precision.round(found, DECIMALS) + 0.0;
    boolean asGood = Math.abs(miss.applyAsDouble(plain)) <= Math.abs(miss.applyAsDouble(found));
    return with(basis, name, new Value.Real(asGood && found != start.value() ? plain : found));
  }

  /** Where a function is 0 or jumps over it; the start if it does neither. */
  private static double root(DoubleUnaryOperator miss, double start, double goal) {
    double first = miss.applyAsDouble(start);
    if (first == 0 || Double.isNaN(first)) {
      return start;
    }
    // Most rules add or multiply.
    for (double guess : new double[] {start - first, start * goal / (goal + first)}) {
      if (Double.isFinite(guess) && miss.applyAsDouble(guess) == 0) {
        return guess;
      }
    }
    for (int i = 0; i < 2 * DOUBLINGS; i++) {
      double other = start + Math.scalb(i % 2 == 0 ? -first : first, i / 2);
      if (miss.applyAsDouble(other) * first <= 0) {
        return between(miss, start, other, first);
      }
    }
    return start;
  }

  private static double between(DoubleUnaryOperator miss, double start, double other, double sign) {
    double near = start;
    double far = other;
    for (int i = 0; i < HALVINGS; i++) {
      double middle = near / 2 + far / 2;
      double off = miss.applyAsDouble(middle);
      if (off == 0) {
        return middle;
      } else if (off * sign > 0) {
        near = middle;
      } else {
        far = middle;
      }
    }
    return Math.abs(miss.applyAsDouble(near)) <= Math.abs(miss.applyAsDouble(far)) ? near : far;
  }

  /** A rule may fail on a number that is only tried. */
  private Values shape(Values basis) {
    try {
      return shaping.apply(basis);
    } catch (RuleException unfit) {
      return Values.NONE;
    }
  }

  private Values with(Values solution, String name, Value value) {
    return solution.with(Map.of(name, value)).only(vocabulary.solution());
  }
}
