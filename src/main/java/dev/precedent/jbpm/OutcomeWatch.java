package dev.precedent.jbpm;

import dev.precedent.Reasoner;
import dev.precedent.model.Decision;
import dev.precedent.model.Page;
import dev.precedent.model.history.Event;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.kie.kogito.process.Process;
import org.kie.kogito.process.ProcessInstance;
import org.kie.kogito.process.Processes;
import org.kie.kogito.process.WorkItem;
import org.slf4j.LoggerFactory;

/**
 * Completes the work items whose decisions have become final. A work item names its decision, so
 * nothing else needs to outlast a restart.
 */
final class OutcomeWatch implements AutoCloseable {
  /** The output by which a waiting work item names the domain of its decision. */
  static final String DOMAIN = "precedentDomain";

  private static final long PAUSE_MILLIS = 200;

  /** So often it looks through all instances, for those that another node has left. */
  private static final long SEARCH_MILLIS = 60_000;

  private final Reasoner reasoner;
  private final Processes processes;
  private final ScheduledExecutorService clock =
      Executors.newSingleThreadScheduledExecutor(OutcomeWatch::daemon);

  /** By decision, where its work item is. */
  private final Map<String, Place> waiting = new ConcurrentHashMap<>();

  /** The decisions that may have become final. */
  private final Set<String> stirred = ConcurrentHashMap.newKeySet();

  private long event;
  private long searched;

  private record Place(String process, String instance) {}

  OutcomeWatch(Reasoner reasoner, Processes processes) {
    this.reasoner = reasoner;
    this.processes = processes;
    event = reasoner.events().latest();
    var unused =
        clock.scheduleWithFixedDelay(
            () -> attempt(this::look), 0, PAUSE_MILLIS, TimeUnit.MILLISECONDS);
  }

  void expect(String decision, String process, String instance) {
    waiting.put(decision, new Place(process, instance));
    stirred.add(decision);
  }

  @Override
  public void close() {
    clock.shutdown();
    try {
      var unused = clock.awaitTermination(1, TimeUnit.MINUTES);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void look() {
    if (System.currentTimeMillis() - searched > SEARCH_MILLIS) {
      search();
      searched = System.currentTimeMillis();
    }
    reasoner.reviews().fireTimers();
    Page<Event> finished = reasoner.events().after(event, Page.MOST, List.of("decision.finished"));
    finished.items().stream()
        .map(Event::decision)
        .filter(waiting::containsKey)
        .forEach(stirred::add);
    event = finished.next();
    for (String id : List.copyOf(stirred)) {
      stirred.remove(id);
      attempt(() -> settle(id));
    }
  }

  private void search() {
    for (String id : processes.processIds()) {
      try (Stream<? extends ProcessInstance<?>> all =
          processes.processById(id).instances().stream()) {
        all.forEach(
            instance ->
                items(instance).forEach(item -> expect(decisionOf(item), id, instance.id())));
      }
    }
  }

  /** A decision whose questions were answered lives on in the one that took its place. */
  private void settle(String id) {
    Place place = waiting.get(id);
    if (place == null) {
      return;
    }
    Decision decision = reasoner.decisions().get(id);
    while (decision.supersededBy() != null) {
      decision = reasoner.decisions().get(decision.supersededBy());
    }
    waiting.remove(id);
    if (decision.waits()) {
      waiting.put(decision.id(), place);
      return;
    }
    // One that is not stored yet, or that fails now, is found again by the next search.
    Process<?> process = processes.processById(place.process);
    Optional<? extends ProcessInstance<?>> instance = process.instances().findById(place.instance);
    Set<String> ids = earlier(decision);
    Map<String, Object> outputs = DecisionHandler.outputs(decision);
    instance.ifPresent(
        found ->
            items(found).stream()
                .filter(item -> ids.contains(decisionOf(item)))
                .forEach(item -> found.completeWorkItem(item.getId(), outputs)));
  }

  /** Its own id, and those of the decisions whose place it has taken. */
  private Set<String> earlier(Decision decision) {
    return Stream.iterate(
            decision.id(), id -> !id.isEmpty(), id -> reasoner.decisions().get(id).follows())
        .collect(Collectors.toSet());
  }

  private List<WorkItem> items(ProcessInstance<?> instance) {
    return instance.workItems().stream()
        .filter(item -> reasoner.domain().name().equals(item.getResults().get(DOMAIN)))
        .toList();
  }

  private static String decisionOf(WorkItem item) {
    return String.valueOf(item.getResults().get(DecisionHandler.DECISION));
  }

  private static void attempt(Runnable work) {
    try {
      work.run();
    } catch (RuntimeException e) {
      LoggerFactory.getLogger(DecisionHandler.class)
          .warn(
              "A task that waits for a decision could not be completed. It will be tried again.",
              e);
    }
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "precedent-outcomes");
    thread.setDaemon(true);
    return thread;
  }
}
