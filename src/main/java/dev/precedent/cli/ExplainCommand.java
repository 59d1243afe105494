package dev.precedent.cli;

import static java.util.stream.Collectors.joining;

import dev.precedent.Reasoner;
import dev.precedent.cli.output.DecisionPrinter;
import dev.precedent.model.explanation.Explanation;
import dev.precedent.model.explanation.Overwrite;
import dev.precedent.model.words.Spelling;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "explain",
    description =
        "Show a stored decision with its precedents, the rules that fired, and why others did not.",
    footer = {
      "  precedent explain heart k7m2x9qa4tbc",
      "  precedent explain pumps last --why-not \"Acid needs a double seal\""
    })
final class ExplainCommand extends DecisionCommand {
  @Option(
      names = "--why-not",
      paramLabel = "RULE",
      description = "Tell why this rule did not fire. May be repeated.")
  List<String> rules = new ArrayList<>();

  @Override
  public void run(Reasoner reasoner) {
    Explanation explanation = reasoner.decisions().explain(id(reasoner), rules);
    print(
        explanation,
        terminal -> {
          new DecisionPrinter(reasoner.domain().vocabulary(), terminal)
              .show(explanation.decision(), true);
          terminal.list(
              "Written by more than one rule, in this order:",
              explanation.overwrites().stream().map(ExplainCommand::described).toList());
          terminal.list(
              "Did not fire:",
              explanation.unfired().stream()
                  .map(
                      each ->
                          "\"%s\", %s:%d. %s"
                              .formatted(each.rule(), each.file(), each.line(), each.reason()))
                  .toList());
          if (explanation.unexamined() > 0) {
            terminal.paragraph(
                "Not shown: "
                    + Spelling.count(explanation.unexamined(), "more rule")
                    + " that did not fire. Name one with --why-not.");
          }
          terminal.list(
              "These did fire:",
              rules.stream()
                  .filter(
                      name ->
                          explanation.decision().rules().stream()
                              .anyMatch(firing -> firing.name().equals(name)))
                  .toList());
        });
  }

  private static String described(Overwrite each) {
    return each.attribute()
        + (each.precedents().isEmpty() ? "" : " of " + Spelling.list(each.precedents()))
        + ": "
        + each.rules().stream().map(rule -> '"' + rule + '"').collect(joining(", then "));
  }
}
