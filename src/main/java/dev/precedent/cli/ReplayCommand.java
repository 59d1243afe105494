package dev.precedent.cli;

import dev.precedent.Reasoner;
import dev.precedent.Replay;
import dev.precedent.cli.output.DecisionPrinter;
import picocli.CommandLine.Command;

@Command(
    name = "replay",
    description =
        "Make a stored decision again from its own knowledge and cases, and tell whether it is the"
            + " same.",
    footer = {"  precedent replay heart k7m2x9qa4tbc"})
final class ReplayCommand extends DecisionCommand {
  @Override
  Reasoner open() {
    return Reasoner.openHistory(folder);
  }

  @Override
  public void run(Reasoner reasoner) {
    Replay replay = reasoner.decisions().replay(id(reasoner));
    status = replay.same() ? 0 : Main.FAILED;
    print(
        replay,
        terminal -> {
          terminal.line(
              replay.same()
                  ? "The replay gives the same decision."
                  : "The replay differs in: " + String.join(", ", replay.differences()) + ".");
          replay.notes().forEach(terminal::line);
          terminal.paragraph(
              new DecisionPrinter(reasoner.domain().vocabulary(), terminal)
                  .headline(replay.decision()));
        });
  }
}
