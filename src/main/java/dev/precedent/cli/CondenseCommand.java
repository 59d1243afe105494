package dev.precedent.cli;

import dev.precedent.Maintenance;
import dev.precedent.maintenance.Batch;
import dev.precedent.maintenance.Condensing;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "condense",
    description = "Retire the cases that the others can answer for, or preview that.",
    footer = {"  precedent condense heart", "  precedent condense heart --method ib2 --apply"})
final class CondenseCommand extends MaintainCommand {
  @Option(
      names = "--method",
      paramLabel = "NAME",
      description = "One of ${COMPLETION-CANDIDATES}; ${DEFAULT-VALUE} unless given.")
  Condensing method = Condensing.PROTOTYPES;

  @Override
  Batch batch(Maintenance maintenance, Maintenance.Mode mode) {
    return maintenance.condense(method, mode);
  }
}
