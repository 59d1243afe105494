package dev.precedent.renewal;

import static java.util.Objects.requireNonNull;

import dev.precedent.Caller;
import dev.precedent.cycle.RenewalProcess;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.learning.LearnOptions;
import dev.precedent.learning.runs.LearningResult;
import dev.precedent.learning.runs.RunMemory;
import dev.precedent.model.InputException;
import dev.precedent.model.Json;
import dev.precedent.model.Note;
import dev.precedent.model.Progress;
import dev.precedent.model.RuleException;
import dev.precedent.model.Verdict;
import dev.precedent.model.access.RoleException;
import dev.precedent.model.process.Approvals;
import dev.precedent.model.process.Wait;
import dev.precedent.model.words.Spelling;
import dev.precedent.store.Tables;
import dev.precedent.store.WaitingInstance;
import dev.precedent.store.oversight.RenewalTable;
import dev.precedent.workspace.Workspace;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Runs renewals through their process, and stores what comes of each run in one transaction. */
public final class Renewer {
  private final Workspace workspace;
  private final Switch switching;

  /** Puts one version in the place of another, wherever that is in use. */
  @FunctionalInterface
  public interface Switch {
    /**
     * Does some more work in the same transaction. It refuses if the first version no longer
     * serves.
     */
    void replace(Knowledge from, Knowledge to, Consumer<Tables> alongside);
  }

  /** The workspace has the serving knowledge. */
  public Renewer(Workspace workspace, Switch switching) {
    this.workspace = workspace;
    this.switching = switching;
  }

  /** Learns and compares, and stores nothing. */
  public static LearningPreview preview(
      Workspace workspace, LearnOptions options, Progress progress) {
    RenewalTasks tasks = new RenewalTasks(workspace, options, progress, false);
    tasks.learn();
    tasks.compare();
    return new LearningPreview(
        requireNonNull(tasks.lesson).report().get(), requireNonNull(tasks.comparison));
  }

  /** Begins one for a person. Without a candidate, it learns one. */
  public Renewal start(
      Optional<Knowledge> candidate, LearnOptions options, String reason, Progress progress) {
    RenewalTasks tasks = new RenewalTasks(workspace, options, progress, false);
    tasks.candidate = candidate.orElse(null);
    workspace.store().write(tables -> tables.renewals().begin());
    return run(tasks, workspace.caller().name(), reason);
  }

  /**
   * Runs the one that a rule has asked for, if any has. Nobody waits for it, so a failure is stored
   * too.
   */
  public Optional<Renewal> startRequested(Progress progress) {
    if (workspace.store().read(tables -> tables.renewals().requested()).isEmpty()) {
      return Optional.empty();
    }
    return workspace
        .store()
        .write(tables -> tables.renewals().begin())
        .map(
            reason -> {
              try {
                return run(
                    new RenewalTasks(
                        workspace,
                        LearnOptions.DEFAULT,
                        progress,
                        workspace.general().domain().oversight().renew().equals("publish")),
                    "",
                    reason);
              } catch (InputException | RuleException e) {
                Renewal failed =
                    new Renewal(
                            0,
                            Renewal.State.FAILED,
                            workspace.general().knowledge().version(),
                            "",
                            0,
                            null,
                            null,
                            List.of(),
                            List.of())
                        .then("failed", "", String.valueOf(e.getMessage()));
                return workspace
                    .store()
                    .write(
                        tables ->
                            put(
                                tables,
                                failed.numbered(tables.renewals().next()),
                                0,
                                Optional.empty()));
              }
            });
  }

  public static Renewal get(Tables tables, long number) {
    return read(row(tables, number));
  }

  /** Newest first. */
  public static List<Renewal> latest(Tables tables, int limit) {
    return tables.renewals().latest(limit).stream().map(Renewer::read).toList();
  }

  /** How a candidate would have answered the decisions since it was made. */
  public HeadToHead shadow(long number, Progress progress) {
    Renewal renewal = workspace.store().read(tables -> get(tables, number));
    return new HeadToHeadJudge(
            workspace, version(renewal, renewal.serving()), version(renewal, renewal.candidate()))
        .on(
            workspace
                .store()
                .scan(
                    tables ->
                        Probes.decisionsSince(
                            tables, renewal.history().get(0).at(), renewal.revision())),
            progress);
  }

