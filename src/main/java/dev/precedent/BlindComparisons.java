package dev.precedent;

import dev.precedent.model.Case;
import dev.precedent.model.InputException;
import dev.precedent.model.Json;
import dev.precedent.model.Role;
import dev.precedent.model.Values;
import dev.precedent.model.words.Spelling;
import dev.precedent.renewal.BlindComparison;
import dev.precedent.renewal.BlindPair;
import dev.precedent.renewal.PairDrawer;
import dev.precedent.statistics.SignTest;
import dev.precedent.store.Tables;
import dev.precedent.store.oversight.ComparisonTable;
import dev.precedent.support.Secrets;
import dev.precedent.support.Timestamps;
import dev.precedent.workspace.Workspace;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Blinded comparisons by experts. A reviewer sees two versions' precedents for one problem, in a
 * random order and unnamed, and says which are the more useful. Only an administrator sees the
 * names and the result.
 */
public final class BlindComparisons {
  /** How many problems one has, unless another number is given. */
  public static final int PROBLEMS = 30;

  private static final int MOST = 500;

  private final Workspace workspace;

  /** A comparison as it is stored. The secret decides the sides. */
  private record Stored(
      long number,
      String first,
      String second,
      String created,
      String by,
      boolean open,
      int alike,
      String secret) {}

  BlindComparisons(Workspace workspace) {
    this.workspace = workspace;
  }

  /**
   * Begins one, on so many problems for which the versions cite different cases. A version is
   * {@code current}; {@code authored}, with nothing learned; {@code bayes}, which is that with
   * Bayesian retrieval; or a number or a hash from the history.
   */
  public BlindComparison start(String first, String second, int problems) {
    workspace.caller().require(Role.ADMIN);
    if (problems < 1 || problems > MOST || first.isBlank() || second.isBlank()) {
      throw new InputException(
          "a comparison takes two versions, and from 1 to " + MOST + " problems.");
    }
    PairDrawer.Drawn drawn = new PairDrawer(workspace).draw(first, second, problems);
    if (drawn.pairs().isEmpty()) {
      throw new InputException(
          "both versions cite the same cases for all "
              + Spelling.count(drawn.alike(), "problem")
              + " that were tried, so there is nothing to compare.");
    }
    return workspace
        .store()
        .write(
            tables -> {
              if (tables.cases().erasedSince(drawn.pairs().get(0).revision())) {
                throw new InputException(
                    InputException.Kind.CONFLICT, "a case was erased meanwhile. Begin again.");
              }
              Stored stored =
                  new Stored(
                      tables.comparisons().next(),
                      first.strip(),
                      second.strip(),
                      Timestamps.now(),
                      workspace.caller().name(),
                      true,
                      drawn.alike(),
                      UUID.randomUUID().toString());
              tables.comparisons().put(stored.number, Json.write(stored));
              drawn.pairs().forEach(pair -> tables.comparisons().add(stored.number, pair));
              workspace.record(tables, "comparison.started", "comparison " + stored.number, "");
              return result(tables, stored);
            });
  }

  /** With their results so far, newest first. */
  public List<BlindComparison> list() {
    workspace.caller().require(Role.ADMIN);
    return workspace.store().scan(tables -> all(tables).map(each -> result(tables, each)).toList());
  }

  public BlindComparison get(long number) {
    workspace.caller().require(Role.ADMIN);
    return workspace.store().scan(tables -> result(tables, find(tables, number)));
  }

  /** Ends one, so that it takes no more choices. */
  public BlindComparison close(long number) {
    workspace.caller().require(Role.ADMIN);
    return workspace
        .store()
        .write(
            tables -> {
              Stored was = find(tables, number);
              Stored closed =
                  new Stored(
                      number,
                      was.first,
                      was.second,
                      was.created,
                      was.by,
                      false,
                      was.alike,
                      was.secret);
              if (was.open) {
                tables.comparisons().put(number, Json.write(closed));
                workspace.record(tables, "comparison.closed", "comparison " + number, "");
              }
              return result(tables, closed);
            });
  }

  /**
   * The next problem that the caller has not judged, in any open comparison. Those that fewest have
   * judged come first.
   */
  public Optional<BlindPair> next() {
    String reviewer = reviewer();
    return workspace
        .store()
        .scan(
            tables ->
                all(tables)
                    .filter(Stored::open)
                    .sorted(Comparator.comparingLong(Stored::number))
                    .flatMap(each -> next(tables, each, reviewer).stream())
                    .findFirst());
  }

