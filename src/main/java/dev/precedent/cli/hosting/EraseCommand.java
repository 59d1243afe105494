package dev.precedent.cli.hosting;

import static java.util.Objects.requireNonNull;

import dev.precedent.Erasure;
import dev.precedent.Service;
import dev.precedent.model.InputException;
import dev.precedent.model.words.Spelling;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "erase",
    description =
        "Delete a case with the decision that it came from, or the reverse; or all of a subject. It"
            + " cannot be undone.",
    footer = {
      "  precedent erase heart --case case-17",
      "  precedent erase heart --decision k7m2x9qa4tbc",
      "  precedent erase clinic --subject P-1042"
    })
public final class EraseCommand extends ServiceCommand {
  @Option(
      names = {"--case", "--decision"},
      paramLabel = "ID",
      description = "The case or the decision.")
  @Nullable String id;

  @Option(names = "--subject", paramLabel = "NAME", description = "The patient or the machine.")
  @Nullable String subject;

  @Override
  void run(Service service) {
    if ((id == null) == (subject == null)) {
      throw new InputException("give one of --case, --decision and --subject.");
    }
    Erasure done =
        id != null
            ? service.erase(id, login())
            : service.eraseSubject(requireNonNull(subject), login());
    print(
        done,
        terminal -> {
          terminal.line(
              "Erased "
                  + Spelling.count(done.states(), "state")
                  + (id != null ? " of the case and " : " of its cases and ")
                  + Spelling.count(done.decisions().size(), "decision")
                  + ".");
          terminal.list("These had taken it in, and lost those states:", done.derived());
          terminal.list("These are back as they were before that merge:", done.restored());
          terminal.list(
              "These once named it, and were kept since they are now another subject's:",
              done.reassigned());
          if (!done.learning().isEmpty()) {
            terminal.commands(
                done.learning() + " To learn without it:", List.of(commandLine("learn", "")));
          }
          terminal.list(
              "These files still hold it, and so may backups. Edit them yourself:",
              done.files().stream().map(file -> folder.resolve(file).toString()).toList());
          terminal.paragraph(
              "Delete it from the files that you import too, or they will bring it back.");
        });
  }
}
