package dev.precedent.cycle.engine;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.cycle.bpmn.Code;
import dev.precedent.cycle.bpmn.ProcessModel;
import dev.precedent.cycle.bpmn.Schedule;
import dev.precedent.cycle.bpmn.Step;
import dev.precedent.cycle.bpmn.Work;
import dev.precedent.model.InputException;
import dev.precedent.model.process.Wait;
import dev.precedent.model.words.Spelling;
import dev.precedent.store.WaitingInstance.Item;
import dev.precedent.store.WaitingInstance.Seat;
import dev.precedent.store.WaitingInstance.Timer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one instance waits for: its reviews, calls and messages, and its timers. */
final class OpenTasks {
  private static final int MOST_SEATS = 99;

  final List<Item> items = new ArrayList<>(1);
  final List<Timer> timers = new ArrayList<>(1);

  /** Why a review has nobody to give it, if one has. */
  @Nullable String unstaffed;

  private final ProcessModel model;
  private final Expressions expressions;

  OpenTasks(ProcessModel model, Expressions expressions) {
    this.model = model;
    this.expressions = expressions;
  }

  /** Begins to wait for the events on the boundary of a step that has begun. */
  void listen(String step, String owner, ProcessRun run) {
    for (Step event : model.boundariesOf(step)) {
      if (event.work() instanceof Work.Delay) {
        schedule(event, owner, 0, run);
      } else if (event.work() instanceof Work.Receive) {
        items.add(new Item(owner, "", event.id(), List.of()));
      }
    }
  }

  /** Begins to wait at a step. */
  void open(Step step, String owner, String work, ProcessRun run) {
    items.add(
        new Item(
            owner,
            work,
            step.id(),
            step.work() instanceof Work.Review review ? seats(review, run) : List.of()));
    if (step.work() instanceof Work.Delay) {
      schedule(step, owner, 0, run);
    } else if (step.work() instanceof Work.Call call) {
      timers.add(new Timer(owner, "", call.lostAt(), step.id(), 0));
    }
  }

  /** Sets a timer that has fired so often, if it is due again. */
  void schedule(Step event, String owner, int firings, ProcessRun run) {
    Code when = ((Work.Delay) event.work()).when();
    try {
      Schedule.next(String.valueOf(expressions.value(when, run, Map.of())), firings, Instant.now())
          .ifPresent(
              due -> timers.add(new Timer(owner, "", due.toEpochMilli(), event.id(), firings)));
    } catch (InputException e) {
      throw model.failure(when.line(), String.valueOf(e.getMessage()));
    }
  }

  /** Drops all that does not belong to some running steps. */
  void keep(Set<String> owners) {
    items.removeIf(item -> !owners.contains(item.owner()));
    timers.removeIf(timer -> !owners.contains(timer.job()));
  }

  Optional<Item> at(String node) {
    return items.stream().filter(item -> item.node().equals(node)).findFirst();
  }

  List<Item> reviews() {
    return items.stream().filter(item -> !item.seats().isEmpty()).toList();
  }

  /** Notes a verdict for a wait, or for the first one, and gives its review. */
  Item take(String task) {
    for (Item item : reviews()) {
      for (int seat : openSeats(item)) {
        if (task.isEmpty() || task.equals(waitOf(item, seat).task())) {
          List<Seat> seats = new ArrayList<>(item.seats());
          seats.set(seat, new Seat(seats.get(seat).groups(), true));
          Item after = new Item(item.owner(), item.work(), item.node(), seats);
          items.set(items.indexOf(item), after);
          return after;
        }
      }
    }
    throw new InputException(
        InputException.Kind.CONFLICT, "the review " + Spelling.quote(task) + " does not wait.");
  }

  /** Whether a review has all the verdicts that it needs. */
  boolean isComplete(Item review, ProcessRun run) {
    int all = review.seats().size();
    int taken = (int) review.seats().stream().filter(Seat::taken).count();
    List<Integer> counts = List.of(all, taken, openSeats(review).size());
    Map<String, Object> variables = new HashMap<>();
    Expressions.COUNTS.forEach(
        name -> variables.put(name, counts.get(Expressions.COUNTS.indexOf(name) % counts.size())));
    return taken == all
        || repeatOf(review)
            .flatMap(Work.Repeat::until)
            .filter(until -> expressions.holds(until, run, variables))
            .isPresent();
  }

