package dev.precedent.cli;

import dev.precedent.Reasoner;
import dev.precedent.maintenance.Undone;
import dev.precedent.model.words.Spelling;
import picocli.CommandLine.Command;

@Command(
    name = "undo",
    description = "Take back the latest batch of maintenance, or change of the vocabulary.",
    footer = "  precedent undo heart")
final class UndoCommand extends OpenCommand {
  @Override
  public void run(Reasoner reasoner) {
    Undone undone = reasoner.maintenance().undo();
    print(
        undone,
        terminal ->
            terminal.line(
                "Undid the %s of revision %d: %s restored, %,d now current."
                    .formatted(
                        undone.kind(),
                        undone.revision(),
                        Spelling.count(undone.restored(), "case"),
                        undone.cases())));
  }
}
