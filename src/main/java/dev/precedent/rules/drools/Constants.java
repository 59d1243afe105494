package dev.precedent.rules.drools;

import static java.util.stream.Collectors.joining;

import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.FaultCollector;
import dev.precedent.model.Fault;
import dev.precedent.model.Json;
import dev.precedent.model.Numbers;
import dev.precedent.model.words.Spelling;
import dev.precedent.rules.FactCatalog;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.drools.drl.ast.descr.GlobalDescr;
import org.jspecify.annotations.Nullable;

/** Fills the rules' globals from the constants of {@code domain.yaml}. */
public final class Constants {
  private final Map<String, Object> values = new LinkedHashMap<>();
  private final StringBuilder undeclared = new StringBuilder();

  /** A constant that a rule names is a global, whether or not a file declares it. */
  Constants(
      Map<String, Object> constants,
      RuleSources sources,
      FactCatalog facts,
      FaultCollector mistakes) {
    Set<String> declared = new HashSet<>();
    for (RuleSources.Parsed file : sources.files()) {
      for (GlobalDescr global : file.descr().getGlobals()) {
        String name = global.getIdentifier();
        Object given = constants.get(name);
        Optional<Object> value =
            Optional.ofNullable(given).flatMap(each -> converted(each, global.getType()));
        declared.add(name);
        value.ifPresent(each -> values.put(name, each));
        if (value.isEmpty()) {
          mistakes.add(
              file.file()
                  .fault(
                      global.getLine(),
                      given == null
                          ? "nothing fills the global %s. Give it a value in domain.yaml, as in constants: {%1$s: VALUE}.%s"
                              .formatted(
                                  name,
                                  constants.isEmpty()
                                      ? ""
                                      : Spelling.suggest(name, constants.keySet()))
                          : "the constant %s is %s, which is no %s. Write global %s %1$s;"
                              .formatted(
                                  name,
                                  spelt(given),
                                  global.getType(),
                                  typeOf(given).getCanonicalName().replace("java.lang.", ""))));
        }
      }
    }
    constants.forEach(
        (name, value) -> {
          if (!declared.contains(name) && sources.mention(name)) {
            values.put(name, value);
            undeclared
                .append("global ")
                .append(typeOf(value).getCanonicalName())
                .append(' ')
                .append(name)
                .append(";\n");
          }
          facts.all().stream()
              .filter(fact -> values.containsKey(name) && fact.field(name).isPresent())
              .limit(1)
              .forEach(
                  fact ->
                      mistakes.add(
                          Fault.of(
                              Domain.FILE,
                              "the constant %s has the name of a field of %s, and a condition could mean either. Give it another name."
                                  .formatted(name, fact.name()))));
        });
  }

  /** By name, each as the type that its global has. */
  Map<String, Object> values() {
    return values;
  }

  /** The DRL that declares those which no file does. */
  String declarations() {
    return undeclared.toString();
  }

  public static Class<?> typeOf(Object value) {
    return value instanceof List
        ? List.class
        : value instanceof Map ? Map.class : value instanceof Set ? Set.class : value.getClass();
  }

  /** A value as code would have it. */
  public static String spelt(@Nullable Object value) {
    if (value instanceof Collection<?> items) {
      return items.stream().map(Constants::spelt).collect(joining(", ", "[", "]"));
    } else if (value instanceof Map<?, ?> entries) {
      return entries.entrySet().stream()
          .map(each -> each.getKey() + ": " + spelt(each.getValue()))
          .collect(joining(", ", "{", "}"));
    }
    return value instanceof Double number
        ? Numbers.exact(number)
        : value == null || value instanceof Boolean
            ? String.valueOf(value)
            : Json.write(value.toString());
  }

  private static Optional<Object> converted(Object value, String declared) {
    String type = declared.replaceFirst("<.*", "").replaceFirst(".*\\.", "");
    if (value instanceof Double number) {
      return Optional.ofNullable(
          switch (type) {
            case "Double", "Number", "Object" -> number;
            case "Float" -> (Object) number.floatValue();
            case "BigDecimal" -> BigDecimal.valueOf(number);
            case "Integer" -> number == number.intValue() ? (Object) number.intValue() : null;
            case "Long" -> number == number.longValue() ? (Object) number.longValue() : null;
            case "String" -> Numbers.exact(number);
            default -> null;
          });
    } else if (value instanceof List<?> items && type.matches("Set|Collection")) {
      return Optional.of(Collections.unmodifiableSet(new LinkedHashSet<>(items)));
    }
    return type.equals("Object") || type.equals(typeOf(value).getSimpleName())
        ? Optional.of(value)
        : Optional.empty();
  }
}
