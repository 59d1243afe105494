package dev.precedent.cli;

import dev.precedent.Reasoner;
import picocli.CommandLine.Command;

@Command(
    name = "resume",
    description = "Make the calls that a decision waits for, and fire its timers that are due.",
    footer = "  precedent resume heart k7m2x9qa4tbc")
final class ResumeCommand extends DecisionCommand {
  @Override
  public void run(Reasoner reasoner) {
    printState(reasoner, reasoner.decisions().resume(id(reasoner)));
  }
}
