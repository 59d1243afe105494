package dev.precedent.decisions;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.Evidence;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.Precedent;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.retrieval.Filter;
import dev.precedent.retrieval.Match;
import dev.precedent.retrieval.Query;
import dev.precedent.workspace.Workspace;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gathers the cases that it takes to show a decision in full. */
public final class EvidenceFinder {
  private EvidenceFinder() {}

  public static Evidence of(Workspace workspace, Decision decision) {
    Knowledge knowledge =
        workspace.store().read(tables -> workspace.knowledge(tables, decision.knowledge()));
    Optional<Precedent> runnerUp = runnerUp(workspace, knowledge, decision);
    return workspace
        .store()
        .read(
            tables -> {
              Map<String, Case> cases = new HashMap<>();
              Stream.concat(decision.precedents().stream(), runnerUp.stream())
                  .flatMap(each -> tables.cases().at(each.id(), each.revision()).stream())
                  .forEach(found -> cases.put(found.id(), found));
              return new Evidence(cases, runnerUp, tables.decisions().ranking(decision.id()));
            });
  }

  private static Optional<Precedent> runnerUp(
      Workspace workspace, Knowledge knowledge, Decision decision) {
    Domain domain = knowledge.domain();
    List<Attribute> categories = domain.vocabulary().categories();
    if (categories.isEmpty() || decision.candidates().isEmpty()) {
      return Optional.empty();
    } else if (decision.candidates().size() > 1) {
      Values second = decision.candidates().get(1).solution().only(categories);
      return decision.precedents().stream()
          .filter(
              each ->
                  requireNonNullElse(each.adapted(), each.solution())
                      .only(categories)
                      .equals(second))
          .max(Comparator.comparingDouble(Precedent::similarity));
    } else if (!knowledge.in("").version().equals(workspace.general().knowledge().version())) {
      return Optional.empty();
    }
    Values first = decision.candidates().get(0).solution();
    Set<String> cited =
        decision.precedents().stream().map(Precedent::id).collect(Collectors.toSet());
    Filter others =
        new Filter(
            0,
            row ->
                new Value.Flag(
                    categories.stream()
                        .map(Attribute::name)
                        .anyMatch(name -> !row.apply(name).equals(first.get(name)))),
            id -> cited.contains(id) || id.equals(decision.id()));
    Query query =
        new Query(
            decision.compared(),
            1,
            domain.similarity(),
            knowledge.context().narrow(others, domain.vocabulary()));
    return workspace.general().cases().retrieve(query).stream().findFirst().map(Match::precedent);
  }
}
