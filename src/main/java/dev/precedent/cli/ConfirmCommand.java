package dev.precedent.cli;

import dev.precedent.Reasoner;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "confirm",
    description = "Record what really held for a decision, so that it serves later problems.",
    footer = {
      "  precedent confirm heart k7m2x9qa4tbc",
      "  precedent confirm heart last diagnosis=no_disease"
    })
final class ConfirmCommand extends DecisionCommand {
  @Parameters(
      index = "2..*",
      paramLabel = "NAME=VALUE",
      description = "The solution, where the answer was wrong or missing.")
  List<String> values = new ArrayList<>();

  @Mixin NoteFlags note;
  @Mixin NewClassFlag newClass;

  @Override
  public void run(Reasoner reasoner) {
    printOutcome(
        reasoner,
        newClass
            .prepare(reasoner, id(reasoner), typed(values))
            .confirm(id(reasoner), typed(values), note.note()));
  }
}
