package dev.precedent.model;

import static java.util.stream.Collectors.joining;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One item of a set or a list. Its text is its name, and then any fields in brackets, as in {@code
 * Drain the pump [minutes=10, tool=hose]}.
 *
 * @param fields each as it is written, in order
 */
public record Item(String name, Map<String, String> fields) {
  private static final String FIELD =
      "([\\p{L}_][\\p{L}\\d_ ]*+)=\\s*+(\"(?:[^\"]|\"\")*+\"|[^,\\[\\]\"]*+)";
  private static final Pattern ONE_FIELD = Pattern.compile(FIELD);

  /** The fields at the end of an item. */
  public static final Pattern FIELDS = Pattern.compile("\\[%s(?:,\\s*+%1$s)*+]".formatted(FIELD));

  public Item {
    fields = fields.isEmpty() ? Map.of() : Collections.unmodifiableMap(new LinkedHashMap<>(fields));
  }

  /** The item that a text spells. */
  public static Item parse(String text) {
    Matcher tail = FIELDS.matcher(text);
    while (text.endsWith("]") && tail.find()) {
      if (tail.start() > 0 && tail.end() == text.length()) {
        Map<String, String> fields = new LinkedHashMap<>();
        ONE_FIELD
            .matcher(tail.group())
            .results()
            .forEach(field -> fields.put(field.group(1).strip(), unquoted(field.group(2).strip())));
        return new Item(text.substring(0, tail.start()).strip(), fields);
      }
    }
    return new Item(text, Map.of());
  }

  /** Whether a field only counts the items of its own list. */
  public static boolean isNumbering(String field) {
    return field.matches("(?i)id|step|order|index|position|no|nr|number|seq");
  }

  /** The text of a field whose name is in any letter case; empty without it. */
  public String field(String field) {
    return fields.entrySet().stream()
        .filter(each -> each.getKey().equalsIgnoreCase(field))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse("");
  }

  /** A field's number, if it holds one. */
  public OptionalDouble number(String field) {
    String text = field(field);
    return text.matches("-?(0|[1-9]\\d{0,14})(\\.\\d+)?")
        ? OptionalDouble.of(Double.parseDouble(text))
        : OptionalDouble.empty();
  }

  /** This item under another name. */
  public Item named(String other) {
    return new Item(other, fields);
  }

  /** This item with a field set. */
  public Item with(String field, String value) {
    String key =
        field.strip().replaceAll("[^\\p{L}\\d_ ]", "_").replaceFirst("^(?![\\p{L}_])", "_");
    Map<String, String> all = new LinkedHashMap<>(fields);
    all.put(fields.keySet().stream().filter(key::equalsIgnoreCase).findFirst().orElse(key), value);
    return new Item(name, all);
  }

  @Override
  public String toString() {
    return fields.isEmpty()
        ? name
        : fields.entrySet().stream()
            .map(each -> each.getKey() + "=" + quoted(each.getValue()))
            .collect(joining(", ", name + " [", "]"));
  }

  private static String quoted(String value) {
    return value.matches("[^,\\[\\]\"]*") ? value : '"' + value.replace("\"", "\"\"") + '"';
  }

  private static String unquoted(String value) {
    return value.startsWith("\"")
        ? value.substring(1, value.length() - 1).replace("\"\"", "\"")
        : value;
  }
}
