package dev.precedent.cli.hosting;

import dev.precedent.Service;
import dev.precedent.model.history.KnowledgeUse;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "publish",
    description = "Check and test the folder's knowledge, and switch every server to it.",
    footer = {"  precedent publish pumps", "  precedent publish pumps 3"})
public final class PublishCommand extends ServiceCommand {
  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "VERSION",
      description = "A version from the history, in place of the folder.")
  String version = "";

  @Option(names = "--overwrite", description = "Even if that undoes edits from the workbench.")
  boolean overwrite;

  @Override
  void run(Service service) {
    KnowledgeUse use =
        version.isEmpty()
            ? service.publisher().publish(login(), overwrite)
            : service.publisher().publishVersion(version, login());
    print(
        use,
        terminal ->
            terminal.line(
                "Servers answer with version "
                    + use.version()
                    + ", number "
                    + use.number()
                    + " in the history."));
  }
}
