package dev.precedent.cli;

import dev.precedent.Reasoner;
import dev.precedent.model.words.Spelling;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
    name = "supersede",
    description = "Let a decision take the place of the other cases under its business key.",
    footer = "  precedent supersede heart k7m2x9qa4tbc")
final class SupersedeCommand extends DecisionCommand {
  @Override
  public void run(Reasoner reasoner) {
    List<String> doubles = reasoner.decisions().doubles(id(reasoner));
    print(
        reasoner.decisions().supersedeDoubles(id(reasoner)),
        terminal ->
            terminal.line(
                doubles.isEmpty()
                    ? "There is nothing to supersede."
                    : "Superseded " + Spelling.list(doubles) + ", and retired what was retained."));
  }
}
