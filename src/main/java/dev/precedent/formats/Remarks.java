package dev.precedent.formats;

import dev.precedent.model.words.Spelling;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Collects what was done with rows and cells that their writer may not expect. Any value is named
 * in quotes.
 */
public final class Remarks {
  private static final int NAMED = 8;

  private final Map<List<String>, Places> places = new LinkedHashMap<>();

  private static final class Places {
    final List<String> first = new ArrayList<>();
    long count;
  }

  /** The words go after "2 cells", as in "taken as unknown". */
  public void cell(String column, String what, long row, String cell) {
    add(List.of(column + ": ", "cell", what), () -> Spelling.quote(cell) + " in row " + row);
  }

  /** The words go after "2 rows". */
  public void row(String what, long row) {
    add(List.of("", "row", what), () -> "row " + row);
  }

  public List<String> lines() {
    List<String> lines = new ArrayList<>();
    places.forEach(
        (key, at) ->
            lines.add(
                key.get(0)
                    + Spelling.count(at.count, key.get(1))
                    + " "
                    + key.get(2)
                    + ": "
                    + String.join(", ", at.first)
                    + (at.count > NAMED ? " and " + (at.count - NAMED) + " more." : ".")));
    return lines;
  }

  private void add(List<String> key, Supplier<String> place) {
    Places at = places.computeIfAbsent(key, any -> new Places());
    if (++at.count <= NAMED) {
      at.first.add(place.get());
    }
  }
}
