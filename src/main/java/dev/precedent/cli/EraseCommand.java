package dev.precedent.cli;

import dev.precedent.Erasure;
import dev.precedent.Service;
import dev.precedent.model.Spelling;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "erase",
    description =
        "Delete a case with the decision that it came from, or the reverse. It cannot be undone.",
    footer = {
      "  precedent erase heart --case case-17",
      "  precedent erase heart --decision k7m2x9qa4tbc"
    })
final class EraseCommand extends ServiceCommand {
  @Option(
      names = {"--case", "--decision"},
      required = true,
      paramLabel = "ID",
      description = "The case or the decision.")
  String id;

  @Override
  void run(Service service) {
    Erasure done = service.erase(id, login());
    print(
        done,
        terminal -> {
          terminal.line(
              "Erased "
                  + Spelling.count(done.states(), "state")
                  + " of the case and "
                  + Spelling.count(done.decisions().size(), "decision")
                  + ".");
          terminal.list("These had taken it in, and lost those states:", done.derived());
          terminal.list("These are back as they were before that merge:", done.restored());
          if (done.learnedDropped()) {
            terminal.commands(
                "What was learned had seen it, and is deleted. To learn without it:",
                List.of(commandLine("learn", "")));
          }
          terminal.list(
              "These files still hold it, and so may backups. Edit them yourself:",
              done.files().stream().map(file -> folder.resolve(file).toString()).toList());
        });
  }
}
