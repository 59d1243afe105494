package dev.precedent.formats;

import dev.precedent.model.Numbers;
import dev.precedent.model.codecs.MissingWords;
import dev.precedent.model.codecs.NumberText;
import dev.precedent.model.codecs.UnitHeader;
import dev.precedent.model.codecs.Units;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Tells whether a row goes on with the header above it, from the rows below it. */
record HeaderRows(Row upper, Row lower, List<Row> below) {
  /**
   * The names, if the upper row has groups of which the lower has the members: "Inlet" over "temp"
   * and "pressure".
   */
  Optional<List<String>> joined(Predicate<String> expected) {
    List<Integer> members =
        IntStream.range(0, lower.extent())
            .filter(column -> !lower.cell(column).isEmpty())
            .boxed()
            .toList();
    if (members.stream()
        .map(lower::cell)
        .anyMatch(
            cell ->
                NumberText.of(cell).isPresent()
                    || MissingWords.isNoMeasurement(cell)
                    || cell.matches("(?i)na"))) {
      return Optional.empty();
    }
    Map<String, Long> counts =
        lower.cells().stream().collect(Collectors.groupingBy(cell -> cell, Collectors.counting()));
    List<String> names = new ArrayList<>();
    String group = "";
    boolean spans = false;
    boolean needsUpper = false;
    for (int column = 0; column < Math.max(upper.extent(), lower.extent()); column++) {
      String above = upper.cell(column);
      String member = lower.cell(column).equals(above) ? "" : lower.cell(column);
      boolean repeated = !member.isEmpty() && counts.getOrDefault(member, 0L) > 1;
      spans |= !member.isEmpty() && !group.isEmpty() && (above.isEmpty() || above.equals(group));
      group =
          above.isEmpty() && !upper.traits().containsKey(column - 1) && !member.isEmpty()
              ? group
              : above;
      UnitHeader top = UnitHeader.of(group);
      String both =
          member.isEmpty() || !Units.isKnown(top.unit())
              ? (group + " " + member).strip()
              : top.name() + " " + member + " [" + top.unit() + "]";
      needsUpper |=
          repeated
              || (member.isEmpty() && !above.isEmpty())
              || (!expected.test(member) && !group.isEmpty() && expected.test(both));
      names.add(
          !repeated && !member.isEmpty() && expected.test(member) && !expected.test(both)
              ? member
              : both);
      group = member.isEmpty() ? "" : group;
    }
    List<String> named = names.stream().filter(name -> !name.isEmpty()).toList();

    return spans
            && needsUpper
            && upper.cells().stream().distinct().filter(cell -> !cell.isEmpty()).count() > 1
            && new HashSet<>(named).size() == named.size()
            && (2 * members.stream().filter(this::hasNumbers).count() >= members.size()
                || (upper.traits().containsValue(Row.Trait.MERGED)
                    && !upper.isAll(Row.Trait.MERGED)))
        ? Optional.of(names)
        : Optional.empty();
  }

  /** Each column's unit, if the lower row gives those; else nothing. */
  List<String> units() {
    List<String> units = new ArrayList<>();
    boolean plain = false;
    for (int column = 0; column < lower.extent(); column++) {
      String cell = lower.cell(column);
      String unit =
          cell.replaceFirst("^[\\[(](.*)[\\])]$", "$1").replaceFirst("^in (?=\\S)", "").strip();
      boolean bracketed = cell.matches("[\\[(].*[\\])]");
      if (unit.matches("(?i)|[-–—1]|units?:?|[dmy]+([-/.][dmy]+){2}.*") && !cell.equals("1")) {
        units.add("");
      } else if (unit.matches("(?i)(h+|m+|min):(m+|s+|sec)(:s+)?")) {
        plain = true;
        units.add(unit);
      } else if ((NumberText.of(unit).isPresent() && !Units.isKnown(unit))
          || MissingWords.isNoMeasurement(cell)
          || !(bracketed || hasNumbers(column))) {
        return List.of();
      } else {
        plain |= hasNumbers(column) && (bracketed || (Units.isKnown(unit) && !unit.equals("1")));
        units.add(hasNumbers(column) ? unit : "");
      }
    }
    return plain && lower.cells().stream().noneMatch(cell -> Numbers.read(cell).isNumber())
        ? units
        : List.of();
  }

  private boolean hasNumbers(int column) {
    List<String> cells =
        below.stream()
            .map(row -> row.cell(column))
            .filter(cell -> !cell.isEmpty() && !MissingWords.isNoMeasurement(cell))
            .limit(10)
            .toList();
    return 2
            * cells.stream()
                .filter(
                    cell ->
                        NumberText.of(cell).isPresent()
                            || !SplitColumnSheet.readings(cell).isEmpty())
                .count()
        > cells.size();
  }
}
