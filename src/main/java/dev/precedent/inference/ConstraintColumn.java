package dev.precedent.inference;

import static java.util.Objects.requireNonNull;

import dev.precedent.formats.Columns;
import dev.precedent.inference.readers.Profile;
import dev.precedent.model.Type;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.TypeName;
import dev.precedent.model.words.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The column of a file that holds its cases' constraints, if it has one. */
final class ConstraintColumn {
  private final List<String> texts = new ArrayList<>();

  /**
   * Takes that column out of the profiles. One of that name which has no conditions is an
   * attribute.
   */
  ConstraintColumn(FileLayout layout, Map<Integer, Profile> profiles) {
    for (int column : List.copyOf(profiles.keySet())) {
      String header = Spelling.fold(layout.sheet.label(column));
      List<String> cells =
          header.matches("(case )?constraints?") && !layout.roles.containsKey(column)
              ? requireNonNull(profiles.get(column)).spellings().toList()
              : null;
      if (cells != null
          && (header.equals(Columns.CASE_CONSTRAINTS)
              || 2
                      * cells.stream()
                          .filter(
                              cell ->
                                  cell.matches("(?s).*\\p{L}.*") && cell.matches("(?s).+[<>=≤≥].+"))
                          .count()
                  >= cells.size())) {
        texts.addAll(cells);
        profiles.remove(column);
      }
    }
  }

  /**
   * Gives the numbers that the constraints read the range of their cells, without which no case can
   * be checked.
   */
  Attribute bounded(Attribute attribute, Profile profile, FileLayout layout, boolean solution) {
    Pattern name =
        Pattern.compile(
            "(?i)(?<![\\p{L}\\d_])" + Pattern.quote(attribute.name()) + "(?![\\p{L}\\d_])");
    if (texts.stream().noneMatch(name.asPredicate())
        || !(attribute.isNumber() || profile.spellings().findAny().isEmpty())) {
      return attribute;
    }
    Optional<Type.Range> span = profile.span();
    if (span.isEmpty() && !solution) {
      throw layout.fault(
          "the constraints read "
              + Spelling.quote(attribute.column())
              + ", and no cell shows its range. Write an interval such as 0..100 in one of them.");
    }
    return new Attribute(
            attribute.name(),
            new Type.Numeric(
                attribute.isNumber() ? attribute.type().name() : TypeName.NUMBER,
                span.orElse(null)),
            attribute.column(),
            attribute.unit(),
            null)
        .checking(attribute.checks());
  }

  boolean isEmpty() {
    return texts.isEmpty();
  }
}
