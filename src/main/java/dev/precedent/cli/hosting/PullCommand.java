package dev.precedent.cli.hosting;

import dev.precedent.Service;
import dev.precedent.model.words.Spelling;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;

@Command(
    name = "pull",
    description = "Write what was edited in the workbench to the folder.",
    footer = "  precedent pull pumps")
public final class PullCommand extends ServiceCommand {
  @Override
  void run(Service service) {
    List<String> paths = service.publisher().pull(login());
    print(
        Map.of("files", paths),
        terminal ->
            terminal.line(
                paths.isEmpty()
                    ? "No edit from the workbench is waiting."
                    : "The folder now has the edits of " + Spelling.list(paths) + "."));
  }
}
