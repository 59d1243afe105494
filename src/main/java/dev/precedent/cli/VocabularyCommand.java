package dev.precedent.cli;

import dev.precedent.Reasoner;
import dev.precedent.VocabularyChange;
import dev.precedent.VocabularyEditor;
import dev.precedent.model.words.Spelling;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "vocabulary",
    description =
        "Rename, add or remove an attribute, or add, rename or merge values, and carry the cases"
            + " along.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      VocabularyCommand.Rename.class,
      VocabularyCommand.Add.class,
      VocabularyCommand.Remove.class,
      VocabularyCommand.AddValue.class,
      VocabularyCommand.RenameValue.class
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  precedent vocabulary rename pumps flow rate",
      "  precedent vocabulary merge-values pumps fluid brine seawater water"
    })
final class VocabularyCommand {
  abstract static class Edit extends OpenCommand {
    @Parameters(index = "1", paramLabel = "NAME", description = "The attribute.")
    String attribute;

    abstract VocabularyChange edit(VocabularyEditor editor);

    @Override
    public final void run(Reasoner reasoner) {
      VocabularyChange change = edit(reasoner.vocabulary());
      print(
          change,
          terminal -> {
            terminal.line(
                "Changed the vocabulary, and "
                    + Spelling.count(change.cases(), "case")
                    + " with it.");
            change.notes().forEach(terminal::line);
            terminal.list("These lines still have the old name, and need an edit:", change.rules());
            terminal.commands("To take it back:", List.of(commandLine("undo", "")));
          });
    }
  }

  @Command(
      name = "rename",
      description = "Rename an attribute.",
      footer = "  precedent vocabulary rename pumps flow rate")
  static final class Rename extends Edit {
    @Parameters(index = "2", paramLabel = "NEW", description = "Its new name.")
    String name;

    @Override
    VocabularyChange edit(VocabularyEditor editor) {
      return editor.rename(attribute, name);
    }
  }

  @Command(
      name = "add",
      description = "Add an attribute to the problem.",
      footer =
          "  precedent vocabulary add pumps speed '{type: number, range: [0, 3000]}' --value 1450")
  static final class Add extends Edit {
    @Parameters(index = "2", paramLabel = "DEFINITION", description = "Its entry in domain.yaml.")
    String definition;

    @Option(
        names = "--value",
        paramLabel = "VALUE",
        description = "What the stored cases get; unknown unless given.")
    String value = "";

    @Override
    VocabularyChange edit(VocabularyEditor editor) {
      return editor.add(attribute, definition, value);
    }
  }

  @Command(
      name = "remove",
      description = "Remove an attribute. Its values stay in history.",
      footer = "  precedent vocabulary remove pumps wear")
  static final class Remove extends Edit {
    @Override
    VocabularyChange edit(VocabularyEditor editor) {
      return editor.remove(attribute);
    }
  }

  @Command(
      name = "rename-value",
      aliases = "merge-values",
      description = "Give one or more values the last one's spelling, which may be new.",
      footer = {
        "  precedent vocabulary rename-value pumps fluid oil lubricant",
        "  precedent vocabulary merge-values pumps fluid brine seawater water"
      })
  static final class RenameValue extends Edit {
    @Parameters(
        index = "2..*",
        arity = "2..*",
        paramLabel = "VALUE",
        description = "The old values, and then the new.")
    List<String> values = new ArrayList<>();

    @Override
    VocabularyChange edit(VocabularyEditor editor) {
      return editor.renameValues(
          attribute, values.subList(0, values.size() - 1), values.get(values.size() - 1));
    }
  }

  @Command(
      name = "add-value",
      description = "Add a value to a category or a set.",
      footer = "  precedent vocabulary add-value pumps fluid glycol")
  static final class AddValue extends Edit {
    @Parameters(index = "2", paramLabel = "VALUE", description = "The new value.")
    String value;

    @Override
    VocabularyChange edit(VocabularyEditor editor) {
      return editor.addValue(attribute, value);
    }
  }
}
