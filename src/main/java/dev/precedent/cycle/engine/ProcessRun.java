package dev.precedent.cycle.engine;

import dev.precedent.model.RuleException;
import dev.precedent.model.words.Spelling;
import dev.precedent.store.WaitingInstance;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One thread's passage through the process. Its state is here and not in process variables, so a
 * waiting instance holds no case values and nothing needs Java serialization.
 */
public final class ProcessRun {
  /** jBPM follows a loop by recursion, and overflows the stack not far past this many nodes. */
  private static final int NODES = 200;

  final TaskHandler tasks;
  final boolean durable;

  /** Those that the instance has set, and not yet seen fire or cancelled. */
  final List<WaitingInstance.Timer> timers = new ArrayList<>(0);

  private final List<String> steps = new ArrayList<>();
  private final List<String> path = new ArrayList<>();
  private @Nullable RuntimeException failure;
  private boolean waits;
  private byte @Nullable [] state;

  /** A run that is not durable never saves its waiting instance. */
  public ProcessRun(TaskHandler tasks, boolean durable) {
    this.tasks = tasks;
    this.durable = durable;
  }

  void visit(String node, String file) {
    path.add(node);
    if (path.size() == NODES) {
      failure =
          new RuleException(
              file
                  + ": the process loops through "
                  + Spelling.quote(node)
                  + "; it was stopped after "
                  + NODES
                  + " nodes.");
    }
  }

  void step(String step) {
    if (steps.isEmpty() || !steps.get(steps.size() - 1).equals(step)) {
      steps.add(step);
    }
  }

  /**
   * Does a node's work, and tells whether the process may go on. A failure is kept from jBPM, which
   * would log its message, case values and all.
   */
  boolean attempt(Runnable work) {
    if (failure == null) {
      try {
        work.run();
      } catch (RuntimeException e) {
        failure = e;
      }
    }
    return failure == null;
  }

  void rethrow() {
    if (failure != null) {
      throw failure;
    }
  }

  void pause(Supplier<byte[]> saved) {
    waits = true;
    state = durable && failure == null ? saved.get() : null;
  }

  void finish() {
    waits = false;
    state = null;
  }

  public boolean waits() {
    return waits;
  }

  public Optional<WaitingInstance> instance() {
    return Optional.ofNullable(state).map(bytes -> WaitingInstance.of(bytes, timers));
  }

  public List<String> steps() {
    return List.copyOf(steps);
  }

  public List<String> path() {
    return List.copyOf(path);
  }
}
