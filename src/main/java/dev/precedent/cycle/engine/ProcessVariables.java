package dev.precedent.cycle.engine;

import dev.precedent.model.Status;
import dev.precedent.model.Verdict;
import dev.precedent.rules.Facts;
import dev.precedent.rules.drools.RuleBase;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What a gateway's condition can read.
 *
 * @param status the decision's status so far
 * @param confidence the decision's confidence
 * @param coverage its coverage
 * @param novelty its novelty
 * @param verdict a person's verdict, or empty before there is one
 * @param retain whether the rules chose to retain the outcome
 * @param held whether the outcome must wait for a reviewer
 * @param facts the source of {@code problem} and {@code solution}
 */
public record ProcessVariables(
    Status status,
    double confidence,
    double coverage,
    double novelty,
    String verdict,
    boolean retain,
    boolean held,
    Facts facts) {

  /** The texts that two of them can hold. */
  static final Map<String, List<String>> WORDS =
      Map.of(
          "status", Stream.of(Status.values()).map(Status::toString).toList(),
          "verdict",
              Stream.concat(Stream.of(""), Stream.of(Verdict.values()).map(Verdict::toString))
                  .toList());

  public static Map<String, Class<?>> types(RuleBase rules) {
    return new TreeMap<>(
        Map.of(
            "status",
            String.class,
            "confidence",
            Double.class,
            "coverage",
            Double.class,
            "novelty",
            Double.class,
            "verdict",
            String.class,
            "retain",
            Boolean.class,
            "held",
            Boolean.class,
            "problem",
            rules.problemClass(),
            "solution",
            rules.solutionClass()));
  }

  /** The values by name, in a map to which a script may add its own. */
  public Map<String, Object> byName() {
    return new TreeMap<>(
        Map.of(
            "status",
            status.toString(),
            "confidence",
            confidence,
            "coverage",
            coverage,
            "novelty",
            novelty,
            "verdict",
            verdict,
            "retain",
            retain,
            "held",
            held,
            "problem",
            facts.problemFact(),
            "solution",
            facts.solutionFact()));
  }
}
