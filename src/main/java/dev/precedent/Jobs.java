package dev.precedent;

import dev.precedent.evaluation.Folds;
import dev.precedent.hosting.JobRunner;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.Policy;
import dev.precedent.knowledge.learned.Learned;
import dev.precedent.learning.LearnOptions;
import dev.precedent.learning.LearnReport;
import dev.precedent.learning.Trainer;
import dev.precedent.learning.runs.LearningResult;
import dev.precedent.learning.runs.RunMemory;
import dev.precedent.maintenance.Condensing;
import dev.precedent.model.InputException;
import dev.precedent.model.Progress;
import dev.precedent.model.history.KnowledgeUse;
import dev.precedent.model.words.Spelling;
import dev.precedent.store.Store;
import dev.precedent.workspace.Idempotency;
import dev.precedent.workspace.Workspace;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;

/**
 * Long work in the background: learning, evaluation, imports and maintenance. Each call returns at
 * once, and any node can follow or cancel the job. One job of each kind runs at a time.
 */
public final class Jobs {

  private static final int FOLDS = 10;

  /** Edits come in bursts, and learning would lose to the next of them. */
  private static final int SETTLING_SECONDS = 5;

  private final Store store;
  private final Publisher publisher;
  private final JobRunner runner;

  /** The step of the history whose version was last renewed. */
  private final AtomicLong tried = new AtomicLong();

  Jobs(Store store, Publisher publisher) {
    this.store = store;
    this.publisher = publisher;
    runner = new JobRunner(store);
  }

  /** Begins to learn. What is learned is published. */
  public Job learn(LearnOptions options, Caller caller) {
    return start(
        Job.LEARNING,
        List.of("learn", options),
        caller,
        (workspace, progress) -> learn(workspace, options, progress));
  }

  /**
   * Begins {@link Renewals#start}: with a candidate to learn if that is empty, and else with the
   * one that it names.
   */
  public Job renew(String candidate, String reason, Caller caller) {
    return report(
        Job.RENEWAL,
        List.of(candidate, reason),
        caller,
        (workspace, progress) -> {
          Renewals renewals = new Renewals(workspace, () -> publisher, progress);
          return candidate.isEmpty()
              ? renewals.start(LearnOptions.DEFAULT, reason)
              : renewals.start(candidate, reason);
        });
  }

  /** Begins {@link Renewals#preview}. */
  public Job previewLearning(LearnOptions options, Caller caller) {
    return report(
        Job.PREVIEW,
        List.of(options),
        caller,
        (workspace, progress) ->
            new Renewals(workspace, () -> publisher, progress).preview(options));
  }

  /** Begins to evaluate as {@code evaluate} does without options. */
  public Job evaluate() {
    return report(
        Job.EVALUATION,
        List.of(),
        Caller.NOBODY,
        (workspace, progress) ->
            new Trainer(workspace).evaluate(Folds.of(FOLDS), Evaluated.CURRENT, progress));
  }

  /** Begins {@link Cases#importUpload}. */
  public Job importUpload(Upload upload, ImportOptions options, Caller caller) {
    return report(
        Job.IMPORT,
        Cases.request(upload, options),
        caller,
        (workspace, progress) ->
            new Reasoner(workspace).cases().importUpload(upload, options.reporting(progress)));
  }

  /** Begins {@link Maintenance#maintain}. */
  public Job maintain(Maintenance.Mode mode, Caller caller) {
    return report(
        Job.MAINTENANCE,
        List.of(mode),
        caller,
        (workspace, progress) -> new Maintenance(workspace, progress).maintain(mode));
  }

  /** Begins {@link Maintenance#condense}. */
  public Job condense(Condensing method, Maintenance.Mode mode, Caller caller) {
    return report(
        Job.MAINTENANCE,
        List.of(method, mode),
        caller,
        (workspace, progress) -> new Maintenance(workspace, progress).condense(method, mode));
  }

