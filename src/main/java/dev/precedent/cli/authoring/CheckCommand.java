package dev.precedent.cli.authoring;

import dev.precedent.Authoring;
import dev.precedent.authoring.CheckReport;
import dev.precedent.cli.output.Terminal;
import dev.precedent.model.Fault;
import dev.precedent.model.words.Spelling;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "check",
    description = "Find every mistake in domain.yaml, the rules, the processes and the scenarios.",
    footer = {"  precedent check pumps", "  precedent check pumps --watch"})
public final class CheckCommand extends WatchableCommand {
  @Option(names = "--strict", description = "Fail on a warning too.")
  boolean strict;

  @Override
  boolean run(Authoring authoring) {
    CheckReport report = authoring.check();
    print(
        report,
        terminal -> {
          show(report.problems(), "", terminal);
          show(report.warnings(), "warning: ", terminal);
          terminal.list("These built-in rules are off:", report.off());
          terminal.paragraph(
              "%s and %s in %s and %s."
                  .formatted(
                      Spelling.count(report.problems().size(), "problem"),
                      Spelling.count(report.warnings().size(), "warning"),
                      Spelling.count(report.rules(), "rule"),
                      Spelling.count(report.scenarios(), "scenario")));
        });
    return report.problems().isEmpty() && (!strict || report.warnings().isEmpty());
  }

  /** Each on one line, for an editor to jump to, with its source below. */
  static void show(List<Fault> faults, String label, Terminal terminal) {
    for (Fault fault : faults) {
      terminal.verbatim(fault.file() + ":" + fault.line() + ": " + label + fault.message());
      if (!fault.source().isEmpty()) {
        terminal.verbatim(String.format(Locale.ROOT, "%5d | %s", fault.line(), fault.source()));
      }
    }
  }
}
