package dev.precedent.cli.oversight;

import dev.precedent.Reasoner;
import dev.precedent.cli.OpenCommand;
import dev.precedent.monitoring.MonitorReport;
import dev.precedent.monitoring.MonitorWording;
import dev.precedent.monitoring.Shift;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "monitor",
    description =
        "Report how the answers do on real outcomes, the alarms, and shifts in the problems.",
    footer = {
      "  precedent monitor heart",
      "  precedent monitor heart --by sex --period month --from 2027-01-01"
    })
public final class MonitorCommand extends OpenCommand {
  private static final int ROWS = 40;

  @Mixin MonitorFlags flags;

  @Override
  protected void warn(Reasoner reasoner) {
    reasoner.warnings().forEach(this::warn);
  }

  @Override
  public void run(Reasoner reasoner) {
    MonitorReport report = reasoner.monitor(flags.options());
    MonitorWording words = new MonitorWording(report);
    print(
        report,
        terminal -> {
          (report.alarms().isEmpty() ? List.of("No alarm holds.") : words.alarms())
              .forEach(terminal::line);
          terminal.paragraph(String.join(" ", words.summary()));
          terminal.list(
              "The latest problems are unlike the cases:",
              report.shifts().stream().map(Shift::message).toList());
          words
              .tables()
              .forEach(table -> terminal.table(table, Math.max(ROWS, report.periods().size())));
          report.notes().forEach(terminal::paragraph);
          if (!report.alarms().isEmpty()) {
            terminal.commands(
                "To learn from the new outcomes, and compare before it serves:",
                List.of(commandLine("renew start", "")));
          }
        });
  }
}
