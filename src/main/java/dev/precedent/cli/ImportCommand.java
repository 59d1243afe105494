package dev.precedent.cli;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.precedent.ImportOptions;
import dev.precedent.ImportResult;
import dev.precedent.Reasoner;
import dev.precedent.cli.output.Advice;
import dev.precedent.cli.output.ProgressBars;
import dev.precedent.cli.output.Terminal;
import dev.precedent.model.InputException;
import dev.precedent.model.words.Spelling;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "import",
    description = "Add the cases in a file: all of them, or none.",
    footer = {
      "  precedent import heart more.csv",
      "  precedent import heart 2026.xlsx --sheet March --extend --update --dry-run"
    })
final class ImportCommand extends OpenCommand {
  /** So many changes are shown after an import; a dry run shows all that are known. */
  private static final int SHOWN = 10;

  @Parameters(
      index = "1",
      paramLabel = "FILE",
      description = "CSV, TSV, xlsx, JSON, JSON Lines or ARFF.")
  Path file;

  @Option(names = "--extend", description = "Add new category values and columns to domain.yaml.")
  boolean extend;

  @Option(
      names = "--update",
      description = "Apply what a row has changed to the stored case with its id.")
  boolean update;

  @Option(
      names = "--overwrite",
      description = "Update, and let the file win where a person has changed the same value.")
  boolean overwrite;

  @Option(
      names = "--lookalikes",
      paramLabel = "revise|add",
      description = "What to do with a row without an id that looks like a stored case, mended.")
  ImportOptions.Lookalikes lookalikes = ImportOptions.Lookalikes.REFUSE;

  @Option(
      names = "--skip-bad-rows",
      description = "Import the good rows, and write the others to a file beside this one.")
  boolean skipBadRows;

  @Option(names = "--dry-run", description = "Show what would happen, and store nothing.")
  boolean dryRun;

  @Mixin ReadFlags read;

  /** The result, and the file that has its refused rows. */
  record Imported(
      @JsonUnwrapped @JsonIgnoreProperties("refusedRows") ImportResult result,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) String refusedFile) {}

  @Override
  public void run(Reasoner reasoner) {
    ImportResult result;
    try (ProgressBars bars = new ProgressBars()) {
      ImportOptions options =
          new ImportOptions(
              read.options(),
              extend,
              update || overwrite,
              overwrite,
              skipBadRows,
              lookalikes,
              bars);
      result =
          dryRun
              ? reasoner.cases().preview(file, options)
              : reasoner.cases().importFile(file, options);
    }
    String refusedFile = dryRun || result.refused() == 0 ? "" : save(result.refusedRows());
    print(new Imported(result, refusedFile), terminal -> show(result, refusedFile, terminal));
  }

  private void show(ImportResult result, String refusedFile, Terminal terminal) {
    terminal.line(
        (dryRun ? "Would add " : "Added ")
            + Spelling.count(result.added(), "case")
            + (result.updated() > 0 ? (dryRun ? ", revise " : ", revised ") + result.updated() : "")
            + (result.unchanged() > 0
                ? "; " + Spelling.count(result.unchanged(), "row") + " had been stored before"
                : "")
            + ".");
    if (result.refused() > 0) {
      terminal.line(
          dryRun
              ? "Would refuse " + Spelling.count(result.refused(), "row") + "."
              : "Refused "
                  + Spelling.count(result.refused(), "row")
                  + ". Mend them in "
                  + refusedFile
                  + ", and import that.");
    }
    result.remedies().forEach(remedy -> terminal.line(Advice.of(remedy)));
    result.notes().forEach(terminal::line);
    terminal.list(
        !dryRun && result.updated() > SHOWN ? "The first changes:" : "Changes:",
        result.changes().stream().limit(dryRun ? Long.MAX_VALUE : SHOWN).toList());
    terminal.list(
        "These conflict, and stay as they are stored. To take the file's side, give --overwrite:",
        result.conflicts().stream().map(ImportResult.Conflict::message).toList());
    if (dryRun) {
      terminal.paragraph("This was a dry run, and nothing was stored.");
    }
  }

  /** Writes a new file beside the imported one or, where it may not, in the domain's folder. */
  private String save(String rows) {
    Path beside = requireNonNull(file.toAbsolutePath().getParent());
    String stem =
        String.valueOf(file.getFileName()).replaceFirst("(\\.refused(-\\d+)?)?\\.\\w+$", "");
    Path target =
        IntStream.iterate(1, number -> number + 1)
            .mapToObj(number -> stem + ".refused" + (number == 1 ? "" : "-" + number) + ".csv")
            .map(
                name -> Files.isWritable(beside) ? file.resolveSibling(name) : folder.resolve(name))
            .filter(Files::notExists)
            .findFirst()
            .orElseThrow();
    try {
      return Files.writeString(target, rows, StandardOpenOption.CREATE_NEW).toString();
    } catch (IOException e) {
      throw InputException.of(target, e);
    }
  }
}
