package dev.precedent.cli.authoring;

import dev.precedent.Authoring;
import dev.precedent.KnowledgeHistory;
import dev.precedent.authoring.FileChange;
import dev.precedent.cli.DomainCommand;
import dev.precedent.cli.output.TextTable;
import dev.precedent.model.history.KnowledgeUse;
import dev.precedent.model.words.Spelling;
import dev.precedent.model.words.Texts;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "knowledge",
    description = "List the stored versions of the knowledge, compare two, and go back to one.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      KnowledgeCommand.History.class,
      KnowledgeCommand.Diff.class,
      KnowledgeCommand.Save.class,
      KnowledgeCommand.Restore.class
    },
    footerHeading = "%nExamples:%n",
    footer = {"  precedent knowledge history pumps", "  precedent knowledge restore pumps 3"})
public final class KnowledgeCommand {
  private abstract static class Part extends DomainCommand {
    abstract void run(KnowledgeHistory history);

    @Override
    public Integer call() {
      run(Authoring.in(folder).history());
      return 0;
    }
  }

  @Command(
      name = "history",
      description = "List the versions, oldest first.",
      footer = "  precedent knowledge history pumps")
  static final class History extends Part {
    @Override
    void run(KnowledgeHistory history) {
      List<KnowledgeHistory.Step> steps = history.list();
      print(
          steps,
          terminal -> {
            TextTable table =
                new TextTable("No.", "Version", "Since (UTC)", "By", "Changed files").alignRight(0);
            for (KnowledgeHistory.Step step : steps) {
              KnowledgeUse use = step.use();
              table.row(
                  "" + use.number(),
                  use.version() + (step.current() ? " *" : ""),
                  Texts.time(use.at()),
                  use.action(),
                  Spelling.list(step.files()));
            }
            terminal.tableOr(table, "No version is stored yet.");
            terminal.paragraph(
                steps.stream().anyMatch(KnowledgeHistory.Step::current)
                    ? "* is what the folder holds."
                    : "What the folder holds is not stored.");
          });
    }
  }

  @Command(
      name = "diff",
      description = "Show how two versions differ.",
      footer = {"  precedent knowledge diff pumps", "  precedent knowledge diff pumps 2 3"})
  static final class Diff extends Part {
    @Parameters(
        index = "1",
        arity = "0..1",
        paramLabel = "FROM",
        description = "A number or a hash; the latest unless given.")
    String from = "";

    @Parameters(
        index = "2",
        arity = "0..1",
        paramLabel = "TO",
        description = "Another; the folder unless given.")
    String to = "";

    @Override
    void run(KnowledgeHistory history) {
      List<FileChange> changes = history.diff(from, to);
      print(
          changes,
          terminal -> {
            for (FileChange change : changes) {
              (change.diff().isEmpty()
                      ? List.of(change.file() + " was " + change.change() + ".")
                      : change.diff())
                  .forEach(terminal::verbatim);
            }
            if (changes.isEmpty()) {
              terminal.line("They are the same.");
            }
          });
    }
  }

  @Command(
      name = "save",
      description = "Store the folder's knowledge as the latest version.",
      footer = "  precedent knowledge save pumps")
  static final class Save extends Part {
    @Override
    void run(KnowledgeHistory history) {
      KnowledgeUse use = history.save();
      print(
          use,
          terminal ->
              terminal.line(
                  "The folder is stored as number "
                      + use.number()
                      + ", version "
                      + use.version()
                      + "."));
    }
  }

  @Command(
      name = "restore",
      description = "Write a version back to the folder. What the folder holds is stored first.",
      footer = "  precedent knowledge restore pumps 3")
  static final class Restore extends Part {
    @Parameters(index = "1", paramLabel = "VERSION", description = "A number or a hash.")
    String version;

    @Override
    void run(KnowledgeHistory history) {
      KnowledgeHistory.Restored done = history.restore(version);
      print(
          done,
          terminal -> {
            terminal.line("The folder holds version " + done.restored().version() + ".");
            terminal.list("Written:", done.written());
            terminal.list("Deleted:", done.deleted());
            if (!done.restored().equals(done.replaced())) {
              terminal.commands(
                  "To return to what it held:",
                  List.of(commandLine("knowledge restore", "" + done.replaced().number())));
            }
          });
    }
  }
}
