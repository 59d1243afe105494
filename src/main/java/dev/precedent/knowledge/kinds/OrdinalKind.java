package dev.precedent.knowledge.kinds;

import dev.precedent.knowledge.yaml.CurveParser;
import dev.precedent.knowledge.yaml.DomainText;
import dev.precedent.knowledge.yaml.MeasureParser;
import dev.precedent.knowledge.yaml.Yaml;
import dev.precedent.model.Numbers;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.codecs.NumberText;
import dev.precedent.similarity.Measure;
import dev.precedent.similarity.measures.OrderedMeasure;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The type {@code ordinal}. */
record OrdinalKind(Type.Ordinal type) implements Kind {
  static Type declare(Declaration entry) {
    return new Type.Ordinal(entry.allow("values").symbols(false, List.of()));
  }

  @Override
  public List<String> declaration() {
    return List.of("values: " + DomainText.list(type.symbols().names()));
  }

  @Override
  public Value read(CellText cell) {
    List<String> ends = CellText.ends(cell.text());
    if (type.symbols().find(cell.text()).isPresent()) {
      return cell.whole();
    }
    Optional<Value> band = bandOf(Numbers.read(cell.text()).point());
    if (band.isPresent()) {
      return band.get();
    }
    return ends.size() == 2
        ? type.fit(new Value.Period(ends.get(0), ends.get(1)))
        : cell.choice(Value.Symbol::new);
  }

  @Override
  public Measure usualMeasure() {
    return OrderedMeasure.usual(type);
  }

  @Override
  public Measure measure(Yaml given) {
    return given.isMapping() && given.find("table").isPresent()
        ? MeasureParser.tabled(given, type)
        : new OrderedMeasure(type, CurveParser.difference(given, type));
  }

  @Override
  public Appearance appearance() {
    return new Appearance(String.class, Map.of("type", "string", "enum", type.symbols().names()));
  }

  /** The one band, such as 40-49, that holds a number. */
  private Optional<Value> bandOf(double number) {
    List<Value> holding =
        Double.isNaN(number)
            ? List.of()
            : type.symbols().values().stream()
                .filter(
                    band ->
                        NumberText.of(band.toString())
                            .filter(text -> !text.isPoint() && !band.toString().matches("\\d\\+"))
                            .filter(text -> holds(band.toString(), text.span(), number))
                            .isPresent())
                .toList();
    return holding.size() == 1 ? Optional.of(holding.get(0)) : Optional.empty();
  }

  private static boolean holds(String band, Type.Range span, double number) {
    boolean strict = band.matches("(?i)([<>](?!=)|under|below|less|over|above|more|lt|gt).*");
    return strict
        ? span.low() < number && number < span.high()
        : span.low() <= number && number <= span.high();
  }
}
