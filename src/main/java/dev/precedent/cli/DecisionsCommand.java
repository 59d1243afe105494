package dev.precedent.cli;

import dev.precedent.Reasoner;
import dev.precedent.cli.output.TextTable;
import dev.precedent.model.history.DecisionSummary;
import dev.precedent.model.words.Texts;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "decisions",
    description = "List the latest decisions.",
    footer = "  precedent decisions heart --limit 50")
final class DecisionsCommand extends OpenCommand {
  @Option(
      names = "--limit",
      paramLabel = "N",
      description = "How many; ${DEFAULT-VALUE} unless given.")
  int limit = 20;

  @Override
  public void run(Reasoner reasoner) {
    List<DecisionSummary> latest = reasoner.decisions().latest(limit);
    print(latest, terminal -> terminal.tableOr(table(latest), "There is no decision yet."));
  }

  static TextTable table(List<DecisionSummary> decisions) {
    TextTable table = new TextTable("Decision", "Made (UTC)", "Status", "Solution", "Problem");
    decisions.forEach(
        each ->
            table.row(
                each.id(),
                Texts.time(each.created()),
                each.status().toString(),
                Texts.values(each.solution()),
                Texts.values(each.problem())));
    return table;
  }
}