  /** Takes an approver's verdict, and runs on. */
  public Renewal judge(long number, Verdict verdict, Note note) {
    RenewalTable.Row row = workspace.store().read(tables -> row(tables, number));
    Renewal renewal = require(row, Renewal.State.WAITING);
    RenewalTasks tasks = new RenewalTasks(workspace, renewal, verdict);
    Knowledge serving =
        workspace.store().read(tables -> workspace.knowledge(tables, renewal.serving()));
    RenewalProcess.Stop stop =
        workspace
            .cycles()
            .of(serving)
            .get()
            .renewal()
            .judge(tasks, row.waiting().orElseThrow(), taskFor(renewal, note.by()));
    Renewal signed =
        renewal.then(verdict == Verdict.ACCEPT ? "approved" : "rejected", note.by(), note.reason());
    return finish(
        tasks,
        stop,
        () -> version(renewal, renewal.candidate()),
        tables -> {
          requireUnchanged(tables, number, row);
          return signed;
        },
        renewal.history().size());
  }

  /** Goes back to the version that a published renewal replaced. */
  public Renewal undo(long number, Note note) {
    RenewalTable.Row row = workspace.store().read(tables -> row(tables, number));
    Renewal renewal = require(row, Renewal.State.PUBLISHED);
    Renewal undone =
        renewal.then("undone", note.by(), note.reason()).standing(Renewal.State.UNDONE, List.of());
    switching.replace(
        version(renewal, renewal.candidate()),
        version(renewal, renewal.serving()),
        tables -> {
          requireUnchanged(tables, number, row);
          put(tables, undone, renewal.history().size(), Optional.empty());
        });
    return undone;
  }

  private Renewal run(RenewalTasks tasks, String by, String reason) {
    Knowledge serving = workspace.general().knowledge();
    long revision = workspace.store().revision();
    RenewalProcess.Stop stop = workspace.general().cycle().get().renewal().start(tasks);
    Knowledge candidate =
        Optional.ofNullable(tasks.candidate)
            .orElseThrow(
                () ->
                    new RuleException(
                        Knowledge.RENEWAL + ":1: the process has learned no candidate."));
    Optional<LearningResult> lesson = Optional.ofNullable(tasks.lesson);
    Renewal begun =
        new Renewal(
                0,
                Renewal.State.WAITING,
                serving.version(),
                candidate.version(),
                revision,
                lesson.map(each -> each.report().get()).orElse(null),
                tasks.comparison,
                List.of(),
                List.of())
            .then("proposed", by, reason);
    return finish(
        tasks,
        stop,
        () -> candidate,
        tables -> {
          if (tables.cases().erasedSince(revision)) {
            throw new InputException(
                InputException.Kind.CONFLICT,
                "a case was erased during the renewal, so nothing was kept. Begin again.");
          }
          tables.knowledge().keep(serving);
          tables.knowledge().keep(candidate);
          lesson.ifPresent(each -> RunMemory.keep(tables, each.run()));
          tables.renewals().waiting().stream()
              .map(Renewer::read)
              .forEach(
                  earlier ->
                      put(
                          tables,
                          earlier.standing(Renewal.State.OUTDATED, List.of()),
                          earlier.history().size(),
                          Optional.empty()));
          return begun.numbered(tables.renewals().next());
        },
        0);
  }

