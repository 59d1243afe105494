package dev.precedent.calls;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** A handler that tells how hot it is, and notes its calls. Some flows make it fail. */
public final class Weather implements ServiceTask {
  public static final List<TaskCall> CALLS = new CopyOnWriteArrayList<>();

  @Override
  public String name() {
    return "weather";
  }

  @Override
  public Map<String, ?> run(TaskCall call) throws InterruptedException {
    CALLS.add(call);
    return switch ((int) call.problem().number("flow").orElse(0)) {
      case 101 -> throw new TaskException("closed", "The station is closed");
      case 102 -> throw new IllegalStateException("a secret");
      case 103 -> Map.of("hot", new CountDownLatch(1).await(1, TimeUnit.MINUTES));
      default -> Map.of("hot", true);
    };
  }
}
