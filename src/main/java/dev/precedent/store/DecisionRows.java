package dev.precedent.store;

import static java.util.stream.Collectors.joining;

import dev.precedent.model.Decision;
import dev.precedent.model.InputException;
import dev.precedent.model.Json;
import dev.precedent.model.Outcome;
import dev.precedent.model.Page;
import dev.precedent.model.history.DecisionQuery;
import dev.precedent.model.process.Approvals;
import dev.precedent.model.process.Wait;
import dev.precedent.model.words.Spelling;
import dev.precedent.store.oversight.OutcomeTable;
import dev.precedent.store.oversight.RowHints;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/** Decisions, and the process instances that wait on them. */
public final class DecisionRows {
  private final Handle handle;
  private final Numbering numbering;

  DecisionRows(Handle handle, Numbering numbering) {
    this.handle = handle;
    this.numbering = numbering;
  }

  /** A decision as the store keeps it, with pointers to its precedents and none of their values. */
  public static String body(Decision decision) {
    return DecisionJson.write(Citations.strip(decision));
  }

  public void update(Decision decision, Optional<WaitingInstance> waiting) {
    handle.execute(
        "UPDATE replies SET body = (SELECT body FROM decisions WHERE id = ?) WHERE decision = ? AND"
            + " body = ''",
        decision.id(),
        decision.id());
    handle.execute(
        "UPDATE decisions SET novel = novel * ?, corrected = ?, status = ?, body = ?,"
            + " due = NULLIF(?, 0), audience = NULLIF(?, ''), judged = "
            + OutcomeTable.JUDGED
            + " WHERE id = ?",
        decision.outcome().map(Outcome::solution).isPresent() ? 0 : 1,
        decision.outcome().filter(Outcome::corrects).isPresent() ? 1 : 0,
        decision.status().toString(),
        body(decision),
        due(waiting),
        Audience.of(decision),
        decision.standingOutcome().isPresent() ? 1 : 0,
        decision.id());
    List<String> open = Approvals.open(decision).stream().map(Wait::task).toList();
    handle
        .select("SELECT task FROM claims WHERE decision = ?", decision.id())
        .mapTo(String.class)
        .list()
        .stream()
        .filter(task -> !open.contains(task))
        .forEach(
            task ->
                handle.execute(
                    "DELETE FROM claims WHERE decision = ? AND task = ?", decision.id(), task));
    deleteInstance(decision.id());
    waiting.ifPresent(
        instance ->
            handle.execute(
                "INSERT INTO instances SELECT number, ? FROM decisions WHERE id = ?",
                Json.write(instance),
                decision.id()));
  }

  /** Notes the precedents and the novelty of a decision that has been answered after a wait. */
  public void recite(Decision decision) {
    String number = "(SELECT number FROM decisions WHERE id = ?)";
    handle.execute(
        "UPDATE decisions SET novel = ? WHERE id = ?",
        decision.unusual().isEmpty() ? 0 : 1,
        decision.id());
    handle.execute("DELETE FROM uses WHERE decision = " + number, decision.id());
    decision
        .precedents()
        .forEach(
            cited ->
                handle.execute(
                    "INSERT INTO uses (decision, id, cited) VALUES (" + number + ", ?, 1)",
                    decision.id(),
                    cited.id()));
  }

  void deleteInstance(String id) {
    handle.execute(
        "DELETE FROM instances WHERE decision = (SELECT number FROM decisions WHERE id = ?)", id);
  }

  /** Keeps a reviewer's order of a decision's precedents, in place of any earlier one. */
  public void rank(String id, List<String> cases) {
    handle.execute("UPDATE decisions SET ranking = ? WHERE id = ?", Json.write(cases), id);
  }

  /** That order; empty if there is none. */
  public List<String> ranking(String id) {
    return handle
        .select("SELECT ranking FROM decisions WHERE id = ? AND ranking IS NOT NULL", id)
        .mapTo(String.class)
        .findOne()
        .map(json -> List.of(Json.read(json, String[].class)))
        .orElse(List.of());
  }

