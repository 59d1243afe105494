package dev.precedent.cli;

import static java.util.Objects.requireNonNull;

import dev.precedent.Compared;
import dev.precedent.Reasoner;
import dev.precedent.cli.output.ContentPrinter;
import dev.precedent.cli.output.Terminal;
import dev.precedent.cli.output.TextTable;
import dev.precedent.model.AttributeScore;
import dev.precedent.model.Numbers;
import dev.precedent.model.Precedent;
import dev.precedent.model.words.Texts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "compare",
    description = "Show why one case scores as it does against a problem.",
    footer = "  precedent compare heart case-17 age=63 sex=male cp=asympt")
final class CompareCommand extends OpenCommand {
  @Parameters(index = "1", paramLabel = "CASE", description = "The case's id.")
  String id;

  @Parameters(index = "2..*", paramLabel = "NAME=VALUE", description = "The problem.")
  List<String> values = new ArrayList<>();

  @Mixin SearchFlags comparing;
  @Mixin ContextFlag context;

  @Override
  public void run(Reasoner reasoner) {
    Compared compared =
        context.of(reasoner).retriever(comparing.search()).compare(id, typed(values));
    print(compared, terminal -> show(compared, terminal));
  }

  private static void show(Compared compared, Terminal terminal) {
    Precedent precedent = compared.precedent();
    terminal.line(
        "Case %s (%s) has similarity %s%s."
            .formatted(
                precedent.id(),
                precedent.solution().isEmpty() ? "no solution" : Texts.values(precedent.solution()),
                Texts.score(precedent.similarity()),
                compared.rank() == null ? "" : ", and rank " + compared.rank()));
    TextTable table =
        new TextTable("Attribute", "Problem", "Case", "Score", "Weight", "Cost")
            .alignRight(3, 4, 5);
    compared.costs().entrySet().stream()
        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .forEach(
            cost -> {
              AttributeScore score = requireNonNull(precedent.attributes().get(cost.getKey()));
              table.row(
                  cost.getKey(),
                  Texts.value(score.query()),
                  Texts.value(score.stored()),
                  Texts.score(score.similarity()),
                  Numbers.rounded(score.weight()),
                  Texts.score(cost.getValue()));
            });
    terminal.table(table);
    terminal.line("Cost: how much more similar the case would be if that attribute alone matched.");
    ContentPrinter.show(List.of(precedent), terminal);
    if (!precedent.groups().isEmpty()) {
      TextTable groups = new TextTable("Group", "Score", "Weight", "Attributes").alignRight(1, 2);
      precedent
          .groups()
          .forEach(
              (name, group) ->
                  groups.row(
                      name,
                      Texts.score(group.similarity()),
                      Numbers.rounded(group.weight()),
                      String.join(", ", group.attributes())));
      terminal.table(groups);
    }
  }
}
