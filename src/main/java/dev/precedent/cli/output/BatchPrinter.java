package dev.precedent.cli.output;

import static java.util.stream.Collectors.joining;

import dev.precedent.maintenance.Batch;
import dev.precedent.maintenance.Effect;
import dev.precedent.maintenance.Proposal;
import dev.precedent.model.words.Spelling;
import dev.precedent.model.words.Texts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** Shows what maintenance proposes, or has done. */
public final class BatchPrinter {
  private static final int ROWS = 25;

  private BatchPrinter() {}

  public static void show(
      Batch batch, Terminal terminal, BiFunction<String, String, String> command, String again) {
    if (batch.proposals().isEmpty()) {
      terminal.line("Nothing to change.");
    } else {
      terminal.line(
          "%s %s: from %s to %,d."
              .formatted(
                  batch.applied() ? "Applied" : "Proposed",
                  Spelling.count(batch.proposals().size(), "change"),
                  Spelling.count(batch.casesBefore(), "case"),
                  batch.casesAfter()));
      if (batch.proposals().size() > ROWS) {
        TextTable totals = new TextTable("Rule", "Operation", "Changes").alignRight(2);
        batch.proposals().stream()
            .collect(
                Collectors.groupingBy(
                    each -> List.of(each.rule(), each.operation()),
                    LinkedHashMap::new,
                    Collectors.counting()))
            .forEach((kind, count) -> totals.row(kind.get(0), kind.get(1), count.toString()));
        terminal.table(totals);
      }
      terminal.table(table("Change", batch.proposals()));
    }
    if (!batch.refused().isEmpty()) {
      terminal.table(table("Refused", batch.refused()));
    }
    if (Math.max(batch.proposals().size(), batch.refused().size()) > ROWS) {
      terminal.paragraph("--json lists them all.");
    }
    Effect effect = batch.effect();
    if (effect != null) {
      terminal.table(EvaluationPrinter.compare(effect.cases(), effect.before(), effect.after()));
    }
    if (batch.applied()) {
      terminal.commands("To take it back:", List.of(command.apply("undo", "")));
    } else if (!batch.proposals().isEmpty()) {
      terminal.paragraph("Nothing was changed. " + again);
    }
  }

  private static TextTable table(String heading, List<Proposal> proposals) {
    TextTable table = new TextTable(heading, "Rule", "Reason");
    for (Proposal each : proposals) {
      String result =
          each.result() == null || each.cases().equals(List.of(each.result()))
              ? ""
              : " → " + each.result();
      String values =
          each.changes().entrySet().stream()
              .map(change -> " " + change.getKey() + "=" + Texts.value(change.getValue()))
              .collect(joining());
      table.row(
          (each.operation() + " " + String.join(", ", each.cases())).strip()
              + result
              + (values.isEmpty() ? "" : ":" + values),
          each.rule(),
          each.reason());
    }
    return table.first(ROWS);
  }
}
