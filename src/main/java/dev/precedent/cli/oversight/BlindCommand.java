package dev.precedent.cli.oversight;

import dev.precedent.BlindComparisons;
import dev.precedent.Caller;
import dev.precedent.Reasoner;
import dev.precedent.cli.DomainCommand;
import dev.precedent.cli.OpenCommand;
import dev.precedent.cli.output.Advice;
import dev.precedent.cli.output.TextTable;
import dev.precedent.model.Case;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import dev.precedent.model.words.Texts;
import dev.precedent.renewal.BlindComparison;
import dev.precedent.renewal.BlindPair;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "blind",
    description = "Let experts compare two versions' precedents, without knowing which is which.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      BlindCommand.Start.class,
      BlindCommand.Next.class,
      BlindCommand.Choose.class,
      BlindCommand.Results.class,
      BlindCommand.Close.class
    },
    footerHeading = "%nExamples:%n",
    footer = {"  precedent blind start heart authored bayes", "  precedent blind next heart"})
public final class BlindCommand {
  abstract static class ByReviewer extends OpenCommand {
    @Option(
        names = "--by",
        paramLabel = "NAME",
        description = "Who chooses; your login unless given.")
    String by = DomainCommand.login();

    BlindComparisons comparisons(Reasoner reasoner) {
      return reasoner.as(Caller.named(by)).comparisons();
    }

    void showNext(Reasoner reasoner) {
      List<BlindPair> next = comparisons(reasoner).next().stream().toList();
      print(
          Map.of("items", next),
          terminal -> {
            if (next.isEmpty()) {
              terminal.line("Nothing is left for you to compare.");
            }
            next.forEach(
                pair -> {
                  terminal.line(
                      "Which precedents are the more useful for this problem? You have "
                          + pair.remaining()
                          + " left.");
                  terminal.table(
                      side("Left", pair.problem(), pair.left(), reasoner.domain().vocabulary()));
                  terminal.table(
                      side("Right", pair.problem(), pair.right(), reasoner.domain().vocabulary()));
                  terminal.commands(
                      "To choose:",
                      Stream.of(BlindPair.Choice.values())
                          .map(
                              choice ->
                                  commandLine(
                                      "blind choose",
                                      pair.comparison()
                                          + " "
                                          + pair.place()
                                          + " "
                                          + choice
                                          + (by.equals(login())
                                              ? ""
                                              : " --by " + Advice.argument(by))))
                          .toList());
                });
          });
    }

    private static TextTable side(
        String name, Values problem, List<Case> cases, Vocabulary vocabulary) {
      TextTable table =
          new TextTable(
                  Stream.concat(Stream.of(name, "Problem"), cases.stream().map(Case::id)).toList())
              .repeating(2);
      Stream.concat(
              vocabulary.solution().stream(),
              vocabulary.given().stream().filter(each -> problem.get(each.name()).isKnown()))
          .map(Attribute::name)
          .forEach(
              attribute ->
                  table.row(
                      Stream.concat(
                              Stream.of(attribute),
                              Stream.concat(
                                      Stream.of(problem.get(attribute)),
                                      cases.stream().map(each -> each.get(attribute)))
                                  .map(Texts::value))
                          .toList()));
      return table;
    }
  }

  @Command(
      name = "start",
      description =
          "Begin a comparison. A version is current, authored, bayes, or one from the history.",
      footer = "  precedent blind start heart current 3 --problems 50")
  static final class Start extends OpenCommand {
    @Parameters(index = "1", paramLabel = "VERSION", description = "One version.")
    String first;

    @Parameters(index = "2", paramLabel = "OTHER", description = "The other.")
    String second;

    @Option(
        names = "--problems",
        paramLabel = "N",
        description = "How many; ${DEFAULT-VALUE} unless given.")
    int problems = BlindComparisons.PROBLEMS;

    @Override
    public void run(Reasoner reasoner) {
      BlindComparison begun = reasoner.comparisons().start(first, second, problems);
      print(
          begun,
          terminal -> {
            terminal.line(
                "Comparison "
                    + begun.number()
                    + " has "
                    + Spelling.count(begun.problems(), "problem")
                    + " on which the versions cite different cases.");
            terminal.commands(
                "Reviewers choose in the workbench, or with:",
                List.of(commandLine("blind next", "")));
          });
    }
  }

  @Command(
      name = "next",
      description = "Show the next problem that you have not judged.",
      footer = "  precedent blind next heart")
  static final class Next extends ByReviewer {
    @Override
    public void run(Reasoner reasoner) {
      showNext(reasoner);
    }
  }

  @Command(
      name = "choose",
      description = "Say which side is the more useful, and see the next problem.",
      footer = "  precedent blind choose heart 1 4 left")
  static final class Choose extends ByReviewer {
    @Parameters(index = "1", paramLabel = "NUMBER", description = "The comparison.")
    long number;

    @Parameters(index = "2", paramLabel = "PLACE", description = "The problem.")
    int place;

    @Parameters(index = "3", paramLabel = "left|right|neither", description = "Your choice.")
    BlindPair.Choice choice;

    @Override
    public void run(Reasoner reasoner) {
      comparisons(reasoner).choose(number, place, choice);
      showNext(reasoner);
    }
  }

  @Command(
      name = "results",
      description = "Show what the reviewers have preferred, with an exact sign test.",
      footer = "  precedent blind results heart")
  static final class Results extends OpenCommand {
    @Override
    public void run(Reasoner reasoner) {
      List<BlindComparison> all = reasoner.comparisons().list();
      print(
          all,
          terminal ->
              (all.isEmpty()
                      ? Stream.of("There is no comparison yet.")
                      : all.stream().map(BlindCommand::result))
                  .forEach(terminal::paragraph));
    }
  }

  @Command(
      name = "close",
      description = "End a comparison, and show its result.",
      footer = "  precedent blind close heart 1")
  static final class Close extends OpenCommand {
    @Parameters(index = "1", paramLabel = "NUMBER", description = "The comparison.")
    long number;

    @Override
    public void run(Reasoner reasoner) {
      BlindComparison closed = reasoner.comparisons().close(number);
      print(closed, terminal -> terminal.line(result(closed)));
    }
  }

  private static String result(BlindComparison comparison) {
    return "Comparison %d is %s, with %d of %s judged. %s"
        .formatted(
            comparison.number(),
            comparison.open() ? "open" : "closed",
            comparison.judged(),
            Spelling.count(comparison.problems(), "problem"),
            comparison.described());
  }
}
