package dev.precedent.store;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.precedent.model.Status;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A process instance that waits.
 *
 * @param encoded its bytes in the engine's own format, in Base64
 * @param timers those that have yet to fire
 * @param items what it waits for; empty in format 1, where the bytes alone tell
 * @param vetoed whether a rejection stands, which no further review can override
 * @param stage how far the decision has come
 */
@JsonInclude(JsonInclude.Include.NON_DEFAULT)
public record WaitingInstance(
    String encoded,
    @JsonSetter(nulls = Nulls.AS_EMPTY) List<Timer> timers,
    @JsonSetter(nulls = Nulls.AS_EMPTY) List<Item> items,
    boolean vetoed,
    @Nullable Stage stage) {

  /**
   * One timer; or the time at which a call is to be made again, unless its result is there by then.
   *
   * @param job the engine's name for the running step that it ends with
   * @param timer in format 1, which of that step's timers it is
   * @param due in milliseconds since 1970
   * @param node the id of its BPMN element; empty in format 1
   * @param count how often it has been due
   */
  @JsonInclude(JsonInclude.Include.NON_DEFAULT)
  public record Timer(
      String job,
      @JsonSetter(nulls = Nulls.AS_EMPTY) String timer,
      long due,
      @JsonSetter(nulls = Nulls.AS_EMPTY) String node,
      int count) {}

  /**
   * A step that waits, or a message on the boundary of one.
   *
   * @param owner the engine's name for the running step
   * @param work and for its work item; empty on a boundary
   * @param node the id of its BPMN element
   * @param seats the verdicts that a review needs
   */
  @JsonInclude(JsonInclude.Include.NON_DEFAULT)
  public record Item(
      String owner,
      @JsonSetter(nulls = Nulls.AS_EMPTY) String work,
      String node,
      @JsonSetter(nulls = Nulls.AS_EMPTY) List<Seat> seats) {}

  /** One verdict of a review: who may give it, and whether someone has. */
  @JsonInclude(JsonInclude.Include.NON_DEFAULT)
  public record Seat(@JsonSetter(nulls = Nulls.AS_EMPTY) List<String> groups, boolean taken) {}

  /**
   * How far a decision has come, unless it simply waits for its first review.
   *
   * @param answering whether no review has been reached
   * @param signed whether a verdict has come since a review last waited
   * @param report the latest verdict, as JSON, or empty
   * @param revision that of the cases when it was given
   * @param knowledge the version that it was given under, or empty
   * @param outlook the status that it would have if its process ended now; null while a review
   *     waits
   */
  @JsonInclude(JsonInclude.Include.NON_DEFAULT)
  public record Stage(
      boolean answering,
      boolean signed,
      @JsonSetter(nulls = Nulls.AS_EMPTY) String report,
      long revision,
      @JsonSetter(nulls = Nulls.AS_EMPTY) String knowledge,
      @Nullable Status outlook) {
    public static final Stage ANSWERING = new Stage(true, false, "", 0, "", null);
    public static final Stage REVIEWING = new Stage(false, false, "", 0, "", null);

    public Stage heading(@Nullable Status status) {
      return new Stage(answering, signed, report, revision, knowledge, status);
    }
  }

  public byte[] bytes() {
    return Base64.getDecoder().decode(encoded);
  }

  public Stage reached() {
    return requireNonNullElse(stage, Stage.REVIEWING);
  }

  public WaitingInstance at(Stage other) {
    return new WaitingInstance(
        encoded, timers, items, vetoed, other.equals(Stage.REVIEWING) ? null : other);
  }

  /** The timer that fires first. */
  public Optional<Timer> next() {
    return timers.stream().min(Comparator.comparingLong(Timer::due));
  }

  /** This instance with a timer due once more, or without it. */
  public WaitingInstance moving(Timer timer, OptionalLong due) {
    List<Timer> moved = new ArrayList<>(timers);
    moved.remove(timer);
    due.ifPresent(
        time -> moved.add(new Timer(timer.job, timer.timer, time, timer.node, timer.count + 1)));
    return new WaitingInstance(encoded, moved, items, vetoed, stage);
  }
}
