package dev.precedent.calls;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.formats.Inputs;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.RuleSettings;
import dev.precedent.model.InputException;
import dev.precedent.model.Numbers;
import dev.precedent.model.StoreException;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.process.TaskResult;
import dev.precedent.model.process.Wait;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Makes a call within its limits, and turns whatever comes of it into a result. */
public final class CallMaker {
  /** The error of a call that nothing is set up for. No boundary event takes it. */
  public static final String UNSET = "unset";

  private static final long FIRST_PAUSE_MILLIS = 200;
  private static final long LONGEST_PAUSE_MILLIS = 5_000;
  private static final int NOTE_CHARS = 300;

  private final StoredAddresses addresses;
  private final Domain domain;

  public CallMaker(StoredAddresses addresses, Domain domain) {
    this.addresses = addresses;
    this.domain = domain;
  }

  /** The longest that all attempts at a call can take. */
  public static Duration longest(RuleSettings.CallLimits limits) {
    return limits
        .timeLimit()
        .multipliedBy(limits.retries() + 1L)
        .plusMillis(IntStream.range(0, limits.retries()).mapToLong(CallMaker::pause).sum());
  }

  /** An address that an administrator has set stands before a handler. */
  public TaskResult make(Wait wait, TaskCall call) {
    Optional<StoredAddresses.Stored> address = addresses.find(wait.name());
    Optional<ServiceTask> handler = ServiceTasks.find(wait.name());
    if (address.isEmpty() && handler.isEmpty()) {
      return TaskResult.failed(
          wait,
          UNSET,
          "it has no address. An administrator sets one with \"precedent address set\"");
    }
    RuleSettings.CallLimits limits = domain.rules().limitsOf(wait.name());
    for (int attempt = 0; ; attempt++) {
      TaskResult result;
      boolean passing = true;
      try {
        return read(
            wait,
            within(
                limits.timeLimit(),
                () ->
                    address.isPresent()
                        ? new HttpCall(address.get()).send(call)
                        : handler.orElseThrow().run(call)));
      } catch (TimeoutException e) {
        result =
            TaskResult.failed(
                wait,
                "timeout",
                "it took more than " + Numbers.exact(limits.timeLimit().toMillis() / 1e3) + " s");
      } catch (ExecutionException e) {
        Throwable cause = requireNonNullElse(e.getCause(), e);
        passing =
            !(cause instanceof TaskException known)
                || (address.isPresent() && HttpCall.isPassing(known.code()));
        result =
            cause instanceof TaskException known
                ? TaskResult.failed(wait, known.code(), brief(String.valueOf(known.getMessage())))
                : address.isPresent()
                    ? TaskResult.failed(
                        wait,
                        "unreachable",
                        "its address could not be reached ("
                            + cause.getClass().getSimpleName()
                            + ")")
                    : TaskResult.failed(
                        wait, "failed", "its handler threw " + cause.getClass().getName());
      }
      if (!passing || attempt == limits.retries()) {
        return result;
      }
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(pause(attempt)));
    }
  }

  /**
   * The findings among some values. A task gives single values only.
   *
   * @throws InputException if any is not an attribute's
   */
  public static Values findings(Domain domain, Map<String, ?> given) {
    Values findings = new Inputs(domain).lenientProblem(given);
    if (findings.regions() > 0) {
      throw new InputException(findings.where(Value::isRegion).get(0) + " needs a single value.");
    }
    return findings;
  }

  /** A service's reply often holds more than was asked for. The result says what was left. */
  private TaskResult read(Wait wait, @Nullable Map<String, ?> reply) {
    Vocabulary vocabulary = domain.vocabulary();
    Map<String, @Nullable Object> known = new LinkedHashMap<>(requireNonNullElse(reply, Map.of()));
    List<String> unread =
        known.keySet().stream()
            .filter(key -> vocabulary.find(key).filter(vocabulary.given()::contains).isEmpty())
            .toList();
    unread.forEach(known::remove);
    try {
      return TaskResult.of(
          wait,
          findings(domain, known),
          unread.isEmpty() ? "" : brief("no finding is named " + Spelling.list(unread)),
          "");
    } catch (InputException e) {
      return TaskResult.failed(
          wait, "invalid", brief("its reply has a wrong value: " + e.getMessage()));
    }
  }

  private static <T> T within(Duration limit, Callable<T> work)
      throws TimeoutException, ExecutionException {
    FutureTask<T> task = new FutureTask<>(work);
    Thread thread = new Thread(task, "precedent-call");
    thread.setDaemon(true);
    thread.start();
    try {
      return task.get(limit.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      // That is no failure of the call, which is made again when its time has passed.
      Thread.currentThread().interrupt();
      throw new StoreException("stopped while a call was under way.", e);
    } finally {
      task.cancel(true);
    }
  }

  private static long pause(int attempt) {
    return Math.min(LONGEST_PAUSE_MILLIS, FIRST_PAUSE_MILLIS << attempt);
  }

  private static String brief(String text) {
    return StringUtils.abbreviate(Spelling.clean(text), NOTE_CHARS)
        .replaceFirst("(?<!\\.)\\.$", "");
  }
}
