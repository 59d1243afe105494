package dev.precedent.statistics.bayes;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.precedent.model.Fault;
import dev.precedent.model.InputException;
import dev.precedent.model.Json;
import dev.precedent.model.Numbers;
import dev.precedent.model.words.Spelling;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;

/** Reads and writes a network in the Bayesian Interchange Format. */
public final class Bif {
  private static final int MOST_VARIABLES = 2_000;
  private static final double SLACK = 0.02;
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)//[^\\n"
              + "]*+|/\\*.*?(?:\\*/|\\z)|(\"(?:[^\"\\\\]++|\\\\.)*+\"|[{}()\\[\\];|]|[^\\s,{}()\\[\\];|]++)");

  private final String file;
  private final String text;
  private final Iterator<MatchResult> tokens;
  private final Map<String, List<String>> states = new LinkedHashMap<>();
  private final Map<String, Integer> declared = new HashMap<>();
  private final Map<String, Variable> tables = new HashMap<>();
  private String token = "";
  private int at;
  private int next;

  private Bif(String file, String text) {
    this.file = file;
    this.text = text;
    tokens = TOKEN.matcher(text).results().filter(found -> found.group(1) != null).iterator();
    advance();
  }

  /** A mistake is refused with its line. Each row is scaled to sum to 1, if it nearly does. */
  public static Network read(String file, String text) {
    return new Bif(file, text).network();
  }

  public static String write(Network network) {
    StringBuilder out = new StringBuilder("network cases {\n}\n");
    List<Variable> all = network.variables();
    for (Variable each : all) {
      out.append(
          "variable %s {\n  type discrete [ %s ] { %s };\n}\n"
              .formatted(
                  word(each.name()),
                  each.size() + "",
                  each.states().stream().map(Bif::word).collect(joining(", "))));
    }
    for (Variable each : all) {
      List<Variable> parents = IntStream.of(each.parents()).mapToObj(all::get).toList();
      out.append("probability ( ")
          .append(word(each.name()))
          .append(
              parents.isEmpty()
                  ? ""
                  : parents.stream()
                      .map(parent -> word(parent.name()))
                      .collect(joining(", ", " | ", "")))
          .append(" ) {\n");
      for (int row = 0; row * each.size() < each.table().length; row++) {
        Deque<String> given = new ArrayDeque<>();
        for (int i = parents.size() - 1, left = row; i >= 0; left /= parents.get(i--).size()) {
          given.push(word(parents.get(i).states().get(left % parents.get(i).size())));
        }
        out.append(parents.isEmpty() ? "  table " : "  (" + String.join(", ", given) + ") ")
            .append(
                Arrays.stream(each.table(), row * each.size(), (row + 1) * each.size())
                    .mapToObj(chance -> Numbers.exact(Numbers.significant(chance, 7)))
                    .collect(joining(", ")))
            .append(";\n");
      }
      out.append("}\n");
    }
    return out.toString();
  }

  private static String word(String name) {
    return name.matches("[\\p{L}\\d_.<>=+&-]+") ? name : Json.write(name);
  }

  private Network network() {
    while (!token.isEmpty()) {
      if (takes("network")) {
        while (!takes("{")) {
          name();
        }
        block(() -> expect("}"));
      } else if (takes("variable")) {
        variable();
      } else if (takes("probability")) {
        probability();
      } else {
        throw unexpected("network, variable or probability");
      }
    }
    List<Variable> variables = new ArrayList<>();
    states
        .keySet()
        .forEach(
            name -> {
              at = declared.getOrDefault(name, 0);
              variables.add(
                  Optional.ofNullable(tables.get(name))
                      .orElseThrow(() -> fault(name + " has no probability.")));
            });
    at = 0;
    if (variables.isEmpty()) {
      throw fault("there is no variable. Is this a file in BIF?");
    }
    try {
      return new Network(variables);
    } catch (InputException cycle) {
      throw fault(String.valueOf(cycle.getMessage()));
    }
  }

  private void variable() {
    int start = at;
    String name = name();
    if (declared.put(name, start) != null || declared.size() > MOST_VARIABLES) {
      throw fault(
          declared.size() > MOST_VARIABLES
              ? "there are more than " + Spelling.count(MOST_VARIABLES, "variable") + "."
              : name + " is declared twice.");
    }
    expect("{");
    block(
        () -> {
          List.of("type", "discrete", "[").forEach(this::expect);
          String count = name();
          List.of("]", "{").forEach(this::expect);
          List<String> listed = names("}");
          if (!count.equals("" + Set.copyOf(listed).size())
              || !count.equals("" + listed.size())
              || listed.isEmpty()) {
            throw fault(name + " must list " + count + " different states, and one at least.");
          }
          states.put(name, listed);
          expect(";");
        });
    if (!states.containsKey(name)) {
      throw fault(name + " has no type.");
    }
  }

  private void probability() {
    expect("(");
    List<String> family = new ArrayList<>();
    while (!takes(")")) {
      if (!takes("|")) {
        family.add(name());
      }
    }
    family.stream()
        .filter(name -> !states.containsKey(name))
        .findFirst()
        .ifPresent(
            name -> {
              throw fault(
                  "no variable "
                      + Spelling.quote(name)
                      + " is declared above."
                      + Spelling.suggest(name, states.keySet()));
            });
    if (family.isEmpty()
        || Set.copyOf(family).size() < family.size()
        || tables.containsKey(family.get(0))) {
      throw fault(
          "a probability names its variable and then its parents, each once; and a variable has"
              + " only one.");
    }
    List<List<String>> all = family.stream().map(name -> requireNonNull(states.get(name))).toList();
    double cells = all.stream().mapToDouble(List::size).reduce(1, (a, b) -> a * b);
    if (cells + tables.values().stream().mapToDouble(each -> each.table().length).sum()
        > 10.0 * Network.EXACT_CELLS) {
      throw fault(
          "the tables have more than " + Spelling.count(10L * Network.EXACT_CELLS, "cell") + ".");
    }
    List<String> order = List.copyOf(states.keySet());
    tables.put(
        family.get(0),
        new Variable(
            family.get(0),
            all.get(0),
            family.stream().skip(1).mapToInt(order::indexOf).toArray(),
            table(family.get(0), all, (int) cells)));
  }

  private double[] table(String name, List<List<String>> all, int cells) {
    int size = all.get(0).size();
    double[][] rows = new double[cells / size][];
    List<double[]> otherwise = new ArrayList<>();
    expect("{");
    block(
        () -> {
          if (takes("table")) {
            // In this form it is the variable's own state that changes slowest.
            double[] numbers = numbers(cells);
            Arrays.setAll(
                rows,
                row ->
                    distribution(
                        IntStream.range(0, size)
                            .mapToDouble(state -> numbers[state * rows.length + row])
                            .toArray()));
          } else if (takes("default")) {
            otherwise.add(distribution(numbers(size)));
          } else {
            expect("(");
            int row = row(names(")"), all.subList(1, all.size()));
            if (rows[row] != null) {
              throw fault("this row of " + name + " is given twice.");
            }
            rows[row] = distribution(numbers(size));
          }
          expect(";");
        });
    if (otherwise.isEmpty() && Stream.of(rows).anyMatch(Objects::isNull)) {
      throw fault("the table of " + name + " lacks a row for some states of its parents.");
    }
    return Stream.of(rows)
        .flatMapToDouble(row -> DoubleStream.of(row != null ? row : otherwise.get(0)))
        .toArray();
  }

  private int row(List<String> given, List<List<String>> parents) {
    if (given.size() != parents.size()) {
      throw fault("a row needs one state for each parent.");
    }
    int row = 0;
    for (int i = 0; i < given.size(); i++) {
      if (!parents.get(i).contains(given.get(i))) {
        throw fault(
            "no state "
                + Spelling.quote(given.get(i))
                + "."
                + Spelling.suggest(given.get(i), parents.get(i)));
      }
      row = row * parents.get(i).size() + parents.get(i).indexOf(given.get(i));
    }
    return row;
  }

  private double[] numbers(int count) {
    double[] numbers = new double[count];
    for (int i = 0; i < count; i++) {
      if (!token.matches("(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d{1,3})?")) {
        throw unexpected("a probability");
      }
      numbers[i] = Double.parseDouble(name());
    }
    return numbers;
  }

  private double[] distribution(double[] row) {
    double sum = StatUtils.sum(row);
    if (!(Math.abs(sum - 1) <= SLACK)) {
      throw fault("the probabilities of a row must sum to 1.");
    }
    return MathArrays.normalizeArray(row, 1);
  }

  /** The entries up to a closing brace. Properties say nothing that is needed. */
  private void block(Runnable entry) {
    while (!takes("}")) {
      if (takes("property")) {
        while (!token.isEmpty() && !takes(";")) {
          advance();
        }
      } else {
        entry.run();
      }
    }
  }

  private List<String> names(String end) {
    List<String> names = new ArrayList<>();
    while (!takes(end)) {
      names.add(name());
    }
    return names;
  }

  private String name() {
    String name = token;
    if (name.isEmpty() || "{}()[];|".contains(name)) {
      throw unexpected("a name");
    }
    try {
      name = name.startsWith("\"") ? Json.read(name, String.class) : name;
    } catch (InputException e) {
      throw unexpected("a name in matching quotes");
    }
    advance();
    return name;
  }

  private boolean takes(String wanted) {
    boolean found = token.equalsIgnoreCase(wanted);
    if (found) {
      advance();
    }
    return found;
  }

  private void expect(String wanted) {
    if (!takes(wanted)) {
      throw unexpected(Spelling.quote(wanted));
    }
  }

  /** A fault is put on the line of the token before, unless it is about this one. */
  private void advance() {
    at = next;
    MatchResult found = tokens.hasNext() ? tokens.next() : null;
    token = found == null ? "" : found.group();
    next = found == null ? at : found.start();
  }

  private InputException unexpected(String wanted) {
    at = next;
    return fault(
        "expected "
            + wanted
            + ", but "
            + (token.isEmpty() ? "the file ends." : "found " + Spelling.quote(token) + "."));
  }

  private InputException fault(String message) {
    return new InputException(
        List.of(
            Fault.in(
                file, text, 1 + StringUtils.countMatches(text.substring(0, at), '\n'), message)));
  }
}
