package dev.precedent.bench;

import dev.precedent.bench.Mixed20.Point;
import dev.precedent.expression.Expression;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.Type;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Filter;
import dev.precedent.retrieval.Match;
import dev.precedent.retrieval.Query;
import dev.precedent.similarity.Similarity;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The exact top ten on one thread. Ours includes the explanation of each. */
@State(Scope.Benchmark)
public class Retrieval {
  private static final int QUERIES = 256;

  /** The engine, the workload and the number of cases. */
  @Param({
    "index uniform 1000000",
    "smile uniform 1000000",
    "index clustered 1000000",
    "smile clustered 1000000",
    "index uniform 100000",
    "jcolibri uniform 100000",
    "index clustered 100000",
    "index unknown 1000000",
    "scan unknown 1000000",
    "index half 1000000",
    "scan half 1000000",
    "index minkowski 1000000",
    "index sigmoid 1000000",
    "index filtered 1000000",
    "index uniform 300",
    "scan uniform 300",
    "index uniform 20",
    "scan uniform 20",
    "update uniform 1000000"
  })
  public String scenario = "";

  private IntFunction<Object> search = i -> i;
  private int next;

  @Setup
  public void prepare() {
    List<String> words = List.of(scenario.split(" ", -1));
    String engine = words.get(0);
    boolean clustered = words.get(1).equals("clustered");
    double unknown = words.get(1).equals("unknown") ? 0.2 : 0;
    int size = Integer.parseInt(words.get(2));
    Mixed20 workload = new Mixed20(clustered);
    CaseBase base = workload.caseBase(size, unknown);
    List<Point> points = Stream.generate(workload::next).limit(QUERIES).toList();
    Similarity similarity = Domain.parse(variant(workload.yaml, words.get(1)), "").similarity();
    Filter filter =
        words.get(1).equals("filtered")
            ? new Filter(
                0,
                Expression.parse(
                        "n0 < 0.1 and c5 = v7",
                        new Type.Bool(),
                        workload.domain.vocabulary()::require)
                    ::evaluate,
                null)
            : Filter.NONE;
    List<Query> queries =
        points.stream()
            .map(point -> workload.problem(point, unknown))
            .map(
                problem ->
                    new Query(
                        words.get(1).equals("half") ? workload.half(problem) : problem,
                        Mixed20.K,
                        similarity,
                        filter))
            .toList();
    IntFunction<double[]> checked = i -> similarities(base.scan(queries.get(i)));
    switch (engine) {
      case "index" -> search = i -> base.retrieve(queries.get(i));
      case "scan" -> search = i -> base.scan(queries.get(i));
      case "update" ->
          search =
              i -> {
                CaseBase.Edit edit = base.edit();
                edit.add(workload.toCase(size, points.get(i), 0, 2));
                return edit.commit(2);
              };
      default -> {
        List<Point> same = Stream.generate(new Mixed20(clustered)::next).limit(size).toList();
        Function<Point, double[]> peer =
            engine.equals("smile") ? Peers.smile(workload, same) : Peers.jcolibri(workload, same);
        search = i -> peer.apply(points.get(i));
        checked = i -> peer.apply(points.get(i));
      }
    }
    for (int i = 0; i < 3; i++) {
      double ours = DoubleStream.of(similarities(base.retrieve(queries.get(i)))).sum();
      if (Math.abs(ours - DoubleStream.of(checked.apply(i)).sum()) > 1e-9) {
        throw new IllegalStateException(scenario + " gives another top ten than the index");
      }
    }
    System.gc(); // compacts the heap, so that every engine's cases lie in order
  }

  @Benchmark
  public Object query() {
    return search.apply(next++ % QUERIES);
  }

  private static String variant(String yaml, String name) {
    return switch (name) {
      case "minkowski" -> yaml.replace("retrieval: {", "retrieval: {aggregate: {minkowski: 2}, ");
      case "sigmoid" -> yaml.replace("[0, 1],", "[0, 1], measure: {sigmoid: {half: 0.3}},");
      default -> yaml;
    };
  }

  private static double[] similarities(List<Match> matches) {
    return matches.stream().mapToDouble(match -> match.precedent().similarity()).toArray();
  }
}
