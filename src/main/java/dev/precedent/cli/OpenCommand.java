package dev.precedent.cli;

import dev.precedent.Caller;
import dev.precedent.Reasoner;
import dev.precedent.cli.output.Terminal;

/** A command on a domain that exists. */
public abstract class OpenCommand extends DomainCommand {
  /** Set by a command that goes on after bad input. */
  int status;

  public abstract void run(Reasoner reasoner);

  Reasoner open() {
    return Reasoner.open(folder);
  }

  void warn(Reasoner reasoner) {
    reasoner
        .warnings()
        .forEach(warning -> spec.commandLine().getErr().println(Terminal.printable(warning)));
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
