package dev.precedent.renewal;

import dev.precedent.cycle.RenewalProcess;
import dev.precedent.cycle.bpmn.Operation;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.learning.LearnOptions;
import dev.precedent.learning.Trainer;
import dev.precedent.learning.runs.LearningResult;
import dev.precedent.model.Progress;
import dev.precedent.model.RuleException;
import dev.precedent.model.Verdict;
import dev.precedent.workspace.Workspace;
import org.jspecify.annotations.Nullable;

/** The work behind one run of the renewal process. It stores nothing. */
final class RenewalTasks implements RenewalProcess.Tasks {
  private final Workspace workspace;
  private final LearnOptions options;
  private final Progress progress;
  private final boolean automatic;
  private final String verdict;

  /** Null until it is learned, unless it was given. */
  @Nullable Knowledge candidate;

  @Nullable LearningResult lesson;
  @Nullable HeadToHead comparison;

  /** Whether the process has come to its task that publishes. */
  boolean publishes;

  private @Nullable Probes probes;

  /** For a new renewal of a workspace's knowledge. */
  RenewalTasks(Workspace workspace, LearnOptions options, Progress progress, boolean automatic) {
    this.workspace = workspace;
    this.options = options;
    this.progress = progress;
    this.automatic = automatic;
    verdict = "";
  }

  /** For an approver's verdict. */
  RenewalTasks(Workspace workspace, Renewal renewal, Verdict given) {
    this.workspace = workspace;
    options = LearnOptions.DEFAULT;
    progress = Progress.NONE;
    automatic = false;
    verdict = given.toString();
    comparison = renewal.comparison();
  }

  @Override
  public void serve(Operation operation) {
    switch (operation) {
      case LEARN -> learn();
      case COMPARE -> compare();
      default -> publishes = true;
    }
  }

  @Override
  public RenewalProcess.Variables variables() {
    HeadToHead found = comparison;
    return found == null
        ? new RenewalProcess.Variables(automatic, false, 0, 0, 0, 0, verdict)
        : new RenewalProcess.Variables(
            automatic,
            found.isSound(),
            found.outcomes(),
            found.fixed(),
            found.broken(),
            found.changed(),
            verdict);
  }

  void learn() {
    Knowledge serving = workspace.general().knowledge();
    Knowledge given = candidate;
    if (given != null) {
      probes =
          workspace
              .store()
              .scan(
                  tables ->
                      Probes.outcomesSince(
                          tables, Math.max(serving.learnedAt(), given.learnedAt())));
      return;
    }
    Probes latest = workspace.store().scan(tables -> Probes.heldBack(tables, serving.learnedAt()));
    LearningResult learned =
        new Trainer(workspace).afresh(options, latest.arrivals().keySet(), progress);
    probes = latest;
    lesson = learned;
    candidate = serving.learning(learned.files().orElseThrow());
  }

  void compare() {
    if (candidate == null || probes == null) {
      throw new RuleException(
          Knowledge.RENEWAL + ":1: the process compares before it has learned.");
    }
    comparison =
        new HeadToHeadJudge(workspace, workspace.general().knowledge(), candidate)
            .on(probes, progress);
  }
}
