package dev.precedent.store.oversight;

import dev.precedent.model.Json;
import dev.precedent.store.Tables;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/** The blinded comparisons, their problems, and what reviewers have preferred. */
public final class ComparisonTable {
  private final Handle handle;

  /**
   * One problem, with each version's precedents.
   *
   * @param source the id of the decision or the case that it is of
   * @param revision that of the cases which were searched
   */
  public record Pair(
      int place, String source, long revision, List<String> first, List<String> second) {}

  /** A preference: 1 for the first version, -1 for the second, and 0 for neither. */
  public record Choice(int place, String reviewer, int preference) {}

  public ComparisonTable(Handle handle) {
    this.handle = handle;
  }

  public long next() {
    return handle.select("SELECT " + Tables.next("comparisons")).mapTo(Long.class).one();
  }

  public void put(long number, String body) {
    handle.execute(
        "INSERT INTO comparisons VALUES (?, ?) ON CONFLICT (number) DO UPDATE SET body ="
            + " excluded.body",
        number,
        body);
  }

  public Optional<String> find(long number) {
    return handle
        .select("SELECT body FROM comparisons WHERE number = ?", number)
        .mapTo(String.class)
        .findOne();
  }

  /** Newest first. */
  public List<String> all() {
    return handle
        .select("SELECT body FROM comparisons ORDER BY number DESC")
        .mapTo(String.class)
        .list();
  }

  public void add(long number, Pair pair) {
    handle.execute(
        "INSERT INTO comparison_pairs VALUES (?, ?, ?)", number, pair.place, Json.write(pair));
  }

  public List<Pair> pairs(long number) {
    return handle
        .select("SELECT body FROM comparison_pairs WHERE comparison = ? ORDER BY place", number)
        .map((row, context) -> Json.read(row.getString(1), Pair.class))
        .list();
  }

  /** A reviewer's later choice on a problem replaces their earlier one. */
  public void choose(long number, Choice choice) {
    handle.execute(
        "INSERT INTO comparison_choices VALUES (?, ?, ?, ?) ON CONFLICT (comparison, place,"
            + " reviewer) DO UPDATE SET preference = excluded.preference",
        number,
        choice.place,
        choice.reviewer,
        choice.preference);
  }

  public List<Choice> choices(long number) {
    return handle
        .select(
            "SELECT place, reviewer, preference FROM comparison_choices WHERE comparison = ?",
            number)
        .map((row, context) -> new Choice(row.getInt(1), row.getString(2), row.getInt(3)))
        .list();
  }

  /** Deletes the problems that name a decision or a case. What was chosen of them still counts. */
  public void erase(String id) {
    handle.execute(
        "DELETE FROM comparison_pairs WHERE body LIKE ? ESCAPE '!'",
        "%" + Json.write(id).replaceAll("[!%_]", "!$0") + "%");
  }
}
