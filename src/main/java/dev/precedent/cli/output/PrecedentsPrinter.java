package dev.precedent.cli.output;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.precedent.model.AttributeScore;
import dev.precedent.model.Numbers;
import dev.precedent.model.Precedent;
import dev.precedent.model.Provenance;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.explanation.Adjusted;
import dev.precedent.model.words.Texts;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shows a problem beside its precedents. */
public final class PrecedentsPrinter {
  private PrecedentsPrinter() {}

  public static void show(
      List<Precedent> precedents, List<Adjusted> adjustments, Terminal terminal) {
    TextTable table =
        new TextTable(
                row(
                    "Precedents",
                    "Problem",
                    precedents,
                    each -> each.isErased() ? "erased" : each.id()))
            .repeating(2);
    table.row(row("similarity", "", precedents, precedent -> Texts.score(precedent.similarity())));
    precedents
        .get(0)
        .groups()
        .keySet()
        .forEach(
            name ->
                table.row(
                    row(
                        "  " + name,
                        "",
                        precedents,
                        precedent ->
                            Texts.score(
                                requireNonNull(precedent.groups().get(name)).similarity()))));
    if (precedents.stream()
        .anyMatch(each -> !Texts.score(upper(each)).equals(Texts.score(each.similarity())))) {
      table.row(row("  at most", "", precedents, precedent -> Texts.score(upper(precedent))));
    }
    if (precedents.stream().anyMatch(Precedent::sameSubject)) {
      table.row(
          row("same subject", "", precedents, precedent -> precedent.sameSubject() ? "yes" : ""));
    }
    if (precedents.stream()
        .anyMatch(each -> each.provenance().kind() != Provenance.Kind.OBSERVED)) {
      table.row(
          row(
              "solution was",
              "",
              precedents,
              precedent -> precedent.provenance().kind().toString()));
    }
    if (precedents.stream().anyMatch(precedent -> precedent.standsFor() > 1)) {
      table.row(
          row("stands for", "", precedents, precedent -> Integer.toString(precedent.standsFor())));
    }
    scores("proximity", Precedent::proximity, precedents).ifPresent(table::row);
    scores("affinity", Precedent::affinity, precedents).ifPresent(table::row);
    if (precedents.get(0).share() != null) {
      table.row(
          row(
              "share",
              "",
              precedents,
              precedent -> Numbers.percent(requireNonNull(precedent.share()))));
    }
    List<String> solved =
        precedents.stream()
            .flatMap(p -> Stream.of(p.solution(), adapted(p)))
            .flatMap(values -> values.known().keySet().stream())
            .distinct()
            .toList();
    for (String name : solved) {
      table.row(
          row(name, "", precedents, precedent -> Texts.brief(precedent.solution().get(name))));
      if (precedents.stream().anyMatch(p -> !p.basis().get(name).equals(p.solution().get(name)))) {
        table.row(
            row(
                "  before rules",
                "",
                precedents,
                precedent -> Texts.brief(precedent.basis().get(name))));
      }
      adjustments.stream()
          .filter(each -> each.number().equals(name) && each.touches(precedents))
          .forEach(each -> table.row(row("  for " + each.cause(), "", precedents, each::amountOf)));
      if (precedents.stream().anyMatch(p -> !adapted(p).get(name).equals(p.solution().get(name)))) {
        table.row(
            row(
                "  adapted",
                "",
                precedents,
                precedent -> Texts.brief(adapted(precedent).get(name))));
      }
    }
    table.row(row("", "", precedents, precedent -> ""));
    precedents
        .get(0)
        .attributes()
        .forEach(
            (name, first) ->
                table.row(
                    row(
                        name + (first.weight() == 1 ? "" : " ×" + Numbers.rounded(first.weight())),
                        Texts.value(first.query()),
                        precedents,
                        precedent -> cell(precedent, name))));
    terminal.table(table);
    terminal.line(
        precedents.stream()
                .flatMap(each -> each.attributes().values().stream())
                .anyMatch(score -> score.probability() != null)
            ? "In brackets: the score of a value that differs from the problem's. With p, it is the"
                + " chance of the problem's value, given the rest of that case."
            : "In brackets: the score of a value that differs from the problem's.");
    ContentPrinter.show(precedents, terminal);
    terminal.list(
        "Best points, to which → leads:",
        precedents.stream()
            .flatMap(
                each ->
                    Stream.ofNullable(each.bestPoint())
                        .map(
                            best ->
                                each.id()
                                    + ": "
                                    + Texts.values(best.values())
                                    + (best.binding().isEmpty()
                                        ? ""
                                        : ", bound by " + String.join("; ", best.binding()))))
            .toList());
    terminal.list(
        "Notes on these cases:",
        precedents.stream()
            .filter(p -> !p.explanation().isEmpty() && !p.isErased())
            .map(p -> p.id() + ": " + p.explanation())
            .toList());
  }

  private static Values adapted(Precedent precedent) {
    return requireNonNullElse(precedent.adapted(), precedent.solution());
  }

  private static double upper(Precedent precedent) {
    return precedent.bestPoint() == null ? precedent.similarity() : precedent.bestPoint().upper();
  }

  private static String cell(Precedent precedent, String attribute) {
    AttributeScore score = requireNonNull(precedent.attributes().get(attribute));
    Value point = precedent.at(attribute);
    String value =
        Texts.value(score.stored())
            + (point.isKnown() && score.similarity() < 1 ? " → " + Texts.value(point) : "");
    return score.similarity() == 1
        ? value
        : value
            + (score.probability() == null ? " (" : " (p ")
            + Numbers.exact(Math.min(0.99, Math.round(score.similarity() * 100) / 100.0))
            + ")";
  }

  private static List<String> row(
      String label, String problem, List<Precedent> precedents, Function<Precedent, String> cell) {
    return Stream.concat(Stream.of(label, problem), precedents.stream().map(cell)).toList();
  }

  /** A case that is cited only as a correction has none of a learned model's scores. */
  private static Optional<List<String>> scores(
      String label, Function<Precedent, @Nullable Double> score, List<Precedent> precedents) {
    return precedents.stream().map(score).allMatch(Objects::isNull)
        ? Optional.empty()
        : Optional.of(
            row(
                label,
                "",
                precedents,
                each -> Optional.ofNullable(score.apply(each)).map(Texts::score).orElse("")));
  }
}
