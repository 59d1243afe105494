package dev.precedent.learning.runs;

import dev.precedent.knowledge.Domain;
import dev.precedent.model.Case;
import dev.precedent.model.Json;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Query;
import dev.precedent.store.Tables;
import dev.precedent.support.Secrets;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The earlier learning runs, as a case base that Precedent's own retrieval searches. */
public record RunMemory(List<LearningRun> runs) {
  public static final RunMemory NONE = new RunMemory(List.of());

  /** So many of the most similar have a say, and fewer than the least have none. */
  private static final int FOLLOWED = 5;

  private static final int LEAST = 3;

  /** Counts are compared by their logarithms. */
  private static final String DOMAIN =
      """
      format: 1
      problem:
        cases: {type: number, range: [1, 5]}
        attributes: {type: number, range: [0, 2.5]}
        ordered: {type: number, range: [0, 1]}
        content: {type: number, range: [0, 1], weight: 3}
        missing: {type: number, range: [0, 0.5], weight: 0.5}
        classes: {type: number, range: [0, 1.5]}
        commonest: {type: number, range: [0, 1], weight: 0.5}
        numbers: {type: number, range: [0, 1], weight: 3}
        plainError: {type: number, range: [0, 1], weight: 3}
      solution:
        place: {type: number}
      """;

  public static RunMemory of(Tables tables) {
    return new RunMemory(
        tables.runs().all().stream().map(json -> Json.read(json, LearningRun.class)).toList());
  }

  /** Stores a run, unless the same on the same cases is there. */
  public static boolean keep(Tables tables, LearningRun run) {
    return tables
        .runs()
        .add(
            Secrets.hash(Json.write(List.of(run.domain(), run.profile(), run.design()))),
            Json.write(run));
  }

  /**
   * The most similar first; none if there are too few. One on these very cases is left out, so that
   * to learn again gives the same.
   */
  public List<LearningRun> nearest(LearningRun.DataProfile profile) {
    List<Case> cases =
        IntStream.range(0, runs.size())
            .filter(i -> !runs.get(i).profile().equals(profile))
            .mapToObj(
                i ->
                    new Case(
                        String.valueOf(i),
                        problem(runs.get(i).profile()),
                        new Values(Map.of("place", new Value.Real(i)))))
            .toList();
    if (cases.size() < LEAST) {
      return List.of();
    }
    Domain domain = Domain.parse(DOMAIN, "runs");
    return CaseBase.of(domain.vocabulary(), domain.similarity(), cases)
        .nearest(new Query(problem(profile), FOLLOWED, domain.similarity()))
        .stream()
        .map(each -> runs.get(Integer.parseInt(each.id())))
        .toList();
  }

  /** The attributes that any run has found telling. */
  public Set<String> telling() {
    return runs.stream().flatMap(each -> each.telling().stream()).collect(Collectors.toSet());
  }

  private static Values problem(LearningRun.DataProfile profile) {
    Map<String, Value> values = new TreeMap<>();
    Map.of(
            "cases",
            Math.log10(Math.max(1, profile.cases())),
            "attributes",
            Math.log10(Math.max(1, profile.attributes())),
            "ordered",
            profile.ordered(),
            "content",
            profile.content(),
            "missing",
            profile.missing(),
            "classes",
            Math.log10(Math.max(1, profile.classes())),
            "commonest",
            profile.commonest(),
            "numbers",
            Math.min(1.0, profile.numbers()),
            "plainError",
            profile.plainError())
        .forEach((name, value) -> values.put(name, new Value.Real(value)));
    return new Values(values);
  }
}
