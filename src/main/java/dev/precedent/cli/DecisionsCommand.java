package dev.precedent.cli;

import dev.precedent.Reasoner;
import dev.precedent.cli.output.TextTable;
import dev.precedent.cli.oversight.DayFlags;
import dev.precedent.formats.ExportFormat;
import dev.precedent.model.history.DecisionQuery;
import dev.precedent.model.history.DecisionSummary;
import dev.precedent.model.words.Texts;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "decisions",
    description = "List the latest decisions, or export them.",
    footer = {
      "  precedent decisions heart --limit 50",
      "  precedent decisions heart --from 2027-01-01 --reviewer ada --format csv > january.csv"
    })
final class DecisionsCommand extends OpenCommand {
  @Option(
      names = "--limit",
      paramLabel = "N",
      description = "How many; ${DEFAULT-VALUE} unless given.")
  int limit = 20;

  @Mixin DayFlags days;

  @Option(
      names = "--status",
      paramLabel = "STATUS",
      description = "Only those that now have this status.")
  String standing = "";

  @Option(
      names = "--rule",
      paramLabel = "NAME",
      description = "Only those in which this rule fired.")
  String rule = "";

  @Option(
      names = "--reviewer",
      paramLabel = "NAME",
      description = "Only those on which this person gave a verdict or an outcome.")
  String reviewer = "";

  @Option(
      names = "--reference",
      paramLabel = "TEXT",
      description = "Only those whose business key holds this, in any letter case.")
  String reference = "";

  @Option(
      names = "--subject",
      paramLabel = "NAME",
      description = "Only those of this patient or machine.")
  String subject = "";

  @Option(
      names = "--format",
      paramLabel = "csv|jsonl",
      description = "Export them all, each with its answer and its outcome.")
  @Nullable ExportFormat format;

  @Override
  public void run(Reasoner reasoner) {
    Map<String, String> given =
        Map.of(
            "from",
            days.from,
            "to",
            days.to,
            "status",
            standing,
            "rule",
            rule,
            "reviewer",
            reviewer,
            "reference",
            reference,
            "subject",
            subject);
    DecisionQuery query = DecisionQuery.parse(name -> given.getOrDefault(name, ""));
    if (format != null) {
      var unused = reasoner.decisions().export(query, out(), format, Integer.MAX_VALUE);
      return;
    }
    List<DecisionSummary> latest = reasoner.decisions().latest(query, limit);
    print(
        latest,
        terminal ->
            terminal.tableOr(
                table(latest),
                query.equals(DecisionQuery.ALL)
                    ? "There is no decision yet."
                    : "No decision matches."));
  }

  static TextTable table(List<DecisionSummary> decisions) {
    TextTable table = new TextTable("Decision", "Made (UTC)", "Status", "Solution", "Problem");
    decisions.forEach(
        each ->
            table.row(
                each.id(),
                Texts.time(each.created()),
                each.status() + (each.fate().isEmpty() ? "" : ", " + each.fate()),
                Texts.values(each.solution())
                    + (each.hasOtherOutcome() ? " → " + Texts.values(each.outcome()) : ""),
                Texts.values(each.problem())));
    return table;
  }
}
