package dev.precedent.rules.drools;

import static java.util.stream.Collectors.joining;

import dev.precedent.model.Numbers;
import dev.precedent.model.words.Names;
import dev.precedent.model.words.Spelling;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kie.api.runtime.rule.QueryResults;
import org.kie.api.runtime.rule.QueryResultsRow;

/** Reads the values that a failed condition names, from the facts that reached it. */
final class ConditionValues {
  private static final int SHOWN = 5;
  private static final Pattern PATH =
      Pattern.compile(
          "(?<![$\\p{L}\\d_.])[$\\p{L}][$\\p{L}\\d_]*+(?:\\(\\))?(?:!?\\.[\\p{L}\\d_]++(?:\\(\\))?)*");

  private ConditionValues() {}

  /** One text for each different way in which the condition was met, and a count of any more. */
  static List<String> values(ConditionProbes.Step step, QueryResults rows) {
    List<String> paths =
        PATH.matcher(CodeOutline.mask(step.code()))
            .results()
            .map(MatchResult::group)
            .distinct()
            .toList();
    List<String> variables = List.of(rows.getIdentifiers());
    Set<String> met = new TreeSet<>();
    for (QueryResultsRow row : rows) {
      Optional<Object> fact = Optional.of(step.fact()).filter(variables::contains).map(row::get);
      String values =
          paths.stream()
              .flatMap(
                  path -> {
                    List<String> names =
                        List.of(
                            path.replace("()", "").replaceFirst("^this\\.", "").split("!?\\.", -1));
                    return variables.contains(names.get(0))
                        ? read(names.get(0), row.get(names.get(0)), names.subList(1, names.size()))
                            .stream()
                        : fact.flatMap(own -> read(isFact(own) ? "" : "this", own, names)).stream();
                  })
              .distinct()
              .collect(joining(", "));
      String owner =
          fact.filter(
                  own -> isFact(own) && !own.getClass().getSimpleName().matches("Problem|Solution"))
              .flatMap(own -> read("", own, List.of("id")))
              .map(id -> id.replaceFirst("id = ", ""))
              .orElse("");
      if (!values.isEmpty() || !owner.isEmpty()) {
        met.add((values + (owner.isEmpty() ? "" : " in case " + owner)).strip());
      }
    }
    return Stream.concat(
            met.stream().limit(SHOWN),
            Stream.of("and " + (met.size() - SHOWN) + " more").filter(any -> met.size() > SHOWN))
        .toList();
  }

  /** Follows fields of facts alone, so that it calls nothing that could have an effect. */
  private static Optional<String> read(String path, @Nullable Object value, List<String> rest) {
    if (value == null || !isFact(value)) {
      return Optional.of(path + " = " + shown(value));
    }
    return rest.stream()
        .findFirst()
        .flatMap(name -> accessor(value, name))
        .flatMap(
            accessor -> {
              try {
                return read(
                    (path.isEmpty() ? "" : path + ".") + rest.get(0),
                    accessor.invoke(value),
                    rest.subList(1, rest.size()));
              } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
              }
            });
  }

  private static boolean isFact(Object value) {
    return value.getClass().isRecord()
        || value.getClass().getPackageName().equals(FactModel.PACKAGE);
  }

  private static Optional<Method> accessor(Object fact, String name) {
    List<String> spellings =
        List.of(name, "get" + Names.capitalized(name), "is" + Names.capitalized(name));
    return Stream.of(fact.getClass().getDeclaredMethods())
        .filter(
            method ->
                Modifier.isPublic(method.getModifiers())
                    && method.getParameterCount() == 0
                    && spellings.contains(method.getName()))
        .findAny();
  }

  private static String shown(@Nullable Object value) {
    if (value instanceof Double number && Double.isFinite(number)) {
      return Numbers.exact(number);
    }
    return value == null
        ? "null (unknown)"
        : value instanceof String text ? Spelling.quote(text) : value.toString();
  }
}
