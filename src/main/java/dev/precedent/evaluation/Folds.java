package dev.precedent.evaluation;

import dev.precedent.formats.Source;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.Case;
import dev.precedent.model.InputException;
import dev.precedent.model.Numbers;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.ranking.NaturalRanking;
import org.apache.commons.math3.stat.ranking.TiesStrategy;

/**
 * How cases are held out: each is answered from the cases of the other folds. Unless a file or time
 * decides, the cases of one subject share a fold, and so do copies of a row.
 */
public final class Folds {
  private static final long SEED = 42;

  private final String description;
  private final BiFunction<List<Case>, Domain, int[]> assignment;

  private final boolean forward;
  private final String group;

  private Folds(String description, BiFunction<List<Case>, Domain, int[]> assignment) {
    this(description, assignment, false, "");
  }

  private Folds(
      String description,
      BiFunction<List<Case>, Domain, int[]> assignment,
      boolean forward,
      String group) {
    this.group = group;
    this.forward = forward;
    this.description = description;
    this.assignment = assignment;
  }

  /** So many folds, each with its part of every solution, always drawn the same way. */
  public static Folds of(int count) {
    return of(count, SEED);
  }

  /** The same, drawn with another seed. */
  public static Folds of(int count, long seed) {
    requireTwo(count);
    return new Folds(count + " folds", (cases, domain) -> stratified(cases, domain, count, seed));
  }

  /**
   * So many folds that keep together the cases with the same value, such as those of one patient.
   */
  public static Folds byGroup(String attribute, int count) {
    requireTwo(count);
    return new Folds(
        count + " folds by " + attribute,
        (cases, domain) -> grouped(Relatives.families(cases, domain, attribute), count),
        false,
        attribute);
  }

  /**
   * So many periods by a date or a number, each answered from the earlier ones alone; the first is
   * not answered. With an empty name, the order of import stands for time.
   */
  public static Folds byTime(String attribute, int count) {
    requireTwo(count);
    return new Folds(
        count + " periods by " + (attribute.isEmpty() ? "the order of import" : attribute),
        (cases, domain) -> periods(times(cases, domain.vocabulary(), attribute), count),
        true,
        "");
  }

  /** Each case in a fold of its own, with its subject's other cases and its copies. */
  public static Folds leaveOneOut() {
    return new Folds("leave one out", Relatives::families);
  }

  /** The folds in a file, which has one whole number for each case, in the order of import. */
  public static Folds read(Path file) {
    Source source = Source.of(file);
    IntStream.Builder numbers = IntStream.builder();
    try (BufferedReader reader = source.reader()) {
      int number = 0;
      for (String line = reader.readLine(); line != null; line = reader.readLine()) {
        number++;
        String text = Numbers.canonical(Spelling.clean(line));
        if (text.matches("\\d{1,9}")) {
          numbers.add(Integer.parseInt(text));
        } else if (!text.isEmpty() && !(number == 1 && Character.isLetter(text.charAt(0)))) {
          throw new InputException(
              source.name()
                  + ":"
                  + number
                  + ": "
                  + Spelling.quote(text)
                  + " is not a fold number.");
        }
      }
    } catch (IOException e) {
      throw InputException.of(file, e);
    }
    int[] folds = numbers.build().toArray();
    return new Folds(
        "the folds of " + source.name(),
        (cases, domain) -> {
          if (folds.length != cases.size()) {
            throw new InputException(
                "%s has %s, but the domain has %s."
                    .formatted(
                        source.name(),
                        Spelling.count(folds.length, "fold number"),
                        Spelling.count(cases.size(), "case")));
          }
          return folds;
        });
  }

  /** The attribute whose values these folds keep together; empty if there is none. */
  public String group() {
    return group;
  }

  /** Each case's fold. */
  int[] assign(List<Case> cases, Domain domain) {
    return assignment.apply(cases, domain);
  }

  /** What a reader of the figures must know, if these folds part any relatives. */
  List<String> notes(List<Case> cases, Domain domain, int[] assigned) {
    int[] families = Relatives.families(cases, domain);
    Map<Integer, Integer> foldOf = new HashMap<>();
    long parted =
        IntStream.range(0, families.length)
            .filter(i -> foldOf.computeIfAbsent(families[i], any -> assigned[i]) != assigned[i])
            .count();
    String relative =
        domain
                .vocabulary()
                .subject()
                .map(each -> "an earlier case of the same " + each.name() + ", or ")
                .orElse("")
            + "a copy";
    return parted == 0
        ? List.of()
        : List.of(
            "For %s, %s lies in another fold. So the figures are %s for wholly new problems."
                .formatted(
                    Spelling.count(parted, "case"),
                    relative,
                    parted * 10 > cases.size() ? "too good" : "a little high"));
  }

