package dev.precedent.rules.drools;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.precedent.knowledge.FaultCollector;
import dev.precedent.model.Value;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.words.Spelling;
import dev.precedent.rules.reference.ReferenceTable;
import dev.precedent.rules.reference.TableIndex;
import dev.precedent.rules.reference.TableIndex.Comparison;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.drools.drl.ast.descr.BaseDescr;
import org.drools.drl.ast.descr.FromDescr;
import org.drools.drl.ast.descr.MVELExprDescr;
import org.drools.drl.ast.descr.PatternDescr;
import org.drools.drl.ast.descr.RuleDescr;

/**
 * Lets a pattern on a reference table draw its rows from an index. Inserted into each session, ten
 * thousand rows would take far longer than the rest of a decision.
 */
public final class TableLookups {
  /** The global by which the compiled rules reach this. */
  static final String GLOBAL = "precedentTables";

  /** Testing more rows than this, one by one, shows in the time of a decision. */
  private static final int FEW = 500;

  private static final String NAME = "[$\\p{L}_][$\\p{L}\\d_]*";
  private static final String OPERAND =
      "-?\\d+(?:\\.\\d+)?|\"[^\"\\\\]*\"|" + NAME + "(?:\\." + NAME + "(?:\\(\\s*\\))?)*";
  private static final Pattern COMPARISON =
      Pattern.compile(
          "\\s*(?:"
              + NAME
              + "\\s*:\\s*)?("
              + OPERAND
              + ")\\s*(==|<=?|>=?|\\bmemberOf\\b|\\bcontains\\b)\\s*("
              + OPERAND
              + ")\\s*");
  private static final Map<String, String> MIRRORED =
      Map.of("==", "==", "<", ">", "<=", ">=", ">", "<", ">=", "<=", "contains", "memberOf");

  private final Map<String, ReferenceTable> tables = new HashMap<>();
  private final List<Lookup> lookups = new ArrayList<>();
  private final Map<String, TableIndex> indexes = new HashMap<>();
  private final IdentityHashMap<Object, String> places = new IdentityHashMap<>();

  private record Lookup(String table, List<Comparison> comparisons) {}

  /** Rewrites the patterns of all rules and queries. */
  TableLookups(List<ReferenceTable> read, RuleSources sources, FaultCollector mistakes) {
    read.forEach(table -> tables.put(table.name(), table));
    for (RuleSources.Parsed file : sources.files()) {
      for (RuleDescr rule : read.isEmpty() ? List.<RuleDescr>of() : file.descr().getRules()) {
        for (PatternDescr pattern : RuleText.patternsOf(rule.getLhs()).toList()) {
          ReferenceTable table = tables.get(pattern.getObjectType());
          boolean drawn = table != null && pattern.getSource() == null;
          boolean narrowed = table != null && drawn && draw(pattern, table);
          if (table != null
              && narrowed
              && rule.getLhs().getDescrs().contains(pattern)
              && overwrites(rule)) {
            twins(pattern, table)
                .ifPresent(why -> mistakes.warn(file.file().fault(pattern.getLine(), why)));
          } else if (table != null
              && drawn
              && !narrowed
              && table.rows().size() > FEW
              && !file.file().ours()) {
            mistakes.warn(
                file.file()
                    .fault(
                        pattern.getLine(),
                        "every decision tests all %s of %s. Compare a column with a variable, as in %s( %s == $value )."
                            .formatted(
                                Spelling.count(table.rows().size(), "row"),
                                table.path(),
                                table.name(),
                                table.columns().get(0).name())));
          }
        }
      }
    }
  }

  /** Makes the facts, once their types are compiled. */
  void fill(FactModel model) {
    tables.forEach(
        (name, table) -> {
          FactModel.Shape shape = model.declared(name).orElseThrow();
          List<Object> facts = table.rows().stream().map(shape::of).toList();
          IntStream.range(0, facts.size())
              .forEach(row -> places.put(facts.get(row), table.placeOf(row)));
          indexes.put(name, new TableIndex(facts, shape::get));
        });
  }

  /** For the compiled rules alone. */
  public List<Object> find(int lookup, List<?> values) {
    Lookup wanted = lookups.get(lookup);
    return requireNonNull(indexes.get(wanted.table)).find(wanted.comparisons, values);
  }

