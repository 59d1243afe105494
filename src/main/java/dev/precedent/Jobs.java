package dev.precedent;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.KnowledgeFiles;
import dev.precedent.learning.LearnOptions;
import dev.precedent.learning.Lesson;
import dev.precedent.model.Background;
import dev.precedent.model.InputException;
import dev.precedent.model.Json;
import dev.precedent.model.PrecedentException;
import dev.precedent.model.Spelling;
import dev.precedent.model.StoreException;
import dev.precedent.store.JobTable;
import dev.precedent.store.Store;
import dev.precedent.store.Tables;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;

/**
 * Learns from the published version in the background, and publishes the result. One runs at a
 * time, on any node.
 */
public final class Jobs {
  private static final long BEAT_MILLIS = 500;

  /** A job whose node has said nothing for so long has ended with it. */
  private static final long SILENCE_MILLIS = 30_000;

  private final Path folder;
  private final Store store;
  private final Publisher publisher;

  Jobs(Path folder, Store store, Publisher publisher) {
    this.folder = folder;
    this.store = store;
    this.publisher = publisher;
  }

  /** Begins to learn, and returns at once. */
  public Job learn(LearnOptions options, Caller caller) {
    return Receipt.once(
        store,
        caller,
        List.of("learn", options),
        Job.class,
        receipt -> {
          Workspace workspace = publisher.workspace();
          Job begun = store.write(tables -> receipt.keep(tables, begin(tables)));
          AtomicReference<Job> state = new AtomicReference<>(begun);
          Background<Job> learning =
              Background.start(() -> run(workspace, options, caller.name(), state));
          Background.start(() -> follow(learning, state));
          return begun;
        });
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

  private static Job begin(Tables tables) {
    tables
        .jobs()
        .running(System.currentTimeMillis() - SILENCE_MILLIS)
        .ifPresent(
            other -> {
              throw new InputException(
                  InputException.Kind.CONFLICT, "job " + other + " is still learning.");
            });
    return put(tables, Job.running(UUID.randomUUID().toString(), "Starting", 0, -1));
  }

  private Job run(
      Workspace workspace, LearnOptions options, String by, AtomicReference<Job> state) {
    String id = requireNonNull(state.get()).id();
    Knowledge before = workspace.general().knowledge;
    try {
      Lesson lesson =
          new Studies(workspace)
              .lesson(
                  options, (task, done, total) -> state.set(Job.running(id, task, done, total)));
      Knowledge after = lesson.files().map(before::learning).orElse(before);
      publisher.publish(
          Checked.of(after).withScenariosIn(folder), by, Optional.of(before.version()));
      // A folder that was level stays so, or its next publication would take the learning back.
      if (lesson.files().isPresent()
          && KnowledgeFiles.version(KnowledgeFiles.read(folder)).equals(before.version())
          && Files.isWritable(folder)) {
        DomainFiles.writeLearned(folder, lesson.files().get());
      }
      return new Job(
          id,
          "done",
          "",
          1,
          1,
          after.version(),
          Json.read(Json.write(lesson.report()), JsonNode.class),
          "");
    } catch (PrecedentException e) {
      return requireNonNull(state.get()).failed(String.valueOf(e.getMessage()));
    } catch (RuntimeException | OutOfMemoryError e) {
      return requireNonNull(state.get()).failed(e.getClass().getName());
    }
  }

  /** Writes how the job stands until it has ended, and that is written. */
  private Job follow(Background<Job> learning, AtomicReference<Job> state) {
    while (true) {
      boolean ended = learning.awaitEnd(BEAT_MILLIS);
      Job now = ended ? learning.get() : requireNonNull(state.get());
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
            new JobTable.Row(
                Json.write(job), job.status().equals("running"), System.currentTimeMillis()));
    return job;
  }
}