  /** A decision as it is stored, with a reviewer's order of its precedents if there is one. */
  public record Judged(Decision decision, List<String> ranking) {}

  /** The latest decisions that were corrected or reordered. */
  public List<Judged> judged(int limit) {
    return handle
        .select(
            "SELECT body, COALESCE(ranking, '[]') FROM decisions WHERE corrected = 1 OR ranking IS"
                + " NOT NULL ORDER BY number DESC LIMIT ?",
            limit)
        .map(
            (row, context) ->
                new Judged(
                    DecisionJson.read(row.getString(1)),
                    List.of(Json.read(row.getString(2), String[].class))))
        .list();
  }

  /** A decision as it is stored; {@link Citations#restore} puts its precedents' values back. */
  public Optional<Decision> find(String id) {
    return handle
        .select("SELECT body FROM decisions WHERE id = ?", id)
        .mapTo(String.class)
        .findOne()
        .map(DecisionJson::read);
  }

  /** The latest that are kept aside as novel, and whose questions no later one has answered. */
  public List<Decision> novel(int limit) {
    return handle
        .select(
            "SELECT body FROM decisions d WHERE novel = 1 AND NOT EXISTS (SELECT 1 FROM decisions f"
                + " WHERE f.follows = d.id) ORDER BY number DESC LIMIT ?",
            limit)
        .map((row, context) -> DecisionJson.read(row.getString(1)))
        .list();
  }

  public Optional<WaitingInstance> waiting(String id) {
    return handle
        .select(
            "SELECT i.body FROM instances i JOIN decisions ON number = decision WHERE id = ?", id)
        .mapTo(String.class)
        .findOne()
        .map(json -> Json.read(json, WaitingInstance.class));
  }

  /** Whether a decision and its waiting process are still as an earlier transaction read them. */
  public boolean isUnchanged(Decision read, Optional<WaitingInstance> waiting) {
    return waiting(read.id()).equals(waiting)
        && find(read.id()).map(DecisionRows::body).equals(Optional.of(body(read)));
  }

  /** Of the decisions that may hold a text in lower case, those that pass a test, oldest first. */
  public List<Decision> mentioning(String text, RowHints hints, Predicate<Decision> test) {
    return handle
        .select(
            "SELECT body FROM decisions WHERE LOWER(body) LIKE ?"
                + hints.condition("decisions", "number", "number")
                + " ORDER BY number",
            LikePattern.holding(text))
        .map((row, context) -> DecisionJson.read(row.getString(1)))
        .withStream(all -> all.filter(test).toList());
  }

  /** What a function takes from each of the latest decisions, newest first. */
  public <T> List<T> latest(int limit, Function<Decision, T> part) {
    return handle
        .select("SELECT body FROM decisions ORDER BY number DESC LIMIT ?", limit)
        .map((row, context) -> part.apply(DecisionJson.read(row.getString(1))))
        .list();
  }

  /** Some of the decisions: those that pass a test, and where to look for them. */
  public record Among(Predicate<Decision> test, RowHints hints) {
    public static final Among ALL = new Among(any -> true, RowHints.NONE);
  }

