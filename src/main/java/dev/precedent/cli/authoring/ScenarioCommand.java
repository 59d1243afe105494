package dev.precedent.cli.authoring;

import dev.precedent.Authoring;
import dev.precedent.Reasoner;
import dev.precedent.Recorded;
import dev.precedent.cli.DecisionCommand;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "scenario",
    description = "Turn a stored decision into a scenario in tests/.",
    footer = {"  precedent scenario pumps last --name \"Acid gets a double seal\""})
public final class ScenarioCommand extends DecisionCommand {
  @Option(names = "--name", paramLabel = "TEXT", description = "What the scenario shows.")
  String name = "";

  @Option(
      names = "--stored-cases",
      description = "Answer it from the stored cases, and do not copy the precedents into it.")
  boolean storedCases;

  @Override
  public void run(Reasoner reasoner) {
    Recorded recorded = Authoring.in(folder).record(id(reasoner), name, !storedCases);
    print(
        recorded,
        terminal -> {
          terminal.line("Wrote " + folder.resolve(recorded.file()) + ".");
          terminal.line(
              recorded.ownCases()
                  ? "It holds the values of the problem and of its precedents; look at them before"
                      + " you share it."
                  : "It holds the values of the problem, and is answered from the stored cases"
                      + (storedCases ? "." : ", since the precedents alone answer otherwise."));
          if (recorded.corrected()) {
            terminal.line(
                "It expects the outcome that was confirmed, and not the answer that was given.");
          }
          TestCommand.show(recorded.result(), terminal);
        });
  }
}
