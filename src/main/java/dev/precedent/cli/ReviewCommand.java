package dev.precedent.cli;

import static java.util.stream.Collectors.joining;

import dev.precedent.Caller;
import dev.precedent.Reasoner;
import dev.precedent.cli.output.TextTable;
import dev.precedent.model.Role;
import dev.precedent.model.WaitingReview;
import dev.precedent.model.history.DecisionSummary;
import dev.precedent.model.words.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "review",
    description = "List the answers that wait for a person, and accept, correct or reject one.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      ReviewCommand.Waiting.class,
      ReviewCommand.Accept.class,
      ReviewCommand.Correct.class,
      ReviewCommand.Reject.class,
      ReviewCommand.Release.class,
      ReviewCommand.Reorder.class
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  precedent review list heart",
      "  precedent review correct heart k7m2x9qa4tbc diagnosis=disease"
    })
final class ReviewCommand {
  static final class TaskFlag {
    @Option(
        names = "--task",
        paramLabel = "TASK",
        description = "Which review, if several wait; the first unless given.")
    String name = "";
  }

  @Command(
      name = "list",
      description = "List the waiting answers, oldest first.",
      footer = "  precedent review list heart")
  static final class Waiting extends OpenCommand {
    @Option(
        names = "--group",
        paramLabel = "GROUP",
        split = ",",
        description = "Only those that someone in this group may give. May be repeated.")
    List<String> groups = new ArrayList<>();

    @Override
    public void run(Reasoner reasoner) {
      List<WaitingReview> waiting =
          (groups.isEmpty()
                  ? reasoner
                  : reasoner.as(new Caller(login(), "", Role.REVIEWER, groups)))
              .reviews()
              .list();
      print(
          waiting,
          terminal -> {
            TextTable table = new TextTable("Decision", "Since (UTC)", "State", "Proposed", "Why");
            for (WaitingReview each : waiting) {
              DecisionSummary decision = each.decision();
              table.row(
                  each.id(),
                  Texts.time(decision.created()),
                  state(each),
                  Texts.values(decision.solution()),
                  String.join("; ", decision.reasons()));
            }
            terminal.tableOr(table, "Nothing waits for review.");
          });
    }

    private static String state(WaitingReview review) {
      String groups =
          review.tasks().stream()
              .filter(task -> !task.groups().isEmpty())
              .map(task -> String.join(" or ", task.groups()))
              .distinct()
              .collect(joining(", "));
      return (review.claimant() != null
              ? "with " + review.claimant()
              : review.escalated() != null ? "escalated" : "open")
          + (groups.isEmpty() ? "" : ", for " + groups);
    }
  }

  @Command(
      name = "accept",
      description = "Say that the answer is right, so that it is retained.",
      footer = "  precedent review accept heart k7m2x9qa4tbc")
  static final class Accept extends DecisionCommand {
    @Mixin NoteFlags note;
    @Mixin TaskFlag task;

    @Override
    public void run(Reasoner reasoner) {
      printOutcome(reasoner, reasoner.reviews().at(task.name).accept(id(reasoner), note.note()));
    }
  }

  @Command(
      name = "correct",
      description = "Give the right solution, which is retained.",
      footer =
          "  precedent review correct heart k7m2x9qa4tbc diagnosis=disease --reason 'Seen on the"
              + " angiogram'")
  static final class Correct extends DecisionCommand {
    @Parameters(
        index = "2..*",
        arity = "1..*",
        paramLabel = "NAME=VALUE",
        description = "The values to replace.")
    List<String> values = new ArrayList<>();

    @Mixin NoteFlags note;
    @Mixin TaskFlag task;
    @Mixin NewClassFlag newClass;

    @Override
    public void run(Reasoner reasoner) {
      printOutcome(
          reasoner,
          newClass
              .prepare(reasoner, id(reasoner), typed(values))
              .reviews()
              .at(task.name)
              .correct(id(reasoner), typed(values), note.note()));
    }
  }

  @Command(
      name = "release",
      description = "Free a review that someone has claimed on a server.",
      footer = "  precedent review release heart k7m2x9qa4tbc")
  static final class Release extends DecisionCommand {
    @Override
    public void run(Reasoner reasoner) {
      WaitingReview review = reasoner.reviews().release(id(reasoner), true);
      print(
          review, terminal -> terminal.line("Anyone can now review decision " + review.id() + "."));
    }
  }

  @Command(
      name = "reorder",
      description = "Say which precedents of any decision suit it best, for the next learn.",
      footer = "  precedent review reorder heart k7m2x9qa4tbc case-41 case-7")
  static final class Reorder extends DecisionCommand {
    @Parameters(
        index = "2..*",
        arity = "1..*",
        paramLabel = "CASE",
        description = "The best first; those left out come after them.")
    List<String> cases = new ArrayList<>();

    @Override
    public void run(Reasoner reasoner) {
      String decision = id(reasoner);
      reasoner.reviews().reorder(decision, cases);
      print(
          Map.of("id", decision, "order", cases),
          terminal ->
              terminal.commands(
                  "The order is stored. It moves the weights at the next:",
                  List.of(commandLine("learn", ""))));
    }
  }

  @Command(
      name = "reject",
      description = "Say that the answer is wrong. Nothing is retained.",
      footer = "  precedent review reject heart k7m2x9qa4tbc --reason 'Wrong patient'")
  static final class Reject extends DecisionCommand {
    @Mixin NoteFlags note;
    @Mixin TaskFlag task;

    @Override
    public void run(Reasoner reasoner) {
      printOutcome(reasoner, reasoner.reviews().at(task.name).reject(id(reasoner), note.note()));
    }
  }
}
