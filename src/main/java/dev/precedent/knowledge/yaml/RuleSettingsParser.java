package dev.precedent.knowledge.yaml;

import dev.precedent.knowledge.RuleSettings;
import dev.precedent.knowledge.RuleSettings.CallLimits;
import dev.precedent.model.Numbers;
import dev.precedent.model.codecs.Days;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Names;
import dev.precedent.model.words.Spelling;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the sections {@code rules}, {@code constants}, {@code reference} and {@code calls}. */
final class RuleSettingsParser {
  private static final double TIME_LIMIT = 5;

  /** The names that a process or a decision model can read already. */
  private static final List<String> TAKEN =
      List.of(
          "problem",
          "solution",
          "decisionDate",
          "status",
          "confidence",
          "coverage",
          "novelty",
          "verdict",
          "approvals",
          "retain",
          "held",
          "decisions",
          "error");

  private RuleSettingsParser() {}

  static RuleSettings parse(Yaml root, Vocabulary vocabulary) {
    Yaml rules = root.section("rules", "timeLimit", "off");
    Map<String, Integer> off = new LinkedHashMap<>();
    rules
        .find("off")
        .ifPresent(all -> all.items().forEach(rule -> off.put(rule.text(), rule.line())));
    return new RuleSettings(
        rules.find("timeLimit").map(limit -> limit.number(0.05, 3600)).orElse(TIME_LIMIT),
        off,
        each(root.find("constants"), constant -> constant(named(constant, vocabulary))),
        each(
            root.find("reference"),
            table ->
                each(
                    Optional.of(table),
                    type -> type.word("number", "string", "boolean", "date", "time", "datetime"))),
        each(root.find("calls"), RuleSettingsParser::limits));
  }

  private static <T> Map<String, T> each(Optional<Yaml> section, Function<Yaml, T> reader) {
    Map<String, T> read = new LinkedHashMap<>();
    section.ifPresent(
        all -> all.entries().forEach((name, entry) -> read.put(name, reader.apply(entry))));
    return Collections.unmodifiableMap(read);
  }

  private static Yaml named(Yaml constant, Vocabulary vocabulary) {
    String name = constant.key();
    if (vocabulary.names().contains(name) || TAKEN.contains(name)) {
      throw constant.fault(
          "rules and processes read " + name + " already. Give the constant another name.");
    } else if (!Names.isUsable(name)) {
      throw constant.fault(
          "a constant's name is letters, digits and _, and no keyword. Call it "
              + Names.from(name)
              + ".");
    }
    return constant;
  }

  private static Object constant(Yaml given) {
    if (given.isList()) {
      return given.items().stream().map(RuleSettingsParser::constant).toList();
    } else if (given.isMapping()) {
      // A rule looks the key 4 up with 4, 4.0 or "4".
      Map<Object, Object> entries =
          new TreeMap<>(
              Comparator.comparing(
                  (@Nullable Object key) ->
                      key instanceof Number number
                          ? Numbers.exact(number.doubleValue())
                          : String.valueOf(key)));
      entries.putAll(each(Optional.of(given), RuleSettingsParser::constant));
      return Collections.unmodifiableMap(entries);
    }
    String text = given.text();
    if (given.isQuoted() || text.matches("0\\d+")) {
      return text;
    } else if (text.matches("(?i)true|false")) {
      return given.truth();
    } else if (text.matches("\\d{4}-\\d\\d-\\d\\d")) {
      return given.at("", () -> Days.parse(text));
    } else if (text.matches("[-+]?[\\d.]+([eE][-+]?\\d+)?")) {
      return given.number();
    } else if (text.matches("[-+$€£]? ?\\d[\\d.,_' ]*[%€]?")) {
      throw given.fault(
          "write a number with digits and a decimal point alone. If "
              + Spelling.quote(text)
              + " is a text, put it in quotes.");
    }
    return text;
  }

  private static CallLimits limits(Yaml call) {
    call.allow("timeLimit", "retries");
    return new CallLimits(
        call.find("timeLimit")
            .map(limit -> Duration.ofMillis(Math.round(1000 * limit.number(0.05, 600))))
            .orElse(CallLimits.DEFAULT.timeLimit()),
        call.find("retries").map(count -> count.whole(0, 10)).orElse(CallLimits.DEFAULT.retries()));
  }
}