  boolean isEmpty() {
    return tables.isEmpty();
  }

  /** The file and line of a fact that is a row. */
  Optional<String> placeOf(Object fact) {
    return Optional.ofNullable(places.get(fact));
  }

  /** Whether a rule sets a value without building on it, so that only its last firing counts. */
  private static boolean overwrites(RuleDescr rule) {
    String code = String.valueOf(rule.getConsequence());
    return Pattern.compile("\\bset(\\p{Lu}\\w*)\\s*\\(")
        .matcher(code)
        .results()
        .anyMatch(found -> !code.contains("get" + found.group(1)));
  }

  /** Two different rows that the latest look-up cannot tell apart. */
  private Optional<String> twins(PatternDescr pattern, ReferenceTable table) {
    List<Comparison> comparisons = lookups.get(lookups.size() - 1).comparisons;
    List<String> columns = comparisons.stream().map(Comparison::column).distinct().toList();
    boolean whole =
        pattern.getDescrs().stream()
                    .filter(
                        each ->
                            !each.getText().matches("\\s*" + NAME + "\\s*:\\s*" + NAME + "\\s*"))
                    .count()
                <= comparisons.size()
            && comparisons.stream().noneMatch(each -> each.operator().equals("memberOf"));
    Map<List<Value>, Integer> seen = new HashMap<>();
    for (int row = 0; whole && row < table.rows().size(); row++) {
      List<Value> key = columns.stream().map(table.rows().get(row)::get).toList();
      Integer first = seen.putIfAbsent(key, row);
      if (first != null
          && key.stream().allMatch(Value::isKnown)
          && !table.rows().get(first).equals(table.rows().get(row))) {
        return Optional.of(
            "%s and row %d have the same %s. This rule fires for both, and only one counts."
                .formatted(table.placeOf(first), table.lines().get(row), Spelling.list(columns)));
      }
    }
    return Optional.empty();
  }

  /** Tells whether any constraint narrows the rows. All of them still apply to those. */
  private boolean draw(PatternDescr pattern, ReferenceTable table) {
    Set<String> columns = table.columns().stream().map(Attribute::name).collect(Collectors.toSet());
    Set<String> own = new HashSet<>(columns);
    own.addAll(List.of("this", requireNonNullElse(pattern.getIdentifier(), "")));
    List<String> conjuncts = new ArrayList<>();
    for (BaseDescr constraint : pattern.getDescrs()) {
      String masked = CodeOutline.mask(constraint.getText());
      Pattern.compile("(" + NAME + ")\\s*:")
          .matcher(masked)
          .results()
          .forEach(bound -> own.add(bound.group(1)));
      if (!masked.matches("(?s).*(\\|\\||[?!^]|\\((?!\\s*\\))).*")
          && masked.contains("&&") == constraint.getText().contains("&&")) {
        conjuncts.addAll(List.of(constraint.getText().split("&&", -1)));
      }
    }
    Predicate<String> outer = operand -> !own.contains(operand.replaceFirst("\\..*", ""));
    List<Comparison> comparisons = new ArrayList<>();
    List<String> values = new ArrayList<>();
    for (String conjunct : conjuncts) {
      Matcher parts = COMPARISON.matcher(conjunct);
      if (!parts.matches()) {
        continue;
      }
      if (columns.contains(parts.group(1))
          && outer.test(parts.group(3))
          && !parts.group(2).equals("contains")) {
        comparisons.add(new Comparison(parts.group(1), parts.group(2)));
        values.add(parts.group(3));
      } else if (columns.contains(parts.group(3))
          && outer.test(parts.group(1))
          && MIRRORED.containsKey(parts.group(2))) {
        comparisons.add(new Comparison(parts.group(3), MIRRORED.get(parts.group(2))));
        values.add(parts.group(1));
      }
    }
    FromDescr from = new FromDescr();
    from.setDataSource(
        new MVELExprDescr(
            GLOBAL + ".find( " + lookups.size() + ", [ " + String.join(", ", values) + " ] )"));
    from.copyLocation(pattern);
    from.setResource(pattern.getResource());
    pattern.setSource(from);
    lookups.add(new Lookup(table.name(), List.copyOf(comparisons)));
    return !values.isEmpty();
  }
}
