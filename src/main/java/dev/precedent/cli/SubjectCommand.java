package dev.precedent.cli;

import dev.precedent.Reasoner;
import dev.precedent.cli.output.TextTable;
import dev.precedent.model.Case;
import dev.precedent.model.history.Subject;
import dev.precedent.model.words.Spelling;
import dev.precedent.model.words.Texts;
import java.util.List;
import java.util.function.BiConsumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "subject",
    description = "List every case and decision of one patient or machine.",
    footer = "  precedent subject clinic P-1042")
final class SubjectCommand extends OpenCommand {
  @Parameters(index = "1", paramLabel = "NAME", description = "Its value of the domain's subject.")
  String name;

  @Override
  public void run(Reasoner reasoner) {
    Subject subject = reasoner.subject(name);
    print(
        subject,
        terminal -> {
          terminal.line(
              "%s %s has %s and %s."
                  .formatted(
                      subject.attribute(),
                      subject.name(),
                      Spelling.count(subject.cases().size() + subject.retired().size(), "case"),
                      Spelling.count(subject.decisions().size(), "decision")));
          TextTable cases = new TextTable("Case", "State", "Solution", "Problem");
          BiConsumer<Case, String> row =
              (each, state) ->
                  cases.row(
                      each.id(),
                      state,
                      Texts.values(each.solution()),
                      Texts.values(each.problem().without(List.of(subject.attribute()))));
          subject.cases().forEach(each -> row.accept(each, "current"));
          subject.retired().forEach(each -> row.accept(each, "retired"));
          terminal.tableOr(cases, "It has no case.");
          terminal.tableOr(DecisionsCommand.table(subject.decisions()), "It has no decision.");
          terminal.list(
              "These once named it, and are now another subject's:", subject.reassigned());
        });
  }
}