  List<Wait> waits() {
    List<Wait> waits = new ArrayList<>(1);
    for (Item item : items) {
      Step step = model.step(item.node());
      openSeats(item).forEach(seat -> waits.add(waitOf(item, seat)));
      if (step.work() instanceof Work.Call call) {
        waits.add(new Wait(step.id(), call.name(), Wait.Kind.CALL));
      } else if (step.work() instanceof Work.Receive receive) {
        waits.add(new Wait(step.id(), receive.message(), Wait.Kind.MESSAGE));
      } else if (step.work() instanceof Work.Delay) {
        waits.add(new Wait(step.id(), step.name(), Wait.Kind.TIMER));
      } else if (step.work() instanceof Work.Race) {
        model.boundariesOf(step.id()).stream()
            .filter(event -> event.work() instanceof Work.Delay)
            .forEach(event -> waits.add(new Wait(event.id(), event.name(), Wait.Kind.TIMER)));
      }
    }
    return List.copyOf(waits);
  }

  /** All who may give any verdict of a review. */
  List<String> groupsOf(Work.Review review, ProcessRun run) {
    return seats(review, run).stream().flatMap(seat -> seat.groups().stream()).distinct().toList();
  }

  private Wait waitOf(Item review, int seat) {
    Step step = model.step(review.node());
    boolean several = review.seats().size() > 1;
    return new Wait(
        several ? step.id() + "#" + (seat + 1) : step.id(),
        several
            ? "%s (%d of %d)".formatted(step.name(), seat + 1, review.seats().size())
            : step.name(),
        Wait.Kind.REVIEW,
        review.seats().get(seat).groups(),
        "");
  }

  private List<Integer> openSeats(Item item) {
    return IntStream.range(0, item.seats().size())
        .filter(seat -> !item.seats().get(seat).taken())
        .limit(repeatOf(item).filter(Work.Repeat::sequential).isPresent() ? 1 : MOST_SEATS)
        .boxed()
        .toList();
  }

  private Optional<Work.Repeat> repeatOf(Item item) {
    return model.step(item.node()).work() instanceof Work.Review review
        ? review.repeat()
        : Optional.empty();
  }

  private List<Seat> seats(Work.Review review, ProcessRun run) {
    Work.Repeat repeat = review.repeat().orElse(null);
    if (repeat == null) {
      return List.of(seat(review, run, Map.of()));
    }
    Object over = expressions.value(repeat.over(), run, Map.of());
    List<?> each =
        over instanceof Collection<?> listed
            ? new ArrayList<>(listed)
            : over instanceof Number count && count.doubleValue() == count.intValue()
                ? IntStream.rangeClosed(1, Math.min(count.intValue(), MOST_SEATS + 1))
                    .boxed()
                    .toList()
                : List.of();
    if (each.isEmpty() || each.size() > MOST_SEATS || each.stream().anyMatch(Objects::isNull)) {
      unstaffed =
          "A review needs from 1 to %d reviewers, but %s gave %s"
              .formatted(
                  MOST_SEATS,
                  Spelling.quote(repeat.over().text()),
                  over instanceof Collection<?> listed
                      ? Spelling.count(listed.size(), "name")
                      : requireNonNullElse(over, "none"));
      return List.of(new Seat(List.of(), false));
    }
    return each.stream().map(item -> seat(review, run, Map.of(repeat.item(), item))).toList();
  }

  /** An expression that gives nobody must not open the review to everybody. */
  private Seat seat(Work.Review review, ProcessRun run, Map<String, Object> item) {
    List<String> groups = new ArrayList<>(0);
    for (Code code : review.groups()) {
      Object value = expressions.value(code, run, item);
      List<String> names =
          (value instanceof Collection<?> listed ? listed.stream() : Stream.ofNullable(value))
              .filter(Objects::nonNull)
              .map(each -> each.toString().strip())
              .filter(name -> !name.isEmpty())
              .toList();
      if (names.isEmpty()) {
        unstaffed = "A review needs a group, but " + Spelling.quote(code.text()) + " gave none";
      }
      groups.addAll(names);
    }
    return new Seat(List.copyOf(groups), false);
  }
}
