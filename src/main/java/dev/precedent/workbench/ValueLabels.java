package dev.precedent.workbench;

import static java.util.stream.Collectors.joining;

import dev.precedent.model.Status;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.ItemChanges;
import dev.precedent.model.words.Names;
import dev.precedent.model.words.Spelling;
import dev.precedent.model.words.Texts;
import dev.precedent.similarity.Similarity;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How a domain's values read on a page: under its own labels, and with its units. */
public record ValueLabels(Vocabulary vocabulary) {

  public static String count(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  public static String status(Status status) {
    return Names.capitalized(status.toString().replace('-', ' '));
  }

  /** A message's lines as sentences. */
  public static List<String> plain(String message) {
    return message
        .lines()
        .filter(line -> !line.isBlank())
        .map(line -> line.matches("\\p{L}+ .*") ? Names.capitalized(line) : line)
        .toList();
  }

  /** Without its unit. */
  public static String bare(Value value) {
    if (value instanceof Value.Flag flag) {
      return flag.value() ? "yes" : "no";
    } else if (value instanceof Value.Items set && set.items().isEmpty()) {
      return "none";
    }
    return !value.isKnown() ? "unknown" : value instanceof Value.Any ? "any" : Texts.value(value);
  }

  public String title(String attribute) {
    return vocabulary.find(attribute).map(Attribute::title).orElse(attribute);
  }

  public String heading(String attribute) {
    return vocabulary.find(attribute).map(Attribute::heading).orElse(attribute);
  }

  public String value(String attribute, Value value) {
    return (bare(value) + (Similarity.tells(value) ? " " + unit(attribute) : "")).strip();
  }

  /** A category's value speaks for itself, where a number or a yes needs its title. */
  public String brief(@Nullable Values values) {
    return values == null || values.isEmpty()
        ? "no answer"
        : values.known().entrySet().stream()
            .map(
                each ->
                    (each.getValue() instanceof Value.Symbol symbol
                                && symbol.value().matches("(?s).*\\p{L}{2}.*")
                                && Spelling.truth(symbol.value()).isEmpty()
                            ? ""
                            : title(each.getKey()) + " ")
                        + (each.getValue() instanceof Value.Items all && !all.items().isEmpty()
                            ? Texts.brief(all)
                            : value(each.getKey(), each.getValue())))
            .collect(joining(", "));
  }

  /** The first few values, each under its title. */
  public String some(Values values, int most) {
    int more = values.known().size() - most;
    return values.known().entrySet().stream()
            .limit(most)
            .map(each -> title(each.getKey()) + ": " + value(each.getKey(), each.getValue()))
            .collect(joining(" · "))
        + (more > 0 ? " · " + more + " more" : "");
  }

  public String change(String attribute, Value from, Value to) {
    return title(attribute)
        + ": "
        + ItemChanges.between(from, to).orElseGet(() -> bare(from) + " → " + value(attribute, to));
  }

  private String unit(String attribute) {
    return vocabulary.find(attribute).map(Attribute::unit).orElse("");
  }
}
