package dev.precedent.bench;

import static java.util.stream.Collectors.joining;

import dev.precedent.Internals;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.yaml.DomainText;
import dev.precedent.model.Case;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Query;
import dev.precedent.similarity.Similarity;
import dev.precedent.statistics.bayes.Bif;
import dev.precedent.statistics.bayes.CaseNetwork;
import dev.precedent.statistics.bayes.Network;
import dev.precedent.statistics.bayes.NetworkLearner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;

/** Bayesian retrieval, on soybean and on cases that are drawn from public networks. */
final class Networks {
  /** The variable that stands for each network's diagnosis. */
  private static final Map<String, String> TARGETS =
      Map.of("alarm", "LVFAILURE", "win95pts", "Problem1", "hepar2", "PBC");

  private static final double MISSING = 0.3;

  record Sampled(Network network, Domain domain, List<Case> cases) {}

  private Networks() {}

  static Sampled sample(String name, int count, double missing) throws IOException {
    Network network =
        Bif.read(name, Files.readString(Path.of("../shared/data/bayes", name + ".bif")));
    Function<Boolean, String> part =
        solution ->
            network.variables().stream()
                .filter(each -> each.name().equals(TARGETS.get(name)) == solution)
                .map(
                    each ->
                        "  v_"
                            + each.name()
                            + ": {type: category, values: "
                            + DomainText.list(each.states())
                            + "}\n")
                .collect(joining());
    Domain domain =
        Domain.parse(
            "format: 1\nproblem:\n" + part.apply(false) + "solution:\n" + part.apply(true), name);
    SplittableRandom random = new SplittableRandom(1);
    List<Case> cases = new ArrayList<>();
    while (cases.size() < count) {
      int[] states = network.sample(random);
      Map<String, Value> values = new HashMap<>();
      IntStream.range(0, states.length)
          .forEach(
              at ->
                  values.put(
                      "v_" + network.variables().get(at).name(),
                      new Value.Symbol(network.variables().get(at).states().get(states[at]))));
      cases.add(
          thinned(
              new Case(
                  Case.numbered(cases.size()),
                  Values.of(domain.vocabulary().given(), values),
                  Values.of(domain.vocabulary().solution(), values)),
              domain,
              missing,
              random));
    }
    return new Sampled(network, domain, cases);
  }

  static void skeleton() throws IOException {
    for (double missing : List.of(0.0, MISSING)) {
      Sampled alarm = sample("alarm", 5_000, missing);
      Function<Network, Set<Set<String>>> links =
          network ->
              network.edges().stream()
                  .map(edge -> Set.of(edge.get(0).replace("v_", ""), edge.get(1).replace("v_", "")))
                  .collect(Collectors.toSet());
      long start = System.nanoTime();
      Set<Set<String>> found = links.apply(learn(alarm.domain, alarm.cases).network());
      Set<Set<String>> truth = links.apply(alarm.network);
      Patterns.print(
          "Skeleton of alarm, %.0f%% missing: F1 %.3f, in %.1f s",
          100 * missing,
          2.0 * found.stream().filter(truth::contains).count() / (found.size() + truth.size()),
          (System.nanoTime() - start) / 1e9);
    }
  }

  static void queryTime() throws IOException {
    for (int size : List.of(5_000, 50_000)) {
      Sampled alarm = sample("alarm", size, MISSING);
      Similarity plain = alarm.domain.similarity();
      Similarity believing = plain.believing(learn(alarm.domain, alarm.cases));
      CaseBase base = CaseBase.of(alarm.domain.vocabulary(), plain, alarm.cases);
      List<Case> queries = sample("alarm", 500_000 / size, 0).cases;
      ToDoubleFunction<Consumer<Values>> millis =
          search -> {
            long start = System.nanoTime();
            queries.forEach(each -> search.accept(each.problem()));
            return (System.nanoTime() - start) / 1e6 / queries.size();
          };
      long start = System.nanoTime();
      base.retrieve(new Query(queries.get(0).problem(), 10, believing));
      double first = (System.nanoTime() - start) / 1e9;
      double[][] times = new double[2][7];
      for (int round = 0; round < 7; round++) {
        times[0][round] = millis.applyAsDouble(problem -> base.scan(new Query(problem, 10, plain)));
        times[1][round] =
            millis.applyAsDouble(problem -> base.retrieve(new Query(problem, 10, believing)));
      }
      Patterns.print(
          "%,d cases: the first query %.1f s; then %.1f ms, against a scan's %.1f",
          size, first, StatUtils.percentile(times[1], 50), StatUtils.percentile(times[0], 50));
    }
  }

  /** The network is learned anew in each of five folds. */
  static void againstPlainMatching() throws IOException {
    try (PublicSet set = new PublicSet("soybean")) {
      compare("soybean", Internals.domain(set.reasoner), set.cases());
    }
    for (String name : List.of("alarm", "win95pts", "hepar2")) {
      Sampled sampled = sample(name, 2_000, 0);
      compare(name, sampled.domain, sampled.cases);
    }
  }

  private static void compare(String name, Domain domain, List<Case> cases) {
    double[] given = {0.15, 0.5, 0.9};
    double[][] right = new double[given.length][2];
    SplittableRandom random = new SplittableRandom(2);
    for (int fold = 0; fold < 5; fold++) {
      int held = fold;
      List<Case> seen =
          IntStream.range(0, cases.size())
              .filter(i -> i % 5 != held)
              .mapToObj(i -> thinned(cases.get(i), domain, MISSING, random))
              .toList();
      List<Similarity> measures =
          List.of(domain.similarity(), domain.similarity().believing(learn(domain, seen)));
      CaseBase base = CaseBase.of(domain.vocabulary(), domain.similarity(), seen);
      for (int i = fold; i < cases.size(); i += 5) {
        for (int part = 0; part < given.length; part++) {
          Case asked = thinned(cases.get(i), domain, 1 - given[part], random);
          for (int measure = 0; measure < 2; measure++) {
            Map<Values, Double> votes = new LinkedHashMap<>();
            base.nearest(new Query(asked.problem(), domain.k(), measures.get(measure)))
                .forEach(
                    each ->
                        votes.merge(
                            each.toCase().solution(),
                            domain.weighting().weight(each.similarity()),
                            Double::sum));
            right[part][measure] +=
                votes.entrySet().stream()
                        .max(Map.Entry.comparingByValue())
                        .filter(best -> best.getKey().equals(asked.solution()))
                        .isPresent()
                    ? 100.0 / cases.size()
                    : 0;
          }
        }
      }
    }
    Patterns.print(
        "| %s | %s |",
        name,
        Stream.of(right)
            .map(pair -> String.format(Locale.ROOT, "%.1f, %.1f", pair[0], pair[1]))
            .collect(joining(" | ")));
  }

  private static CaseNetwork learn(Domain domain, List<Case> cases) {
    return new CaseNetwork(
        new NetworkLearner(domain.modelled(), cases, 1).learn(List.of(), List.of(), List.of()),
        domain.vocabulary());
  }

  static Case thinned(Case whole, Domain domain, double missing, SplittableRandom random) {
    return whole.with(
        Values.of(
            domain.vocabulary().given(),
            each -> random.nextDouble() < missing ? Value.UNKNOWN : whole.get(each.name())),
        whole.solution());
  }
}
