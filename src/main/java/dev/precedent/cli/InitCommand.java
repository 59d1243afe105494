package dev.precedent.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.precedent.InitResult;
import dev.precedent.Reasoner;
import dev.precedent.cli.output.Advice;
import dev.precedent.cli.output.EvaluationPrinter;
import dev.precedent.cli.output.ProgressBars;
import dev.precedent.cli.output.Terminal;
import dev.precedent.cli.output.TextTable;
import dev.precedent.inference.Doubt;
import dev.precedent.inference.InitOptions;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.FileSettings;
import dev.precedent.model.InputException;
import dev.precedent.model.Numbers;
import dev.precedent.model.words.Spelling;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "init",
    description = "Make a domain from a file of past cases.",
    footer = {
      "  precedent init heart --from heart.csv --solution diagnosis",
      "  precedent init cars --from cars.xlsx --solution Price --id 'Car Code' --ignore ZIP"
    })
final class InitCommand extends DomainCommand {
  @Option(
      names = "--from",
      required = true,
      paramLabel = "FILE",
      description = "CSV, TSV, xlsx, JSON, JSON Lines, ARFF, or a myCBR project.")
  Path file;

  @Option(
      names = "--solution",
      required = true,
      paramLabel = "COLUMN",
      description = "The column to predict; repeat it for several.")
  List<String> solutions = new ArrayList<>();

  @Option(names = "--id", paramLabel = "COLUMN", description = "The column that names each case.")
  @Nullable String id;

  @Option(
      names = "--subject",
      paramLabel = "COLUMN",
      description =
          "The column that names the patient or the machine; '' for none. It is found unless"
              + " given.")
  @Nullable String subject;

  @Option(
      names = "--ignore",
      paramLabel = "COLUMN",
      description = "A column to store, but leave out of retrieval.")
  List<String> ignore = new ArrayList<>();

  @Option(
      names = "--task",
      paramLabel = "classify|estimate",
      description = "Whether a solution in digits is a class or an amount.")
  InitOptions.@Nullable Task task;

  @Option(
      names = "--category",
      paramLabel = "COLUMN",
      description = "A column to take as a category, exactly as written.")
  List<String> categories = new ArrayList<>();

  @Option(
      names = "--as",
      paramLabel = "COLUMN=TYPE",
      description =
          "Take a column as number, category, ordinal, boolean, date, time, datetime, duration,"
              + " pair, text, string, series, vector, graph or image. 't*' is t0, t1 and so on.")
  List<String> types = new ArrayList<>();

  @Option(
      names = "--unknown",
      paramLabel = "TEXT",
      description = "A text that means unknown, besides ?, NA and N/A.")
  List<String> unknown = new ArrayList<>();

  @Option(
      names = "--value",
      paramLabel = "TEXT",
      description = "One of ?, NA and N/A that is a real value here.")
  List<String> values = new ArrayList<>();

  @Option(names = "--dry-run", description = "Show how the file would be read, and make nothing.")
  boolean dryRun;

  @Option(
      names = "--skip-bad-rows",
      description = "Make the domain of the good rows, and list the others.")
  boolean skipBadRows;

  @Mixin ReadFlags read;

  @Override
  public Integer call() {
    List<String> markers =
        Stream.concat(FileSettings.DEFAULT.unknown().stream(), unknown.stream())
            .filter(marker -> values.stream().noneMatch(marker::equalsIgnoreCase))
            .distinct()
            .toList();
    InitOptions options =
        new InitOptions(
            file,
            solutions,
            id,
            subject,
            ignore,
            categories,
            assignments(types),
            markers,
            task,
            read.options(),
            skipBadRows);
    InitResult result =
        make(
            options,
            Terminal.isInteractive() && !json
                ? Optional.of(
                    new InitDialogue(
                        new BufferedReader(new InputStreamReader(System.in, UTF_8)), out()))
                : Optional.empty());
    print(result, terminal -> show(result, terminal));
    return 0;
  }

  private InitResult make(InitOptions options, Optional<InitDialogue> dialogue) {
    try (ProgressBars bars = new ProgressBars()) {
      return dryRun
          ? Reasoner.previewInit(options, bars)
          : Reasoner.init(
              folder,
              options,
              bars,
              doubt ->
                  dialogue.flatMap(
                      person -> {
                        bars.report("Asking", 0, -1); // which clears the last bar
                        return person.ask(doubt);
                      }));
    } catch (InputException e) {
      return make(
          options.reading(
              dialogue.flatMap(person -> person.settle(e, options.read())).orElseThrow(() -> e)),
          dialogue);
    }
  }

  private void show(InitResult result, Terminal terminal) {
    terminal.line(
        (dryRun ? "Would make " : "Made ")
            + folder.resolve(Domain.FILE)
            + (dryRun ? " and store " : " and stored ")
            + Spelling.count(result.cases(), "case")
            + ".");
    TextTable attributes = new TextTable("Attribute", "Role", "Type", "Values");
    for (InitResult.Column column : result.attributes()) {
      String role =
          column.solution()
              ? "solution"
              : column.subject() ? "subject" : column.leftOut().isEmpty() ? "problem" : "left out";
      attributes.row(column.name(), role, column.type(), column.values());
    }
    terminal.table(attributes);
    terminal.list(
        "Left out of retrieval, but stored and accepted as input (delete \"weight: 0\" in"
            + " domain.yaml to use one):",
        result.attributes().stream()
            .filter(column -> !column.leftOut().isEmpty() && !column.subject())
            .map(column -> column.column() + ": " + column.leftOut())
            .toList());
    if (!result.classes().isEmpty()) {
      TextTable classes = new TextTable("Class", "Cases tried", "Recall").alignRight(1, 2);
      result
          .classes()
          .forEach(
              each ->
                  classes.row(
                      each.name(), Integer.toString(each.cases()), Numbers.percent(each.recall())));
      terminal.table(classes.first(EvaluationPrinter.CLASSES));
    }
    EvaluationPrinter.numbers(result.numbers(), terminal);
    terminal.list(
        "Notes:",
        Stream.concat(result.notes().stream(), result.remedies().stream().map(Advice::of))
            .toList());
    if (!dryRun) {
      terminal.commands(
          "Next:", List.of(commandLine("solve", "NAME=VALUE..."), commandLine("evaluate", "")));
    }
    terminal.list(
        "Check these columns."
            + (dryRun
                ? ""
                : " If a guess is wrong, delete the folder and run init again with the option:"),
        result.doubts().stream().map(InitCommand::doubt).toList());
  }

  private static String doubt(Doubt doubt) {
    return doubt.column()
        + ": "
        + doubt.message()
        + doubt.choices().stream()
            .skip(1)
            .map(
                choice ->
                    " If "
                        + choice.meaning()
                        + ", give --as "
                        + Advice.argument(doubt.column() + "=" + choice.type())
                        + ".")
            .collect(joining());
  }
}
