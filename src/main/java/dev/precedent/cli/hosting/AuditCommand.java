package dev.precedent.cli.hosting;

import dev.precedent.Service;
import dev.precedent.formats.ExportFormat;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "audit",
    description = "Print who did what and when, as CSV; with --json, as JSON Lines.",
    footer = {"  precedent audit heart > audit.csv", "  precedent audit heart --after 5000 --json"})
public final class AuditCommand extends ServiceCommand {
  @Option(names = "--after", paramLabel = "ID", description = "Only the events after this one.")
  long after;

  @Override
  void run(Service service) {
    service.events().export(out(), json ? ExportFormat.JSONL : ExportFormat.CSV, after);
  }
}
