package dev.precedent.inference;

import dev.precedent.formats.Element;
import dev.precedent.knowledge.yaml.DomainText;
import dev.precedent.model.InputException;
import dev.precedent.model.Numbers;
import dev.precedent.model.Type;
import dev.precedent.model.codecs.Moments;
import dev.precedent.model.vocabulary.Symbols;
import dev.precedent.model.words.Spelling;
import java.util.ArrayList;
import java.util.Collection;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.Collectors;

/** One attribute of a myCBR project, as a type and a measure. */
final class MyCbrAttribute {
  private static final Set<String> NUMBERS = Set.of("Integer", "Float", "Double");

  /** A table has a cell for each pair of values. */
  private static final int TABLE_VALUES = 1_000;

  private final Element desc;
  private final Consumer<String> inexact;
  private final List<String> symbols;

  /**
   * Reads its description.
   *
   * @param used the values that the cases have
   * @param inexact is told what cannot be carried over exactly
   */
  MyCbrAttribute(Element desc, Collection<String> used, Consumer<String> inexact) {
    this.desc = desc;
    this.inexact = inexact;
    Set<String> listed =
        desc.all("symbol").stream()
            .map(symbol -> symbol.get("value"))
            .collect(Collectors.toCollection(TreeSet::new));
    List<String> strays =
        used.stream()
            .filter(
                value ->
                    kind().equals("Symbol")
                        ? !listed.contains(value)
                        : NUMBERS.contains(kind()) && isOutside(value))
            .sorted()
            .toList();
    if (!strays.isEmpty()) {
      inexact.accept(
          "some cases have "
              + Spelling.list(strays)
              + ", which the project does not allow. myCBR drops such values; they are kept here.");
    }
    listed.addAll(kind().equals("Symbol") ? strays : List.of());
    symbols = kind().equals("Boolean") ? List.of("false", "true") : List.copyOf(listed);
  }

  Type type() {
    Type.Category category = new Type.Category(new Symbols(symbols), symbols.isEmpty());
    if (desc.is("mult")) {
      return new Type.Tags(category);
    } else if (NUMBERS.contains(kind())) {
      return new Type.Numeric(new Type.Range(desc.number("min"), desc.number("max")));
    }
    return switch (kind()) {
      case "Symbol" -> category;
      case "Boolean" -> new Type.Bool();
      case "Date" -> new Type.Moment(Moments.Kind.DATE, null);
      default -> new Type.ShortText();
    };
  }

  /** The measure of one of its functions, as an author writes it; empty for the usual one. */
  String measure(String name) {
    Element function =
        desc.find("fct", name)
            .orElseThrow(
                () ->
                    new InputException(
                        desc.get("name") + " has no function " + Spelling.quote(name) + "."));
    if (!desc.is("mult")) {
      return single(function);
    } else if (symbols.isEmpty()) {
      inexact.accept(
          "its several values are compared as texts, which match only when equal in any letter"
              + " case.");
    }
    return several(function, symbols.isEmpty() ? "" : single(function));
  }

  private String kind() {
    return desc.get("type");
  }

  private boolean isOutside(String value) {
    double number = Numbers.read(value).point();
    return number < desc.number("min") || number > desc.number("max");
  }

  private String single(Element function) {
    return switch (kind()) {
      case "Integer", "Float", "Double" -> number(function);
      case "Symbol", "Boolean" -> symbol(function);
      case "String" ->
          switch (function.get("config")) {
            case "NGRAM" ->
                "{case-sensitive: {shingles: "
                    + (function.get("n").isEmpty() ? 3 : (int) function.number("n"))
                    + "}}";
            case "LEVENSHTEIN" -> "{case-sensitive: edit-distance}";
            default -> "{case-sensitive: equal}";
          };
      case "Date" ->
          told(
              "dates are compared by their days, over 100 years, and lose their time of day; myCBR"
                  + " compares their years.",
              "{linear: 36525}");
      case "Interval" ->
          told("an interval is kept as a text, which matches only when equal.", "equal");
      default ->
          told(
              "it points to another concept. Only the id is kept, which matches when equal.",
              "equal");
    };
  }

  private String told(String difference, String measure) {
    inexact.accept(difference);
    return measure;
  }

