package dev.precedent.cli;

import dev.precedent.Reasoner;
import dev.precedent.cli.output.DecisionPrinter;
import dev.precedent.model.Decision;
import dev.precedent.model.InputException;
import dev.precedent.model.Outcome;
import dev.precedent.model.Verdict;
import dev.precedent.model.history.DecisionSummary;
import dev.precedent.model.words.Spelling;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine.Parameters;

/** A command on one stored decision. */
public abstract class DecisionCommand extends OpenCommand {
  @Parameters(
      index = "1",
      paramLabel = "ID",
      description = "The decision's id, or last for the latest.")
  String id;

  /** The id that was typed, or for {@code last} that of the latest decision. */
  public String id(Reasoner reasoner) {
    if (!id.equals("last")) {
      return id;
    }
    return reasoner.decisions().latest(1).stream()
        .map(DecisionSummary::id)
        .findFirst()
        .orElseThrow(() -> new InputException("this domain has no decision yet."));
  }

  void printState(Reasoner reasoner, Decision decision) {
    print(
        decision,
        terminal ->
            new DecisionPrinter(reasoner.domain().vocabulary(), terminal)
                .showNew(decision, true, this::commandLine));
  }

  void printOutcome(Reasoner reasoner, Decision decision) {
    print(
        decision,
        terminal -> {
          DecisionPrinter view = new DecisionPrinter(reasoner.domain().vocabulary(), terminal);
          terminal.line(
              "Decision " + decision.id() + ": " + view.outcome(decision.outcome().orElseThrow()));
          if (!decision.waits()
              && decision.solution() != null
              && decision
                  .outcome()
                  .filter(
                      last ->
                          last.verdict() != Verdict.CONFIRM
                              && !Objects.equals(decision.solution(), last.solution()))
                  .isPresent()) {
            terminal.line(view.headline(decision));
          }
          terminal.list("Maintenance:", decision.outcome().orElseThrow().maintenance());
          List<String> lasting = reasoner.decisions().get(decision.id()).warnings();
          decision.warnings().stream()
              .filter(each -> !lasting.contains(each))
              .forEach(terminal::line);
          List<String> doubles = reasoner.decisions().doubles(decision.id());
          if (!doubles.isEmpty()) {
            terminal.commands(
                "Its business key has another case, "
                    + Spelling.list(doubles)
                    + ". If that is the same matter:",
                List.of(commandLine("supersede", decision.id())));
          }
          if (decision.holdsOutcome()) {
            terminal.commands(
                decision.outcome().orElseThrow().held() + ". If it is right:",
                List.of(commandLine("review accept", decision.id())));
          } else if (decision.waits() || !decision.process().waits().isEmpty()) {
            view.waits(decision);
          } else if (decision
              .outcome()
              .map(Outcome::retained)
              .filter(kept -> reasoner.cases().find(kept).isEmpty())
              .isPresent()) {
            terminal.line(
                "That was recorded before. The case has since been retired, and stays so.");
          }
        });
  }
}
