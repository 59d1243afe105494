package dev.precedent.store;

import dev.precedent.model.Case;
import dev.precedent.support.Timestamps;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.jdbi.v3.core.Handle;

/** The revision that is being written in many transactions, if there is one. */
public final class StagingTable {
  /** A writer that has said nothing for so long has ended. */
  static final long SILENCE_MILLIS = 10_000;

  private static final String OURS =
      " WHERE revision = (SELECT number FROM revisions WHERE number = ? AND stamp = ?)";

  private final Handle handle;

  /**
   * Ends a transaction that needs the next revision while another writer has it. The store tries
   * again.
   */
  static final class Taken extends RuntimeException {
    Taken() {
      super(null, null, false, false);
    }
  }

  StagingTable(Handle handle) {
    this.handle = handle;
  }

  /** The revision whose rows are all written, and which is about to be shown. */
  public Optional<Head> complete() {
    return handle
        .select(
            "SELECT number, stamp FROM staging JOIN revisions ON number = revision WHERE complete ="
                + " 1 AND beat > ?",
            System.currentTimeMillis() - SILENCE_MILLIS)
        .map((row, context) -> new Head(row.getLong(1), row.getString(2)))
        .findOne();
  }

  /** Passes on the states that such a revision closes, and then those that it adds. */
  public void changes(Head staged, Consumer<Case> closed, Consumer<Case> added) {
    handle
        .select(CaseTable.COLUMNS + " FROM cases WHERE closed = ?", staged.number())
        .map((row, context) -> CaseTable.read(row))
        .forEach(closed);
    handle
        .select(CaseTable.COLUMNS + " FROM cases WHERE added = ?", staged.number())
        .map((row, context) -> CaseTable.read(row))
        .forEach(added);
  }

  /** Asks its writer to wait so much longer before it is shown. */
  public boolean await(Head staged, long millis) {
    return update("UPDATE staging SET awaited = " + (System.currentTimeMillis() + millis), staged);
  }

  boolean isTaken() {
    return handle
        .select("SELECT 1 FROM staging WHERE beat > ?", System.currentTimeMillis() - SILENCE_MILLIS)
        .mapTo(Integer.class)
        .findOne()
        .isPresent();
  }

  boolean isAwaited() {
    return handle
        .select("SELECT 1 FROM staging WHERE awaited > ?", System.currentTimeMillis())
        .mapTo(Integer.class)
        .findOne()
        .isPresent();
  }

  /** Begins a revision, after clearing away one whose writer has ended. */
  Head nextRevision(String actor) {
    Optional<Long> staged =
        handle.select("SELECT revision FROM staging").mapTo(Long.class).findOne();
    if (staged.isPresent() && isTaken()) {
      throw new Taken();
    }
    staged.ifPresent(this::drop);
    Head next =
        new Head(
            new CaseTable(handle).revision() + 1,
            Long.toHexString(ThreadLocalRandom.current().nextLong()));
    handle.execute(
        "INSERT INTO revisions (number, at, actor, stamp) VALUES (?, ?, ?, ?)",
        next.number(),
        Timestamps.now(),
        actor,
        next.stamp());
    return next;
  }

  Head claim(String actor) {
    Head next = nextRevision(actor);
    handle.execute(
        "INSERT INTO staging VALUES (?, ?, 0, 0)", next.number(), System.currentTimeMillis());
    return next;
  }

  /** Tells whether the revision is still its writer's. */
  boolean renew(Head staged) {
    return update("UPDATE staging SET beat = " + System.currentTimeMillis(), staged);
  }

  boolean markComplete(Head staged) {
    return update("UPDATE staging SET complete = 1", staged);
  }

  /** Lets everyone see it. */
  boolean show(Head staged) {
    return update("DELETE FROM staging", staged);
  }

  /** Takes back some rows of a revision that is given up, and tells whether there were any. */
  boolean dropSome(Head staged) {
    String some =
        " WHERE %1$s = %2$s AND position IN (SELECT position FROM cases WHERE %1$s = %2$s LIMIT"
            + " 500)";
    return renew(staged)
        && handle.execute("DELETE FROM cases" + some.formatted("added", staged.number()))
                + handle.execute(
                    "UPDATE cases SET closed = NULL" + some.formatted("closed", staged.number()))
            > 0;
  }

  void drop(long revision) {
    handle.execute("DELETE FROM cases WHERE added = ?", revision);
    handle.execute("UPDATE cases SET closed = NULL WHERE closed = ?", revision);
    handle.execute("DELETE FROM staging");
    handle.execute("DELETE FROM revisions WHERE number = ?", revision);
  }

  private boolean update(String sql, Head staged) {
    return handle.execute(sql + OURS, staged.number(), staged.stamp()) > 0;
  }
}
