package dev.precedent.rules;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.words.Names;
import dev.precedent.model.words.Spelling;
import dev.precedent.rules.dmn.DecisionModels;
import dev.precedent.rules.drools.CodeOutline;
import dev.precedent.rules.drools.RuleSources;
import dev.precedent.rules.reference.ReferenceTable;
import dev.precedent.support.Lazy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;

/** Which of the authors' rules name an attribute, and which limits they may hold it to. */
public final class Mentions {
  private static final Pattern LITERAL =
      Pattern.compile(
          "\"([^\"\\n"
              + "]*)\"|'([^'\\n"
              + "]*)'|(-\\s*)?(?<![\\w$.])(\\d[\\d_]*\\.?\\d*(?:[eE][+-]?\\d+)?|\\.\\d+)");

  private static final Pattern CONDITION =
      Pattern.compile(
          "(?s)<(?:\\w+:)?(conditionExpression|script)\\b[^>]*>(?:\\s*<!\\[CDATA\\[)?(.*?)(?:]]>\\s*)?</");

  private static final Pattern BOUND_OR_COMPUTED = Pattern.compile("[-+*/%:<>]\\s{0,9}$");
  private static final Pattern COMPARED =
      Pattern.compile("\\s*([<>]=?|[=!]=)\\s*(-?[\\d._]+|null|\"[^\"]*\")\\s*([,)&|]|$)");

  private final Supplier<Map<String, String>> codeByRule;
  private final List<String> conditions;

  /** The texts of the reference tables, by their lower case. */
  private final Map<String, String> tabled = new HashMap<>();

  private final Map<String, Mention> found = new ConcurrentHashMap<>();

  /**
   * Where one name occurs.
   *
   * @param rules the rules that have it
   * @param literals the numbers and texts in those, and in the process's conditions that have it
   * @param any whether it occurs at all
   * @param computed whether it occurs other than compared with a literal
   */
  public record Mention(Set<String> rules, Set<String> literals, boolean any, boolean computed) {}

  public Mentions(Knowledge knowledge, RuleSources sources, List<ReferenceTable> tables) {
    codeByRule =
        new Lazy<>(
            () -> {
              Map<String, String> code = new HashMap<>(DecisionModels.code(knowledge));
              sources.rules().values().stream()
                  .filter(
                      rule ->
                          !rule.file().ours()
                              && !List.of("retain", "maintain").contains(rule.group()))
                  .forEach(rule -> code.put(rule.name(), sources.codeOf(rule)));
              return code;
            });
    Map<String, String> data = RuleSources.data(knowledge);
    conditions =
        CONDITION
            .matcher(knowledge.text(Knowledge.PROCESS))
            .results()
            .map(each -> StringEscapeUtils.unescapeXml(each.group(2)))
            .map(
                code ->
                    code
                        + data.entrySet().stream()
                            .filter(each -> code.contains(each.getKey()))
                            .map(Map.Entry::getValue)
                            .collect(joining()))
            .toList();
    for (ReferenceTable table : tables) {
      table
          .rows()
          .forEach(
              row ->
                  row.known()
                      .keySet()
                      .forEach(
                          column ->
                              row.text(column)
                                  .ifPresent(
                                      text -> tabled.putIfAbsent(Spelling.fold(text), text))));
    }
  }

  /** Whether an author wrote a rule that answers. */
  public boolean isAuthored(String rule) {
    return codeByRule.get().containsKey(rule);
  }

  /** Those of a field, or of its getter. */
  public Mention of(String name) {
    return found.computeIfAbsent(name, this::search);
  }

  /** The numbers and quoted texts in some code. A minus may be a sign or not, and so gives both. */
  public static Stream<String> literals(String code) {
    return LITERAL
        .matcher(code)
        .results()
        .flatMap(
            each -> {
              if (each.group(4) == null) {
                return Stream.of(requireNonNullElse(each.group(1), each.group(2)));
              }
              String number = each.group(4).replace("_", "");
              return each.group(3) == null ? Stream.of(number) : Stream.of(number, "-" + number);
            });
  }

  private Mention search(String name) {
    Pattern word =
        Pattern.compile(
            "(?<![\\p{L}\\d_$])(%s|(get|is)%s)(?![\\p{L}\\d_])"
                .formatted(Pattern.quote(name), Pattern.quote(Names.capitalized(name))));
    Predicate<String> names = code -> word.matcher(CodeOutline.mask(code)).find();
    Map<String, String> naming = new TreeMap<>(codeByRule.get());
    naming.values().removeIf(names.negate());
    List<String> codes =
        Stream.concat(naming.values().stream(), conditions.stream().filter(names)).toList();
    return new Mention(
        naming.keySet(),
        codes.stream().flatMap(Mentions::literals).collect(Collectors.toCollection(TreeSet::new)),
        !codes.isEmpty(),
        codes.stream().map(CodeOutline::mask).anyMatch(code -> isComputed(code, word)));
  }

  private static boolean isComputed(String code, Pattern word) {
    return word.matcher(code)
        .results()
        .anyMatch(
            found ->
                BOUND_OR_COMPUTED.matcher(code.substring(0, found.start())).find()
                    || !COMPARED.matcher(code).region(found.end(), code.length()).lookingAt());
  }

  /** The numbers and texts in all of the authors' rules. */
  public Set<String> allLiterals() {
    return codeByRule.get().values().stream()
        .flatMap(Mentions::literals)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** Some values, where each text that a rule or a table names has the letter case of that. */
  public Values spelt(Values values, List<Attribute> open) {
    Map<String, Value> spelt = new HashMap<>(0);
    for (Attribute attribute : open) {
      Set<String> named = of(attribute.name()).literals();
      values
          .text(attribute.name())
          .filter(
              text ->
                  !named.contains(text)
                      && !attribute.type().listed().flatMap(all -> all.find(text)).isPresent())
          .flatMap(
              text ->
                  named.stream()
                      .filter(text::equalsIgnoreCase)
                      .findFirst()
                      .or(() -> Optional.ofNullable(tabled.get(Spelling.fold(text)))))
          .ifPresent(text -> spelt.put(attribute.name(), new Value.Symbol(text)));
    }
    return spelt.isEmpty() ? values : values.with(spelt);
  }
}
