package dev.precedent.cli.authoring;

import static java.util.Objects.requireNonNull;

import dev.precedent.Authoring;
import dev.precedent.authoring.JunitXml;
import dev.precedent.authoring.TestReport;
import dev.precedent.cli.output.Terminal;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.InputException;
import dev.precedent.model.words.Spelling;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "test",
    description = "Check the domain, and run the scenarios in its tests/ folder.",
    footer = {"  precedent test pumps --watch", "  precedent test pumps --junit report.xml"})
public final class TestCommand extends WatchableCommand {
  private static final int LISTED = 20;

  @Option(
      names = "--junit",
      paramLabel = "FILE",
      description = "Also write a report in JUnit's XML.")
  @Nullable Path junit;

  @Override
  boolean run(Authoring authoring) {
    TestReport report = authoring.test();
    print(report, terminal -> show(report, terminal));
    if (junit != null) {
      try {
        Files.createDirectories(requireNonNull(junit.toAbsolutePath().getParent()));
        Files.writeString(junit, JunitXml.of(Knowledge.nameOf(folder), report));
      } catch (IOException e) {
        throw InputException.of(junit, e);
      }
    }
    return report.failed() == 0;
  }

  static void show(TestReport.Result result, Terminal terminal) {
    terminal.verbatim((result.passed() ? "ok    " : "FAIL  ") + result.name());
    result.failure().lines().forEach(line -> terminal.verbatim("      " + line));
  }

  private void show(TestReport report, Terminal terminal) {
    if (!report.problems().isEmpty()) {
      CheckCommand.show(report.problems(), "", terminal);
      terminal.paragraph(
          "No scenario was run: mend the "
              + Spelling.count(report.problems().size(), "problem")
              + " first.");
    } else if (report.scenarios().isEmpty()) {
      terminal.commands(
          "There is no scenario in tests/. Make one from a decision:",
          List.of(commandLine("scenario", "last")));
    } else {
      report.scenarios().forEach(result -> show(result, terminal));
      List<TestReport.NeverFired> silent = report.neverFired();
      terminal.list(
          "Never fired:",
          Stream.concat(
                  silent.stream()
                      .limit(LISTED)
                      .map(each -> each.rule() + " (" + each.file() + ":" + each.line() + ")"),
                  Stream.of("and " + (silent.size() - LISTED) + " more; --json gives all")
                      .filter(any -> silent.size() > LISTED))
              .toList());
      terminal.paragraph(report.passed() + " passed, " + report.failed() + " failed.");
    }
  }
}
