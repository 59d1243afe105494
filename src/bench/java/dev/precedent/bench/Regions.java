package dev.precedent.bench;

import static java.util.stream.Collectors.joining;

import dev.precedent.knowledge.Domain;
import dev.precedent.model.Case;
import dev.precedent.model.Constraints;
import dev.precedent.model.Numbers;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Match;
import dev.precedent.retrieval.Neighbour;
import dev.precedent.retrieval.Query;
import dev.precedent.similarity.Aggregation;
import dev.precedent.similarity.Criterion;
import dev.precedent.similarity.Measure;
import dev.precedent.similarity.Similarity;
import dev.precedent.similarity.regions.CaseAdmission;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Prints the tables of docs/knowledge/constraints.md, for the parts whose names a pattern finds.
 */
public final class Regions {
  private static final int DIMENSIONS = 8;
  private static final int K = 10;
  private static final int QUERIES = 200;

  /** Solving every region is slow, so only the first queries are also answered that way. */
  private static final int CHECKED = 10;

  private Regions() {}

  public static void main(String[] args) {
    Predicate<String> wanted = Pattern.compile(args[0]).asPredicate();
    if (wanted.test("local")) {
      List<Case> cases = admit(10_000, random -> linear(random, 40));
      compare("Linear, each up to 40% of a range", cases, "", CHECKED);
      compare("The same, with minkowski: 2", cases, "aggregate: {minkowski: 2}", 2);
      for (String sample :
          List.of(
              "steps: 2",
              "steps: 3",
              "spacing: logarithmic, steps: 3",
              "spacing: random, byWeight: 256",
              "least: 100, most: 2000")) {
        sample(cases, sample);
      }
    }
    if (wanted.test("wide")) {
      compare(
          "Linear, each spanning every range",
          admit(10_000, random -> linear(random, 0)),
          "",
          CHECKED);
    }
    if (wanted.test("curved")) {
      compare("Non-convex", admit(10_000, Regions::curved), "", 1);
    }
    if (wanted.test("fish")) {
      fish();
    }
  }

  private static Domain domain(String retrieval) {
    return Domain.parse(
        "format: 1\nproblem:\n"
            + IntStream.range(0, DIMENSIONS)
                .mapToObj(i -> "  x" + i + ": {type: number, range: [0, 100]}\n")
                .collect(joining())
            + "solution:\n  out: {type: number}\nretrieval: {"
            + retrieval
            + "}\n",
        "regions");
  }

  private static List<Case> admit(int count, Function<Random, Case> maker) {
    Random random = new Random(1);
    Vocabulary vocabulary = domain("").vocabulary();
    List<Case> given =
        IntStream.range(0, count).mapToObj(i -> maker.apply(random).withId("r" + i)).toList();
    long start = System.nanoTime();
    List<Case> cases = given.stream().map(each -> CaseAdmission.admit(each, vocabulary)).toList();
    Patterns.print(
        "Checking and outlining %,d regions: %.1f s", count, (System.nanoTime() - start) / 1e9);
    return cases;
  }

  /**
   * Eight half-spaces in all eight attributes, each a little way from a centre; without a width, no
   * box.
   */
  private static Case linear(Random random, double width) {
    double[] centre = random.doubles(DIMENSIONS, 0, 100).toArray();
    List<String> constraints = new ArrayList<>();
    for (int row = 0; row < DIMENSIONS; row++) {
      double[] factors =
          random.doubles(DIMENSIONS, -1, 1).map(factor -> Math.rint(100 * factor) / 100).toArray();
      double limit =
          IntStream.range(0, DIMENSIONS).mapToDouble(i -> factors[i] * centre[i]).sum()
              + 1
              + 4 * random.nextDouble();
      constraints.add(
          IntStream.range(0, DIMENSIONS)
                  .mapToObj(i -> factors[i] + " * x" + i)
                  .collect(joining(" + "))
              + " <= "
              + Numbers.significant(limit, 5));
    }
    return region(random, centre, width, constraints);
  }

