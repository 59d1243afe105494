package dev.precedent.cli;

import dev.precedent.ProblemRow;
import dev.precedent.Reasoner;
import dev.precedent.cli.output.Advice;
import dev.precedent.cli.output.ProgressBars;
import dev.precedent.cli.output.Terminal;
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
  /** Rows that are answered together, on all cores, before they are printed. */
  private static final int BATCH = 64;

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
  @Mixin ContextFlag context;

  /**
   * Answers one problem, and gives the text to print: in full or, for a row of a file, in brief.
   */
  @FunctionalInterface
  interface Answerer {
    String answer(Map<String, ?> problem, Optional<String> row);
  }

  private record Printed(String text, int status) {}

  abstract Answerer answerer(Reasoner reasoner);

  /** Whether rows may be answered ahead of being printed. */
  abstract boolean changesNothing();

  @Override
  public void run(Reasoner reasoner) {
    Answerer answerer = answerer(context.of(reasoner));
    if (queries == null) {
      out().print(answerer.answer(typed(values), Optional.empty()));
      return;
    } else if (!values.isEmpty()) {
      throw new InputException("give either NAME=VALUE or --queries, not both.");
    }
    List<ProblemRow> batch = new ArrayList<>();
    AtomicLong done = new AtomicLong();
    try (ProgressBars bars = new ProgressBars()) {
      List<String> remarks =
          reasoner.readProblems(
              queries,
              read.options(),
              row -> {
                batch.add(row);
                if (batch.size() == BATCH || !changesNothing()) {
                  flush(batch, answerer);
                }
                if (!Terminal.isInteractive()) {
                  bars.report("Answering", done.incrementAndGet(), -1);
                }
              });
      flush(batch, answerer);
      remarks.forEach(remark -> spec.commandLine().getErr().println(Terminal.printable(remark)));
    }
  }

  private void flush(List<ProblemRow> batch, Answerer answerer) {
    for (Printed printed : batch.parallelStream().map(row -> answer(row, answerer)).toList()) {
      status = Math.max(status, printed.status);
      out().print(printed.text);
    }
    batch.clear();
    if (out().checkError()) { // which also flushes
      throw new InputException("stopped, since nothing reads the output.");
    }
  }

  private Printed answer(ProblemRow row, Answerer answerer) {
    String place = "row " + row.row();
    try {
      return row.error()
          .map(error -> refusal(Advice.after(error, " ", row.remedies()), Main.BAD_INPUT))
          .orElseGet(
              () -> new Printed(answerer.answer(row.problem().known(), Optional.of(place)), 0));
    } catch (InputException e) {
      return refusal(place + ": " + e.getMessage(), Main.BAD_INPUT);
    } catch (RuleException e) {
      return refusal(place + ": " + e.getMessage(), Main.FAILED);
    }
  }

  private Printed refusal(String error, int exitStatus) {
    return new Printed(text(Map.of("error", error), terminal -> terminal.line(error)), exitStatus);
  }
}