  /** Begins {@link Maintenance#health}. */
  public Job health() {
    return report(
        Job.HEALTH,
        List.of(),
        Caller.NOBODY,
        (workspace, progress) -> new Maintenance(workspace, progress).health());
  }

  /**
   * Begins the renewal that a rule has asked for. Or it begins to learn, if the published version
   * has learned before and a change has outdated a part of that. Each version gets one such try,
   * once it has served for a moment.
   */
  public Optional<Job> renew() {
    if (store.read(tables -> tables.renewals().requested()).isPresent()
        && runner.isFree(Job.RENEWAL)) {
      return Optional.of(
          report(
              Job.RENEWAL,
              List.of(),
              Caller.NOBODY,
              (workspace, progress) ->
                  new Renewals(workspace, () -> publisher, progress)
                      .startRequested()
                      .orElseThrow(CancellationException::new)));
    }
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
        || !runner.isFree(Job.LEARNING)) {
      return Optional.empty();
    }
    tried.set(use.number());
    return Optional.of(learn(LearnOptions.DEFAULT, Caller.NOBODY));
  }

  /**
   * The latest job of a kind, running or not. An erasure deletes the reports of those that have
   * ended.
   */
  public Optional<Job> latest(String kind) {
    return store.read(tables -> tables.jobs().latest(kind)).flatMap(runner::find);
  }

  /** The running jobs, and then the others, the latest first. Ten of each kind are kept. */
  public List<Job> list() {
    return store.read(tables -> tables.jobs().ids()).stream()
        .flatMap(id -> runner.find(id).stream())
        .toList();
  }

  public Job get(String id) {
    return runner
        .find(id)
        .orElseThrow(
            () ->
                new InputException(
                    InputException.Kind.MISSING, "no job " + Spelling.quote(id) + "."));
  }

  /**
   * Asks a job to stop, and tells how it stands. One that stops has changed nothing. One that is
   * already storing its result ends as {@code done}.
   */
  public Job cancel(String id, String by) {
    Job job = get(id);
    return store.write(
        tables -> {
          if (job.running() && tables.jobs().cancel(id)) {
            tables.events().add("job.cancelled", by, "", id, job.kind());
          }
          return job;
        });
  }

  void close() {
    runner.close();
  }

  private Job report(
      String kind, List<?> request, Caller caller, BiFunction<Workspace, Progress, Object> work) {
    return start(
        kind,
        List.of("job", kind, request),
        caller,
        (workspace, progress) ->
            new JobRunner.Result(
                workspace.general().knowledge().version(), work.apply(workspace, progress)));
  }

  /** The caller's key is for beginning the job. A repeat tells how that job stands now. */
  private Job start(
      String kind,
      List<?> request,
      Caller caller,
      BiFunction<Workspace, Progress, JobRunner.Result> work) {
    Workspace workspace = publisher.workspace().as(Caller.named(caller.name()));
    Job first =
        Idempotency.once(
            store,
            caller,
            request,
            Job.class,
            idempotency ->
                runner.start(kind, idempotency, progress -> work.apply(workspace, progress)));
    return runner
        .find(first.id())
        .orElseThrow(
            () ->
                new InputException(
                    InputException.Kind.ERASED,
                    "this key began a job that has ended, and is no longer kept."));
  }

  private JobRunner.Result learn(Workspace workspace, LearnOptions options, Progress progress) {
    Knowledge before = workspace.general().knowledge();
    LearningResult lesson = new Trainer(workspace).lesson(options, progress);
    LearnReport report = lesson.report().get();
    Knowledge after = lesson.files().map(before::learning).orElse(before);
    progress.report("Publishing", 0, -1);
    publisher.replace(
        before,
        after,
        workspace.caller().name(),
        false,
        tables -> RunMemory.keep(tables, lesson.run()));
    return new JobRunner.Result(after.version(), report);
  }
}
