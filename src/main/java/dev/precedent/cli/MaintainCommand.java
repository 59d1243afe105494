package dev.precedent.cli;

import dev.precedent.Maintenance;
import dev.precedent.Reasoner;
import dev.precedent.cli.output.BatchPrinter;
import dev.precedent.cli.output.ProgressBars;
import dev.precedent.maintenance.Batch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "maintain",
    description = "Let the rules propose changes to the cases, and preview or apply them.",
    footer = {"  precedent maintain heart", "  precedent maintain heart --apply"})
class MaintainCommand extends OpenCommand {
  @Option(names = "--apply", description = "Store the changes, as one batch that undo takes back.")
  boolean apply;

  Batch batch(Maintenance maintenance, Maintenance.Mode mode) {
    return maintenance.maintain(mode);
  }

  @Override
  public final void run(Reasoner reasoner) {
    Batch batch;
    try (ProgressBars bars = new ProgressBars()) {
      batch =
          batch(
              reasoner.maintenance().reporting(bars),
              apply ? Maintenance.Mode.APPLY : Maintenance.Mode.PREVIEW);
    }
    print(
        batch,
        terminal ->
            BatchPrinter.show(batch, terminal, this::commandLine, "To store this, add --apply."));
  }
}
