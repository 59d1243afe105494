package dev.precedent.cli;

import dev.precedent.ImportOptions;
import dev.precedent.ImportResult;
import dev.precedent.Reasoner;
import dev.precedent.model.Spelling;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "import",
    description = "Add the cases in a file: all of them, or none.",
    footer = {
      "  precedent import heart more.csv",
      "  precedent import heart 2026.xlsx --sheet March --extend"
    })
final class ImportCommand extends OpenCommand {
  @Parameters(
      index = "1",
      paramLabel = "FILE",
      description = "CSV, TSV, xlsx, JSON, JSON Lines or ARFF.")
  Path file;

  @Option(names = "--extend", description = "Add new category values and columns to domain.yaml.")
  boolean extend;

  @Option(names = "--update", description = "Let a row revise the stored case with its id.")
  boolean update;

  @Mixin ReadFlags read;

  @Override
  void run(Reasoner reasoner) {
    ImportResult result;
    try (Bars bars = new Bars()) {
      result =
          reasoner
              .cases()
              .importFile(file, new ImportOptions(read.options(), extend, update, bars));
    }
    print(
        result,
        terminal -> {
          terminal.line(
              "Added "
                  + Spelling.count(result.added(), "case")
                  + (result.updated() > 0 ? ", revised " + result.updated() : "")
                  + (result.unchanged() > 0
                      ? "; " + Spelling.count(result.unchanged(), "row") + " had been stored before"
                      : "")
                  + ".");
          result.notes().forEach(terminal::line);
        });
  }
}
