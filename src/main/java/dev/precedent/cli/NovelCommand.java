package dev.precedent.cli;

import dev.precedent.Internals;
import dev.precedent.Novelties;
import dev.precedent.Reasoner;
import dev.precedent.cli.output.TextTable;
import dev.precedent.model.Numbers;
import dev.precedent.model.words.Spelling;
import dev.precedent.model.words.Texts;
import dev.precedent.statistics.novelty.NovelGroup;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "novel",
    description = "List the groups of novel problems, and name one as a class.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {NovelCommand.Listing.class, NovelCommand.Name.class},
    footerHeading = "%nExamples:%n",
    footer = {"  precedent novel list pumps"})
final class NovelCommand {
  @Command(
      name = "list",
      description = "List the groups. \"maintain\" tells which are proposed as a class.",
      footer = "  precedent novel list pumps")
  static final class Listing extends OpenCommand {
    @Override
    public void run(Reasoner reasoner) {
      List<NovelGroup> groups = reasoner.novelties().groups();
      TextTable table =
          new TextTable("Group", "Problems", "Saving, nats", "Nearest class", "Set apart by")
              .alignRight(1, 2);
      groups.forEach(
          each ->
              table.row(
                  each.id(),
                  "" + each.decisions().size(),
                  Numbers.rounded(each.saving()),
                  Texts.values(each.nearest()),
                  Texts.values(each.unusual())));
      print(
          groups,
          terminal ->
              terminal.tableOr(
                  table,
                  Internals.knowledge(reasoner).policy().novelty().isPresent()
                      ? "No two novel problems are alike."
                      : "Problems are judged as novel only after learn."));
    }
  }

  @Command(
      name = "name",
      description =
          "Confirm each problem of a group as a class, and add that to domain.yaml if it is new.",
      footer = "  precedent novel name pumps k7m2x9qa4tbc 'cracked casing'")
  static final class Name extends OpenCommand {
    @Parameters(
        index = "1",
        paramLabel = "GROUP",
        description = "The group, or any of its decisions.")
    String group;

    @Parameters(index = "2", paramLabel = "CLASS", description = "The class's name.")
    String name;

    @Option(
        names = "--only",
        paramLabel = "DECISION",
        split = ",",
        description = "Confirm just these decisions, which may be in the group or only like it.")
    List<String> only = new ArrayList<>();

    @Override
    public void run(Reasoner reasoner) {
      Novelties.Named named =
          only.isEmpty()
              ? reasoner.novelties().name(group, name)
              : reasoner.novelties().name(only, name);
      print(
          named,
          terminal -> {
            terminal.line(
                "Confirmed "
                    + Spelling.count(named.cases().size(), "problem")
                    + " as "
                    + named.attribute()
                    + " = "
                    + named.name()
                    + ".");
            terminal.list(
                "These were left:",
                named.left().entrySet().stream()
                    .map(each -> each.getKey() + ": " + each.getValue())
                    .toList());
          });
    }
  }
}
