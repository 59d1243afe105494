package dev.precedent.cli;

import dev.precedent.Reasoner;
import dev.precedent.model.Decision;
import picocli.CommandLine.Command;

@Command(
    name = "explain",
    description = "Show a stored decision with its precedents and rule firings.",
    footer = {"  precedent explain heart k7m2x9qa4tbc", "  precedent explain heart last --json"})
final class ExplainCommand extends DecisionCommand {
  @Override
  void run(Reasoner reasoner) {
    Decision decision = reasoner.decisions().get(id(reasoner));
    print(
        decision,
        terminal ->
            new DecisionView(reasoner.domain().vocabulary(), terminal).show(decision, true));
  }
}
