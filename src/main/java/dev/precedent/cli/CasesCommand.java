package dev.precedent.cli;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.precedent.Reasoner;
import dev.precedent.cli.output.CasePrinter;
import dev.precedent.cli.output.TextTable;
import dev.precedent.model.Case;
import dev.precedent.model.InputException;
import dev.precedent.model.history.CaseState;
import dev.precedent.model.words.Spelling;
import dev.precedent.model.words.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "cases",
    description =
        "List, show, edit, retire, restore and protect cases, and make single changes of"
            + " maintenance.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      CasesCommand.Listing.class,
      CasesCommand.Show.class,
      CasesCommand.Edit.class,
      CasesCommand.Retire.class,
      CasesCommand.Restore.class,
      CasesCommand.Protect.class,
      ChangeCommand.Add.class,
      ChangeCommand.Generalize.class,
      ChangeCommand.Specialize.class,
      ChangeCommand.Modify.class,
      ChangeCommand.Alter.class,
      ChangeCommand.Cross.class,
      ChangeCommand.Join.class
    },
    footerHeading = "%nExamples:%n",
    footer = {"  precedent cases list heart", "  precedent cases edit heart case-17 chol=239"})
final class CasesCommand {
  @Command(
      name = "list",
      description = "List the current cases, in the order of import.",
      footer = "  precedent cases list heart --offset 100 --limit 50")
  static final class Listing extends OpenCommand {
    private static final int PAGE = 20;

    @Option(names = "--offset", paramLabel = "N", description = "How many to pass over.")
    long offset;

    @Option(
        names = "--limit",
        paramLabel = "N",
        description = "How many to list; " + PAGE + " unless given, or all with --json.")
    @Nullable Integer limit;

    @Option(names = "--retired", description = "List the retired cases, as they last were.")
    boolean retired;

    @Override
    public void run(Reasoner reasoner) {
      int most = requireNonNullElse(limit, json ? Integer.MAX_VALUE : PAGE);
      List<Case> gone = retired ? reasoner.cases().retired() : List.of();
      List<Case> page =
          retired
              ? gone.stream().skip(Math.max(0, offset)).limit(Math.max(0, most)).toList()
              : reasoner.cases().list(offset, most);
      print(
          page,
          terminal -> {
            TextTable table = new TextTable("Case", "Solution", "Problem").cutInsteadOfWrapping();
            page.forEach(
                each ->
                    table.row(
                        each.id(),
                        Texts.values(each.solution()),
                        Texts.values(each.problem())
                            + (each.isConstrained() ? " where " + each.constraints() : "")));
            terminal.tableOr(table, "There is no case to list.");
            terminal.paragraph(
                page.size()
                    + " of "
                    + Spelling.count(retired ? gone.size() : reasoner.cases().count(), "case")
                    + ".");
          });
    }
  }

  abstract static class OneCase extends OpenCommand {
    @Parameters(index = "1", paramLabel = "CASE", description = "The case's id.")
    String id;
  }

  @Command(
      name = "show",
      description = "Show a case and its history.",
      footer = "  precedent cases show heart case-17")
  static final class Show extends OneCase {
    /** A case's latest state, and every state. */
    record Shown(@JsonUnwrapped Case value, boolean retired, List<CaseState> history) {}

    @Override
    public void run(Reasoner reasoner) {
      List<CaseState> history = reasoner.cases().history(id);
      CaseState latest = history.get(history.size() - 1);
      print(
          new Shown(latest.value(), latest.closed() != null, history),
          terminal -> CasePrinter.show(history, terminal));
    }
  }

  @Command(
      name = "edit",
      description = "Change a case. Its earlier state stays in its history.",
      footer = {
        "  precedent cases edit heart case-17 chol=239 thal=",
        "  precedent cases edit heart case-17 --explanation 'Seen on the angiogram'"
      })
  static final class Edit extends OneCase {
    @Parameters(
        index = "2..*",
        paramLabel = "NAME=VALUE",
        description = "New values; NAME= makes one unknown.")
    List<String> values = new ArrayList<>();

    @Option(names = "--explanation", paramLabel = "TEXT", description = "The case's free text.")
    @Nullable String explanation;

    @Option(
        names = "--constraint",
        paramLabel = "CONDITION",
        description =
            "Replace its constraints; repeat it for several, or give an empty one for none.")
    @Nullable List<String> constraints;

    @Override
    public void run(Reasoner reasoner) {
      if (values.isEmpty() && explanation == null && constraints == null) {
        throw new InputException(
            "say what to change, with NAME=VALUE, --constraint or --explanation.");
      }
      Case edited = reasoner.cases().edit(id, typed(values), explanation, constraints);
      print(edited, terminal -> CasePrinter.show(reasoner.cases().history(id), terminal));
    }
  }

  @Command(
      name = "protect",
      description = "Keep maintenance and retire from touching a case.",
      footer = "  precedent cases protect heart case-17")
  static final class Protect extends OneCase {
    @Option(names = "--off", description = "Allow them again.")
    boolean off;

    @Override
    public void run(Reasoner reasoner) {
      reasoner.cases().protect(id, !off);
      print(
          Map.of("id", id, "protected", !off),
          terminal -> terminal.line("Case " + id + " is " + (off ? "not " : "") + "protected."));
    }
  }

  @Command(
      name = "retire",
      description = "Take a case out of retrieval. Its history stays.",
      footer = "  precedent cases retire heart case-17")
  static final class Retire extends OneCase {
    @Override
    public void run(Reasoner reasoner) {
      print(reasoner.cases().retire(id), terminal -> terminal.line("Retired case " + id + "."));
    }
  }

  @Command(
      name = "restore",
      description = "Bring a retired case back, as it last was.",
      footer = "  precedent cases restore heart case-17")
  static final class Restore extends OneCase {
    @Override
    public void run(Reasoner reasoner) {
      print(reasoner.cases().restore(id), terminal -> terminal.line("Restored case " + id + "."));
    }
  }
}
