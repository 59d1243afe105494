package dev.precedent;

import static java.util.Objects.requireNonNull;

import dev.precedent.evaluation.Folds;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.KnowledgeFiles;
import dev.precedent.knowledge.Policy;
import dev.precedent.knowledge.learned.Learned;
import dev.precedent.learning.LearnOptions;
import dev.precedent.learning.LearningResult;
import dev.precedent.learning.Trainer;
import dev.precedent.model.InputException;
import dev.precedent.model.Json;
import dev.precedent.model.PrecedentException;
import dev.precedent.model.Progress;
import dev.precedent.model.StoreException;
import dev.precedent.model.history.KnowledgeUse;
import dev.precedent.model.words.Spelling;
import dev.precedent.store.JobTable;
import dev.precedent.store.Store;
import dev.precedent.store.Tables;
import dev.precedent.support.Background;
import dev.precedent.workspace.DomainFiles;
import dev.precedent.workspace.Idempotency;
import dev.precedent.workspace.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;

/**
 * Learns from the published version, or evaluates it, in the background. One job runs at a time, on
 * any node.
 */
public final class Jobs {
  private static final long BEAT_MILLIS = 500;
  private static final int FOLDS = 10;

  /** Edits come in bursts, and learning would lose to the next of them. */
  private static final int SETTLING_SECONDS = 5;

  /** A job whose node has said nothing for so long has ended with it. */
  private static final long SILENCE_MILLIS = 30_000;

  private final Path folder;
  private final Store store;
  private final Publisher publisher;

  /** The step of the history whose version was last renewed. */
  private final AtomicLong tried = new AtomicLong();

  private interface Work {
    Job run(Job job, Workspace workspace, Progress progress);
  }

  Jobs(Path folder, Store store, Publisher publisher) {
    this.folder = folder;
    this.store = store;
    this.publisher = publisher;
  }

  /** Begins to learn, and returns at once. What is learned is published. */
  public Job learn(LearnOptions options, Caller caller) {
    return Idempotency.once(
        store,
        caller,
        List.of("learn", options),
        Job.class,
        idempotency ->
            start(
                Job.LEARNING,
                idempotency,
                (job, workspace, progress) ->
                    learn(job, workspace, options, caller.name(), progress)));
  }

  /**
   * Begins to learn if the published version has learned before, and a change has outdated a part
   * of that. Each version gets one try, once it has served for a moment.
   */
  public Optional<Job> renew() {
    KnowledgeUse use = publisher.published().orElse(null);
    if (use == null
        || Instant.parse(use.at()).plusSeconds(SETTLING_SECONDS).isAfter(Instant.now())
        || use.number() == tried.get()) {
      return Optional.empty();
    }
    Workspace.Edition edition = publisher.workspace().general();
    Policy policy = edition.knowledge().policy();
    if (!edition.knowledge().files().containsKey(Learned.FILE)
        || (policy.renewal().isEmpty()
            && policy.calibration().filter(each -> !each.suits(edition.cases().size())).isEmpty())
        || store
            .read(tables -> tables.jobs().running(System.currentTimeMillis() - SILENCE_MILLIS))
            .isPresent()) {
      return Optional.empty();
    }
    tried.set(use.number());
    return Optional.of(learn(LearnOptions.DEFAULT, Caller.NOBODY));
  }

  /** Begins to evaluate as {@code evaluate} does without options, and returns at once. */
  public Job evaluate() {
    return start(
        Job.EVALUATION,
        Idempotency.NONE,
        (job, workspace, progress) ->
            job.finished(
                workspace.general().knowledge().version(),
                new Trainer(workspace).evaluate(Folds.of(FOLDS), Evaluated.CURRENT, progress)));
  }

  /** The latest job of a kind, running or not. An erasure deletes those that have ended. */
  public Optional<Job> latest(String kind) {
    return store.read(tables -> tables.jobs().latest(kind)).map(this::get);
  }

  public Job get(String id) {
    JobTable.Row row =
        store
            .read(tables -> tables.jobs().find(id))
            .orElseThrow(
                () ->
                    new InputException(
                        InputException.Kind.MISSING, "no job " + Spelling.quote(id) + "."));
    Job job = Json.read(row.body(), Job.class);
    return row.running() && row.beat() < System.currentTimeMillis() - SILENCE_MILLIS
        ? job.failed("its node stopped.")
        : job;
  }

  private Job start(String kind, Idempotency idempotency, Work work) {
    Workspace workspace = publisher.workspace();
    Job begun = store.write(tables -> idempotency.keep(tables, begin(tables, kind)));
    AtomicReference<Job> state = new AtomicReference<>(begun);
    Background<Job> running =
        Background.start(
            () -> {
              try {
                return work.run(
                    begun,
                    workspace,
                    (task, done, total) -> state.set(begun.at(task, done, total)));
              } catch (PrecedentException e) {
                return requireNonNull(state.get()).failed(String.valueOf(e.getMessage()));
              } catch (RuntimeException | OutOfMemoryError e) {
                return requireNonNull(state.get()).failed(e.getClass().getName());
              }
            });
    Background.start(() -> follow(running, state));
    return begun;
  }

  private static Job begin(Tables tables, String kind) {
    tables
        .jobs()
        .running(System.currentTimeMillis() - SILENCE_MILLIS)
        .ifPresent(
            other -> {
              throw new InputException(
                  InputException.Kind.CONFLICT, "job " + other + " is still running.");
            });
    return put(tables, Job.begun(kind, tables.cases().revision()));
  }

  private Job learn(
      Job job, Workspace workspace, LearnOptions options, String by, Progress progress) {
    Knowledge before = workspace.general().knowledge();
    LearningResult lesson = new Trainer(workspace).lesson(options, progress);
    Knowledge after = lesson.files().map(before::learning).orElse(before);
    publisher.publish(
        publisher.withScenarios(after),
        by,
        edits -> Publisher.requirePublished(edits.tables(), before.version()));
    // A folder that had the earlier learning gets this one, or its next publication would take it
    // back.
    if (lesson.files().isPresent()
        && KnowledgeFiles.differing(before.files(), KnowledgeFiles.read(folder)).stream()
            .noneMatch(path -> path.startsWith(Learned.FOLDER))
        && Files.isWritable(folder)) {
      DomainFiles.writeLearned(folder, lesson.files().get());
    }
    return job.finished(after.version(), lesson.report());
  }

  /** Writes how the job stands until it has ended, and that is written. */
  private Job follow(Background<Job> running, AtomicReference<Job> state) {
    while (true) {
      boolean ended = running.awaitEnd(BEAT_MILLIS);
      Job now = ended ? running.get() : requireNonNull(state.get());
      try {
        store.write(tables -> put(tables, now));
        if (ended) {
          return now;
        }
      } catch (StoreException untilItIsBack) {
        LockSupport.parkNanos(BEAT_MILLIS * 1_000_000);
      }
    }
  }

  private static Job put(Tables tables, Job job) {
    tables
        .jobs()
        .put(
            job.id(),
            job.kind(),
            new JobTable.Row(Json.write(job), job.running(), System.currentTimeMillis()));
    return job;
  }
}
