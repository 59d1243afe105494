package dev.precedent.cli;

import dev.precedent.Caller;
import dev.precedent.Reasoner;
import dev.precedent.cli.output.Terminal;
import dev.precedent.monitoring.MonitorWording;
import java.util.stream.Stream;

/** A command on a domain that exists. */
public abstract class OpenCommand extends DomainCommand {
  /** Set by a command that goes on after bad input. */
  int status;

  public abstract void run(Reasoner reasoner);

  Reasoner open() {
    return Reasoner.open(folder);
  }

  protected void warn(Reasoner reasoner) {
    Stream.concat(
            reasoner.warnings().stream(), reasoner.alarms().stream().map(MonitorWording::alarm))
        .forEach(this::warn);
  }

  protected void warn(String warning) {
    spec.commandLine().getErr().println(Terminal.printable(warning));
  }

  @Override
  public Integer call() {
    try (Reasoner reasoner = open()) {
      warn(reasoner);
      run(reasoner.as(Caller.named(login())));
    }
    return status;
  }
}
