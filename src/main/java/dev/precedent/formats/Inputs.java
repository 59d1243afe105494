package dev.precedent.formats;

import com.fasterxml.jackson.databind.JsonNode;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.ContentType;
import dev.precedent.model.InputException;
import dev.precedent.model.Json;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.codecs.Conventions;
import dev.precedent.model.codecs.ItemText;
import dev.precedent.model.codecs.UnitHeader;
import dev.precedent.model.codecs.ValueJson;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Formula;
import dev.precedent.model.vocabulary.Symbols;
import dev.precedent.model.vocabulary.TypeName;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import dev.precedent.similarity.text.Wording;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/** Reads values that a program or a command line gives by name. */
public final class Inputs {
  private final Vocabulary vocabulary;
  private final Cells cells;
  private final Cells local;

  public Inputs(Domain domain) {
    vocabulary = domain.vocabulary();
    cells = new Cells(domain.files(), Attachments.NONE);
    local = new Cells(domain.files(), Attachments.LOCAL);
  }

  /** A problem. */
  public Values problem(Map<String, ?> given) {
    return problem(given, UnaryOperator.identity());
  }

  /** A problem to answer, which may have values that are {@linkplain Attribute#isNew new}. */
  public Values lenientProblem(Map<String, ?> given) {
    return problem(given, Attribute::lenient);
  }

  private Values problem(Map<String, ?> given, UnaryOperator<Attribute> reading) {
    requirePart(given, false, " is part of the solution, not of a problem.");
    return Values.of(vocabulary.given(), values(given, reading));
  }

  /** Changes to a solution; an unknown value clears its attribute. */
  public Map<String, Value> solution(Map<String, ?> given) {
    requirePart(
        given,
        true,
        " is part of the problem; give the solution: "
            + Spelling.list(vocabulary.solution().stream().map(Attribute::name).toList())
            + ".");
    return any(given);
  }

  /**
   * The same, where {@code NAME+} adds items to the end of a set or a list as it stands, and {@code
   * NAME-} takes items out. In a list, a step's number stands for it.
   */
  public Map<String, Value> solution(Map<String, ?> given, Values standing) {
    Map<String, @Nullable Object> whole = new LinkedHashMap<>(given);
    whole.keySet().removeIf(this::isEdit);
    Map<String, Value> values = solution(whole);
    for (String key :
        given.keySet().stream().filter(this::isEdit).sorted(Comparator.reverseOrder()).toList()) {
      Attribute attribute = vocabulary.require(key.substring(0, key.length() - 1));
      List<String> items =
          values.getOrDefault(attribute.name(), standing.get(attribute.name()))
                  instanceof Value.Items held
              ? held.items()
              : List.of();
      Type.Tags open =
          new Type.Tags(
              new Type.Category(new Symbols(List.of()), true),
              ((Type.Tags) attribute.type()).form());
      List<String> named =
          value(new Attribute(attribute.name(), open), given.get(key)) instanceof Value.Items some
              ? some.items()
              : List.of();
      values.put(
          attribute.name(),
          value(
              attribute,
              key.endsWith("+")
                  ? Stream.concat(items.stream(), named.stream()).toList()
                  : without(items, named, attribute)));
    }
    return values;
  }

  /** Whether a name is a set's or a list's with a + or a - after it. */
  public boolean isEdit(String key) {
    return key.matches("(?s).+[-+]")
        && vocabulary.find(key).isEmpty()
        && vocabulary
            .find(key.substring(0, key.length() - 1))
            .filter(each -> vocabulary.inSolution(each) && each.type() instanceof Type.Tags)
            .isPresent();
  }

  private static List<String> without(List<String> items, List<String> named, Attribute attribute) {
    Set<Integer> gone = new HashSet<>();
    for (String item : named) {
      List<Integer> places =
          IntStream.range(0, items.size())
              .filter(at -> Wording.of(items.get(at)).key.equals(Wording.of(item).key))
              .boxed()
              .toList();
      int number =
          attribute.type().name() == TypeName.LIST && item.matches("\\d{1,4}")
              ? Integer.parseInt(item)
              : 0;
      if (places.isEmpty() && (number < 1 || number > items.size())) {
        throw new InputException(
            attribute.name()
                + " has no item "
                + Spelling.quote(item)
                + "."
                + Spelling.suggest(item, items));
      }
      gone.addAll(places.isEmpty() ? List.of(number - 1) : places);
    }
    return IntStream.range(0, items.size())
        .filter(at -> !gone.contains(at))
        .mapToObj(items::get)
        .toList();
  }

  /** Changes to either part of a case. */
  public Map<String, Value> any(Map<String, ?> given) {
    Map<String, Value> values = general(given);
    values.forEach((name, value) -> checked(vocabulary.require(name), value));
    return values;
  }

  /** The same for a case that may have constraints, and with them regions in its solution. */
  public Map<String, Value> general(Map<String, ?> given) {
    return values(given, UnaryOperator.identity());
  }

  private Map<String, Value> values(Map<String, ?> given, UnaryOperator<Attribute> reading) {
    Map<String, Value> values = new LinkedHashMap<>();
    split(given)
        .forEach(
            (name, object) -> {
              Attribute attribute = vocabulary.require(name);
              Value read = value(reading.apply(attribute), object);
              Value value =
                  read instanceof Value.Real real
                          && attribute.checks().missing().contains(real.value())
                      ? Value.UNKNOWN
                      : read;
              Optional<String> objection = attribute.objection(value);
              if (objection.isPresent()) {
                throw new InputException(attribute.name() + ": " + objection.get() + ".");
              } else if (values.put(attribute.name(), value) != null) {
                throw new InputException(attribute.name() + " is given twice.");
              }
            });
    return values;
  }

