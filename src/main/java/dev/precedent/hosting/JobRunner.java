package dev.precedent.hosting;

import com.fasterxml.jackson.databind.JsonNode;
import dev.precedent.Job;
import dev.precedent.model.InputException;
import dev.precedent.model.Json;
import dev.precedent.model.PrecedentException;
import dev.precedent.model.Progress;
import dev.precedent.model.StoreException;
import dev.precedent.store.JobTable;
import dev.precedent.store.Store;
import dev.precedent.store.Tables;
import dev.precedent.support.Background;
import dev.precedent.workspace.Idempotency;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Runs jobs in the background, and writes how they stand, so that any node can follow or cancel
 * them.
 */
public final class JobRunner implements AutoCloseable {
  private static final long BEAT_MILLIS = 500;

  /** A job whose node has said nothing for so long has ended with it. */
  private static final long SILENCE_MILLIS = 30_000;

  private static final long CLOSING_MILLIS = 10_000;

  /** How many jobs of each kind the store remembers. */
  private static final int KEPT = 10;

  /** These use every core, so only one of them runs at a time. */
  private static final List<String> TRAINING =
      List.of(Job.LEARNING, Job.EVALUATION, Job.RENEWAL, Job.PREVIEW);

  /** The reports of these show no case. */
  private static final List<String> ANONYMOUS = List.of(Job.LEARNING, Job.EVALUATION);

  private final Store store;
  private final Set<Background<Job>> followers = ConcurrentHashMap.newKeySet();
  private volatile boolean closing;

  /** What a job gives: a version of the knowledge, and a record for its report. */
  public record Result(String version, Object report) {}

  /** A job of this node. A cancelled one stops when it next reports. */
  private final class Run implements Progress {
    private volatile Job state;
    private volatile boolean cancelled;

    Run(Job begun) {
      state = begun;
    }

    @Override
    public void report(String task, long done, long total) {
      if (cancelled || closing) {
        throw new CancellationException();
      }
      state = running(state.id(), state.kind(), state.revision(), task, done, total);
    }

    Job complete(Function<Progress, Result> work) {
      try {
        Result result = work.apply(this);
        return new Job(
            state.id(),
            state.kind(),
            state.revision(),
            "done",
            "",
            1,
            1,
            result.version,
            Json.read(Json.write(result.report), JsonNode.class),
            "");
      } catch (CancellationException e) {
        return ended(
            state,
            "cancelled",
            (cancelled ? "it was cancelled" : "its server stopped") + ", and changed nothing.");
      } catch (PrecedentException e) {
        return ended(state, "failed", String.valueOf(e.getMessage()));
      } catch (RuntimeException | VirtualMachineError e) {
        return ended(state, "failed", e.getClass().getName());
      }
    }
  }

  public JobRunner(Store store) {
    this.store = store;
  }

  /** Returns at once. It refuses a job while another of its kind runs, on any node. */
  public Job start(String kind, Idempotency idempotency, Function<Progress, Result> work) {
    Job begun = store.write(tables -> idempotency.keep(tables, begin(tables, kind)));
    Run run = new Run(begun);
    Background<Job> working = Background.start(() -> onOwnThreads(() -> run.complete(work)));
    followers.removeIf(each -> each.awaitEnd(0));
    followers.add(Background.start(() -> follow(run, working)));
    return begun;
  }

  /** Whether a job of this kind could begin now. */
  public boolean isFree(String kind) {
    return store.read(tables -> rival(tables, kind)).isEmpty();
  }

  public Optional<Job> find(String id) {
    return store
        .read(tables -> tables.jobs().find(id))
        .map(
            row -> {
              Job job = Json.read(row.body(), Job.class);
              return row.running() && row.beat() < System.currentTimeMillis() - SILENCE_MILLIS
                  ? ended(
                      job,
                      "failed",
                      "its node stopped. It took effect whole or not at all; the audit log tells"
                          + " which.")
                  : job;
            });
  }

  /** Stops the jobs of this node, and gives them a moment to take back what they began. */
  @Override
  public void close() {
    closing = true;
    followers.forEach(each -> each.awaitEnd(CLOSING_MILLIS));
  }

  /**
   * A job's parallel work stays in a pool of its own, which leaves one core to the decisions and
   * holds up no call.
   */
  private static Job onOwnThreads(Supplier<Job> work) {
    ForkJoinPool pool =
        new ForkJoinPool(Math.max(1, Runtime.getRuntime().availableProcessors() - 1));
    try {
      return Background.await(CompletableFuture.supplyAsync(work, pool));
    } finally {
      pool.shutdown();
    }
  }

  private static Job begin(Tables tables, String kind) {
    Optional<String> other = rival(tables, kind);
    if (other.isPresent()) {
      throw new InputException(
          InputException.Kind.CONFLICT, "job " + other.get() + " is still running.");
    }
    tables.jobs().keepLatest(kind, KEPT - 1);
    return put(
        tables,
        running(UUID.randomUUID().toString(), kind, tables.cases().revision(), "Starting", 0, -1));
  }

  private static Optional<String> rival(Tables tables, String kind) {
    return tables
        .jobs()
        .running(
            TRAINING.contains(kind) ? TRAINING : List.of(kind),
            System.currentTimeMillis() - SILENCE_MILLIS);
  }

  /** Writes how the job stands until it has ended, and that is written. */
  private Job follow(Run run, Background<Job> working) {
    while (true) {
      boolean over = working.awaitEnd(BEAT_MILLIS);
      Job now = over ? working.get() : run.state;
      try {
        run.cancelled = store.write(tables -> tables.jobs().isCancelled(put(tables, now).id()));
        if (over) {
          return now;
        }
      } catch (StoreException untilItIsBack) {
        if (closing) {
          return now;
        }
        LockSupport.parkNanos(BEAT_MILLIS * 1_000_000);
      }
    }
  }

  private static Job put(Tables tables, Job job) {
    boolean spoilt =
        !job.running()
            && !ANONYMOUS.contains(job.kind())
            && tables.cases().erasedSince(job.revision());
    Job kept = spoilt ? ended(job, job.status(), JobTable.ERASED) : job;
    tables
        .jobs()
        .put(
            job.id(),
            job.kind(),
            new JobTable.Row(Json.write(kept), job.running(), System.currentTimeMillis()));
    return kept;
  }

  private static Job running(
      String id, String kind, long revision, String task, long done, long total) {
    return new Job(id, kind, revision, "running", task, done, total, null, null, "");
  }

  private static Job ended(Job job, String status, String why) {
    return new Job(
        job.id(),
        job.kind(),
        job.revision(),
        status,
        job.task(),
        job.done(),
        job.total(),
        null,
        null,
        why);
  }
}
