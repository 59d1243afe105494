package dev.precedent.cli.authoring;

import dev.precedent.Authoring;
import dev.precedent.cli.DomainCommand;
import dev.precedent.cli.Main;
import dev.precedent.model.PrecedentException;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Option;

/** A command on a domain's files that can run again whenever one is saved. */
public abstract class WatchableCommand extends DomainCommand {
  private static final int POLL_MILLIS = 100;

  @Option(names = "--watch", description = "Run again whenever a file is saved, until Ctrl-C.")
  boolean watch;

  /** Prints the result, and tells whether all is well. */
  abstract boolean run(Authoring authoring);

  @Override
  public Integer call() {
    Authoring authoring = Authoring.in(folder);
    if (!watch) {
      return run(authoring) ? 0 : Main.FAILED;
    }
    PrintWriter err = spec.commandLine().getErr();
    boolean well = true;
    try {
      while (!out().checkError()) {
        String stamp = authoring.stamp();
        long start = System.nanoTime();
        well = attempt(authoring);
        out().flush();
        err.printf(
            Locale.ROOT,
            "-- Took %.2f s. Watching for changes; Ctrl-C ends.%n",
            (System.nanoTime() - start) / 1e9);
        awaitChange(authoring, stamp);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return well ? 0 : Main.FAILED;
  }

  /** A file that is missing for a moment, as some editors save, does not end the watch. */
  private boolean attempt(Authoring authoring) {
    try {
      return run(authoring);
    } catch (PrecedentException e) {
      String message = String.valueOf(e.getMessage());
      print(Map.of("error", message), terminal -> message.lines().forEach(terminal::verbatim));
      return false;
    }
  }

  /** Waits until the files have changed, and then stayed the same for a moment. */
  private static void awaitChange(Authoring authoring, String seen) throws InterruptedException {
    String last = seen;
    while (true) {
      Thread.sleep(POLL_MILLIS);
      String now = authoring.stamp();
      if (!now.equals(seen) && now.equals(last)) {
        return;
      }
      last = now;
    }
  }
}
