package dev.precedent.cycle.engine;

import dev.precedent.model.Status;
import dev.precedent.model.Verdict;
import dev.precedent.rules.Facts;
import dev.precedent.rules.drools.RuleBase;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What a condition or a script can read.
 *
 * @param status the decision's status so far
 * @param verdict a person's verdict, or empty before there is one
 * @param approvals how many verdicts agree on the solution as it stands
 * @param retain whether the rules chose to retain the outcome
 * @param held whether the outcome must wait for a reviewer
 * @param error the code of the latest call's error, or empty
 * @param facts the source of {@code problem}, {@code solution}, {@code decisionDate} and {@code
 *     decisions}
 */
public record ProcessVariables(
    Status status,
    double confidence,
    double coverage,
    double novelty,
    String verdict,
    int approvals,
    boolean retain,
    boolean held,
    String error,
    Facts facts) {

  /** The texts that two of them can hold. */
  static final Map<String, List<String>> WORDS =
      Map.of(
          "status", Stream.of(Status.values()).map(Status::toString).toList(),
          "verdict",
              Stream.concat(Stream.of(""), Stream.of(Verdict.values()).map(Verdict::toString))
                  .toList());

  public static Map<String, Class<?>> types(RuleBase rules) {
    Map<String, Class<?>> types = new TreeMap<>();
    Stream.of("status", "verdict", "error").forEach(name -> types.put(name, String.class));
    Stream.of("confidence", "coverage", "novelty").forEach(name -> types.put(name, Double.class));
    Stream.of("retain", "held").forEach(name -> types.put(name, Boolean.class));
    types.put("approvals", Integer.class);
    types.put("decisionDate", LocalDate.class);
    types.put("decisions", Map.class);
    types.put("problem", rules.problemClass());
    types.put("solution", rules.solutionClass());
    return types;
  }

  /** The values by name, in a map to which a script may add its own. */
  public Map<String, Object> byName() {
    Map<String, Object> values = new HashMap<>();
    values.put("status", status.toString());
    values.put("confidence", confidence);
    values.put("coverage", coverage);
    values.put("novelty", novelty);
    values.put("verdict", verdict);
    values.put("approvals", approvals);
    values.put("retain", retain);
    values.put("held", held);
    values.put("error", error);
    values.put("decisionDate", facts.date());
    values.put("decisions", facts.decisions());
    values.put("problem", facts.problemFact());
    values.put("solution", facts.solutionFact());
    return values;
  }
}
