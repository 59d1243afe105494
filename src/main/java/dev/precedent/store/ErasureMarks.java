package dev.precedent.store;

import dev.precedent.model.Case;
import dev.precedent.model.Json;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Handle;

/**
 * Tells a node which of its cases an erasure took. A mark is ten bits of the hash of an id: enough
 * to spare most look-ups, and too few to say whose case it was.
 */
public final class ErasureMarks {
  private static final int IDS_AT_ONCE = 500;

  private final Handle handle;
  private final BitSet marks = new BitSet();

  /** Those of the erasures after a revision. */
  ErasureMarks(Handle handle, long revision) {
    this.handle = handle;
    handle
        .select(
            "SELECT erased_marks FROM revisions WHERE erased_since IS NOT NULL AND erased_marks IS"
                + " NOT NULL AND number > ?",
            revision)
        .mapTo(String.class)
        .forEach(json -> IntStream.of(Json.read(json, int[].class)).forEach(marks::set));
  }

  static int of(String id) {
    return id.hashCode() & 1023;
  }

  /** Whether a case may have lost a state. */
  public boolean covers(String id) {
    return marks.get(of(id));
  }

  /** Those of some states that the store no longer has. */
  public List<Case> erasedAmong(List<Case> states) {
    Set<Map.Entry<String, Long>> kept = new HashSet<>();
    for (int from = 0; from < states.size(); from += IDS_AT_ONCE) {
      List<Case> some = states.subList(from, Math.min(states.size(), from + IDS_AT_ONCE));
      handle
          .select(
              "SELECT id, added FROM cases WHERE id IN ("
                  + String.join(", ", Collections.nCopies(some.size(), "?"))
                  + ")",
              some.stream().map(Case::id).toArray())
          .map((row, context) -> Map.entry(row.getString(1), row.getLong(2)))
          .forEach(kept::add);
    }
    return states.stream()
        .filter(each -> !kept.contains(Map.entry(each.id(), each.revision())))
        .toList();
  }
}
