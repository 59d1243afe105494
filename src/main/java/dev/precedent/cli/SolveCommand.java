package dev.precedent.cli;

import dev.precedent.Reasoner;
import dev.precedent.cli.output.DecisionPrinter;
import dev.precedent.model.Decision;
import dev.precedent.model.codecs.Days;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "solve",
    description = "Answer a problem, explain the answer, and store the decision.",
    footer = {
      "  precedent solve heart age=63 sex=male cp=asympt thalach=108",
      "  precedent solve heart --queries new.csv --dry-run --json"
    })
final class SolveCommand extends ProblemCommand {
  @Option(names = "--dry-run", description = "Store nothing.")
  boolean dryRun;

  @Option(
      names = "--business-key",
      paramLabel = "KEY",
      description = "Your own name for the matter.")
  String businessKey = "";

  @Option(
      names = "--date",
      paramLabel = "DAY",
      description = "The day for which the answer holds, as in 2030-01-31; today unless given.")
  @Nullable String date;

  @Override
  Reasoner open() {
    return context.name.isEmpty() ? Reasoner.openReady(folder) : super.open();
  }

  @Override
  boolean changesNothing() {
    return dryRun;
  }

  @Override
  Answerer answerer(Reasoner reasoner) {
    Reasoner dated = date == null ? reasoner : reasoner.on(Days.parse(date));
    return (problem, row) -> answer(dated, problem, row);
  }

  private String answer(Reasoner reasoner, Map<String, ?> problem, Optional<String> row) {
    Decision decision = dryRun ? reasoner.dryRun(problem) : reasoner.solve(problem, businessKey);
    return text(
        decision,
        terminal -> {
          DecisionPrinter view = new DecisionPrinter(reasoner.domain().vocabulary(), terminal);
          if (row.isPresent()) {
            terminal.line(
                row.get()
                    + ": "
                    + view.headline(decision)
                    + (dryRun ? "" : " [" + decision.id() + "]"));
          } else {
            view.showNew(decision, !dryRun, this::commandLine);
          }
        });
  }
}
