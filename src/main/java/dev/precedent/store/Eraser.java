package dev.precedent.store;

import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.Json;
import dev.precedent.model.Outcome;
import dev.precedent.model.history.CaseState;
import dev.precedent.model.history.Origin;
import dev.precedent.model.words.Spelling;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/** Deletes a case and the decision that it came from, and all that holds their values or names. */
public final class Eraser {
  /**
   * The setting that is there until an erasure's bytes are cleared, and its value if only one is
   * owed.
   */
  static final String UNSCRUBBED = "unscrubbed";

  static final String ONCE = "1";

  private static final long CLOCK_SKEW_MILLIS = 2_000;
  private static final int KEYS_AT_ONCE = 500;
  private static final Pattern PIECE = Pattern.compile("(?s).{24}|^.{6,}");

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
   * @param traces pieces of the text that was stored of them
   */
  public record Erased(
      List<String> decisions,
      List<Case> states,
      List<String> derived,
      List<String> restored,
      long since,
      List<String> traces) {}

  /**
   * Where some ids are named, as found before the transaction that erases them.
   *
   * @param rows by id, the keys of the decisions and replies that name it
   * @param event the latest at that time
   * @param at that time
   */
  public record Mentions(Map<String, Set<String>> rows, long event, long at) {}

  /** Does the slow search of all decisions, so that the erasure need not. */
  public Mentions search(List<String> named) {
    Mentions found =
        new Mentions(new HashMap<>(), tables.events().latest(), System.currentTimeMillis());
    Set<String> ids = new HashSet<>(named);
    named.forEach(id -> ids.addAll(tables.decisions().dialogue(id)));
    List<CaseState> tainted = new Lineage(ids, states(ids)).tainted.stream().toList();
    ids.removeIf(id -> tables.decisions().find(id).isEmpty());
    tainted.forEach(state -> ids.add(state.value().id()));
    ids.forEach(id -> found.rows.put(id, naming(id)));
    return found;
  }

  Eraser(Tables tables) {
    this.tables = tables;
    handle = tables.handle;
  }

  /** A retained case has its decision's id, so one id names both. Empty if they name neither. */
  public Optional<Erased> erase(List<String> named, Mentions known, String by) {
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
    List<String> traces = traces(ids, decisions, lineage);
    tables
        .settings()
        .put(
            UNSCRUBBED,
            String.valueOf(tables.settings().get(UNSCRUBBED).map(Long::parseLong).orElse(0L) + 1));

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
    Set<String> recent =
        handle
            .select(
                "SELECT decision FROM events WHERE number > ? UNION SELECT id FROM replies WHERE at"
                    + " >= ?",
                known.event,
                known.at - CLOCK_SKEW_MILLIS)
            .mapTo(String.class)
            .set();
    for (String id : touched) {
      Set<String> keys = known.rows.containsKey(id) ? known.rows.get(id) : naming(id);
      unname(id, ids, Stream.concat(keys.stream(), recent.stream()).distinct().toList());
    }
    tables.jobs().eraseReports();
    touched.forEach(tables.comparisons()::erase);
    tables.renewals().eraseChanges();
    return Optional.of(
        new Erased(
            List.copyOf(decisions),
            states,
            derived,
            List.copyOf(lineage.absorbed.keySet()),
            since,
            traces));
  }

  private List<String> traces(Set<String> ids, Set<String> decisions, Lineage lineage) {
    Stream<String> ofCases =
        lineage.tainted.stream()
            .map(CaseState::value)
            .flatMap(
                each ->
                    Stream.of(
                        Json.write(each.problem()),
                        Json.write(each.solution()),
                        each.explanation()));
    List<Decision> stored = decisions.stream().map(tables.decisions()::require).toList();
    Stream<String> ofDecisions =
        stored.stream()
            .flatMap(
                each ->
                    Stream.concat(
                        Stream.of(Json.write(each.given())),
                        each.outcomes().stream().map(Outcome::reason)));
    return Stream.of(
            ids.stream(),
            stored.stream().map(Decision::businessKey),
            Stream.concat(ofCases, ofDecisions)
                .flatMap(text -> PIECE.matcher(text).results().limit(50).map(MatchResult::group)))
        .flatMap(each -> each)
        .filter(text -> !text.isEmpty())
        .distinct()
        .toList();
  }

