package dev.precedent.cli;

import dev.precedent.ProblemRow;
import dev.precedent.Reasoner;
import dev.precedent.model.InputException;
import dev.precedent.model.RuleException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that takes one problem as arguments, or many from a file. */
abstract class ProblemCommand extends OpenCommand {
  @Parameters(
      index = "1..*",
      paramLabel = "NAME=VALUE",
      description = "What is known. A region is 1..5, 'a|b' or '*'.")
  List<String> values = new ArrayList<>();

  @Option(
      names = "--queries",
      paramLabel = "FILE",
      description = "Answer each row of a file, in order.")
  @Nullable Path queries;

  @Mixin ReadFlags read;

  /** Answers one problem, and prints the answer in full or, for a row of a file, in brief. */
  abstract void answer(Reasoner reasoner, Map<String, ?> problem, Optional<String> row);

  @Override
  void run(Reasoner reasoner) {
    if (queries == null) {
      answer(reasoner, assignments(values), Optional.empty());
      return;
    } else if (!values.isEmpty()) {
      throw new InputException("give either NAME=VALUE or --queries, not both.");
    }
    AtomicLong done = new AtomicLong();
    try (Bars bars = new Bars()) {
      reasoner.readProblems(
          queries,
          read.options(),
          row -> {
            row.error()
                .ifPresentOrElse(
                    error -> refuse(error, Main.BAD_INPUT), () -> answerRow(reasoner, row));
            if (out().checkError()) { // which also flushes the answer
              throw new InputException(
                  "stopped at row " + row.row() + ", since nothing reads the output.");
            } else if (!Terminal.isInteractive()) {
              bars.report("Answering", done.incrementAndGet(), -1);
            }
          });
    }
  }

  private void answerRow(Reasoner reasoner, ProblemRow row) {
    String place = "row " + row.row();
    try {
      answer(reasoner, row.problem().known(), Optional.of(place));
    } catch (InputException e) {
      refuse(place + ": " + e.getMessage(), Main.BAD_INPUT);
    } catch (RuleException e) {

      refuse(place + ": " + e.getMessage(), Main.FAILED);
    }
  }

  private void refuse(String error, int exitStatus) {
    status = Math.max(status, exitStatus);
    print(Map.of("error", error), terminal -> terminal.line(error));
  }
}
