package dev.precedent.inference;

import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.vocabulary.Attribute;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the columns that cannot make two cases alike: empty, constant and id-like ones. */
final class Screening {
  private static final int ROWS = 20;
  private static final Pattern ID_WORD =
      Pattern.compile(
          "(?i:(?!.* of"
              + " )(.*[^\\p{L}])?(id|ident|identifier|code|key|no|nr|num|number|row|index|serial)\\.?|column"
              + " \\d+|#)|.*\\p{Ll}(Id|ID|Code|No|Nr|Number|Key)");

  private Screening() {}

  /** Why retrieval should leave an attribute out, if it should. */
  static Optional<String> reason(Attribute attribute, Sample sample) {
    String name = attribute.name();
    if (sample.isEmpty(name)) {
      return Optional.of("it is empty");
    } else if (!sample.varies(name)) {
      return Optional.of("it is constant");
    }
    List<Value> values =
        sample.cases.stream().map(value -> value.get(name)).filter(Value::isKnown).toList();
    double distinct = values.stream().distinct().count();
    boolean namedAsId = ID_WORD.matcher(attribute.column()).matches();
    if (distinct < 0.95 * values.size() || values.size() < (namedAsId ? 3 : ROWS)) {
      return Optional.empty();
    } else if (attribute.type() instanceof Type.Category) {
      return Optional.of("it is id-like: nearly every row has its own value");
    }
    boolean whole =
        values.stream()
            .allMatch(value -> value instanceof Value.Real real && real.value() % 1 == 0);
    boolean dense =
        sample.range(name).filter(range -> range.width() < 1.05 * sample.rows).isPresent();
    if (whole && dense && values.size() == sample.cases.size()) {
      return Optional.of("it is id-like: it numbers the rows");
    }
    return whole && namedAsId
        ? Optional.of("it is id-like: each row has its own number")
        : Optional.empty();
  }
}
