package dev.precedent.cli.oversight;

import dev.precedent.Reasoner;
import dev.precedent.Renewals;
import dev.precedent.cli.NoteFlags;
import dev.precedent.cli.OpenCommand;
import dev.precedent.cli.output.LearnPrinter;
import dev.precedent.cli.output.ProgressBars;
import dev.precedent.cli.output.Terminal;
import dev.precedent.cli.output.TextTable;
import dev.precedent.learning.LearnOptions;
import dev.precedent.learning.LearnReport;
import dev.precedent.model.words.Texts;
import dev.precedent.renewal.HeadToHead;
import dev.precedent.renewal.Renewal;
import dev.precedent.renewal.RenewalWording;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "renew",
    description = "Try a candidate for the knowledge, approve it, or go back.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      RenewCommand.Start.class,
      RenewCommand.Listing.class,
      RenewCommand.Show.class,
      RenewCommand.Shadow.class,
      RenewCommand.Approve.class,
      RenewCommand.Reject.class,
      RenewCommand.Undo.class
    },
    footerHeading = "%nExamples:%n",
    footer = {"  precedent renew start heart", "  precedent renew approve heart 1"})
public final class RenewCommand {
  abstract static class OnRenewal extends OpenCommand {
    @Parameters(index = "1", paramLabel = "NUMBER", description = "The renewal.")
    long number;

    @Override
    protected void warn(Reasoner reasoner) {
      // A renewal is what the warnings ask for.
    }
  }

  @Command(
      name = "start",
      description =
          "Learn a candidate, and compare it on the latest outcomes. Nothing serves until it is"
              + " approved.",
      footer = {
        "  precedent renew start heart",
        "  precedent renew start heart --candidate folder"
      })
  static final class Start extends OpenCommand {
    @Option(
        names = "--candidate",
        paramLabel = "VERSION",
        description =
            "Learn nothing, and try this version from the history; or folder, to try the folder"
                + " against the published version.")
    String candidate = "";

    @Option(names = "--reason", paramLabel = "TEXT", description = "Why.")
    String reason = "";

    @Override
    public void run(Reasoner reasoner) {
      Renewal renewal;
      try (ProgressBars bars = new ProgressBars()) {
        Renewals renewals = reasoner.renewals().reporting(bars);
        renewal =
            candidate.isEmpty()
                ? renewals.start(LearnOptions.DEFAULT, reason)
                : renewals.start(candidate, reason);
      }
      print(renewal, terminal -> show(this, renewal, terminal));
    }
  }

  @Command(
      name = "list",
      description = "List the renewals, newest first.",
      footer = "  precedent renew list heart")
  static final class Listing extends OpenCommand {
    @Override
    public void run(Reasoner reasoner) {
      List<Renewal> renewals = reasoner.renewals().list();
      TextTable table =
          new TextTable("Renewal", "Begun (UTC)", "Status", "Candidate", "It is", "Why");
      renewals.forEach(
          each ->
              table.row(
                  "" + each.number(),
                  Texts.time(each.history().get(0).at()),
                  each.status().toString(),
                  each.candidate(),
                  each.comparison() == null ? "" : each.comparison().conclusion().toString(),
                  each.history().get(0).reason()));
      print(renewals, terminal -> terminal.tableOr(table, "There is no renewal yet."));
    }
  }

  @Command(
      name = "show",
      description = "Show a renewal's comparison, and who did what.",
      footer = "  precedent renew show heart 1")
  static final class Show extends OnRenewal {
    @Override
    public void run(Reasoner reasoner) {
      Renewal renewal = reasoner.renewals().get(number);
      print(
          renewal,
          terminal -> {
            show(this, renewal, terminal);
            terminal.table(RenewalWording.history(List.of(renewal)), renewal.history().size());
          });
    }
  }

  @Command(
      name = "shadow",
      description =
          "Show what a candidate would have answered to the live decisions since it was made.",
      footer = "  precedent renew shadow heart 1")
  static final class Shadow extends OnRenewal {
    @Override
    public void run(Reasoner reasoner) {
      HeadToHead found = reasoner.renewals().shadow(number);
      print(found, terminal -> LearnPrinter.compare(found, terminal));
    }
  }

  @Command(
      name = "approve",
      description = "Approve a renewal. With its last approval it is published.",
      footer = "  precedent renew approve heart 1 --reason 'Better on the new sensors'")
  static final class Approve extends OnRenewal {
    @Mixin NoteFlags note;

    @Override
    public void run(Reasoner reasoner) {
      tell(this, reasoner.renewals().approve(number, note.note()));
    }
  }

  @Command(
      name = "reject",
      description = "Reject a renewal.",
      footer = "  precedent renew reject heart 1")
  static final class Reject extends OnRenewal {
    @Mixin NoteFlags note;

    @Override
    public void run(Reasoner reasoner) {
      tell(this, reasoner.renewals().reject(number, note.note()));
    }
  }

  @Command(
      name = "undo",
      description = "Go back to the version that a renewal replaced.",
      footer = "  precedent renew undo heart 1")
  static final class Undo extends OnRenewal {
    @Mixin NoteFlags note;

    @Override
    public void run(Reasoner reasoner) {
      tell(this, reasoner.renewals().undo(number, note.note()));
    }
  }

  private static void tell(OpenCommand command, Renewal renewal) {
    command.print(renewal, terminal -> terminal.line(RenewalWording.standing(renewal)));
  }

  private static void show(OpenCommand command, Renewal renewal, Terminal terminal) {
    terminal.line(RenewalWording.standing(renewal));
    Optional.ofNullable(renewal.learning())
        .map(report -> report.method().recent())
        .map(LearnReport.Recency::described)
        .ifPresent(terminal::paragraph);
    Optional.ofNullable(renewal.comparison())
        .ifPresent(found -> LearnPrinter.compare(found, terminal));
    if (renewal.status() == Renewal.State.WAITING) {
      terminal.commands(
          "To publish it, or to watch it beside the live decisions first:",
          Stream.of("approve", "shadow")
              .map(word -> command.commandLine("renew " + word, "" + renewal.number()))
              .toList());
    }
  }
}
