package dev.precedent.renewal;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.knowledge.Knowledge;
import dev.precedent.learning.Trainer;
import dev.precedent.model.Case;
import dev.precedent.model.Precedent;
import dev.precedent.model.Values;
import dev.precedent.model.words.Spelling;
import dev.precedent.retrieval.Filter;
import dev.precedent.store.Tables;
import dev.precedent.store.oversight.ComparisonTable;
import dev.precedent.workspace.Workspace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Draws the problems of a blinded comparison, and finds each version's precedents for them. */
public final class PairDrawer {
  /** The precedents that a side shows at most. */
  private static final int SHOWN = 5;

  /** It tries so many problems for each that is wanted. */
  private static final int TRIES = 10;

  private final Workspace workspace;

  /** The problems on which two versions differ, and how many more they were alike on. */
  public record Drawn(List<ComparisonTable.Pair> pairs, int alike) {}

  public PairDrawer(Workspace workspace) {
    this.workspace = workspace;
  }

  /** The latest decisions come first, and then cases at random. Neither is its own precedent. */
  public Drawn draw(String first, String second, int count) {
    long revision = workspace.store().revision();
    List<Contender> versions =
        Stream.of(first, second).map(name -> new Contender(workspace, version(name))).toList();
    List<ComparisonTable.Pair> pairs = new ArrayList<>();
    int alike = 0;
    for (Probes.Probe probe : problems(TRIES * count)) {
      if (pairs.size() < count && versions.stream().allMatch(each -> each.takes(probe))) {
        List<List<String>> cited = versions.stream().map(each -> cited(each, probe)).toList();
        // Sides of different lengths would give the versions away.
        int length = Math.min(SHOWN, Math.min(cited.get(0).size(), cited.get(1).size()));
        List<String> one = cited.get(0).subList(0, length);
        List<String> other = cited.get(1).subList(0, length);
        if (Set.copyOf(one).equals(Set.copyOf(other))) {
          alike++;
        } else {
          pairs.add(
              new ComparisonTable.Pair(pairs.size() + 1, probe.asked().id(), revision, one, other));
        }
      }
    }
    return new Drawn(pairs, alike);
  }

  /** The problem of a pair, in today's names; empty if its decision has since expired. */
  public static Optional<Values> problemOf(Tables tables, ComparisonTable.Pair pair) {
    return tables
        .decisions()
        .find(pair.source())
        .map(each -> Probes.Probe.of(each, tables.batches().translations()).asked())
        .or(
            () ->
                tables
                    .cases()
                    .at(pair.source(), pair.revision())
                    .map(each -> tables.batches().translate(each, pair.revision())))
        .map(Case::problem);
  }

  private Knowledge version(String name) {
    Knowledge current = workspace.general().knowledge();
    return switch (Spelling.fold(name)) {
      case "current" -> current;
      case "authored" -> current.learning(Map.of());
      case "bayes" -> current.learning(new Trainer(workspace).believing());
      default ->
          workspace
              .store()
              .read(tables -> tables.knowledge().get(tables.knowledge().resolve(name)))
              .in("");
    };
  }

  private List<Probes.Probe> problems(int count) {
    Map<Values, Probes.Probe> problems = new LinkedHashMap<>();
    workspace
        .store()
        .scan(
            tables -> {
              LongFunction<UnaryOperator<Values>> today = tables.batches().translations();
              return tables.decisions().latest(count, each -> each).stream()
                  .filter(each -> each.supersededBy() == null)
                  .map(each -> Probes.Probe.of(each, today))
                  .toList();
            })
        .forEach(each -> problems.putIfAbsent(each.asked().problem(), each));
    List<Case> cases =
        new ArrayList<>(workspace.general().cases().unconstrained().latest(-1, count));
    Collections.shuffle(cases, new Random(1));
    cases.stream()
        .filter(Case::isPoint)
        .forEach(each -> problems.putIfAbsent(each.problem(), Probes.Probe.of(each, 0)));
    return problems.values().stream().limit(count).toList();
  }

  /** Those with the greatest shares first. */
  private static List<String> cited(Contender version, Probes.Probe probe) {
    return version.answer(probe, new Filter(0, null, probe.asked().id()::equals)).stream()
        .flatMap(each -> each.decision().precedents().stream())
        .sorted(Comparator.comparingDouble(each -> -requireNonNullElse(each.share(), 0.0)))
        .map(Precedent::id)
        .toList();
  }
}
