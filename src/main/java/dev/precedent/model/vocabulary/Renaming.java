package dev.precedent.model.vocabulary;

import dev.precedent.model.Case;
import dev.precedent.model.Constraints;
import dev.precedent.model.Item;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A change of names in the vocabulary.
 *
 * @param attribute the attribute's old name
 * @param name its new name, which may be the same; empty if it is removed
 * @param values the new spelling of some of its values; several may share one
 * @param ordered whether those values are a list's items, which keep their places; a set's are
 *     sorted again
 */
public record Renaming(String attribute, String name, Map<String, String> values, boolean ordered) {
  /** A quoted text, or a word. */
  private static final Pattern TOKEN = Pattern.compile("\"[^\"]*\"|'[^']*'|[\\p{L}\\d_]+");

  public Renaming(String attribute, String name, Map<String, String> values) {
    this(attribute, name, values, false);
  }

  /** Whether two of some values get one spelling. */
  public boolean merges(List<String> listed) {
    return listed.stream().map(this::value).distinct().count() < listed.size();
  }

  /** The way back, given the values that the attribute listed; merged ones have none. */
  public Renaming inverse(List<String> listed) {
    Map<String, String> back = new LinkedHashMap<>();
    if (!merges(listed)) {
      values.forEach((old, renamed) -> back.put(renamed, old));
    }
    return name.isEmpty()
        ? new Renaming(attribute, attribute, back, ordered)
        : new Renaming(name, attribute, back, ordered);
  }

  /** A problem or a solution under the new names. */
  public Values apply(Values old) {
    Map<String, Value> renamed = new LinkedHashMap<>();
    old.known()
        .forEach(
            (key, value) -> {
              if (!key.equals(attribute)) {
                renamed.putIfAbsent(key, value);
              } else if (!name.isEmpty()) {
                renamed.put(name, apply(value));
              }
            });
    return new Values(renamed);
  }

  /** A case under the new names. A constraint on an attribute that is removed stays as it is. */
  public Case apply(Case old, UnaryOperator<String> nameOf) {
    Case renamed =
        old.with(apply(old.problem()), apply(old.solution()))
            .from(old.provenance().mapping(this::apply));
    Constraints constraints =
        Constraints.of(
            old.constraints().texts().stream()
                .map(text -> name.isEmpty() ? text : formula(text, nameOf))
                .toList());
    return constraints.equals(old.constraints()) ? renamed : renamed.subjectTo(constraints);
  }

  /** Whether a formula names the attribute; the function gives the attribute, if any, of a word. */
  public boolean touches(String formula, UnaryOperator<String> nameOf) {
    return TOKEN
        .matcher(formula)
        .results()
        .map(MatchResult::group)
        .map(nameOf)
        .anyMatch(attribute::equals);
  }

  /** A formula or a condition under the new names. */
  public String formula(String text, UnaryOperator<String> nameOf) {
    // Attributes may share a scale, so a value is renamed only in a comparison that names this one.
    StringBuilder renamed = new StringBuilder();
    int from = 0;
    for (MatchResult joint :
        TOKEN
            .matcher(text)
            .results()
            .filter(token -> token.group().matches("(?i)and|or|then"))
            .toList()) {
      renamed.append(comparison(text.substring(from, joint.start()), nameOf));
      from = joint.start();
    }
    return renamed + comparison(text.substring(from), nameOf);
  }

  private String comparison(String text, UnaryOperator<String> nameOf) {
    if (!touches(text, nameOf)) {
      return text;
    }
    return TOKEN
        .matcher(text)
        .replaceAll(
            found -> {
              String token = found.group();
              String old = token.replaceAll("^[\"']|[\"']$", "");
              String renamed =
                  nameOf.apply(token).equals(token) || token.matches("and|or|not|in|if|then")
                      ? old
                      : value(old);
              String quote = renamed.contains("\"") ? "'" : "\"";
              return Matcher.quoteReplacement(
                  nameOf.apply(token).equals(attribute)
                      ? name
                      : renamed.equals(old) ? token : quote + renamed + quote);
            });
  }

  /** A value of the attribute under its new spelling; the old one may be in any letter case. */
  public String value(String old) {
    return values.entrySet().stream()
        .filter(entry -> entry.getKey().equalsIgnoreCase(old))
        .min(Comparator.comparing(entry -> !entry.getKey().equals(old)))
        .map(Map.Entry::getValue)
        .orElse(old);
  }

  private Value apply(Value old) {
    if (old instanceof Value.Symbol symbol) {
      return new Value.Symbol(value(symbol.value()));
    } else if (old instanceof Value.Items held && !values.isEmpty()) {
      Stream<String> items =
          held.items().stream()
              .map(Item::parse)
              .map(item -> item.named(value(item.name())).toString());
      return Value.Items.of(items, ordered);
    }
    return old instanceof Value.OneOf set
        ? Value.oneOf(set.points().stream().map(this::apply).toList())
        : old;
  }

  /** Values that are known by their places. One that is merged away stays in its place, unused. */
  public List<String> places(List<String> old) {
    List<String> places = new ArrayList<>(old);
    for (int i = 0; i < places.size(); i++) {
      String renamed = value(old.get(i));
      places.set(i, merges(old) && places.contains(renamed) ? old.get(i) : renamed);
    }
    return places;
  }
}
