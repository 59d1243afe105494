package dev.precedent;

import dev.precedent.maintenance.Batch;
import dev.precedent.maintenance.BatchWriter;
import dev.precedent.maintenance.Condensing;
import dev.precedent.maintenance.Health;
import dev.precedent.maintenance.Maintainer;
import dev.precedent.maintenance.Undone;
import dev.precedent.model.Change;
import dev.precedent.model.InputException;
import dev.precedent.model.Progress;
import dev.precedent.workspace.Workspace;
import java.util.List;

/**
 * Keeps a domain's cases few and sound. Every change goes through the maintenance process, which
 * refuses what is unsafe; a batch is one transaction, and {@link #undo} takes it back.
 */
public final class Maintenance {
  private final Workspace workspace;
  private final Maintainer maintainer;

  /** What to do with a batch. */
  public enum Mode {
    /** Plan it, measure its effect on held-out answers, and store nothing. */
    PREVIEW,
    /** Plan it and store it, without measuring. */
    APPLY
  }

  Maintenance(Workspace workspace, Progress progress) {
    this.workspace = workspace;
    maintainer = new Maintainer(workspace, progress);
  }

  /** The same, and it tells how its work advances. If the listener throws, nothing is stored. */
  public Maintenance reporting(Progress progress) {
    return new Maintenance(workspace, progress);
  }

  /** Finds the facts about all cases, and lets the {@code maintain} rules propose changes. */
  public Batch maintain(Mode mode) {
    return maintainer.maintain(mode == Mode.APPLY);
  }

  /** Retires the cases that a method can spare. */
  public Batch condense(Condensing method, Mode mode) {
    return maintainer.condense(method, mode == Mode.APPLY);
  }

  /**
   * Tries some changes, in order. Those that are refused are listed, and do not stop the others.
   */
  public Batch change(List<Change> changes, Mode mode) {
    return maintainer.change(
        changes,
        mode == Mode.APPLY,
        changes.stream()
            .map(
                each ->
                    List.of(
                        each.operation(),
                        each.cases(),
                        each.widened(),
                        each.values(),
                        each.reason()))
            .toList());
  }

  /**
   * Takes back the latest batch that is not yet undone, a change of the vocabulary included.
   *
   * @throws InputException if there is none, or one of its cases has changed since
   */
  public Undone undo() {
    return workspace.once(List.of("undo"), Undone.class, new BatchWriter(workspace)::undo);
  }

  /** Size, classes, conflicts, redundancy, competence and values outside their ranges. */
  public Health health() {
    return maintainer.health();
  }
}
