package dev.precedent.bench;

import dev.precedent.knowledge.Domain;
import dev.precedent.model.Case;
import dev.precedent.model.Sequence;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Query;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How much the index saves on series, texts and vectors, and that it still equals the scan. */
public final class Contents {
  private static final Path DATA = Path.of("../shared/data");
  private static final int K = 5;

  private Contents() {}

  public static void main(String[] args) throws IOException {
    System.out.println(
        "| Cases | Measure | First query, s | Index, ms | Scan, ms | Times faster |\n"
            + "|---|---|---|---|---|---|");
    for (String set : List.of("GunPoint", "ECG200")) {
      List<Value> train = series(set + "_TRAIN");
      for (int k : List.of(1, K)) {
        race(
            set + ", " + train.size() + "; k = " + k,
            "series, range: [-3, 5]",
            "{dtw: 0.1}",
            train,
            series(set + "_TEST"),
            k);
      }
    }
    Random random = new Random(1);
    List<Value> walks = generate(20_050, () -> walk(random));
    race(
        "Random walks of 128, 20,000",
        "series, range: [-50, 50]",
        "{dtw: 0.1}",
        walks.subList(50, walks.size()),
        walks.subList(0, 50),
        K);

    List<Value> notes = logbook();
    List<Value> asked = generate(200, () -> notes.get(random.nextInt(notes.size())));
    List<Value> pairs = pairs(notes, 200_000, random);
    for (String measure : List.of("tf-idf", "bm25")) {
      race(
          "Logbook",
          "text",
          measure,
          notes.stream().filter(note -> !asked.contains(note)).toList(),
          asked,
          K);
      race("Pairs of its notes, 200,000", "text", measure, pairs, asked.subList(0, 20), K);
    }

    List<Value> vectors =
        generate(
            50_020,
            () -> new Sequence(DoubleStream.generate(random::nextGaussian).limit(384).toArray()));
    for (String measure : List.of("cosine", "euclidean")) {
      race(
          "Random vectors of 384, 50,000",
          "vector, length: 384",
          measure,
          vectors.subList(20, vectors.size()),
          vectors.subList(0, 20),
          K);
    }
  }

  private static void race(
      String title, String type, String measure, List<Value> stored, List<Value> asked, int k) {
    Domain domain = domain(type, measure);
    CaseBase base = base(domain, stored);
    List<Query> queries = asked.stream().map(value -> query(domain, value, k)).toList();
    long start = System.nanoTime();
    base.retrieve(queries.get(0));
    double first = (System.nanoTime() - start) / 1e9;
    if (!queries.stream().allMatch(query -> base.retrieve(query).equals(base.scan(query)))) {
      throw new IllegalStateException("the index differs from the scan on " + title);
    }
    double index = milliseconds(queries, base::retrieve);
    double scan = milliseconds(queries, base::scan);
    System.out.printf(
        Locale.ROOT,
        "| %s | `%s` | %.2f | %.2f | %.2f | %.1f |%n",
        title,
        measure,
        first,
        index,
        scan,
        scan / index);
  }

  /** A query's time in the best of the passes that fit in two seconds. */
  static <T> double milliseconds(List<T> queries, Consumer<T> search) {
    long end = System.nanoTime() + 2_000_000_000L;
    double best = Double.POSITIVE_INFINITY;
    for (long start = System.nanoTime(); start < end; start = System.nanoTime()) {
      queries.forEach(search);
      best = Math.min(best, (System.nanoTime() - start) / 1e6 / queries.size());
    }
    return best;
  }

  static Domain domain(String type, String measure) {
    return Domain.parse(
        "format: 1\nproblem: {x: {type: %s, measure: %s}}\nsolution: {y: {type: boolean}}"
            .formatted(type, measure),
        "d");
  }

  static CaseBase base(Domain domain, List<Value> stored) {
    Values solution = new Values(Map.of("y", new Value.Flag(true)));
    return CaseBase.of(
        domain.vocabulary(),
        domain.similarity(),
        IntStream.range(0, stored.size())
            .mapToObj(i -> new Case("c" + i, new Values(Map.of("x", stored.get(i))), solution))
            .toList());
  }

  static Query query(Domain domain, Value value, int k) {
    return new Query(new Values(Map.of("x", value)), k, domain.similarity());
  }

  static List<Value> logbook() throws IOException {
    return Files.readAllLines(DATA.resolve("text/aircraft-logbook.csv")).stream()
        .skip(1)
        .<Value>map(
            line -> new Value.Symbol(line.replaceFirst("^\\d+,(\"([^\"]*)\"|([^,]*)).*", "$2$3")))
        .toList();
  }

  static List<Value> pairs(List<Value> notes, int count, Random random) {
    Supplier<Value> note = () -> notes.get(random.nextInt(notes.size()));
    return generate(count, () -> new Value.Symbol(note.get() + " " + note.get()));
  }

  private static List<Value> series(String name) throws IOException {
    return Files.readAllLines(DATA.resolve("series/" + name + ".csv")).stream()
        .skip(1)
        .<Value>map(
            line ->
                new Sequence(
                    Stream.of(line.substring(0, line.lastIndexOf(',')).split(",", -1))
                        .mapToDouble(Double::parseDouble)
                        .toArray()))
        .toList();
  }

  private static Value walk(Random random) {
    return new Sequence(
        DoubleStream.iterate(0, last -> last + random.nextGaussian()).limit(128).toArray());
  }

  static List<Value> generate(int count, Supplier<Value> maker) {
    return Stream.generate(maker).limit(count).toList();
  }
}