  /** Records the caller's choice on one problem, in place of any earlier one. */
  public void choose(long number, int place, BlindPair.Choice choice) {
    String reviewer = reviewer();
    workspace
        .store()
        .write(
            tables -> {
              Stored stored = find(tables, number);
              if (!stored.open) {
                throw new InputException(
                    InputException.Kind.CONFLICT, "comparison " + number + " is closed.");
              } else if (tables.comparisons().pairs(number).stream()
                  .noneMatch(each -> each.place() == place)) {
                throw new InputException(
                    InputException.Kind.MISSING,
                    "comparison " + number + " has no problem " + place + ".");
              }
              tables
                  .comparisons()
                  .choose(
                      number,
                      new ComparisonTable.Choice(
                          place,
                          reviewer,
                          choice == BlindPair.Choice.NEITHER
                              ? 0
                              : (choice == BlindPair.Choice.LEFT)
                                      == showsFirstLeft(stored, place, reviewer)
                                  ? 1
                                  : -1));
              return stored;
            });
  }

  private Optional<BlindPair> next(Tables tables, Stored stored, String reviewer) {
    List<ComparisonTable.Choice> choices = tables.comparisons().choices(stored.number);
    Map<Integer, Set<String>> judges =
        choices.stream()
            .collect(
                Collectors.groupingBy(
                    ComparisonTable.Choice::place,
                    Collectors.mapping(ComparisonTable.Choice::reviewer, Collectors.toSet())));
    List<ComparisonTable.Pair> left =
        tables.comparisons().pairs(stored.number).stream()
            .filter(each -> !judges.getOrDefault(each.place(), Set.of()).contains(reviewer))
            .sorted(
                Comparator.comparingInt(each -> judges.getOrDefault(each.place(), Set.of()).size()))
            .toList();
    for (ComparisonTable.Pair pair : left) {
      Optional<Values> problem = PairDrawer.problemOf(tables, pair);
      if (problem.isPresent()) {
        Function<List<String>, List<Case>> cases =
            ids ->
                ids.stream()
                    .flatMap(id -> tables.cases().at(id, pair.revision()).stream())
                    .map(each -> tables.batches().translate(each, pair.revision()))
                    .toList();
        boolean straight = showsFirstLeft(stored, pair.place(), reviewer);
        return Optional.of(
            new BlindPair(
                stored.number,
                pair.place(),
                left.size(),
                problem.get(),
                cases.apply(straight ? pair.first() : pair.second()),
                cases.apply(straight ? pair.second() : pair.first())));
      }
    }
    return Optional.empty();
  }

  private static boolean showsFirstLeft(Stored stored, int place, String reviewer) {
    return Secrets.hash(stored.secret + " " + place + " " + reviewer).charAt(0) < '8';
  }

  private static BlindComparison result(Tables tables, Stored stored) {
    List<ComparisonTable.Choice> choices = tables.comparisons().choices(stored.number);
    Collection<Integer> leads =
        choices.stream()
            .collect(
                Collectors.groupingBy(
                    ComparisonTable.Choice::place,
                    Collectors.summingInt(ComparisonTable.Choice::preference)))
            .values();
    int first = (int) leads.stream().filter(lead -> lead > 0).count();
    int second = (int) leads.stream().filter(lead -> lead < 0).count();
    return new BlindComparison(
        stored.number,
        stored.first,
        stored.second,
        stored.created,
        stored.by,
        stored.open,
        tables.comparisons().pairs(stored.number).size(),
        stored.alike,
        leads.size(),
        (int) choices.stream().map(ComparisonTable.Choice::reviewer).distinct().count(),
        first,
        second,
        leads.size() - first - second,
        SignTest.twoSided(first, second));
  }

  private String reviewer() {
    workspace.caller().require(Role.REVIEWER);
    if (workspace.caller().name().isBlank()) {
      throw new InputException("only a caller with a name can take part in a comparison.");
    }
    return Spelling.fold(workspace.caller().name());
  }

  private static Stream<Stored> all(Tables tables) {
    return tables.comparisons().all().stream().map(json -> Json.read(json, Stored.class));
  }

  private static Stored find(Tables tables, long number) {
    return tables
        .comparisons()
        .find(number)
        .map(json -> Json.read(json, Stored.class))
        .orElseThrow(
            () -> new InputException(InputException.Kind.MISSING, "no comparison " + number + "."));
  }
}
