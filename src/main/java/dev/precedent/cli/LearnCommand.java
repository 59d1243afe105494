package dev.precedent.cli;

import dev.precedent.Reasoner;
import dev.precedent.learning.LearnReport;
import dev.precedent.learning.Learner;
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
  long seed = Learner.SEED;

  @Override
  void warn(Reasoner reasoner) {
    // Every warning asks for this very command.
  }

  @Override
  void run(Reasoner reasoner) {
    LearnReport report;
    try (Bars bars = new Bars()) {
      report = reasoner.learn(seed, bars);
    }
    print(report, terminal -> LearnView.show(report, terminal));
  }
}