  private String number(Element function) {
    double least = desc.number("min");
    double most = desc.number("max");
    if (Set.of("QUOTIENT", "1").contains(function.get("mode")) && (least > 0 || most < 0)) {
      return told(
          "a function of the quotient is not supported, so numbers are compared by their"
              + " difference, in a straight line.",
          "");
    }
    MyCbrNumbers numbers = new MyCbrNumbers(function, most - least);
    if (numbers.isConstant()) {
      inexact.accept(
          "its function scores every pair 1, as myCBR's default does. That is kept; delete the"
              + " measure to compare the numbers.");
    }
    return numbers.measure(inexact);
  }

  private String symbol(Element function) {
    if (function.get("type").equals("Taxonomy")) {
      MyCbrTaxonomy taxonomy = new MyCbrTaxonomy(function);
      return taxonomy.measure().orElseGet(() -> table(taxonomy::score));
    } else if (function.get("type").equals("OrderedSymbol") && !function.all("intfct").isEmpty()) {
      Map<String, Double> places = new HashMap<>();
      function.all("order").forEach(order -> places.put(order.get("name"), order.number("index")));
      DoubleSummaryStatistics span =
          places.values().stream().mapToDouble(place -> place).summaryStatistics();
      MyCbrNumbers numbers =
          new MyCbrNumbers(
              function.all("intfct").get(0),
              span.getMax() - (function.is("cyclic") ? 0 : span.getMin()));
      return table(
          (query, stored) ->
              query.equals(stored)
                  ? 1
                  : places.containsKey(query) && places.containsKey(stored)
                      ? numbers.score(places.get(stored) - places.get(query))
                      : 0);
    }
    Map<List<String>, Double> cells = cells(function);
    return table(
        (query, stored) ->
            cells.getOrDefault(List.of(query, stored), query.equals(stored) ? 1.0 : 0));
  }

  /** The written cells of a table, by the query's value and the case's. */
  static Map<List<String>, Double> cells(Element function) {
    Map<List<String>, Double> cells = new HashMap<>();
    for (Element row : function.all("qsym")) {
      for (Element cell : row.all("csym")) {
        double score = Numbers.read(cell.get("sim")).point(); // NaN marks an invalid cell
        cells.put(List.of(row.get("name"), cell.get("name")), score);
        if (function.is("symm")) {
          cells.put(List.of(cell.get("name"), row.get("name")), score);
        }
      }
    }
    return cells;
  }

  /** Only the cells that differ from plain equality. */
  private String table(ToDoubleBiFunction<String, String> scores) {
    if (symbols.size() > TABLE_VALUES) {
      return told(
          "it has more than "
              + Spelling.count(TABLE_VALUES, "value")
              + ", too many for a table, so they match only when equal.",
          "");
    }
    List<String> rows = new ArrayList<>();
    for (String query : symbols) {
      List<String> cells = new ArrayList<>();
      for (String stored : symbols) {
        double score = scores.applyAsDouble(query, stored);
        if (!(score >= 0 && score <= 1)) {
          inexact.accept(
              "some pairs have no valid score in myCBR, which adds -1 for them. They score 0"
                  + " here.");
          score = 0;
        }
        if (score != (query.equals(stored) ? 1 : 0)) {
          cells.add(DomainText.scalar(stored) + ": " + Numbers.exact(score));
        }
      }
      if (!cells.isEmpty()) {
        rows.add("\n        " + DomainText.scalar(query) + ": {" + String.join(", ", cells) + "}");
      }
    }
    return rows.isEmpty() ? "" : "{table: {" + String.join(",", rows) + "}}";
  }

  private String several(Element function, String inner) {
    String pairing = function.get("mt");
    if (pairing.startsWith("PARTNER") && !function.get("r").equals("REUSE")) {
      inexact.accept(
          "a value may be the partner of several others here, since a set keeps no order to use"
              + " them up in.");
    }
    String keys =
        switch (pairing) {
          case "BEST_MATCH" -> "combine: max";
          case "WORST_MATCH" -> "partner: worst, combine: min";
          default ->
              (pairing.equals("PARTNER_CASE")
                      ? "lead: case, "
                      : pairing.equals("PARTNER_MAX") ? "lead: longer, " : "")
                  + "combine: "
                  + (function.get("t").equals("AVG")
                      ? "mean"
                      : function.get("t").equals("MIN") ? "min" : "max");
        };
    return "{partners: {" + keys + ", measure: " + (inner.isEmpty() ? "equal" : inner) + "}}";
  }
}
