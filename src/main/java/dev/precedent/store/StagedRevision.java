package dev.precedent.store;

import dev.precedent.model.Case;
import dev.precedent.model.InputException;
import dev.precedent.model.history.Origin;
import dev.precedent.support.Background;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A revision of any size. Its rows are written unseen, in many brief transactions, and one more
 * shows them all. Decisions go on meanwhile; other changes of the cases wait, so what its writer
 * has read of them stays true.
 */
public final class StagedRevision implements CaseChanges, AutoCloseable {
  /** From so many rows on, servers are given time to index them before they are shown. */
  private static final int BULK = 2_000;

  /** The same where so many cases go from a large base, since each has a leaf built anew. */
  private static final int BULK_CLOSINGS = 50;

  private static final int LARGE_BASE = 10_000;

  /** How long a server may take to notice that, and to index them. */
  private static final long NOTICE_MILLIS = 700;

  private static final long PATIENCE_MILLIS = 120_000;

  /** The pause before each transaction, in which another process can take SQLite's lock. */
  private static final long GAP_NANOS = 1_000_000;

  /** Each rewrites a page of its own, where new rows share theirs. */
  private static final int MOST_CLOSINGS = 250;

  private final Store store;
  private final Head head;
  private final Heartbeat heartbeat;
  private CaseRows rows = new CaseRows();
  private List<List<@Nullable Object>> closings = new ArrayList<>();

  /** The transaction that is under way while the next rows are gathered. */
  private Optional<Background<Head>> writing = Optional.empty();

  private final Map<String, Optional<Case>> notedRows = new LinkedHashMap<>();
  private long lastPosition;
  private long count;
  private long retired;
  private boolean numbered;

  StagedRevision(Store store, String actor) {
    this.store = store;
    Head claimed =
        store.write(
            tables -> {
              Head next = tables.staging().claim(actor);
              lastPosition = CaseRows.lastPosition(tables.handle);
              return next;
            });
    head = claimed;
    heartbeat =
        new Heartbeat(
            StagingTable.SILENCE_MILLIS / 5,
            () -> store.write(tables -> tables.staging().renew(claimed)));
  }

  @Override
  public void add(Case value, Origin origin) {
    insert(value, origin, ++lastPosition);
  }

  @Override
  public void put(Case value, Origin origin) {
    retire(value.id());
    insert(
        value,
        origin,
        store
            .read(tables -> CaseRows.position(tables.handle, value.id()))
            .orElseGet(() -> ++lastPosition));
  }

  @Override
  public void noteRow(String id, Optional<Case> row) {
    notedRows.put(id, row);
  }

  /** Closes a case's current state. */
  public void retire(String id) {
    closings.add(List.of(head.number(), id, head.number()));
    count++;
    retired++;
    if (closings.size() >= MOST_CLOSINGS) {
      flush();
    }
  }

  public long number() {
    numbered = true;
    return head.number();
  }

  /**
   * Writes the last rows, and waits for the servers that index them. There are none before anything
   * is published.
   */
  public void complete() {
    flush();
    awaitWriting();
    if ((count >= BULK || (retired >= BULK_CLOSINGS && lastPosition >= LARGE_BASE))
        && store.read(tables -> tables.knowledge().published()).isPresent()) {
      store.write(tables -> tables.staging().markComplete(head));
      long start = System.currentTimeMillis();
      for (long waited = 0;
          waited < NOTICE_MILLIS
              || (waited < PATIENCE_MILLIS && store.read(tables -> tables.staging().isAwaited()));
          waited = System.currentTimeMillis() - start) {
        LockSupport.parkNanos(50_000_000);
      }
    }
  }

  /**
   * Shows it, when the caller's transaction commits. Without any row it is no revision, unless its
   * number was asked for.
   */
  public void show(Tables tables) {
    require(tables.staging().show(head));

    if (count == 0 && !numbered) {
      tables.staging().drop(head.number());
    }
    notedRows.forEach(tables.importedRows()::put);
  }

  /** Takes its rows back, unless it was shown. If the store fails, the next writer does that. */
  @Override
  public void close() {
    writing.ifPresent(last -> last.awaitEnd(Long.MAX_VALUE));
    heartbeat.close();
    if (!store.read(tables -> tables.cases().has(head))) {
      boolean more = true;
      while (more) {
        more = store.write(tables -> tables.staging().dropSome(head));
      }
      store.write(
          tables -> {
            if (tables.staging().renew(head)) {
              tables.staging().drop(head.number());
            }
            return head;
          });
    }
  }

  private void insert(Case value, Origin origin, long position) {
    rows.add(value, origin, head.number(), position);
    count++;
    if (rows.isFull()) {
      flush();
    }
  }

  private void flush() {
    CaseRows added = rows;
    List<List<@Nullable Object>> closed = closings;
    rows = new CaseRows();
    closings = new ArrayList<>();
    Supplier<Head> transaction =
        () ->
            store.writeAlongside(
                tables -> {
                  require(tables.staging().renew(head));
                  tables.batch(
                      "UPDATE cases SET closed = ? WHERE id = ? AND closed IS NULL AND +added < ?",
                      closed);
                  added.insert(tables);
                  return head;
                });
    awaitWriting();
    if (store.hasOneConnection()) {
      var unused = transaction.get();
    } else {
      writing =
          Optional.of(
              Background.start(
                  () -> {
                    LockSupport.parkNanos(GAP_NANOS);
                    return transaction.get();
                  }));
    }
  }

  private void awaitWriting() {
    writing.ifPresent(Background::get);
  }

  private static void require(boolean held) {
    if (!held) {
      throw new InputException(
          InputException.Kind.CONFLICT,
          "this was held up for so long that another writer took it for dead. Nothing was stored;"
              + " run it again.");
    }
  }
}
