package dev.precedent.cli.output;

import static java.util.stream.Collectors.joining;

import dev.precedent.model.Case;
import dev.precedent.model.Content;
import dev.precedent.model.Value;
import dev.precedent.model.history.CaseState;
import dev.precedent.model.history.Origin;
import dev.precedent.model.words.Spelling;
import dev.precedent.model.words.Texts;
import java.util.List;
import java.util.stream.Stream;

/** Shows a case and its history. */
public final class CasePrinter {
  private CasePrinter() {}

  public static void show(List<CaseState> history, Terminal terminal) {
    CaseState latest = history.get(history.size() - 1);
    Case value = latest.value();
    terminal.line(
        "Case "
            + value.id()
            + (value.standsFor() == 1
                ? ""
                : ", which stands for " + Spelling.count(value.standsFor(), "case"))
            + (latest.closed() == null ? "" : ", retired at revision " + latest.closed()));
    TextTable values = new TextTable("Part", "Attribute", "Value");
    value.problem().known().forEach((name, known) -> values.row("problem", name, whole(known)));
    value.solution().known().forEach((name, known) -> values.row("solution", name, whole(known)));
    terminal.table(values);
    terminal.list("Constraints:", value.constraints().texts());
    if (!value.provenance().describe().isEmpty()) {
      terminal.paragraph("The solution was " + value.provenance().describe() + ".");
    }
    if (!value.explanation().isEmpty()) {
      terminal.paragraph("Explanation: " + value.explanation());
    }
    TextTable states = new TextTable("Revision", "When (UTC)", "Origin", "Changes").alignRight(0);
    for (int i = 0; i < history.size(); i++) {
      CaseState state = history.get(i);
      Origin origin = state.origin();
      String source = origin.decision() != null ? "decision " + origin.decision() : origin.source();
      states.row(
          Long.toString(state.revision()),
          Texts.time(state.at()),
          origin.action()
              + (origin.parents().isEmpty() ? "" : " of " + String.join(", ", origin.parents()))
              + (state.by().isEmpty() ? "" : " by " + state.by())
              + (source.isEmpty() ? "" : ": " + source),
          i == 0 ? "new" : changes(history.get(i - 1).value(), state.value()));
    }
    terminal.table(states);
  }

  private static String whole(Value value) {
    return value instanceof Content content ? content.brief() : value.toString();
  }

  private static String changes(Case before, Case after) {
    Stream<String> values =
        Stream.of(before.problem(), after.problem(), before.solution(), after.solution())
            .flatMap(part -> part.known().keySet().stream())
            .distinct()
            .filter(name -> !before.get(name).equals(after.get(name)))
            .map(
                name ->
                    name
                        + " "
                        + Texts.value(before.get(name))
                        + " → "
                        + Texts.value(after.get(name)));
    return Stream.concat(
            values,
            Stream.of(
                    before.constraints().equals(after.constraints()) ? "" : "the constraints",
                    before.explanation().equals(after.explanation()) ? "" : "the explanation")
                .filter(part -> !part.isEmpty()))
        .collect(joining("; "));
  }
}
