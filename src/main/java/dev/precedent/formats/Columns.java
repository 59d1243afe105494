package dev.precedent.formats;

import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.FileSettings;
import dev.precedent.model.InputException;
import dev.precedent.model.codecs.UnitHeader;
import dev.precedent.model.codecs.Units;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.TypeName;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * What each column of a sheet is to a domain: an attribute, the id, the explanation, or strange.
 */
public final class Columns {
  /** The header of the column that holds a case's free text. */
  public static final String EXPLANATION = "explanation";

  /** The header of the column that says how many cases a merged one stands for. */
  public static final String STANDS_FOR = "standsFor";

  /** The header of the column that says, as JSON, how a retained case's solution came about. */
  static final String PROVENANCE = "case provenance";

  /** The header of the column that says why a row was refused. It is not read. */
  static final String REFUSAL = "refused because";

  /** The header of the column that holds a case's constraints. */
  public static final String CONSTRAINTS = "constraints";

  /** The same where an attribute may have that name. */
  public static final String CASE_CONSTRAINTS = "case constraints";

  /** The header of the ids, where an attribute is called id. */
  public static final String CASE_ID = "case id";

  final int constraints;
  final int standsFor;
  final int provenance;
  final Map<Integer, Attribute> attributes = new LinkedHashMap<>();
  final int id;
  final int explanation;
  private final List<Integer> strange = new ArrayList<>();

  /**
   * By column, the unit that the file gives its numbers, where that is not just the attribute's.
   */
  final Map<Integer, String> units = new HashMap<>();

  public Columns(Sheet sheet, Vocabulary vocabulary, FileSettings settings, ReadOptions options) {
    Map<String, Integer> taken = new HashMap<>();
    List<String> headers =
        IntStream.range(0, sheet.header().size()).mapToObj(sheet::label).toList();
    MeasuredHeaders measured = new MeasuredHeaders(vocabulary);
    boolean hasOwnId = headers.stream().anyMatch(header -> same(header, settings.id()));
    for (int column = 0; column < headers.size(); column++) {
      String header = headers.get(column);
      if (options.skips(header)
          || same(header, REFUSAL)
          || ((settings.skips(header) || sheet.isIndex(column))
              && vocabulary.find(header).isEmpty())) {
        continue;
      }
      Optional<Attribute> attribute = vocabulary.find(header);
      String unit = sheet.unit(column);
      if (attribute.isEmpty()) {
        attribute =
            measured
                .find(header)
                .filter(
                    found ->
                        headers.stream()
                            .noneMatch(other -> vocabulary.nameOf(other).equals(found.name())));
        unit = unit.isEmpty() ? UnitHeader.of(header).unit() : unit;
      }
      String role;
      if (attribute.isPresent()) {
        role = attribute.get().name();
        if (!attribute.get().isVirtual()) {
          attributes.put(column, attribute.get());
          noteUnit(sheet, column, attribute.get(), unit);
        }
      } else if (same(header, hasOwnId ? settings.id() : FileSettings.DEFAULT.id())
          || (sheet.isRecords() && same(header, CASE_ID))) {
        role = "the id";
      } else if (same(header, EXPLANATION)) {
        role = "the explanation";
      } else if (same(header, CONSTRAINTS)
          || same(header, "constraint")
          || same(header, CASE_CONSTRAINTS)) {
        role = "the constraints";
      } else if (same(header, PROVENANCE)) {
        role = PROVENANCE;
      } else if (same(header, STANDS_FOR)) {
        role = STANDS_FOR;
      } else {
        strange.add(column);
        continue;
      }
      Integer earlier = taken.put(role, column);
      if (earlier != null && !(sheet.isRecords() && attribute.isPresent())) {
        throw new InputException(
            "%s: columns %d and %d are both %s. Rename one."
                .formatted(sheet.name(), earlier + 1, column + 1, role));
      }
    }
    id = taken.getOrDefault("the id", -1);
    standsFor = vocabulary.find(STANDS_FOR).isPresent() ? -1 : taken.getOrDefault(STANDS_FOR, -1);
    provenance = taken.getOrDefault(PROVENANCE, -1);
    explanation = taken.getOrDefault("the explanation", -1);
    constraints = taken.getOrDefault("the constraints", -1);
  }

  private void noteUnit(Sheet sheet, int column, Attribute attribute, String unit) {
    if (unit.isEmpty() || !attribute.isNumber() || unit.equals(attribute.measuredIn())) {
      return;
    }
    String own = attribute.measuredIn();
    if (Units.conversion(unit, own).isEmpty()
        && !(unit.contains(":") && attribute.type().name() == TypeName.DURATION)) {
      throw new InputException(
          "%s: the column %s is in %s, %s"
              .formatted(
                  sheet.name(),
                  Spelling.quote(sheet.label(column)),
                  unit,
                  own.isEmpty()
                      ? "but " + attribute.name() + " has no unit. Give it one in domain.yaml."
                      : "which cannot be converted to " + own + "."));
    }
    units.put(column, unit);
  }

  /** Tells the headers that a domain's files may have. */
  static Predicate<String> expected(Domain domain) {
    MeasuredHeaders measured = new MeasuredHeaders(domain.vocabulary());
    return header ->
        domain.vocabulary().find(header).isPresent()
            || measured.find(header).isPresent()
            || same(header, domain.files().id())
            || same(header, EXPLANATION)
            || same(header, CONSTRAINTS);
  }

  /** The attribute in each column that holds one. */
  public Map<Integer, Attribute> attributes() {
    return Collections.unmodifiableMap(attributes);
  }

  /** What a column is, in a few words. */
  public String describe(int column) {
    Attribute attribute = attributes.get(column);
    if (attribute == null) {
      return column == id
          ? "the id"
          : column == explanation
              ? "the explanation"
              : column == constraints
                  ? "the constraints"
                  : column == standsFor
                      ? "how many cases it stands for"
                      : column == provenance
                          ? "the provenance"
                          : strange.contains(column) ? "no attribute" : "not read";
    }
    String unit = attribute.measuredIn();
    return attribute.name()
        + ", "
        + attribute.type().keyword()
        + (unit.isEmpty() || !attribute.isNumber() ? "" : " in " + unit)
        + (units.containsKey(column) ? ", converted from " + units.get(column) : "");
  }

  /**
   * Whether a header is that of a column which says something of a case, and is none of its values.
   */
  public static boolean isAboutTheCase(String header) {
    return Spelling.isAmong(
        header, List.of(EXPLANATION, STANDS_FOR, PROVENANCE, REFUSAL, CASE_CONSTRAINTS));
  }

  /** The columns that the domain does not know. */
  public List<Integer> strange() {
    return List.copyOf(strange);
  }

  private static boolean same(String header, String name) {
    return Spelling.fold(header).equals(Spelling.fold(name));
  }
}
