package dev.precedent.cli.output;

import dev.precedent.model.Progress;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** Draws a progress bar on standard error, if that is a terminal and the work takes a while. */
public final class ProgressBars implements Progress, AutoCloseable {
  private static final long PATIENCE = TimeUnit.MILLISECONDS.toNanos(500);

  /** Java cannot tell what standard error is, so the launcher says. */
  private final boolean visible =
      Boolean.getBoolean("precedent.progress") || Terminal.isInteractive();

  private String task = "";
  private long since;
  private @Nullable ProgressBar bar;

  @Override
  public void report(String current, long done, long total) {
    if (visible) {
      draw(current, done, total);
    }
  }

  private synchronized void draw(String current, long done, long total) {
    if (!current.equals(task)) {
      close();
      task = current;
      since = System.nanoTime();
    }
    if (bar != null) {
      bar.stepTo(done);
    } else if (System.nanoTime() - since > PATIENCE) {
      bar =
          new ProgressBarBuilder()
              .setTaskName(task)
              .setInitialMax(total)
              .startsFrom(done, Duration.ofNanos(PATIENCE))
              .setStyle(ProgressBarStyle.ASCII)
              .setUpdateIntervalMillis(200)
              .setConsumer(
                  new ConsoleProgressBarConsumer(System.err, Math.min(Terminal.width(), 100) - 1))
              .clearDisplayOnFinish()
              .build();
    }
  }

  @Override
  public synchronized void close() {
    if (bar != null) {
      bar.close();
      bar = null;
    }
  }
}
