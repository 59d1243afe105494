package dev.precedent;

import dev.precedent.knowledge.Knowledge;
import dev.precedent.learning.LearnOptions;
import dev.precedent.learning.runs.LearningRun;
import dev.precedent.learning.runs.RunMemory;
import dev.precedent.model.Decision;
import dev.precedent.model.InputException;
import dev.precedent.model.Note;
import dev.precedent.model.Progress;
import dev.precedent.model.Role;
import dev.precedent.model.Verdict;
import dev.precedent.model.words.Spelling;
import dev.precedent.renewal.HeadToHead;
import dev.precedent.renewal.LearningPreview;
import dev.precedent.renewal.Renewal;
import dev.precedent.renewal.Renewer;
import dev.precedent.rules.facts.Action;
import dev.precedent.support.Lazy;
import dev.precedent.workspace.Workspace;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Tries other knowledge before it serves. A renewal follows {@code renew.bpmn}: it learns a
 * candidate, compares that with the serving version on the latest outcomes, waits for an approval,
 * and publishes. It takes the role admin.
 */
public final class Renewals {
  /**
   * The name of the candidate that the folder holds, which is tried against the published version.
   */
  public static final String FOLDER = "folder";

  private static final int LISTED = 100;

  private final Workspace workspace;
  private final Supplier<Publisher> publisher;
  private final Progress progress;

  Renewals(Workspace workspace, Supplier<Publisher> publisher, Progress progress) {
    this.workspace = workspace;
    this.publisher = publisher;
    this.progress = progress;
  }

  /** Those of a reasoner that has its folder. */
  static Renewals of(Workspace workspace) {
    return new Renewals(
        workspace,
        new Lazy<>(() -> new Publisher(workspace.folder(), workspace.store())),
        Progress.NONE);
  }

  /** Runs the renewal that a verdict's rules have asked for. On a server, a job does that. */
  static Decision after(Workspace workspace, Decision judged) {
    if (workspace.hasFolder()
        && judged.rules().stream()
            .flatMap(each -> each.actions().stream())
            .anyMatch(each -> each.startsWith(Action.StartRenewal.class.getSimpleName()))) {
      var unused = of(workspace.in("").as(Caller.NOBODY)).startRequested();
    }
    return judged;
  }

  /** These, reporting how they advance. */
  public Renewals reporting(Progress other) {
    return new Renewals(workspace, publisher, other);
  }

  /** Learns a candidate and compares it, and stores nothing. */
  public LearningPreview preview(LearnOptions options) {
    return Renewer.preview(allowed(), options, progress);
  }

  /** Begins a renewal that learns its candidate. One that still waits is outdated by it. */
  public Renewal start(LearnOptions options, String reason) {
    return renewer(allowed())
        .start(Optional.empty(), options, new Note("", reason).reason(), progress);
  }

  /**
   * The same for a candidate that exists: {@link #FOLDER}, or a version by its number or its hash.
   */
  public Renewal start(String candidate, String reason) {
    boolean edited = Spelling.fold(candidate).equals(FOLDER);
    if (!edited && !candidate.strip().matches("\\p{XDigit}+")) {
      throw new InputException(
          "a candidate is a version's number or hash, or the word "
              + FOLDER
              + " for the domain's own folder; not "
              + Spelling.quote(candidate)
              + ".");
    }
    Workspace serving = edited ? publisher.get().workspace().as(allowed().caller()) : allowed();
    Knowledge given = edited ? publisher.get().inFolder() : publisher.get().stored(candidate);
    if (given.version().equals(serving.general().knowledge().version())) {
      throw new InputException("that candidate is the version that serves already.");
    }
    return renewer(serving)
        .start(Optional.of(given), LearnOptions.DEFAULT, new Note("", reason).reason(), progress);
  }

  /** The latest hundred, newest first. */
  public List<Renewal> list() {
    return allowed().store().read(tables -> Renewer.latest(tables, LISTED));
  }

  /** How many wait for an approval. */
  public int waiting() {
    return allowed().store().read(tables -> tables.renewals().waiting()).size();
  }

  public Renewal get(long number) {
    return allowed().store().read(tables -> Renewer.get(tables, number));
  }

  /**
   * How its candidate and the version before it answer the latest thousand decisions since it
   * began, each from the cases of its day. No live decision waits for this, or is changed by it.
   */
  public HeadToHead shadow(long number) {
    return renewer(allowed()).shadow(number, progress);
  }

  /**
   * Approves a renewal that waits. With the last approval that its process needs, it is published.
   */
  public Renewal approve(long number, Note note) {
    return renewer(serving(get(number).serving())).judge(number, Verdict.ACCEPT, signed(note));
  }

  public Renewal reject(long number, Note note) {
    return renewer(allowed()).judge(number, Verdict.REJECT, signed(note));
  }

  /** Goes back to the version that a renewal replaced, as long as its candidate still serves. */
  public Renewal undo(long number, Note note) {
    return renewer(allowed()).undo(number, signed(note));
  }

  /** The learning runs that the store has, oldest first. */
  public List<LearningRun> runs() {
    return allowed().store().read(RunMemory::of).runs();
  }

  /** Takes in the runs of other domains, and tells how many were new. */
  public int addRuns(List<LearningRun> runs) {
    return allowed()
        .store()
        .write(
            tables -> {
              int added = (int) runs.stream().filter(each -> RunMemory.keep(tables, each)).count();
              workspace.record(tables, "runs.imported", "", Spelling.count(added, "run"));
              return added;
            });
  }

  Optional<Renewal> startRequested() {
    return renewer(workspace).startRequested(progress);
  }

  /**
   * Where the folder and the published version differ, the one that a renewal was compared with.
   */
  private Workspace serving(String version) {
    boolean published =
        workspace
            .store()
            .read(tables -> tables.knowledge().published())
            .filter(use -> use.version().equals(version))
            .isPresent();
    return published && !workspace.general().knowledge().version().equals(version)
        ? publisher.get().workspace().as(workspace.caller())
        : workspace;
  }

  private Renewer renewer(Workspace serving) {
    return new Renewer(
        serving,
        (from, to, alongside) -> {
          boolean own =
              workspace.hasFolder()
                  && workspace.general().knowledge().version().equals(from.version());
          publisher.get().replace(from, to, workspace.caller().name(), own, alongside);
          if (own) {
            workspace.adopt(to);
          }
        });
  }

  private Note signed(Note note) {
    return note.by().isEmpty() || workspace.caller().role() != null
        ? new Note(workspace.caller().name(), note.reason())
        : note;
  }

  private Workspace allowed() {
    workspace.caller().require(Role.ADMIN);
    return workspace;
  }
}
