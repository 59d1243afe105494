package dev.precedent.importing;

import dev.precedent.formats.Columns;
import dev.precedent.model.Case;
import dev.precedent.model.Value;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import dev.precedent.model.words.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A stored case with what a file has changed in its row since it last gave that row.
 *
 * @param merged the case with those changes, but for any that conflict
 * @param base what the next file is compared with. A conflict stays in it until it is settled
 * @param conflicts the parts that both have changed, each to something else
 */
record ThreeWayMerge(Case merged, Case base, List<Part> conflicts) {

  /**
   * One thing that can change by itself: a value, the explanation, the constraints or the count.
   */
  record Part(String name, Function<Case, Object> read, BinaryOperator<Case> copy) {
    boolean differs(Case one, Case other) {
      return !read.apply(one).equals(read.apply(other));
    }

    String show(Case of) {
      Object content = read.apply(of);
      return content instanceof Value value
          ? Texts.value(value)
          : Spelling.quote(content.toString());
    }
  }

  static List<Part> parts(Vocabulary vocabulary) {
    List<Part> parts = new ArrayList<>();
    Stream.concat(vocabulary.given().stream(), vocabulary.solution().stream())
        .map(Attribute::name)
        .forEach(
            name ->
                parts.add(
                    new Part(
                        name,
                        each -> each.get(name),
                        (into, from) -> vocabulary.edit(into, Map.of(name, from.get(name))))));
    parts.add(
        new Part(
            Columns.EXPLANATION,
            Case::explanation,
            (into, from) -> into.withExplanation(from.explanation())));
    parts.add(
        new Part(
            Columns.CONSTRAINTS,
            each -> each.constraints().toString(),
            (into, from) -> into.subjectTo(from.constraints())));
    parts.add(
        new Part(
            Columns.STANDS_FOR,
            Case::standsFor,
            (into, from) -> into.standingFor(from.standsFor())));
    return parts;
  }

  /**
   * Merges three states.
   *
   * @param outdated tells the parts in which the file has what a person has since replaced
   * @param overwrite whether the file wins a conflict
   */
  static ThreeWayMerge of(
      List<Part> parts,
      Case base,
      Case stored,
      Case file,
      Predicate<Part> outdated,
      boolean overwrite) {
    Case merged = stored;
    Case next = base;
    List<Part> conflicts = new ArrayList<>(0);
    for (Part part : parts.stream().filter(each -> each.differs(file, base)).toList()) {
      if (!overwrite && !part.differs(stored, base) && outdated.test(part)) {
        next = part.copy.apply(next, file);
      } else if (!overwrite && part.differs(stored, base) && part.differs(stored, file)) {
        conflicts.add(part);
      } else {
        merged = part.copy.apply(merged, file);
        next = part.copy.apply(next, file);
      }
    }
    return new ThreeWayMerge(merged, next, conflicts);
  }
}