  /** A box with a ball cut out of it, under a hyperbola, with a sum of products and a choice. */
  private static Case curved(Random random) {
    double[] centre = random.doubles(DIMENSIONS, 20, 80).map(Math::rint).toArray();
    List<Integer> order = new ArrayList<>(IntStream.range(0, DIMENSIONS).boxed().toList());
    Collections.shuffle(order, random);
    IntFunction<String> name = i -> "x" + order.get(i);
    IntToDoubleFunction at = i -> centre[order.get(i)];
    return region(
        random,
        centre,
        40,
        List.of(
            IntStream.range(0, 3)
                    .mapToObj(i -> "(" + name.apply(i) + " - " + (at.applyAsDouble(i) + 6) + ")^2")
                    .collect(joining(" + "))
                + " >= 100",
            name.apply(2)
                + " * "
                + name.apply(3)
                + " <= "
                + at.applyAsDouble(2) * at.applyAsDouble(3),
            name.apply(4)
                + " * "
                + name.apply(5)
                + " - "
                + name.apply(0)
                + " * "
                + name.apply(6)
                + " == "
                + (at.applyAsDouble(4) * at.applyAsDouble(5)
                    - at.applyAsDouble(0) * at.applyAsDouble(6)),
            name.apply(7)
                + " <= "
                + at.applyAsDouble(7)
                + " or "
                + name.apply(1)
                + " <= "
                + (at.applyAsDouble(1) - 4)));
  }

  private static Case region(
      Random random, double[] centre, double width, List<String> constraints) {
    Map<String, Value> box = new LinkedHashMap<>();
    for (int i = 0; i < DIMENSIONS; i++) {
      double reach = width * (0.25 + random.nextDouble() / 4);
      double low = Math.max(0, Math.floor(centre[i] - reach));
      double high = Math.min(100, Math.ceil(centre[i] + reach));
      box.put("x" + i, width == 0 ? Value.ANY : Value.between(low, high));
    }
    return new Case("", new Values(box), new Values(Map.of("out", new Value.Real(1))))
        .subjectTo(Constraints.of(constraints));
  }

  private static List<Query> queries(Domain domain, int seed) {
    Random random = new Random(seed);
    return IntStream.range(0, QUERIES)
        .mapToObj(
            any ->
                new Query(
                    Values.of(
                        domain.vocabulary().given(),
                        each -> new Value.Real(100 * random.nextDouble())),
                    K,
                    domain.similarity()))
        .toList();
  }

  /** Both sides warm up on other queries, but for a scan that takes minutes. */
  private static void compare(String title, List<Case> cases, String retrieval, int checked) {
    Domain domain = domain(retrieval);
    CaseBase base = CaseBase.of(domain.vocabulary(), domain.similarity(), cases);
    List<Query> queries = queries(domain, 2);
    if (checked > 1) {
      base.scan(queries(domain, 3).get(0));
    }
    IntStream.range(3, 6).forEach(seed -> queries(domain, seed).forEach(base::retrieve));
    long start = System.nanoTime();
    List<List<Match>> solved = queries.stream().limit(checked).map(base::scan).toList();
    double all = (System.nanoTime() - start) / 1e6 / checked;
    start = System.nanoTime();
    List<CaseBase.Result> found = queries.stream().map(query -> base.search(query, false)).toList();
    double own = (System.nanoTime() - start) / 1e6 / QUERIES;
    Patterns.print(
        "| %s | %,.0f | %.1f | %.0f | %d of %d | approximate: %d, mean best %.3f",
        title,
        all,
        own,
        all / own,
        IntStream.range(0, checked)
            .filter(i -> solved.get(i).equals(found.get(i).matches()))
            .count(),
        checked,
        found.stream().filter(CaseBase.Result::approximate).count(),
        found.stream()
            .mapToDouble(each -> each.matches().get(0).precedent().similarity())
            .average()
            .orElseThrow());
  }