  /** Stores a renewal as a run has left it, and publishes its candidate if the run came to that. */
  private Renewal finish(
      RenewalTasks tasks,
      RenewalProcess.Stop stop,
      Supplier<Knowledge> candidate,
      Function<Tables, Renewal> current,
      int told) {
    if (!tasks.publishes) {
      return workspace
          .store()
          .write(
              tables -> {
                Renewal renewal = current.apply(tables);
                boolean unexplained =
                    stop.waits().isEmpty()
                        && !renewal
                            .history()
                            .get(renewal.history().size() - 1)
                            .action()
                            .equals("rejected");
                return put(
                    tables,
                    (unexplained
                            ? renewal.then(
                                "rejected", "", "Its process ended without publishing it")
                            : renewal)
                        .standing(
                            stop.waits().isEmpty() ? Renewal.State.REJECTED : Renewal.State.WAITING,
                            stop.waits()),
                    told,
                    stop.instance());
              });
    }
    AtomicReference<Renewal> stored = new AtomicReference<>();
    Knowledge serving = workspace.general().knowledge();
    switching.replace(
        serving,
        candidate.get(),
        tables -> {
          Renewal renewal = current.apply(tables);
          if (!renewal.serving().equals(serving.version())) {
            throw new InputException(
                InputException.Kind.CONFLICT,
                "the knowledge has changed since renewal "
                    + renewal.number()
                    + " was compared with it. Begin a new one.");
          }
          stored.set(
              put(
                  tables,
                  renewal.then("published", "", "").standing(Renewal.State.PUBLISHED, List.of()),
                  told,
                  Optional.empty()));
        });
    return requireNonNull(stored.get());
  }

  /** Each step of its history after the first few is an event too. */
  private static Renewal put(
      Tables tables, Renewal renewal, int told, Optional<WaitingInstance> waiting) {
    tables.renewals().put(renewal.number(), new RenewalTable.Row(Json.write(renewal), waiting));
    renewal.history().stream()
        .skip(told)
        .forEach(
            act ->
                tables
                    .events()
                    .add(
                        "renewal." + act.action(),
                        act.by(),
                        "",
                        renewal.candidate(),
                        "renewal " + renewal.number()));
    return renewal;
  }

  /** Two approvals need two people. Someone who has the store itself is bound by no group. */
  private String taskFor(Renewal renewal, String by) {
    Caller caller = workspace.caller();
    if (renewal.history().stream()
        .anyMatch(
            act ->
                act.action().equals("approved")
                    && Spelling.fold(act.by()).equals(Spelling.fold(by)))) {
      throw new InputException(
          InputException.Kind.CONFLICT,
          "%s has already approved renewal %d. The next must be another person."
              .formatted(Spelling.quote(by), renewal.number()));
    }
    return renewal.waits().stream()
        .filter(
            each ->
                caller.role() == null
                    || Approvals.isFor(each.groups(), caller.name(), caller.groups()))
        .map(Wait::task)
        .findFirst()
        .orElseThrow(
            () ->
                new RoleException(
                    "renewal %d waits for %s. %s is in no such group."
                        .formatted(
                            renewal.number(),
                            Spelling.list(renewal.waits().stream().map(Wait::described).toList()),
                            caller.name())));
  }

  private Knowledge version(Renewal renewal, String version) {
    return Optional.of(version)
        .filter(each -> !each.isEmpty())
        .map(each -> workspace.store().read(tables -> workspace.knowledge(tables, each)))
        .filter(each -> each.version().equals(version))
        .orElseThrow(
            () ->
                new InputException(
                    InputException.Kind.CONFLICT,
                    version.isEmpty()
                        ? "renewal " + renewal.number() + " failed, and has no candidate."
                        : "a version of renewal "
                            + renewal.number()
                            + " had learned from a case that has since been erased, and is gone."
                            + " Begin a new one."));
  }

  private static Renewal require(RenewalTable.Row row, Renewal.State wanted) {
    Renewal renewal = read(row);
    if (renewal.status() != wanted) {
      throw new InputException(
          InputException.Kind.CONFLICT,
          "renewal %d is %s, not %s.".formatted(renewal.number(), renewal.status(), wanted));
    }
    return renewal;
  }

  private static void requireUnchanged(Tables tables, long number, RenewalTable.Row seen) {
    if (!row(tables, number).equals(seen)) {
      throw new InputException(
          InputException.Kind.CONFLICT,
          "renewal " + number + " has changed meanwhile. Look at it again.");
    }
  }

  private static RenewalTable.Row row(Tables tables, long number) {
    return tables
        .renewals()
        .find(number)
        .orElseThrow(
            () -> new InputException(InputException.Kind.MISSING, "no renewal " + number + "."));
  }

  private static Renewal read(RenewalTable.Row row) {
    return Json.read(row.body(), Renewal.class);
  }
}
