package dev.precedent.cli;

import dev.precedent.cli.output.Terminal;
import dev.precedent.formats.ReadOptions;
import dev.precedent.inference.Doubt;
import dev.precedent.model.InputException;
import dev.precedent.model.Numbers;
import dev.precedent.model.Remedy;
import dev.precedent.model.codecs.Moments;
import dev.precedent.model.words.Names;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Puts to the person at a terminal what a file leaves open. */
final class InitDialogue {
  private final BufferedReader in;
  private final PrintWriter out;

  InitDialogue(BufferedReader in, PrintWriter out) {
    this.in = in;
    this.out = out;
  }

  /** The type that they choose; empty once the input has ended. */
  Optional<String> ask(Doubt doubt) {
    return choose(
            doubt.column() + ": " + doubt.message(),
            doubt.choices().stream().map(Doubt.Choice::meaning).toList(),
            true)
        .map(chosen -> doubt.choices().get(chosen).type());
  }

  /** The options that settle a refusal, if it was for a decimal mark or an order of dates. */
  Optional<ReadOptions> settle(InputException refusal, ReadOptions options) {
    Predicate<Remedy.Action> advised = action -> refusal.remedies().contains(new Remedy(action));
    Function<String, String> cause =
        words ->
            String.valueOf(refusal.getMessage())
                .lines()
                .filter(line -> line.contains(" could be ") && line.contains(words))
                .findFirst()
                .orElse("")
                .replaceFirst("\\. Write.*", ".");
    if (advised.test(Remedy.Action.DECIMAL_MARK) && options.decimal() == null) {
      return choose(
              cause.apply("thousands"),
              List.of("the decimal mark is a point", "it is a comma"),
              false)
          .map(
              chosen ->
                  options.withDecimal(List.of(Numbers.Mark.POINT, Numbers.Mark.COMMA).get(chosen)));
    } else if (advised.test(Remedy.Action.DATE_ORDER) && options.dates() == null) {
      return choose(
              cause.apply("one of those"),
              List.of("the day comes first", "the month does", "the year does"),
              false)
          .map(
              chosen ->
                  options.withDates(
                      List.of(Moments.Order.DMY, Moments.Order.MDY, Moments.Order.YMD)
                          .get(chosen)));
    }
    return Optional.empty();
  }

  private Optional<Integer> choose(String question, List<String> answers, boolean firstIsUsual) {
    out.println();
    out.println(Terminal.printable(question));
    IntStream.range(0, answers.size())
        .forEach(i -> out.println("  " + (i + 1) + ". " + Names.capitalized(answers.get(i))));
    try {
      while (true) {
        out.print(firstIsUsual ? "Which is right? [1] " : "Which is right? ");
        out.flush();
        String line = in.readLine();
        if (line == null) {
          return Optional.empty();
        } else if (line.isBlank() && firstIsUsual) {
          return Optional.of(0);
        } else if (line.strip().matches("[1-" + answers.size() + "]")) {
          return Optional.of(Integer.parseInt(line.strip()) - 1);
        }
      }
    } catch (IOException e) {
      throw InputException.of("standard input", e);
    }
  }
}
