package dev.precedent.similarity.regions;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.knowledge.Domain;
import dev.precedent.model.Case;
import dev.precedent.model.Constraints;
import dev.precedent.model.InputException;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.regex.Pattern;

/** A seeded domain of two or three numbers, and cases with every kind of constraint. */
final class RandomRegions {
  private static final List<String> MEASURES =
      List.of(
          "linear",
          "linear",
          "linear",
          "{linear: 3}",
          "{threshold: 2}",
          "{exponential: 2}",
          "{polynomial: 0.5}",
          "{polynomial: 2}",
          "{sigmoid: {half: 3}}",
          "{trapezoid: {full: 1, zero: 6}}",
          "{cyclic: 7}",
          "{below: {constant: 0.4}}",
          "{piecewise: [[-6, 0.5], [-2, 0.1], [0, 1], [1, 1], [4, 0]]}");
  private static final List<String> AGGREGATES =
      List.of(
          "mean",
          "mean",
          "{minkowski: 2}",
          "{minkowski: 2}",
          "{minkowski: 3}",
          "minimum",
          "maximum",
          "{minkowski: 0.5}");

  /** A, B and C stand for attributes, # for a factor, and @ for a limit. */
  private static final List<String> LINEAR =
      List.of(
          "# * A + # * B <= @",
          "# * A - # * B + C >= @",
          "A + # * B == @",
          "integer(A)",
          "integer((A + B) / 2)",
          "A < B",
          "A != 5",
          "A <= 2 or B >= @",
          "if kind == a then A + B <= @",
          "kind != b or wear >= high",
          "if flag then A >= @",
          "flag == (A > 4)",
          "1 <= A - B <= 4");

  private static final List<String> CURVED =
      List.of(
          "A^2 + B^2 <= # * 12",
          "(A - 5)^2 + (B - 5)^2 + (C - 5)^2 >= @",
          "A * B <= @",
          "A * B * C >= # * 20",
          "A * B == @",
          "A / (B + 1) <= #",
          "sqrt(A - 2) + log(B) >= #",
          "exp(A / 4) <= B + #",
          "abs(A - B) >= #",
          "min(A, B) + max(B, C) <= @",
          "(A - 5)^3 >= B - @",
          "2^A <= 10 * B",
          "A^2 == B + @",
          "integer(A * B)");

  final String yaml;
  final Domain domain;
  final List<String> numbers;
  private final Random random;

  RandomRegions(Random random, int dimensions, boolean plain) {
    this.random = random;
    numbers = List.of("x", "y", "z").subList(0, dimensions);
    yaml =
        "format: 1\nproblem:\n"
            + numbers.stream()
                .map(
                    name ->
                        "  %s: {type: number, range: [0, 10], weight: %d, measure: %s}\n"
                            .formatted(
                                name, 1 + random.nextInt(3), plain ? "linear" : pick(MEASURES)))
                .collect(joining())
            + "  kind: {type: category, values: [a, b, c], measure: {table: {a: {c: 0.6}}}}\n"
            + "  wear: {type: ordinal, values: [low, mid, high]}\n"
            + "  flag: {type: boolean}\n"
            + (!plain && random.nextInt(4) == 0
                ? "  area: {type: number, range: [0, 100], formula: x * y}\n"
                : "")
            + "solution:\n  out: {type: category, values: [p, q]}\nretrieval:\n  aggregate: "
            + pick(AGGREGATES)
            + "\n  regions: {seconds: 600}\n"
            + (random.nextInt(5) == 0
                ? "  groups: {pair: {attributes: [x, y], aggregate: " + pick(AGGREGATES) + "}}\n"
                : "");
    domain = Domain.parse(yaml, "regions");
  }

  /** Not yet admitted, and perhaps empty. */
  Case region(String id, boolean curved) {
    Map<String, Value> problem = new LinkedHashMap<>();
    for (String name : numbers) {
      int low = random.nextInt(7);
      problem.put(
          name,
          random.nextInt(3) == 0
              ? Value.ANY
              : Value.between(low, Math.min(10, low + 3 + random.nextInt(8))));
    }
    List<String> constraints = new ArrayList<>();
    for (int i = random.nextInt(3); i >= 0; i--) {
      List<String> names = new ArrayList<>(numbers);
      Collections.shuffle(names, random);
      constraints.add(
          Pattern.compile("[ABC#@]")
              .matcher(pick(curved && i == 0 ? CURVED : LINEAR))
              .replaceAll(
                  found ->
                      switch (found.group()) {
                        case "#" -> "" + (1 + random.nextInt(6)) / 2.0;
                        case "@" -> "" + (3 + random.nextInt(10));
                        default -> names.get((found.group().charAt(0) - 'A') % names.size());
                      }));
    }
    return new Case(id, new Values(problem), new Values(Map.of("out", new Value.Symbol("p"))))
        .subjectTo(Constraints.of(constraints));
  }

  Optional<Case> admitted(Case region) {
    try {
      return Optional.of(CaseAdmission.admit(region, domain.vocabulary()));
    } catch (InputException e) {
      assertThat(e).as("%s", region).hasMessageContaining("the region is empty");
      return Optional.empty();
    }
  }

  Values problem() {
    Map<String, Value> values = new LinkedHashMap<>();
    for (String name : numbers) {
      double at = random.nextInt(120) / 10.0 - 1;
      values.put(
          name,
          name.equals("x") || random.nextInt(6) > 0
              ? new Value.Real(at)
              : pick(
                  List.of(
                      Value.UNKNOWN,
                      Value.between(at, at + 1),
                      Value.oneOf(List.of(new Value.Real(1), new Value.Real(at))))));
    }
    values.put("kind", new Value.Symbol(pick(List.of("a", "b"))));
    values.put("wear", new Value.Symbol("low"));
    values.put("flag", new Value.Flag(random.nextBoolean()));
    return new Values(values);
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