  /**
   * With a value such as 120/80 given to each of the attributes that hold its readings, and one
   * under a header such as Temp (°F) given that unit.
   */
  private Map<String, ?> split(Map<String, ?> given) {
    if (given.keySet().stream().allMatch(name -> vocabulary.find(name).isPresent())) {
      return given;
    }
    Map<String, @Nullable Object> parted = new LinkedHashMap<>(given);
    given.forEach(
        (name, object) -> {
          List<Attribute> parts = SplitColumnSheet.partsOf(vocabulary, name);
          String text =
              object instanceof JsonNode json && json.isValueNode()
                  ? json.asText("")
                  : Objects.toString(object, "");
          if (!parts.isEmpty()) {
            List<String> readings = SplitColumnSheet.readings(Spelling.clean(text), parts.size());
            parted.remove(name);
            for (int place = 0; place < parts.size(); place++) {
              if (parted.put(parts.get(place).name(), readings.get(place)) != null) {
                throw new InputException(parts.get(place).name() + " is given twice.");
              }
            }
          } else if (vocabulary.find(name).isEmpty()) {
            new MeasuredHeaders(vocabulary)
                .find(name)
                .ifPresent(
                    attribute -> {
                      parted.remove(name);
                      if (parted.put(attribute.name(), inUnit(text, UnitHeader.of(name).unit()))
                          != null) {
                        throw new InputException(attribute.name() + " is given twice.");
                      }
                    });
          }
        });
    return parted;
  }

  /** One line that reads back as a value. Where its plain text would not, that is JSON. */
  public String spell(Attribute attribute, Value value) {
    String text = cells.write(attribute, value);
    return text.equals(Spelling.clean(text)) && text.lines().count() < 2
        ? text
        : Cells.asJson(value);
  }

  /** What a search asks of an attribute: it may be a region, also for the solution. */
  public Value wanted(String name, @Nullable Object given) {
    return value(vocabulary.require(name), given);
  }

  static Value checked(Vocabulary vocabulary, Attribute attribute, Value value) {
    if (value.isRegion() && vocabulary.inSolution(attribute)) {
      throw new InputException(
          "a solution needs a single value, not " + Spelling.quote(value.toString()) + ".");
    }
    return value;
  }

  private void checked(Attribute attribute, Value value) {
    try {
      checked(vocabulary, attribute, value);
    } catch (InputException e) {
      throw new InputException(attribute.name() + ": " + e.getMessage(), e);
    }
  }

  private void requirePart(Map<String, ?> given, boolean solution, String otherwise) {
    for (String name : split(given).keySet()) {
      if (vocabulary.inSolution(vocabulary.require(name)) != solution) {
        throw new InputException(name + otherwise);
      }
    }
  }

  private Value value(Attribute attribute, @Nullable Object object) {
    Formula formula = attribute.formula();
    if (formula != null) {
      throw new InputException(
          attribute.name()
              + " is computed as "
              + formula.text()
              + "; give "
              + Spelling.list(formula.inputs())
              + " instead.");
    }
    try {
      if (object instanceof JsonNode json
          && json.isArray()
          && attribute.type() instanceof ContentType) {
        return value(attribute, json.toString());
      } else if (object instanceof JsonNode json
          && json.isArray()
          && attribute.type() instanceof Type.Tags) {
        return value(attribute, ItemText.of(json));
      } else if (object instanceof JsonNode json) {
        // A category may be labelled with digits, which JSON writes as a number.
        return value(
            attribute,
            json.isContainerNode() || json.isNull() || (json.isNumber() && attribute.isNumber())
                ? ValueJson.read(json)
                : json.asText());
      } else if (object instanceof Value.Period ends && attribute.isNumber()) {
        return value(attribute, ends.toString()); // its ends are texts, such as "100 °F"
      } else if (object instanceof Value value) {
        return attribute.type().fit(value);
      } else if (object instanceof Collection<?> items && attribute.type() instanceof Type.Tags) {
        return attribute
            .type()
            .point(
                new Value.Items(
                    items.stream().filter(Objects::nonNull).map(Inputs::item).toList()));
      } else if (object != null
          && attribute.type() instanceof ContentType type
          && !(object instanceof CharSequence || object instanceof TypedValue)) {
        return ContentCells.given(attribute, type, object);
      } else if (object instanceof Double number) {
        return attribute.type().point(new Value.Real(number));
      }
      String text = object == null ? "" : Spelling.clean(object.toString());
      return (object instanceof TypedValue ? local : cells)
          .read(attribute, text, Conventions.PLAIN);
    } catch (InputException e) {
      // Its remedies are a file's options, and so are left behind.
      throw new InputException(
          e.kind(),
          Strings.CS.prependIfMissing(String.valueOf(e.getMessage()), attribute.name() + ": "));
    }
  }

  private static String inUnit(String text, String unit) {
    return text.matches(".*\\d") ? (text + " " + unit).strip() : text;
  }

  /** A map is an item with fields. */
  private static String item(Object given) {
    return given instanceof Map<?, ?>
        ? ItemText.of(Json.convert(List.of(given), JsonNode.class)).get(0)
        : given.toString();
  }
}
