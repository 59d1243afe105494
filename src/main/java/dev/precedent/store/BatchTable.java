package dev.precedent.store;

import dev.precedent.model.Case;
import dev.precedent.model.Json;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Renaming;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The revisions that maintenance made, and can undo. */
public final class BatchTable {
  private final Handle handle;

  /**
   * One batch.
   *
   * @param revision the revision that it made
   * @param kind the command that made it
   * @param before if it changed the vocabulary, the version of the knowledge before it
   * @param after and that after it
   */
  public record Batch(
      long revision, String kind, @Nullable String before, @Nullable String after) {}

  BatchTable(Handle handle) {
    this.handle = handle;
  }

  public void add(Batch batch) {
    handle.execute(
        "INSERT INTO batches (revision, kind, before, after) VALUES (?, ?, ?, ?)",
        batch.revision,
        batch.kind,
        batch.before,
        batch.after);
  }

  /** Notes what the batch of a revision renamed, and the way back. */
  public void renamed(long revision, Renaming renaming, Renaming inverse) {
    handle.execute(
        "UPDATE batches SET renaming = ?, inverse = ? WHERE revision = ?",
        Json.write(renaming),
        Json.write(inverse),
        revision);
  }

  /** The latest that is not undone. */
  public Optional<Batch> latest() {
    return handle
        .select(
            "SELECT revision, kind, before, after FROM batches WHERE undone IS NULL ORDER BY"
                + " revision DESC LIMIT 1")
        .map(
            (row, context) ->
                new Batch(row.getLong(1), row.getString(2), row.getString(3), row.getString(4)))
        .findOne();
  }

  /** Whether maintenance made a revision. */
  public boolean isMaintenance(long revision) {
    return handle
        .select("SELECT 1 FROM batches WHERE revision = ?", revision)
        .mapTo(Integer.class)
        .findOne()
        .isPresent();
  }

  /** The way back from what a batch renamed, if anything. */
  public Optional<Renaming> inverse(Batch batch) {
    return handle
        .select(
            "SELECT inverse FROM batches WHERE revision = ? AND inverse IS NOT NULL",
            batch.revision)
        .map((row, context) -> Json.read(row.getString(1), Renaming.class))
        .findOne();
  }

  public void markUndone(Batch batch, long revision) {
    handle.execute("UPDATE batches SET undone = ? WHERE revision = ?", revision, batch.revision);
  }

  /** The revisions that were undone, and those that undid them. */
  public Set<Long> cancelled() {
    return handle
        .select(
            "SELECT revision FROM batches WHERE undone IS NOT NULL UNION SELECT undone FROM batches"
                + " WHERE undone IS NOT NULL")
        .mapTo(Long.class)
        .set();
  }

  /**
   * Puts values in the names of some revision into those of today, through renamings and their
   * undoing.
   */
  public UnaryOperator<Values> translationFrom(long revision) {
    List<Renaming> steps = renamingsSince(revision);
    return values -> {
      Values renamed = values;
      for (Renaming step : steps) {
        renamed = step.apply(renamed);
      }
      return renamed;
    };
  }

  /** The same for any revision, with one reading for all those between two changes of names. */
  public LongFunction<UnaryOperator<Values>> translations() {
    NavigableSet<Long> changes =
        new TreeSet<>(
            handle
                .select(
                    "SELECT revision FROM batches WHERE renaming IS NOT NULL UNION SELECT undone"
                        + " FROM batches WHERE renaming IS NOT NULL AND undone IS NOT NULL")
                .mapTo(Long.class)
                .list());
    Map<Long, UnaryOperator<Values>> known = new HashMap<>();
    return revision ->
        changes.higher(revision) == null
            ? UnaryOperator.identity()
            : known.computeIfAbsent(changes.higher(revision), any -> translationFrom(revision));
  }

  /** The revision of the latest renaming or its undoing; 0 if there never was one. */
  public long latestRenaming() {
    return handle
        .select(
            "SELECT COALESCE(MAX(COALESCE(undone, revision)), 0) FROM batches WHERE renaming IS NOT"
                + " NULL")
        .mapTo(Long.class)
        .one();
  }

  /**
   * What became of a name that an attribute once had; or, if it is given, of such a value of
   * today's attribute. Empty if it never was renamed.
   */
  public Optional<String> successor(String attribute, String value) {
    List<Renaming> steps = renamingsSince(0);
    String name = attribute;
    for (int i = steps.size() - 1; i >= 0 && !value.isEmpty(); i--) {
      name = steps.get(i).name().equals(name) ? steps.get(i).attribute() : name;
    }
    String now = value;
    for (Renaming step : steps) {
      if (step.attribute().equalsIgnoreCase(name)) {
        name = step.name();
        now = step.value(now);
      }
    }
    return Optional.of(value.isEmpty() ? name : now)
        .filter(found -> !found.isEmpty() && !found.equals(value.isEmpty() ? attribute : value));
  }

  /** Whether any value has another spelling now than it once had. */
  public boolean renamedValues() {
    return renamingsSince(0).stream().anyMatch(step -> !step.values().isEmpty());
  }

  /** The same for a whole case. */
  public Case translate(Case old, long revision) {
    Case renamed = old;
    for (Renaming step : renamingsSince(revision)) {
      Case before = renamed;
      renamed =
          step.apply(
              before,
              word ->
                  word.equalsIgnoreCase(step.attribute())
                      ? step.attribute()
                      : before.get(word).isKnown() ? word : "");
    }
    return renamed;
  }

  private List<Renaming> renamingsSince(long revision) {
    return handle
        .createQuery(
            """
            SELECT renaming, revision AS at FROM batches WHERE revision > :r AND undone IS NULL AND renaming IS NOT NULL
            UNION ALL SELECT inverse, undone FROM batches WHERE revision <= :r AND undone > :r AND inverse IS NOT NULL
            ORDER BY at
            """)
        .bind("r", revision)
        .map((row, context) -> Json.read(row.getString(1), Renaming.class))
        .list();
  }
}
