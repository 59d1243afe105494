package dev.precedent.cli.oversight;

import dev.precedent.Reasoner;
import dev.precedent.cli.OpenCommand;
import dev.precedent.model.Json;
import dev.precedent.renewal.AuditReport;
import dev.precedent.workbench.HtmlReport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "report",
    description =
        "Print one HTML page for an auditor: purpose, data, rules, figures, limits and approvals.",
    footer = {
      "  precedent report heart > heart.html",
      "  precedent report heart --version 3 --from 2027-01-01 --to 2027-03-31 --by sex > q1.html"
    })
public final class ReportCommand extends OpenCommand {
  @Option(
      names = "--version",
      paramLabel = "VERSION",
      description =
          "One from the history, with its own decisions. Unless given, the folder's, with all"
              + " decisions.")
  String version = "";

  @Mixin MonitorFlags flags;

  @Override
  public void run(Reasoner reasoner) {
    AuditReport report = reasoner.report(version, flags.options());
    out().println(json ? Json.write(report) : HtmlReport.of(report));
  }
}
