package dev.precedent.cli;

import dev.precedent.Reasoner;
import dev.precedent.evaluation.Evaluation;
import dev.precedent.evaluation.Folds;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "evaluate",
    description = "Measure the answers on held-out cases, through the real cycle.",
    footer = {
      "  precedent evaluate heart",
      "  precedent evaluate heart --folds loo",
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

  @Override
  void run(Reasoner reasoner) {
    Evaluation evaluation;
    try (Bars bars = new Bars()) {
      evaluation = reasoner.evaluate(folds(), bars);
    }
    print(evaluation, terminal -> EvaluationView.show(evaluation, terminal));
  }

  private Folds folds() {
    if (folds.matches("-?\\d{1,9}")) {
      return Folds.of(Integer.parseInt(folds));
    }
    return folds.matches("(?i)loo|leave-one-out")
        ? Folds.leaveOneOut()
        : Folds.read(Path.of(folds));
  }
}
