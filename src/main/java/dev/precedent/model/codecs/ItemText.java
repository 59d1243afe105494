package dev.precedent.model.codecs;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import dev.precedent.model.InputException;
import dev.precedent.model.Item;
import dev.precedent.model.Json;
import dev.precedent.model.Numbers;
import dev.precedent.model.words.Spelling;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the items in the text of a set or a list, or in an array. */
public final class ItemText {
  /** What parts the items of a list, whose steps may well have commas. */
  public static final Pattern STEPS = Pattern.compile("[;|→]|\\R|\\s->\\s");

  /** What parts those of a set. */
  public static final Pattern MEMBERS = Pattern.compile("[,;|]|\\R");

  private static final Pattern LINES = Pattern.compile("\\R");
  private static final Pattern COMMAS = Pattern.compile("[,;|]");
  private static final Pattern QUOTED = Pattern.compile("(?s)\\[\\s*+[\"'{].*]");
  private static final Pattern NUMBER =
      Pattern.compile("(?i)(?<![^\\s;|])(?:step\\h+)?(\\d{1,3})[.):]\\h+");
  private static final Pattern BULLET = Pattern.compile("^\\s*+(\\d{1,3}[.)]|[-*•])\\h+");

  /** The keys that may hold an item's name, the likeliest first. */
  private static final List<String> NAMES =
      List.of(
          "value",
          "step",
          "text",
          "name",
          "item",
          "action",
          "instruction",
          "task",
          "what",
          "description",
          "title",
          "tool",
          "part",
          "code");

  private static final ObjectReader LENIENT =
      Json.reader().withFeatures(JsonReadFeature.ALLOW_SINGLE_QUOTES);

  private ItemText() {}

  /** Some may be empty. A text of several lines has one item on each. */
  public static List<String> split(String text, Pattern separator) {
    if (QUOTED.matcher(text).matches()) {
      try {
        return of(LENIENT.readTree(text));
      } catch (JsonProcessingException e) {
        throw new InputException("it begins like an array, but is not valid JSON.", e);
      }
    } else if (text.matches("(?s)\\[[^\\[\\]]*]|\\{[^{}]*}")) {
      return parts(text.substring(1, text.length() - 1), COMMAS);
    }
    List<String> numbered = numbered(text);
    if (numbered.size() > 1) {
      return numbered;
    }
    List<String> items =
        parts(text, separator.equals(STEPS) && LINES.matcher(text).find() ? LINES : separator);
    boolean marked =
        items.size() > 1
            && items.stream().allMatch(each -> each.isBlank() || BULLET.matcher(each).find());
    return marked
        ? items.stream().map(each -> BULLET.matcher(each).replaceFirst("")).toList()
        : items;
  }

  /** Those of an array of texts, numbers, or objects with a name and fields. */
  public static List<String> of(JsonNode array) {
    return array
        .valueStream()
        .filter(each -> !each.isNull())
        .map(each -> each.isValueNode() ? each.asText() : item(each).toString())
        .toList();
  }

  private static Item item(JsonNode object) {
    Map<String, String> keys = new LinkedHashMap<>();
    object.properties().stream()
        .filter(
            each ->
                each.getValue().isTextual()
                    && !(Item.isNumbering(each.getKey())
                        && each.getValue().asText().matches("\\p{L}?[\\d.]*")))
        .forEach(each -> keys.put(Spelling.fold(each.getKey()), each.getKey()));
    String key =
        Stream.concat(NAMES.stream(), keys.keySet().stream().filter(any -> keys.size() == 1))
            .map(keys::get)
            .filter(Objects::nonNull)
            .findFirst()
            .orElseThrow(
                () ->
                    new InputException(
                        Spelling.quote(object.toString())
                            + " does not show which text is the item. Put that under"
                            + " \"value\"."));
    Item item = Item.parse(Spelling.clean(object.path(key).asText()));
    for (Map.Entry<String, JsonNode> field : object.properties()) {
      JsonNode value = field.getValue();
      if (!field.getKey().equals(key) && !value.isNull()) {
        item =
            item.with(
                field.getKey(),
                value.isNumber()
                    ? Numbers.exact(value.doubleValue())
                    : value.isContainerNode() ? value.toString() : value.asText());
      }
    }
    return item;
  }

  /** The items of a text that counts them from 1, on one line or on several; else none. */
  private static List<String> numbered(String text) {
    List<String> items = new ArrayList<>();
    int from = -1;
    for (Matcher marks = NUMBER.matcher(text); marks.find(); ) {
      if (Integer.parseInt(marks.group(1)) == items.size() + (from < 0 ? 1 : 2)
          && (from >= 0 || marks.start() == 0)) {
        if (from >= 0) {
          items.add(text.substring(from, marks.start()));
        }
        from = marks.end();
      }
    }
    return from < 0
        ? List.of()
        : Stream.concat(items.stream(), Stream.of(text.substring(from)))
            .map(each -> each.replaceAll("\\h*\\R\\s*", " ").replaceFirst("[;|]\\s*$", ""))
            .toList();
  }

  /** A separator among an item's fields parts nothing. */
  private static List<String> parts(String text, Pattern separator) {
    Matcher cuts =
        separator.matcher(
            text.indexOf('[') < 0
                ? text
                : Item.FIELDS
                    .matcher(text)
                    .replaceAll(fields -> "_".repeat(fields.group().length())));
    List<String> parts = new ArrayList<>();
    int from = 0;
    while (cuts.find()) {
      parts.add(text.substring(from, cuts.start()));
      from = cuts.end();
    }
    parts.add(text.substring(from));
    return parts;
  }
}