  private static void sample(List<Case> cases, String settings) {
    Domain exact = domain("");
    Domain domain = domain("regions: {seconds: 600, sample: {" + settings + "}}");
    CaseBase base = CaseBase.of(domain.vocabulary(), domain.similarity(), cases);
    List<Query> queries = queries(domain, 2).subList(0, 20);
    long start = System.nanoTime();
    queries.forEach(base::retrieve);
    double first = (System.nanoTime() - start) / 1e6 / queries.size();
    start = System.nanoTime();
    List<List<Match>> found = queries.stream().map(base::retrieve).toList();
    double later = (System.nanoTime() - start) / 1e6 / queries.size();
    long hits = 0;
    for (int i = 0; i < queries.size(); i++) {
      List<String> best =
          base.nearest(new Query(queries.get(i).problem(), K, exact.similarity())).stream()
              .map(Neighbour::id)
              .toList();
      hits += found.get(i).stream().filter(match -> best.contains(match.precedent().id())).count();
    }
    Patterns.print(
        "| `%s` | %.0f%% | %.1f | %.1f |",
        settings, 100.0 * hits / K / queries.size(), first, later);
  }

  /** Codes of 60 letters in 50 clusters, each up to six edits from its cluster's own. */
  private static void fish() {
    Domain domain =
        Domain.parse(
            "format: 1\n"
                + "problem:\n"
                + "  code: {type: string, measure: {edit-distance: 60}}\n"
                + "solution:\n"
                + "  out: {type: number}\n"
                + "retrieval: {fishAndShrink: true}",
            "codes");
    Criterion plain = domain.similarity().criteria().get(0);
    AtomicLong comparisons = new AtomicLong();
    Measure counted =
        new Measure() {
          @Override
          public double score(Value query, Value stored) {
            comparisons.incrementAndGet();
            return plain.measure().score(query, stored);
          }

          @Override
          public boolean isMetric() {
            return true;
          }
        };
    Similarity similarity =
        new Similarity(
                List.of(new Criterion(plain.attribute(), 1, Criterion.UNKNOWN, counted)),
                List.of(),
                new Aggregation.Mean())
            .using(domain.similarity().tactics());
    Random random = new Random(1);
    Supplier<Values> code =
        () -> {
          char[] letters =
              new Random(random.nextInt(50))
                  .ints(60, 'a', 'z')
                  .mapToObj(Character::toString)
                  .collect(joining())
                  .toCharArray();
          random
              .ints(1 + random.nextInt(6), 0, letters.length)
              .forEach(at -> letters[at] = (char) ('a' + random.nextInt(26)));
          return new Values(Map.of("code", new Value.Symbol(new String(letters))));
        };
    CaseBase base =
        CaseBase.of(
            domain.vocabulary(),
            similarity,
            IntStream.range(0, 10_000)
                .mapToObj(
                    i ->
                        new Case("c" + i, code.get(), new Values(Map.of("out", new Value.Real(i)))))
                .toList());
    for (String round : List.of("The first", "The next")) {
      List<Query> queries =
          IntStream.range(0, QUERIES)
              .mapToObj(any -> new Query(code.get(), K, similarity))
              .toList();
      comparisons.set(0);
      long start = System.nanoTime();
      List<List<Match>> found = queries.stream().map(base::retrieve).toList();
      double own = (System.nanoTime() - start) / 1e6 / QUERIES;
      double part = (double) comparisons.get() / QUERIES / base.size();
      start = System.nanoTime();
      long same =
          IntStream.range(0, QUERIES)
              .filter(i -> base.scan(queries.get(i)).equals(found.get(i)))
              .count();
      Patterns.print(
          "%s %d queries: %.1f%% of the comparisons, %.1f ms against %.1f, the same answer for %d",
          round, QUERIES, 100 * part, own, (System.nanoTime() - start) / 1e6 / QUERIES, same);
    }
  }
}
