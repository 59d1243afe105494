package dev.precedent.formats;

import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.FileSettings;
import dev.precedent.model.InputException;
import dev.precedent.model.vocabulary.Attribute;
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

  public Columns(Sheet sheet, Vocabulary vocabulary, FileSettings settings, ReadOptions options) {
    Map<String, Integer> taken = new HashMap<>();
    List<String> headers =
        IntStream.range(0, sheet.header().size()).mapToObj(sheet::label).toList();
    boolean hasOwnId = headers.stream().anyMatch(header -> same(header, settings.id()));
    for (int column = 0; column < headers.size(); column++) {
      String header = headers.get(column);
      if (options.skips(header)
          || same(header, REFUSAL)
          || (settings.skips(header) && vocabulary.find(header).isEmpty())) {
        continue;
      }
      Optional<Attribute> attribute = vocabulary.find(header);
      String role;
      if (attribute.isPresent()) {
        role = attribute.get().name();
        if (!attribute.get().isVirtual()) {
          attributes.put(column, attribute.get());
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

  /** Tells the headers that a domain's files may have. */
  static Predicate<String> expected(Domain domain) {
    return header ->
        domain.vocabulary().find(header).isPresent()
            || same(header, domain.files().id())
            || same(header, EXPLANATION)
            || same(header, CONSTRAINTS);
  }

  /** The attribute in each column that holds one. */
  public Map<Integer, Attribute> attributes() {
    return Collections.unmodifiableMap(attributes);
  }

  /** The columns that the domain does not know. */
  public List<Integer> strange() {
    return List.copyOf(strange);
  }

  private static boolean same(String header, String name) {
    return Spelling.fold(header).equals(Spelling.fold(name));
  }
}
