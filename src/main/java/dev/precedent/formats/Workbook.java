package dev.precedent.formats;

import dev.precedent.formats.xlsx.XlsxFile;
import dev.precedent.formats.xlsx.XlsxRow;
import dev.precedent.model.Remedy;
import dev.precedent.model.words.Spelling;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Finds the table of cases in a workbook. */
final class Workbook {
  private Workbook() {}

  /**
   * Takes the named sheet, or else the only one with the most expected columns among those that are
   * shown.
   */
  static Sheet open(Source source, ReadOptions options, Predicate<String> expected) {
    XlsxFile file = source.xlsx();
    String wanted = options.sheet();
    Map<String, Heading> headings = new LinkedHashMap<>();
    for (String name : file.sheets()) {
      if (wanted == null
          ? !file.isHidden(name)
          : Spelling.fold(name).equals(Spelling.fold(wanted))) {
        Heading.find(grid(file, name), expected).ifPresent(found -> headings.put(name, found));
      }
    }
    if (headings.isEmpty()) {
      throw source.fault(
          wanted == null
              ? "the file is empty"
                  + (file.sheets().stream().anyMatch(file::isHidden)
                      ? ", but for its hidden sheets."
                      : ".")
              : "no sheet "
                  + Spelling.quote(wanted)
                  + " with cells in it."
                  + Spelling.suggest(wanted, file.sheets()));
    }
    int most = headings.values().stream().mapToInt(Heading::hits).max().orElseThrow();
    headings.values().removeIf(heading -> heading.hits() < most);
    if (headings.size() > 1 && most > 0) {
      throw source
          .fault(
              "the table could be in any of the sheets " + Spelling.list(headings.keySet()) + ".")
          .advising(Remedy.Action.SHEET);
    }
    Map.Entry<String, Heading> chosen = headings.entrySet().iterator().next();
    return new GridSheet(
        source, grid(file, chosen.getKey()), chosen.getValue(), Sheet.Notation.TYPED);
  }

  private static Grid grid(XlsxFile file, String sheet) {
    return visitor -> file.scan(sheet, row -> visitor.test(row(row)));
  }

  private static Row row(XlsxRow row) {
    List<String> cells =
        new ArrayList<>(
            Collections.nCopies(row.cells().isEmpty() ? 0 : row.cells().lastKey() + 1, ""));
    Map<Integer, Row.Trait> traits = new HashMap<>(0);
    row.cells()
        .forEach(
            (column, cell) -> {
              cells.set(column, FormulaGuard.remove(cell.text()));
              if (row.hidden()) {
                traits.put(column, Row.Trait.HIDDEN);
              } else if (cell.merged() >= 0) {
                traits.put(column, Row.Trait.MERGED);
              } else if (cell.holds() == XlsxRow.Holds.HOURS) {
                traits.put(column, Row.Trait.HOURS);
              }
            });
    return new Row(row.number(), cells, "", traits);
  }
}
