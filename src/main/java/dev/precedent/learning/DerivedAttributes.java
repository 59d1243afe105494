package dev.precedent.learning;

import static java.util.Objects.requireNonNull;

import dev.precedent.expression.Expression;
import dev.precedent.knowledge.learned.Tuning;
import dev.precedent.model.Type;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Formula;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Names;
import dev.precedent.statistics.NumberSpread;
import dev.precedent.statistics.forest.Binned;
import dev.precedent.statistics.forest.Feature;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The ratios, products and differences of the most important numbers, as virtual attributes to try.
 */
final class DerivedAttributes {
  private static final int NUMBERS = 7;

  private final Vocabulary vocabulary;
  private final List<Values> problems;
  private final Map<Binned, Tuning.Tuned> entries = new LinkedHashMap<>();

  /** The features come the most important first. */
  DerivedAttributes(Vocabulary vocabulary, List<Feature> features, List<Values> problems) {
    this.vocabulary = vocabulary;
    this.problems = problems;
    List<Attribute> numbers =
        features.stream()
            .map(Feature::attribute)
            .filter(Attribute::isNumber)
            .limit(NUMBERS)
            .toList();
    List<NumberSpread> spreads =
        numbers.stream().map(each -> new NumberSpread(Feature.positions(each, problems))).toList();
    for (int a = 0; a < numbers.size(); a++) {
      for (int b = a + 1; b < numbers.size(); b++) {
        if (spreads.get(a).varies() && spreads.get(b).varies()) {
          pair(numbers.get(a), spreads.get(a), numbers.get(b), spreads.get(b));
        }
      }
    }
  }

  /** A name like this one that no attribute has. */
  static String unused(String name, Vocabulary vocabulary) {
    return vocabulary.find(name).isEmpty() ? name : unused(name + "_", vocabulary);
  }

  List<Binned> columns() {
    return List.copyOf(entries.keySet());
  }

  Set<String> inputs(Binned column) {
    return requireNonNull(column.feature().attribute().formula()).inputs();
  }

  Tuning.Tuned entry(Binned column) {
    return requireNonNull(entries.get(column));
  }

  private void pair(Attribute first, NumberSpread one, Attribute second, NumberSpread other) {
    add(first, "Times", " * ", second);
    if (other.quantile(0) > 0) {
      add(first, "Per", " / ", second);
    } else if (one.quantile(0) > 0) {
      add(second, "Per", " / ", first);
    }
    // A difference means something only between like quantities.
    if (first.unit().equals(second.unit())
        && Math.abs(Math.log10(one.deviation / other.deviation)) < 1) {
      add(first, "Minus", " - ", second);
    }
  }

  private void add(Attribute first, String word, String operator, Attribute second) {
    String name = unused(first.name() + word + Names.capitalized(second.name()), vocabulary);
    Type type = new Type.Numeric(null);
    Formula formula =
        Expression.parse(first.name() + operator + second.name(), type, vocabulary::require);
    Feature feature = Feature.of(new Attribute(name, type, name, "", formula), List.of());
    double[] values =
        problems.stream()
            .mapToDouble(problem -> feature.read(formula.evaluate(problem::get)))
            .toArray();
    NumberSpread spread = new NumberSpread(values);
    if (spread.varies()) {
      entries.put(
          new Binned(feature, values),
          new Tuning.Tuned(null, null, formula.text(), null, spread.range()));
    }
  }
}
