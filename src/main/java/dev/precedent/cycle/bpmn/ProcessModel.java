package dev.precedent.cycle.bpmn;

import static java.util.Objects.requireNonNull;

import dev.precedent.knowledge.FaultCollector;
import dev.precedent.model.Fault;
import dev.precedent.model.RuleException;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The steps and flows of one process, and which may come before which. */
public final class ProcessModel {
  public final String path;
  public final String id;
  public final int line;
  private final String xml;
  private final Map<String, Step> steps;
  private final List<Flow> flows;
  private final Map<String, List<Step>> boundaries;
  private final Map<String, List<Step>> next = new HashMap<>();

  ProcessModel(
      String path, String xml, String id, int line, Map<String, Step> steps, List<Flow> flows) {
    this.path = path;
    this.xml = xml;
    this.id = id;
    this.line = line;
    this.steps = steps;
    this.flows = List.copyOf(flows);
    boundaries =
        steps.values().stream()
            .filter(Step::isBoundary)
            .collect(Collectors.groupingBy(Step::attachedTo));
    steps.values().forEach(step -> next.put(step.id(), successors(step)));
  }

  public Collection<Step> steps() {
    return steps.values();
  }

  public Step step(String stepId) {
    return requireNonNull(steps.get(stepId), stepId);
  }

  public List<Flow> flows() {
    return flows;
  }

  public List<Flow> leaving(Step step) {
    return flows.stream().filter(flow -> flow.from().equals(step.id())).toList();
  }

  /** The events on the boundary of a step, by its id. */
  public List<Step> boundariesOf(String stepId) {
    return boundaries.getOrDefault(stepId, List.of());
  }

  /** The start events for a confirmed outcome, or for a new problem. */
  public List<Step> starts(boolean outcome) {
    return where(step -> step.parent().isEmpty() && step.work().equals(new Work.Start(outcome)));
  }

  /**
   * The nearest boundary event that takes an error of a step. One that names its code comes first.
   */
  public Optional<Step> catcher(Step step, String code) {
    return Stream.of(code, "")
        .flatMap(
            wanted ->
                boundariesOf(step.id()).stream()
                    .filter(each -> each.work().equals(new Work.Catch(wanted))))
        .findFirst()
        .or(() -> step.parent().isEmpty() ? Optional.empty() : catcher(step(step.parent()), code));
  }

  /** The names of the messages that it can wait for. */
  public List<String> messages() {
    return steps().stream()
        .flatMap(
            step ->
                step.work() instanceof Work.Receive receive
                    ? Stream.of(receive.message())
                    : Stream.empty())
        .distinct()
        .toList();
  }

  public RuleException failure(int at, String message) {
    return new RuleException(Fault.in(path, xml, at, message));
  }

  public ProcessFaults faults(FaultCollector mistakes) {
    return new ProcessFaults(path, xml, mistakes);
  }

  List<Step> where(Predicate<Step> test) {
    return steps().stream().filter(test).toList();
  }

  List<Step> next(Step step) {
    return requireNonNull(next.get(step.id()));
  }

  /** Those that can run after some steps. A path ends at one that passes the test. */
  Set<Step> after(Collection<Step> from, Predicate<Step> stops) {
    Set<Step> reached = new LinkedHashSet<>();
    Deque<Step> open = new ArrayDeque<>(from);
    while (!open.isEmpty()) {
      next(open.pop()).stream()
          .filter(each -> reached.add(each) && !stops.test(each))
          .forEach(open::add);
    }
    return reached;
  }

  Set<Step> after(Collection<Step> from) {
    return after(from, any -> false);
  }

  List<Step> before(Step step) {
    return where(other -> after(List.of(other)).contains(step));
  }

  private List<Step> successors(Step step) {
    Stream<Step> own =
        step.work() instanceof Work.Sub
            ? where(inner -> inner.parent().equals(step.id()) && inner.work() instanceof Work.Start)
                .stream()
            : step.work() instanceof Work.Throw || step.work() instanceof Work.Race
                ? Stream.empty()
                : onward(step);
    return Stream.concat(own, interruptions(step)).distinct().toList();
  }

  /** The last step of a sub-process leads to what follows that. */
  private Stream<Step> onward(Step step) {
    return leaving(step).isEmpty() && !step.parent().isEmpty()
        ? onward(step(step.parent()))
        : leaving(step).stream().map(flow -> step(flow.to()));
  }

  private Stream<Step> interruptions(Step step) {
    return Stream.concat(
        boundariesOf(step.id()).stream(),
        step.parent().isEmpty() ? Stream.empty() : interruptions(step(step.parent())));
  }
}
