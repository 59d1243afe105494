package dev.precedent.store;

import dev.precedent.model.Case;
import dev.precedent.model.Json;
import dev.precedent.model.Provenance;
import dev.precedent.model.history.Origin;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** New states of cases, as rows that wait to be inserted. */
public final class CaseRows {
  private static final int MOST_ROWS = 1_000;
  private static final int MOST_CHARACTERS = 1 << 20;

  private final List<List<@Nullable Object>> rows = new ArrayList<>();
  private long characters;

  void add(Case value, Origin origin, long revision, long position) {
    String problem = Json.write(value.problem());
    characters += problem.length();
    rows.add(
        Arrays.asList(
            value.id(),
            revision,
            position,
            problem,
            Json.write(value.solution()),
            value.explanation(),
            Fingerprints.of(value),
            origin.action(),
            origin.source(),
            origin.decision(),
            value.standsFor(),
            origin.parents().isEmpty() ? null : Json.write(origin.parents()),
            value.isConstrained() ? Json.write(value.constraints()) : null,
            value.constraints().hull().map(Json::write).orElse(null),
            value.provenance().equals(Provenance.NONE) ? null : Json.write(value.provenance())));
  }

  /** Whether it holds as much as one brief transaction should write. */
  boolean isFull() {
    return rows.size() >= MOST_ROWS || characters >= MOST_CHARACTERS;
  }

  void insert(Tables tables) {
    tables.batch(
        "INSERT INTO cases (id, added, position, problem, solution, explanation, fingerprint,"
            + " action, source, decision, stands_for, parents, constraints, hull, provenance)"
            + " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        rows);
    rows.clear();
    characters = 0;
  }

  /** A case's place in the order, if it has ever been stored. */
  static Optional<Long> position(Handle handle, String id) {
    return handle
        .select("SELECT position FROM cases WHERE id = ?", id)
        .mapTo(Long.class)
        .findFirst();
  }

  public static long lastPosition(Handle handle) {
    return handle.select("SELECT COALESCE(MAX(position), 0) FROM cases").mapTo(Long.class).one();
  }
}
