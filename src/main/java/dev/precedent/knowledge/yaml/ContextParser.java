package dev.precedent.knowledge.yaml;

import dev.precedent.expression.Expression;
import dev.precedent.knowledge.Context;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Formula;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import dev.precedent.similarity.Similarity;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the {@code contexts} of {@code domain.yaml}. */
final class ContextParser {
  /** A name is also that of a folder. */
  private static final Pattern NAME = Pattern.compile("[\\p{L}\\d][\\p{L}\\d_.-]{0,99}");

  private ContextParser() {}

  static List<Context> parse(Yaml all, Vocabulary vocabulary, Similarity similarity) {
    Map<String, Context> contexts = new LinkedHashMap<>();
    all.entries()
        .forEach(
            (name, entry) -> {
              entry.allow("extends", "weights", "values", "cases");
              if (!NAME.matcher(name).matches() || contexts.containsKey(Spelling.fold(name))) {
                throw entry.fault(
                    "a context needs a name of its own, of letters, digits, - and _.");
              }
              Context parent =
                  entry
                      .find("extends")
                      .map(given -> parent(given, contexts))
                      .orElse(Context.GENERAL);
              Context context = layer(name, entry, parent, vocabulary);
              entry.at("", () -> similarity.adjusted(context.weights(), List.of()));
              contexts.put(Spelling.fold(name), context);
            });
    return List.copyOf(contexts.values());
  }

  private static Context parent(Yaml given, Map<String, Context> earlier) {
    Context parent = earlier.get(Spelling.fold(given.text()));
    if (parent == null) {
      throw given.fault(
          "no context "
              + Spelling.quote(given.text())
              + " is declared above."
              + Spelling.suggest(given.text(), earlier.keySet()));
    }
    return parent;
  }

  private static Context layer(String name, Yaml entry, Context parent, Vocabulary vocabulary) {
    Map<String, Double> weights = new TreeMap<>(parent.weights());
    entries(entry, "weights")
        .forEach(
            (key, weight) ->
                weights.put(
                    vocabulary.find(key).map(Attribute::name).orElse(key),
                    weight.number(0, Similarity.MAX_WEIGHT)));
    Map<String, Value> values = new TreeMap<>(parent.values());
    entries(entry, "values")
        .forEach(
            (key, given) -> {
              Attribute attribute = given.at("", () -> vocabulary.require(key));
              values.put(attribute.name(), allowed(given, attribute));
            });
    Formula cases =
        entry
            .find("cases")
            .<Formula>map(
                given -> {
                  String text = given.text();
                  return given.at(
                      "the condition",
                      () -> Expression.parse(text, new Type.Bool(), vocabulary::require));
                })
            .orElse(parent.cases());
    return new Context(
        Stream.concat(parent.layers().stream(), Stream.of(name)).toList(),
        Collections.unmodifiableMap(weights),
        Collections.unmodifiableMap(values),
        cases);
  }

  private static Value allowed(Yaml given, Attribute attribute) {
    Type type = attribute.type();
    List<Value> points = new ArrayList<>();
    for (Yaml item : given.items()) {
      Value value =
          attribute.isNumber() ? new Value.Real(item.number()) : new Value.Symbol(item.text());
      points.add(item.at(attribute.name() + ":", () -> type.point(value)));
    }
    if (type instanceof Type.Ordered line && !(type instanceof Type.Ordinal)) {
      if (points.size() != 2 || line.position(points.get(0)) > line.position(points.get(1))) {
        throw given.fault("the values of " + attribute.name() + " are a range, [low, high].");
      }
      return line.between(line.position(points.get(0)), line.position(points.get(1)));
    } else if (points.isEmpty() || type instanceof Type.Tags || type instanceof Type.Location) {
      throw given.fault("list one value or more; a set or a location cannot be limited.");
    }
    return Value.oneOf(points);
  }

  private static Map<String, Yaml> entries(Yaml entry, String key) {
    return entry.find(key).map(Yaml::entries).orElse(Map.of());
  }
}