  /** Whether the cases of a fold are hidden while those of another are answered. */
  boolean hides(int fold, int answered) {
    return forward ? fold >= answered : fold == answered;
  }

  private static void requireTwo(int count) {
    if (count < 2) {
      throw new InputException("there must be 2 folds or more, not " + count + ".");
    }
  }

  static List<Value> points(List<Case> cases, Vocabulary vocabulary, String spelling) {
    String name = vocabulary.require(spelling).name();
    List<Value> points = new ArrayList<>();
    for (Case each : cases) {
      Value value = each.with(vocabulary.derive(each.problem()), each.solution()).get(name);
      if (!(value instanceof Value.Point)) {
        throw new InputException(
            "case "
                + Spelling.quote(each.id())
                + " has no single value of "
                + name
                + ", so it fits no fold.");
      }
      points.add(value);
    }
    return points;
  }

  /** The largest families first, so that the folds come out even. */
  private static int[] grouped(int[] families, int count) {
    int[] sizes = sizes(families);
    return dealt(
        families,
        IntStream.range(0, families.length)
            .boxed()
            .sorted(Comparator.comparingInt(i -> -sizes[families[i]]))
            .toList(),
        count,
        0);
  }

  /**
   * Deals the cases out in turn, each with its family. One that its fold has no room for goes to
   * the emptiest; so a few copies move no other case.
   */
  private static int[] dealt(int[] families, List<Integer> order, int count, int room) {
    int[] sizes = sizes(families);
    int[] filled = new int[Math.min(count, families.length)];
    int[] foldOf = new int[families.length];
    Arrays.fill(foldOf, -1);
    for (int turn = 0; turn < order.size(); turn++) {
      int family = families[order.get(turn)];
      if (foldOf[family] < 0) {
        foldOf[family] =
            filled[turn % count] + sizes[family] <= room
                ? turn % count
                : IntStream.range(0, filled.length)
                    .reduce((a, b) -> filled[b] < filled[a] ? b : a)
                    .orElseThrow();
        filled[foldOf[family]] += sizes[family];
      }
    }
    return IntStream.of(families).map(family -> foldOf[family]).toArray();
  }

  private static int[] sizes(int[] families) {
    int[] sizes = new int[families.length];
    IntStream.of(families).forEach(family -> sizes[family]++);
    return sizes;
  }

  private static double[] times(List<Case> cases, Vocabulary vocabulary, String attribute) {
    if (attribute.isEmpty()) {
      return IntStream.range(0, cases.size()).asDoubleStream().toArray();
    } else if (vocabulary.require(attribute).type() instanceof Type.Ordered line) {
      return points(cases, vocabulary, attribute).stream().mapToDouble(line::position).toArray();
    }
    throw new InputException(
        attribute + " has no order. Time needs a date, a number or an ordinal.");
  }

  /** Cases of the same time share a period. */
  private static int[] periods(double[] times, int count) {
    double[] ranks =
        times.length == 0 ? times : new NaturalRanking(TiesStrategy.MINIMUM).rank(times);
    return DoubleStream.of(ranks)
        .mapToInt(rank -> (int) ((rank - 1) * count / times.length))
        .toArray();
  }

  /** Shuffles, sorts by solution, and deals the cases out in turn. */
  private static int[] stratified(List<Case> cases, Domain domain, int count, long seed) {
    Vocabulary vocabulary = domain.vocabulary();
    List<Integer> order = new ArrayList<>(IntStream.range(0, cases.size()).boxed().toList());
    Collections.shuffle(order, new Random(seed));
    List<String> labels =
        cases.stream().map(value -> Trial.label(value.solution(), vocabulary)).toList();
    String first = vocabulary.solution().get(0).name();
    order.sort(
        Comparator.comparing(labels::get)
            .thenComparingDouble(i -> cases.get(i).solution().number(first).orElse(0)));
    return dealt(
        Relatives.families(cases, domain),
        order,
        count,
        cases.size() / count + 1 + cases.size() / count / 20);
  }

  @Override
  public String toString() {
    return description;
  }
}
