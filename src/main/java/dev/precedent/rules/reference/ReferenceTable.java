package dev.precedent.rules.reference;

import static java.util.stream.Collectors.joining;

import dev.precedent.knowledge.FaultCollector;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.Fault;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.words.Names;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * One file of {@code reference/}, such as a price list.
 *
 * @param name that of the fact which each row becomes
 * @param lines the number in the file of each row
 */
public record ReferenceTable(
    String name, String path, List<Attribute> columns, List<Values> rows, List<Long> lines) {

  /** The fact's name for a file: price-list.csv gives PriceList. */
  public static String nameOf(String path) {
    String stem = path.replaceFirst(".*/", "").replaceFirst("\\.\\w+$", "");
    String name =
        Pattern.compile("[^\\p{L}\\d]+")
            .splitAsStream(stem)
            .map(Names::capitalized)
            .collect(joining());
    return name.matches("\\p{L}.*") ? name : "Table" + name;
  }

  /** The tables whose names pass a test. One that cannot be read is left out, with its faults. */
  public static List<ReferenceTable> read(
      Knowledge knowledge, Predicate<String> wanted, FaultCollector mistakes) {
    Map<String, ReferenceTable> tables = new LinkedHashMap<>();
    for (String path : knowledge.tablePaths()) {
      String name = nameOf(path);
      if (tables.containsKey(name)) {
        mistakes.add(
            Fault.of(
                path,
                tables.get(name).path + " gives the fact " + name + " too. Rename one of them."));
      } else if (wanted.test(name)) {
        mistakes
            .attempt(() -> new TableReader(knowledge, path, mistakes).read())
            .ifPresent(table -> tables.put(name, table));
      }
    }
    return List.copyOf(tables.values());
  }

  /** Where a row stands, for a trace. */
  public String placeOf(int row) {
    return path + ":" + lines.get(row);
  }
}
