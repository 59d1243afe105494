package dev.precedent.cycle.engine;

import dev.precedent.cycle.bpmn.Code;
import dev.precedent.cycle.bpmn.Operation;
import dev.precedent.cycle.bpmn.ProcessModel;
import dev.precedent.cycle.bpmn.Step;
import dev.precedent.cycle.bpmn.Work;
import dev.precedent.model.process.Wait;
import dev.precedent.model.words.Spelling;
import dev.precedent.store.WaitingInstance;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kie.kogito.process.ProcessInstance;

/**
 * One thread's passage through the process. Its state is here and not in process variables, so a
 * waiting instance holds no case values and nothing needs Java serialization.
 */
public final class ProcessRun {
  /** jBPM follows a loop by recursion, and overflows the stack not far past this many nodes. */
  private static final int NODES = 200;

  final TaskHandler tasks;
  final Mode mode;
  final OpenTasks open;

  /** What is to be done to the instance once it stands still. */
  final Deque<Consumer<ProcessInstance<?>>> next = new ArrayDeque<>(0);

  /** Whether a rejection stands that no condition has yet asked about. It answers every review. */
  boolean vetoed;

  private final ProcessModel model;
  private final Expressions expressions;
  private final List<String> steps = new ArrayList<>();
  private final List<String> path = new ArrayList<>();
  private final List<String> sent = new ArrayList<>(0);
  private @Nullable RuntimeException failure;
  private @Nullable String error;
  private boolean escalated;
  private boolean waits;
  private byte @Nullable [] state;

  /** What a run is for. */
  public enum Mode {
    /** It is real: its instance is saved, and its scripts may reach outside. */
    LIVE,
    /** Its instance is saved, and nothing outside learns of it. */
    REHEARSAL,
    /** The same, but it ends at a review, and so is saved only if it waits for something else. */
    DRY,
    /** It passes every call, and each message and timer once, as if they had given nothing. */
    TRIAL
  }

  ProcessRun(ProcessModel model, Expressions expressions, TaskHandler tasks, Mode mode) {
    this.model = model;
    this.expressions = expressions;
    this.tasks = tasks;
    this.mode = mode;
    open = new OpenTasks(model, expressions);
  }

  /** Does the work of a step that does not wait. */
  void perform(Step step) {
    Work work = step.work();
    if (work instanceof Work.Serve serve) {
      step(serve.operation().step);
      escalated |= serve.operation() == Operation.ESCALATE;
      tasks.serve(serve.operation());
    } else if (work instanceof Work.Rules rules) {
      step(
          rules.group().equals("adapt") || rules.group().equals("transform")
              ? Operation.COMBINE.step
              : rules.group());
      tasks.fire(rules.group());
    } else if (work instanceof Work.Script script) {
      step(step.id());
      expressions.run(step, script.code(), this);
    } else if (work instanceof Work.Send send) {
      sent.add(send.message());
    } else if (work instanceof Work.Throw thrown) {
      error =
          "The process ended with the error "
              + Spelling.quote(thrown.code().isEmpty() ? step.name() : thrown.code());
    }
  }

  /** Whether a flow's condition holds; false once the run has failed. */
  boolean test(Code condition) {
    AtomicBoolean holds = new AtomicBoolean();
    attempt(() -> holds.set(expressions.holds(condition, this, Map.of())));
    vetoed = vetoed && !condition.tellsRejection();
    return holds.get();
  }

  boolean isLive() {
    return mode == Mode.LIVE;
  }

  void visit(String node) {
    path.add(node);
    if (path.size() == NODES) {
      failure =
          model.failure(
              model.step(node).line(),
              "the process loops through "
                  + Spelling.quote(node)
                  + "; it was stopped after "
                  + NODES
                  + " nodes.");
    }
  }

  boolean isFirstVisit(Step step) {
    return path.indexOf(step.id()) == path.lastIndexOf(step.id());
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

  /** Notes that the instance stands still at some steps, by the engine's names for them. */
  void pause(Set<String> running, Supplier<byte[]> saved) {
    open.keep(running);
    waits = true;
    boolean needed =
        !next.isEmpty()
            || mode == Mode.LIVE
            || mode == Mode.REHEARSAL
            || (mode == Mode.DRY && open.reviews().isEmpty());
    state = needed && failure == null ? saved.get() : null;
  }

  /** Takes over an instance that waits. */
  void adopt(WaitingInstance waiting) {
    open.items.addAll(waiting.items());
    open.timers.addAll(waiting.timers());
    vetoed = waiting.vetoed();
    waits = true;
    state = waiting.bytes();
  }

  void finish() {
    open.keep(Set.of());
    next.clear();
    waits = false;
    state = null;
  }

  /**
   * Ends a run with a review for nobody, or whose last paths wait at a gateway for others that will
   * never come.
   */
  void endIfStuck() {
    if (open.unstaffed != null) {
      finish();
      error = open.unstaffed;
    } else if (waits && open.items.isEmpty()) {
      finish();
      error = "The process waits at a gateway for a path that was not taken";
    }
  }

  /** Why the process has ended without reaching a proper end. */
  public Optional<String> error() {
    return Optional.ofNullable(error);
  }

  /** Whether a timer lies on its path, or on an earlier one since its last review. */
  public boolean hasPassedATimer(List<String> earlier) {
    List<Work> works = stepsOf(earlier).map(Step::work).toList();
    return IntStream.range(0, works.size())
        .mapToObj(i -> works.get(works.size() - 1 - i))
        .takeWhile(work -> !(work instanceof Work.Review))
        .anyMatch(Work.Delay.class::isInstance);
  }

  /**
   * A review that rules ask for where none is drawn is for those who had the last one. None if
   * anyone may give it.
   */
  public List<Wait> undrawnReview(List<String> earlier) {
    List<String> groups =
        stepsOf(earlier)
            .map(Step::work)
            .filter(Work.Review.class::isInstance)
            .reduce((first, later) -> later)
            .map(review -> open.groupsOf((Work.Review) review, this))
            .orElse(List.of());
    return groups.isEmpty()
        ? List.of()
        : List.of(new Wait("", "Review", Wait.Kind.REVIEW, groups, ""));
  }

  /** The earlier steps may be of another version of the process. */
  private Stream<Step> stepsOf(List<String> earlier) {
    return Stream.concat(earlier.stream(), path.stream())
        .flatMap(id -> model.steps().stream().filter(step -> step.id().equals(id)));
  }

  public boolean waits() {
    return waits;
  }

  public List<Wait> awaited() {
    return waits ? open.waits() : List.of();
  }

  public Optional<WaitingInstance> instance() {
    return Optional.ofNullable(state)
        .map(
            bytes ->
                new WaitingInstance(
                    Base64.getEncoder().encodeToString(bytes),
                    List.copyOf(open.timers),
                    List.copyOf(open.items),
                    vetoed,
                    null));
  }

  /** The messages that it has sent. */
  public List<String> sent() {
    return List.copyOf(sent);
  }

  public boolean hasEscalated() {
    return escalated;
  }

  public List<String> steps() {
    return List.copyOf(steps);
  }

  public List<String> path() {
    return List.copyOf(path);
  }
}