  /** So many by their numbers, from one on, without their precedents. */
  public NavigableMap<Long, Decision> from(long number, int limit) {
    return new TreeMap<>(
        handle
            .select(
                "SELECT number, body FROM decisions WHERE number >= ? AND number <= ? ORDER BY"
                    + " number LIMIT ?",
                number,
                numbering.settled(Numbering.Series.DECISIONS),
                limit)
            .map(
                (row, context) ->
                    Map.entry(row.getLong(1), DecisionJson.readBriefly(row.getString(2))))
            .collectToMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  /**
   * Newest first, from the one below a number; 0 begins with the latest. An empty maker is any.
   * None has its precedents.
   */
  public Page<Decision> page(
      DecisionQuery query, Among among, String madeBy, long after, int limit) {
    Map<String, Object> conditions = new LinkedHashMap<>();
    conditions.put("business_key = ?", query.businessKey());
    conditions.put("made_by = ?", madeBy);
    conditions.put(
        "number IN (SELECT number FROM decisions WHERE business_key > '' AND LOWER(business_key)"
            + " LIKE ?)",
        query.reference().isEmpty() ? "" : LikePattern.spelling(query.reference()));
    conditions.put("status = ?", Objects.toString(query.status(), ""));
    conditions.put("day >= ?", Objects.toString(query.from(), ""));
    conditions.put("day <= ?", Objects.toString(query.to(), ""));
    conditions.put(
        "LOWER(body) LIKE ?",
        Stream.of(
                new BatchTable(handle).renamedValues() ? "" : query.subject(),
                query.rule(),
                query.reviewer())
            .filter(name -> !name.isEmpty())
            .findFirst()
            .map(Spelling::fold)
            .map(LikePattern::holding)
            .orElse(""));
    conditions.values().removeIf(""::equals);
    List<Map.Entry<Long, Decision>> found = new ArrayList<>();
    for (long below = after == 0 ? numbering.settled(Numbering.Series.DECISIONS) + 1 : after;
        below > 0 && found.size() <= limit; ) {
      int wanted = Math.min(limit, Page.MOST) + 1;
      List<Map.Entry<Long, Decision>> rows =
          handle
              .select(
                  "SELECT number, body FROM decisions WHERE number < "
                      + below
                      + conditions.keySet().stream().map(" AND "::concat).collect(joining())
                      + among.hints.condition("decisions", "number", "number")
                      + " ORDER BY number DESC LIMIT "
                      + wanted,
                  conditions.values().toArray())
              .map(
                  (row, context) ->
                      Map.entry(row.getLong(1), DecisionJson.readBriefly(row.getString(2))))
              .list();
      rows.stream()
          .filter(each -> query.names(each.getValue()) && among.test.test(each.getValue()))
          .forEach(found::add);
      below = rows.size() < wanted ? 0 : rows.get(wanted - 1).getKey();
    }
    return Page.of(found, after, limit);
  }

  /** The name of the caller who asked for a decision, if that is known. */
  public Optional<String> madeBy(String id) {
    return handle
        .select("SELECT made_by FROM decisions WHERE id = ? AND made_by IS NOT NULL", id)
        .mapTo(String.class)
        .findOne();
  }

  public long count() {
    return handle.select("SELECT COUNT(*) FROM decisions").mapTo(Long.class).one();
  }

  /**
   * A decision, those that answered its questions and those whose questions it answered, and so on.
   */
  Set<String> dialogue(String id) {
    Set<String> found = new LinkedHashSet<>();
    Deque<String> open = new ArrayDeque<>(List.of(id));
    while (!open.isEmpty()) {
      Decision next = find(open.pop()).orElse(null);
      if (next != null && found.add(next.id())) {
        open.add(next.follows());
        open.addAll(
            handle
                .select("SELECT id FROM decisions WHERE follows = ?", next.id())
                .mapTo(String.class)
                .list());
      }
    }
    return found;
  }

  static long due(Optional<WaitingInstance> waiting) {
    return waiting.flatMap(WaitingInstance::next).map(WaitingInstance.Timer::due).orElse(0L);
  }

  /** The decisions under a business key that are current cases, oldest first. */
  public List<String> retainedUnder(String businessKey) {
    return handle
        .select(
            "SELECT id FROM decisions d WHERE business_key = ? AND EXISTS (SELECT 1 FROM states c"
                + " WHERE c.id = d.id AND closed IS NULL) ORDER BY number",
            businessKey)
        .mapTo(String.class)
        .list();
  }

  /** The decision of an id, however that is typed. */
  public Decision require(String id) {
    return require(id, any -> true);
  }

  /** The same among some ids. Any other is refused just as an unknown one is. */
  public Decision require(String id, Predicate<String> among) {
    return Optional.of(id.strip().toLowerCase(Locale.ROOT))
        .filter(among)
        .flatMap(this::find)
        .orElseThrow(
            () ->
                new InputException(
                    InputException.Kind.MISSING,
                    "no decision "
                        + Spelling.quote(id)
                        + " in this domain. A dry run stores none."));
  }
}
