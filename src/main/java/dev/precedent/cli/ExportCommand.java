package dev.precedent.cli;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.Reasoner;
import dev.precedent.formats.ExportFormat;
import dev.precedent.model.Json;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "export",
    description = "Print every current case, in a form that imports again.",
    footer = {
      "  precedent export heart > heart.csv",
      "  precedent export heart --format jsonl > heart.jsonl"
    })
final class ExportCommand extends OpenCommand {
  @Option(names = "--format", paramLabel = "csv|jsonl", description = "csv unless given.")
  @Nullable ExportFormat format;

  @Override
  public void run(Reasoner reasoner) {
    if (json && format == null) {
      out().println(Json.write(reasoner.cases().list(0, Integer.MAX_VALUE)));
    } else {
      reasoner.cases().export(out(), requireNonNullElse(format, ExportFormat.CSV));
    }
  }
}
