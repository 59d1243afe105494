package dev.precedent.cli;

import dev.precedent.Reasoner;
import dev.precedent.cli.output.ProgressBars;
import dev.precedent.cli.output.Terminal;
import dev.precedent.cli.output.TextTable;
import dev.precedent.maintenance.Health;
import dev.precedent.model.words.Texts;
import java.util.function.BiConsumer;
import picocli.CommandLine.Command;

@Command(
    name = "health",
    description =
        "Report size, classes, conflicts, redundancy, competence and values out of range.",
    footer = "  precedent health heart")
final class HealthCommand extends OpenCommand {
  private static final int ROWS = 20;

  @Override
  public void run(Reasoner reasoner) {
    Health health;
    try (ProgressBars bars = new ProgressBars()) {
      health = reasoner.maintenance().reporting(bars).health();
    }
    print(health, terminal -> show(health, terminal));
  }

  private static void show(Health health, Terminal terminal) {
    TextTable counts = new TextTable("Cases", "Count").alignRight(1);
    BiConsumer<String, Number> row = (label, count) -> counts.row(label, count.toString());
    row.accept("Current", health.cases());
    row.accept("Standing for", health.standFor());
    row.accept("Without a solution", health.unsolved());
    row.accept("Generalized", health.generalized());
    row.accept("Protected", health.protectedCases());
    row.accept("Duplicates", health.duplicates());
    row.accept("Subsumed", health.subsumed());
    row.accept("Pairs of near twins", health.nearTwins());
    row.accept("Pairs in conflict", health.conflicts().size());
    row.accept("Outvoted by their neighbours", health.noise());
    health.competence().forEach((category, count) -> row.accept("Competence: " + category, count));
    terminal.table(counts);
    if (!health.classes().isEmpty()) {
      TextTable classes = new TextTable("Class", "Cases").alignRight(1);
      health.classes().forEach((label, count) -> classes.row(label, count.toString()));
      terminal.table(classes.first(ROWS));
    }
    if (!health.conflicts().isEmpty()) {
      TextTable conflicts = new TextTable("Case", "covers, with another solution");
      health.conflicts().forEach(pair -> conflicts.row(pair.get(0), pair.get(1)));
      terminal.table(conflicts.first(ROWS));
    }
    TextTable drift =
        new TextTable("Outside its range", "Range", "Cases", "From", "To").alignRight(2);
    health
        .outOfRange()
        .forEach(
            each ->
                drift.row(
                    each.attribute(),
                    each.range(),
                    Integer.toString(each.cases()),
                    Texts.value(each.least()),
                    Texts.value(each.greatest())));
    terminal.tableOr(drift, "Every value lies within its range.");
  }
}
