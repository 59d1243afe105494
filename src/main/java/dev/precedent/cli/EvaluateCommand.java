package dev.precedent.cli;

import dev.precedent.Evaluated;
import dev.precedent.Internals;
import dev.precedent.Reasoner;
import dev.precedent.cli.output.EvaluationPrinter;
import dev.precedent.cli.output.ProgressBars;
import dev.precedent.evaluation.Evaluation;
import dev.precedent.evaluation.Folds;
import dev.precedent.knowledge.KnowledgeFiles;
import dev.precedent.model.InputException;
import dev.precedent.workbench.HtmlReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "evaluate",
    description = "Measure the answers on held-out cases, through the real cycle.",
    footer = {
      "  precedent evaluate heart",
      "  precedent evaluate heart --learn --report heart.html",
      "  precedent evaluate heart --folds loo --authored",
      "  precedent evaluate pumps --by-time inspected --folds 5",
      "  precedent evaluate heart --folds folds.txt --json"
    })
final class EvaluateCommand extends OpenCommand {
  @Option(
      names = "--folds",
      paramLabel = "N|loo|FILE",
      description =
          "A number of folds (${DEFAULT-VALUE} unless given), loo to leave one out, or a file with"
              + " each case's fold.")
  String folds = "10";

  @Option(
      names = "--by-group",
      paramLabel = "NAME",
      description = "Keep the cases with the same value of this attribute in one fold.")
  @Nullable String group;

  @Option(
      names = "--by-time",
      paramLabel = "NAME",
      arity = "0..1",
      description =
          "Answer each period from the earlier ones, by this attribute or else the order of"
              + " import.")
  @Nullable String time;

  @Option(
      names = "--learn",
      description = "Learn inside each fold. This is the default once the domain has learned.")
  boolean learn;

  @Option(names = "--authored", description = "Leave out what was learned.")
  boolean authored;

  @Option(
      names = "--report",
      paramLabel = "FILE.html",
      description = "Also write the figures and their plots as one page.")
  @Nullable Path report;

  @Override
  public void run(Reasoner reasoner) {
    if (learn && authored) {
      throw new InputException("give either --learn or --authored, not both.");
    }
    if (report != null && !KnowledgeFiles.nameOf(report).matches(".*\\.html?")) {
      throw new InputException(
          "the report's name must end in .html, so that it replaces no other kind of file.");
    }
    Evaluation evaluation;
    try (ProgressBars bars = new ProgressBars()) {
      evaluation =
          reasoner.evaluate(
              folds(),
              learn ? Evaluated.LEARNED : authored ? Evaluated.AUTHORED : Evaluated.CURRENT,
              bars);
    }
    print(evaluation, terminal -> EvaluationPrinter.show(evaluation, terminal));
    if (report != null) {
      try {
        Files.writeString(report, HtmlReport.of(Internals.domain(reasoner), evaluation));
      } catch (IOException e) {
        throw InputException.of(report, e);
      }
    }
  }

  private Folds folds() {
    if (group != null && time != null) {
      throw new InputException("give either --by-group or --by-time, not both.");
    } else if (folds.matches("-?\\d{1,9}")) {
      int count = Integer.parseInt(folds);
      return group != null
          ? Folds.byGroup(group, count)
          : time != null ? Folds.byTime(time, count) : Folds.of(count);
    } else if (group != null || time != null) {
      throw new InputException("with --by-group or --by-time, --folds must be a number.");
    }
    return folds.matches("(?i)loo|leave-one-out")
        ? Folds.leaveOneOut()
        : Folds.read(Path.of(folds));
  }
}
