package dev.precedent;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.Attribute;
import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.Precedent;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.retrieval.Filter;
import dev.precedent.retrieval.Match;
import dev.precedent.retrieval.Query;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What it takes to show a decision in full.
 *
 * @param knowledge the version that answered
 * @param cases by id, the states of the cases that it cites, and the runner-up's
 * @param runnerUp the best precedent for the second answer. If all precedents agree, it is today's
 *     nearest case with another answer, and has no share
 * @param order the ids of the precedents as a reviewer ordered them; empty if none did
 */
public record Evidence(
    Knowledge knowledge,
    Map<String, Case> cases,
    Optional<Precedent> runnerUp,
    List<String> order) {

  static Evidence of(Workspace workspace, Decision decision) {
    Knowledge knowledge =
        workspace.store.read(tables -> workspace.knowledge(tables, decision.knowledge()));
    Optional<Precedent> runnerUp = runnerUp(workspace, knowledge, decision);
    return workspace.store.read(
        tables -> {
          Map<String, Case> cases = new HashMap<>();
          Stream.concat(decision.precedents().stream(), runnerUp.stream())
              .flatMap(each -> tables.cases().at(each.id(), each.revision()).stream())
              .forEach(found -> cases.put(found.id(), found));
          return new Evidence(
              knowledge, cases, runnerUp, tables.decisions().ranking(decision.id()));
        });
  }

  private static Optional<Precedent> runnerUp(
      Workspace workspace, Knowledge knowledge, Decision decision) {
    Domain domain = knowledge.domain();
    List<Attribute> categories = domain.vocabulary().categories();
    if (categories.isEmpty() || decision.candidates().isEmpty()) {
      return Optional.empty();
    } else if (decision.candidates().size() > 1) {
      Values second = decision.candidates().get(1).solution();
      return decision.precedents().stream()
          .filter(
              each ->
                  requireNonNullElse(each.adapted(), each.solution())
                      .only(categories)
                      .equals(second))
          .max(Comparator.comparingDouble(Precedent::similarity));
    } else if (!knowledge.in("").version().equals(workspace.general().knowledge.version())) {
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
