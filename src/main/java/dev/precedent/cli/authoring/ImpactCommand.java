package dev.precedent.cli.authoring;

import static java.util.stream.Collectors.joining;

import dev.precedent.Authoring;
import dev.precedent.ImpactOptions;
import dev.precedent.authoring.Impact;
import dev.precedent.cli.DomainCommand;
import dev.precedent.cli.Main;
import dev.precedent.cli.output.ProgressBars;
import dev.precedent.cli.output.Terminal;
import dev.precedent.cli.output.TextTable;
import dev.precedent.model.Numbers;
import dev.precedent.model.words.ItemChanges;
import dev.precedent.model.words.Names;
import dev.precedent.model.words.Spelling;
import dev.precedent.model.words.Texts;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "impact",
    description =
        "Show what the edited knowledge does to past decisions and to each case. It changes"
            + " nothing.",
    footer = {
      "  precedent impact pumps",
      "  precedent impact pumps --against 3",
      "  precedent impact pumps --against ../main/pumps --fail-on broken"
    })
public final class ImpactCommand extends DomainCommand {
  private static final int SHOWN = 10;

  /** When the command fails. */
  enum Gate {
    BROKEN,
    WORSE,
    CHANGED
  }

  @Option(
      names = "--against",
      paramLabel = "VERSION|DIR",
      description =
          "A version from the history, or another folder. The latest stored version unless given.")
  String against = "";

  @Option(
      names = "--fail-on",
      paramLabel = "broken|worse|changed",
      description =
          "Exit with 1 if any answer is broken, if more are broken than fixed, or if any differs.")
  @Nullable Gate gate;

  @Option(
      names = "--decisions",
      paramLabel = "N",
      description = "How many of the latest decisions; ${DEFAULT-VALUE} unless given.")
  int decisions = ImpactOptions.DEFAULT.decisions();

  @Option(
      names = "--cases",
      paramLabel = "N",
      description = "How many cases, drawn at random; all unless given.")
  int cases = ImpactOptions.DEFAULT.cases();

  @Override
  public Integer call() {
    Impact impact;
    try (ProgressBars bars = new ProgressBars()) {
      impact = Authoring.in(folder).impact(new ImpactOptions(against, decisions, cases), bars);
    }
    print(impact, terminal -> show(impact, terminal));
    boolean barred =
        gate != null
            && switch (gate) {
              case BROKEN -> impact.broken() > 0;
              case WORSE -> impact.broken() > impact.fixed();
              case CHANGED -> !impact.differences().isEmpty();
            };
    return barred || impact.fails() ? Main.FAILED : 0;
  }

  private void show(Impact impact, Terminal terminal) {
    if (impact.files().isEmpty()) {
      terminal.commands(
          "The folder holds version "
              + impact.against()
              + " unchanged. A solve stores the version that it uses; give --against an earlier one"
              + " from:",
          List.of(commandLine("knowledge history", "")));
      return;
    }
    terminal.line(
        "Against version "
            + impact.against()
            + ", from which the folder differs in "
            + Spelling.list(impact.files())
            + ".");
    TextTable totals =
        new TextTable("", "Tried", "Fixed", "Broken", "Changed").alignRight(1, 2, 3, 4);
    BiConsumer<String, Impact.Tally> row =
        (label, tally) ->
            totals.row(
                label,
                "" + tally.tried(),
                "" + tally.fixed(),
                "" + tally.broken(),
                "" + tally.changed());
    row.accept("Past decisions", impact.decisions());
    row.accept("Cases, each left out", impact.cases());
    terminal.table(totals);
    Impact.Shift accuracy = impact.accuracy();
    if (accuracy != null && impact.errors().isEmpty()) {
      terminal.paragraph(
          "Right: "
              + Numbers.percent(accuracy.before())
              + " → "
              + Numbers.percent(accuracy.after()));
    }
    terminal.list(
        "Mean absolute error:",
        impact.errors().entrySet().stream()
            .map(
                each ->
                    each.getKey()
                        + " "
                        + Numbers.rounded(each.getValue().before())
                        + " → "
                        + Numbers.rounded(each.getValue().after()))
            .toList());
    TextTable rules =
        new TextTable("Rule", "Edit", "Fixed", "Broken", "Changed").alignRight(2, 3, 4);
    for (Impact.ByRule each : impact.rules()) {
      rules.row(
          each.rule().isEmpty() ? "(no edited rule)" : each.rule(),
          each.edit(),
          "" + each.fixed(),
          "" + each.broken(),
          "" + each.changed());
    }
    terminal.tableOr(rules, "No answer differs.");
    for (Impact.Kind kind : Impact.Kind.values()) {
      List<Impact.Difference> all =
          impact.differences().stream().filter(each -> each.kind() == kind).toList();
      terminal.list(
          Names.capitalized(kind.toString())
              + (all.size() > SHOWN ? " (the first " + SHOWN + "; --json gives all):" : ":"),
          all.stream().limit(SHOWN).map(ImpactCommand::described).toList());
    }
    ids("Became redundant", impact.redundant(), terminal);
    ids("Became pivotal", impact.pivotal(), terminal);
    terminal.list("Notes:", impact.notes());
  }

  private static void ids(String label, List<String> ids, Terminal terminal) {
    if (!ids.isEmpty()) {
      terminal.paragraph(label + ": " + Spelling.list(ids) + ".");
    }
  }

  private static String described(Impact.Difference each) {
    boolean statuses = !each.before().status().equals(each.after().status());
    Function<Impact.Reply, String> reply =
        side ->
            (Texts.values(side.solution())
                    + (statuses ? " (" + side.status() + ")" : "")
                    + " "
                    + side.error())
                .strip();
    return "%s %s: %s → %s%s"
        .formatted(
            each.source(),
            each.id(),
            reply.apply(each.before()),
            reply.apply(each.after())
                + ItemChanges.between(each.before().solution(), each.after().solution()).stream()
                    .map(edits -> "; " + edits)
                    .collect(joining()),
            each.truth() == null ? "" : "; it was " + Texts.values(each.truth()));
  }
}
