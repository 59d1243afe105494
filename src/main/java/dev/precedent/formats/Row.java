package dev.precedent.formats;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * One row of a file.
 *
 * @param number its line or spreadsheet row, counted from 1
 * @param cells its cells, without padding
 * @param fault why the row as a whole cannot be read, or empty
 * @param traits by column, what the file says of a cell beside its text
 */
public record Row(long number, List<String> cells, String fault, Map<Integer, Trait> traits) {
  /** What a cell's text does not show. */
  public enum Trait {
    /** A workbook shows it as elapsed time, and its number is in hours. */
    HOURS,
    /** A workbook hides its row. */
    HIDDEN,
    /** A workbook has merged it with a cell beside it. */
    MERGED,
    /** A record has this key. Unless it has, its empty cell says nothing. */
    STATED
  }

  Row(long number, List<String> cells, String fault) {
    this(number, cells, fault, Map.of());
  }

  Row(long number, List<String> cells) {
    this(number, cells, "");
  }

  /** A cell; empty past the end of the row. */
  public String cell(int column) {
    return column >= 0 && column < cells.size() ? cells.get(column) : "";
  }

  /** This row with other columns, each of which is made of some of its own. */
  Row regrouped(List<List<Integer>> sources, Function<List<Integer>, String> joining) {
    Map<Integer, Trait> kept = new HashMap<>(0);
    for (int i = 0; i < sources.size(); i++) {
      int column = i;
      sources.get(i).stream()
          .filter(traits::containsKey)
          .forEach(old -> kept.put(column, traits.get(old)));
    }
    return new Row(number, sources.stream().map(joining).toList(), fault, kept);
  }

  Row failed(String why) {
    return new Row(number, cells, why, traits);
  }

  /** Whether a workbook says the same of each of its cells that is not empty. */
  boolean isAll(Trait trait) {
    return !traits.isEmpty()
        && traits.size() == filled()
        && traits.values().stream().allMatch(trait::equals);
  }

  /** Its first cell that is not empty, if there is one. */
  String first() {
    for (String cell : cells) {
      if (!cell.isEmpty()) {
        return cell;
      }
    }
    return "";
  }

  int filled() {
    return (int) cells.stream().filter(cell -> !cell.isEmpty()).count();
  }

  /** The number of cells up to the last that is not empty. */
  int extent() {
    int extent = cells.size();
    while (extent > 0 && cells.get(extent - 1).isEmpty()) {
      extent--;
    }
    return extent;
  }
}
