package dev.precedent.store;

import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.Json;
import dev.precedent.model.history.CaseState;
import dev.precedent.model.history.Origin;
import dev.precedent.model.words.Spelling;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import org.jdbi.v3.core.Handle;

/** Deletes a case and the decision that it came from, and all that holds their values or names. */
public final class Eraser {
  private final Tables tables;
  private final Handle handle;

  /**
   * What was deleted.
   *
   * @param decisions the decisions' ids
   * @param states every state of the cases themselves
   * @param derived the other cases that had taken in something of theirs
   * @param restored the cases that are back as they were before such a merge
   * @param since the first revision that learning could have seen any of it in
   */
  public record Erased(
      List<String> decisions,
      List<Case> states,
      List<String> derived,
      List<String> restored,
      long since) {}

  Eraser(Tables tables) {
    this.tables = tables;
    handle = tables.handle;
  }

  /** A retained case has its decision's id, so one id names both. Empty if they name neither. */
  public Optional<Erased> erase(List<String> named, String by) {
    Set<String> decisions = new LinkedHashSet<>();
    named.forEach(id -> decisions.addAll(tables.decisions().dialogue(id)));
    Set<String> ids = new LinkedHashSet<>(decisions);
    ids.addAll(named);
    Lineage lineage = new Lineage(ids, states(ids));
    if (decisions.isEmpty() && lineage.tainted.isEmpty()) {
      return Optional.empty();
    }
    long since =
        LongStream.concat(
                lineage.tainted.stream().mapToLong(CaseState::revision),
                decisions.stream()
                    .flatMap(each -> feedback(each).stream())
                    .mapToLong(Decision::revision))
            .min()
            .orElse(tables.cases().revision() + 1);
    List<Case> states =
        lineage.tainted.stream()
            .map(CaseState::value)
            .filter(each -> ids.contains(each.id()))
            .toList();
    List<String> derived =
        lineage.tainted.stream()
            .map(state -> state.value().id())
            .filter(each -> !ids.contains(each))
            .distinct()
            .toList();
    // First, so that the number of an event that is deleted is never given again.
    tables
        .events()
        .add(
            "case.erased",
            by,
            "",
            "",
            Spelling.count(decisions.size(), "decision")
                + ", "
                + Spelling.count(states.size(), "state"));
    deleteCases(lineage, since, by);
    ids.forEach(this::deleteTraces);
    decisions.forEach(this::deleteDecision);
    Set<String> touched = new HashSet<>(ids);
    touched.addAll(derived);
    touched.forEach(each -> unname(each, ids));
    handle.execute("DELETE FROM jobs WHERE running = 0");
    return Optional.of(
        new Erased(
            List.copyOf(decisions),
            states,
            derived,
            List.copyOf(lineage.absorbed.keySet()),
            since));
  }

  /** The decision, if learning takes anything from it. */
  private Optional<Decision> feedback(String id) {
    return handle
        .select(
            "SELECT body FROM decisions WHERE id = ? AND (corrected = 1 OR ranking IS NOT NULL)",
            id)
        .mapTo(String.class)
        .findOne()
        .map(DecisionRows::read);
  }

  private List<CaseState> states(Set<String> erased) {
    Set<String> ids = new HashSet<>(erased);
    handle
        .select("SELECT id, parents FROM cases WHERE parents IS NOT NULL")
        .map((row, context) -> Map.entry(row.getString(1), row.getString(2)))
        .forEach(
            merged -> {
              ids.add(merged.getKey());
              ids.addAll(List.of(Json.read(merged.getValue(), String[].class)));
            });
    return ids.stream().flatMap(id -> tables.cases().history(id).stream()).toList();
  }

  private void deleteCases(Lineage lineage, long since, String by) {
    lineage.tainted.forEach(
        state ->
            handle.execute(
                "DELETE FROM cases WHERE id = ? AND added = ?",
                state.value().id(),
                state.revision()));
    try (Revision revision = tables.revise(by)) {
      handle.execute(
          "UPDATE revisions SET erased_since = ? WHERE number = ?", since, revision.number());
      for (CaseState state : lineage.absorbed.values()) {
        revision.put(
            tables.batches().translate(state.value(), state.revision()),
            new Origin("erase", "", state.origin().decision()));
      }
    }
  }

  private void deleteTraces(String id) {
    if (id.matches("(case|added|merged|artificial)-\\d+")) {
      handle.execute("INSERT INTO spent_ids VALUES (?) ON CONFLICT DO NOTHING", id);
    }
    handle.execute("DELETE FROM uses WHERE id = ?", id);
    handle.execute("DELETE FROM protected WHERE id = ?", id);
    tables.cases().markTraced(id);
    tables.importedRows().put(id, Optional.empty());
    handle.execute(
        "DELETE FROM events WHERE decision = ? OR (subject = ? AND type LIKE 'case.%')", id, id);
  }

  private void deleteDecision(String id) {
    handle.execute(
        "DELETE FROM uses WHERE decision = (SELECT number FROM decisions WHERE id = ?)", id);
    handle.execute("UPDATE replies SET body = NULL, decision = '' WHERE decision = ?", id);
    handle.execute("DELETE FROM decisions WHERE id = ?", id);
  }

  /** Takes a case out of the decisions and the cached replies that name it. */
  private void unname(String id, Set<String> erased) {
    String quoted = Json.write(id);
    String escaped = quoted.substring(1, quoted.length() - 1).replaceAll("[!%_]", "!$0");
    String like = "%" + escaped + "%";
    String alone = "%\"" + escaped + "\"%";
    handle.execute(
        "UPDATE replies SET body = NULL WHERE decision = '' AND body LIKE ? ESCAPE '!'", alone);
    handle.execute("UPDATE decisions SET ranking = NULL WHERE ranking LIKE ? ESCAPE '!'", alone);
    for (String table : List.of("decisions", "replies")) {
      Map<String, String> changed = new HashMap<>();
      handle
          .select(
              "SELECT id, body FROM "
                  + table
                  + " WHERE body LIKE ? ESCAPE '!'"
                  + (table.equals("replies") ? " AND decision != ''" : ""),
              like)
          .map((row, context) -> Map.entry(row.getString(1), DecisionRows.read(row.getString(2))))
          .forEach(
              row -> {
                Decision without =
                    Citations.without(row.getValue(), id, erased.contains(id), tables.cases());
                if (!without.equals(row.getValue())) {
                  changed.put(row.getKey(), Json.write(without));
                }
              });
      changed.forEach(
          (key, body) ->
              handle.execute("UPDATE " + table + " SET body = ? WHERE id = ?", body, key));
    }
  }
}