  private Set<String> naming(String id) {
    String like = "%" + escaped(id) + "%";
    return handle
        .select(
            "SELECT id FROM decisions WHERE body LIKE ? ESCAPE '!' UNION SELECT id FROM replies"
                + " WHERE body LIKE ? ESCAPE '!'",
            like,
            like)
        .mapTo(String.class)
        .set();
  }

  private static String escaped(String id) {
    String quoted = Json.write(id);
    return quoted.substring(1, quoted.length() - 1).replaceAll("[!%_]", "!$0");
  }

  /** The decision, if learning takes anything from it. */
  private Optional<Decision> feedback(String id) {
    return handle
        .select(
            "SELECT body FROM decisions WHERE id = ? AND (corrected = 1 OR ranking IS NOT NULL)",
            id)
        .mapTo(String.class)
        .findOne()
        .map(DecisionJson::read);
  }

  private List<CaseState> states(Set<String> erased) {
    Set<String> ids = new HashSet<>(erased);
    handle
        .select("SELECT id, parents FROM states WHERE parents IS NOT NULL")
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
                "DELETE FROM cases WHERE id = ? AND +added = ?",
                state.value().id(),
                state.revision()));
    try (Revision revision = tables.revise(by)) {
      handle.execute(
          "UPDATE revisions SET erased_since = ?, erased_marks = ? WHERE number = ?",
          since,
          Json.write(
              lineage.tainted.stream()
                  .map(state -> ErasureMarks.of(state.value().id()))
                  .distinct()
                  .toList()),
          revision.number());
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
        "DELETE FROM events WHERE decision = ? OR (subject != '' AND subject = ? AND type LIKE"
            + " 'case.%')",
        id, id);
  }

  void deleteDecision(String id) {
    handle.execute(
        "DELETE FROM uses WHERE decision = (SELECT number FROM decisions WHERE id = ?)", id);
    handle.execute("UPDATE replies SET body = NULL, decision = '' WHERE decision = ?", id);
    tables.decisions().deleteInstance(id);
    tables.reviews().release(id, "");
    handle.execute("DELETE FROM decisions WHERE id = ?", id);
  }

  /** Takes a case out of those of some decisions and cached replies that name it. */
  private void unname(String id, Set<String> erased, List<String> keys) {
    String alone = "%\"" + escaped(id) + "\"%";
    for (int from = 0; from < keys.size(); from += KEYS_AT_ONCE) {
      List<String> some = keys.subList(from, Math.min(keys.size(), from + KEYS_AT_ONCE));
      String among =
          " ESCAPE '!' AND id IN ("
              + String.join(", ", Collections.nCopies(some.size(), "?"))
              + ")";
      Function<String, Object[]> with =
          like -> Stream.concat(Stream.of(like), some.stream()).toArray();
      handle.execute(
          "UPDATE replies SET body = NULL WHERE LENGTH(decision) = 0 AND body LIKE ?" + among,
          with.apply(alone));
      handle.execute(
          "UPDATE decisions SET ranking = NULL WHERE ranking LIKE ?" + among, with.apply(alone));
      for (String table : List.of("decisions", "replies")) {
        List<List<String>> changed = new ArrayList<>();
        handle
            .select(
                "SELECT id, body FROM "
                    + table
                    + " WHERE "
                    + (table.equals("replies") ? "decision != '' AND " : "")
                    + "body LIKE ?"
                    + among,
                with.apply("%" + escaped(id) + "%"))
            .map((row, context) -> Map.entry(row.getString(1), DecisionJson.read(row.getString(2))))
            .forEach(
                row -> {
                  Decision without =
                      Citations.without(row.getValue(), id, erased.contains(id), tables.cases());
                  if (!without.equals(row.getValue())) {
                    changed.add(List.of(DecisionJson.write(without), row.getKey()));
                  }
                });
        tables.batch("UPDATE " + table + " SET body = ? WHERE id = ?", changed);
      }
    }
  }
}
