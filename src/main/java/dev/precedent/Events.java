package dev.precedent;

import dev.precedent.formats.ExportFormat;
import dev.precedent.model.Page;
import dev.precedent.model.history.Event;
import dev.precedent.store.Store;
import java.io.Writer;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;

/** Who did what and when. Each event is written in the transaction that did it. */
public final class Events {
  private static final String CASE_READ = "case.read";

  private final Store store;

  Events(Store store) {
    this.store = store;
  }

  /**
   * A page of events, oldest first; the first is after 0. To follow them, ask again after {@code
   * next}: none is ever added before it.
   *
   * @param types the starts of the wanted types, such as {@code review.}; none for all
   */
  public Page<Event> after(long after, int limit, List<String> types) {
    Page.check(after, limit);
    List<String> wanted = types.isEmpty() ? Event.TYPES : Event.typesFrom(types);
    return store.read(tables -> tables.events().after(after, limit, wanted));
  }

  /** The same, newest first; the first page is before 0. */
  public Page<Event> before(long before, int limit, List<String> types) {
    Page.check(before, limit);
    List<String> wanted = types.isEmpty() ? Event.TYPES : Event.typesFrom(types);
    return store.read(tables -> tables.events().before(before, limit, wanted));
  }

  /**
   * Those that changed one case, oldest first. An import or a batch of maintenance is not about any
   * one.
   */
  public List<Event> about(String id) {
    return store.read(tables -> tables.events().about(id)).stream()
        .filter(each -> !each.type().equals(CASE_READ))
        .toList();
  }

  /**
   * Notes that someone was shown some decisions and cases. One that has been erased meanwhile is
   * left out.
   */
  public void noteReads(String by, Collection<String> decisions, Collection<String> cases) {
    if (!decisions.isEmpty() || !cases.isEmpty()) {
      store.writeWithOthers(
          tables -> {
            decisions.stream()
                .filter(id -> tables.decisions().find(id).isPresent())
                .forEach(id -> tables.events().add("read.decision", by, id, "", ""));
            cases.stream()
                .filter(id -> !tables.cases().history(id).isEmpty())
                .forEach(id -> tables.events().add(CASE_READ, by, "", id, ""));
            return by;
          });
    }
  }

  /** Writes every event after some id, and tells how many there were. */
  public long export(Writer out, ExportFormat format, long after) {
    Consumer<Event> writer = format.events(out);
    long count = 0;
    for (Page<Event> page = new Page<>(List.of(), after, true);
        page.more();
        count += page.items().size()) {
      page = after(page.next(), Page.MOST, List.of());
      page.items().forEach(writer);
    }
    return count;
  }

  /** The number of the latest event, or 0: where to begin if only new ones matter. */
  public long latest() {
    return store.read(tables -> tables.events().latest());
  }
}
