package dev.precedent.cli;

import dev.precedent.Reasoner;
import dev.precedent.cli.output.LearnPrinter;
import dev.precedent.cli.output.ProgressBars;
import dev.precedent.learning.LearnOptions;
import dev.precedent.learning.LearnReport;
import dev.precedent.renewal.LearningPreview;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "learn",
    description =
        "Learn similarity, adaptation rules and confidence from the cases, and write learned/.",
    footer = "  precedent learn heart")
final class LearnCommand extends OpenCommand {
  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Decides every random choice; ${DEFAULT-VALUE} unless given.")
  long seed = LearnOptions.DEFAULT.seed();

  @Option(
      names = "--by-group",
      paramLabel = "NAME",
      description = "Hold out together the cases with the same value, such as a patient's visits.")
  String group = "";

  @Option(
      names = "--dry-run",
      description =
          "Write nothing. Compare what would be learned with the knowledge in use, on the latest"
              + " outcomes.")
  boolean dryRun;

  @Override
  protected void warn(Reasoner reasoner) {
    // Every warning asks for this very command.
  }

  @Override
  public void run(Reasoner reasoner) {
    if (dryRun) {
      preview(reasoner);
      return;
    }
    LearnReport report;
    try (ProgressBars bars = new ProgressBars()) {
      report = reasoner.learn(new LearnOptions(seed, group), bars);
    }
    print(report, terminal -> LearnPrinter.show(report, true, terminal));
  }

  private void preview(Reasoner reasoner) {
    LearningPreview preview;
    try (ProgressBars bars = new ProgressBars()) {
      preview = reasoner.renewals().reporting(bars).preview(new LearnOptions(seed, group));
    }
    print(
        preview,
        terminal -> {
          LearnPrinter.show(preview.learning(), false, terminal);
          LearnPrinter.compare(preview.comparison(), terminal);
        });
  }
}
