package dev.precedent.bench;

import dev.precedent.knowledge.Domain;
import dev.precedent.model.Sequence;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Match;
import dev.precedent.retrieval.NearVectors;
import dev.precedent.retrieval.Query;
import dev.precedent.similarity.Comparison;
import dev.precedent.similarity.measures.TextMeasure;
import dev.precedent.similarity.text.TermAnalyzer;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.math3.util.MathArrays;
import org.apache.lucene.analysis.core.WhitespaceAnalyzer;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.FieldType;
import org.apache.lucene.document.KnnFloatVectorField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.index.LogDocMergePolicy;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.VectorSimilarityFunction;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.KnnFloatVectorQuery;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.TopDocs;
import org.apache.lucene.store.MMapDirectory;
import org.apache.lucene.util.VectorUtil;

/** Texts and approximate vectors beside Lucene's own search, on one segment and one thread. */
public final class AgainstLucene {
  private static final int TEXTS = 200_000;
  private static final int VECTORS = 50_000;
  private static final int LENGTH = 384;
  private static final int QUERIES = 100;

  private AgainstLucene() {}

  public static void main(String[] args) throws IOException {
    Predicate<String> wanted = Pattern.compile(args[0]).asPredicate();
    Random random = new Random(1);
    if (wanted.test("texts")) {
      List<Value> notes = Contents.logbook();
      List<Value> pairs = Contents.pairs(notes, TEXTS, random);
      List<Value> asked = Contents.generate(QUERIES, () -> notes.get(random.nextInt(notes.size())));
      for (String measure : List.of("bm25", "tf-idf", "{bm25: {grams: 0}}")) {
        texts(measure, pairs, asked);
      }
    }
    if (wanted.test("vectors")) {
      List<double[][]> planes =
          Stream.generate(
                  () -> Stream.generate(() -> normal(random)).limit(13).toArray(double[][]::new))
              .limit(50)
              .toList();
      Supplier<Value> clustered = () -> around(planes.get(random.nextInt(planes.size())), random);
      vectors(Contents.generate(VECTORS, clustered), Contents.generate(QUERIES, clustered));
    }
  }

  /** Lucene gets the very same terms. Its lengths are rounded, so its top five differ a little. */
  private static void texts(String measure, List<Value> stored, List<Value> asked)
      throws IOException {
    Domain domain = Contents.domain("text", measure);
    TermAnalyzer analysis =
        ((TextMeasure) domain.similarity().criteria().get(0).measure()).analysis();
    Function<Value, Stream<String>> terms =
        text ->
            analysis.words(text.toString()).stream()
                .flatMap(word -> word.terms().stream())
                .map(Object::toString);
    FieldType counted = new FieldType();
    counted.setIndexOptions(IndexOptions.DOCS_AND_FREQS);
    CaseBase base = Contents.base(domain, stored);
    try (Scratch scratch = new Scratch()) {
      IndexSearcher lucene =
          index(
              scratch,
              stored,
              text -> new Field("x", terms.apply(text).collect(Collectors.joining(" ")), counted));
      Function<Value, TopDocs> theirs =
          text -> {
            BooleanQuery.Builder any = new BooleanQuery.Builder();
            terms
                .apply(text)
                .forEach(
                    term ->
                        any.add(new TermQuery(new Term("x", term)), BooleanClause.Occur.SHOULD));
            return Uncheck.get(() -> lucene.search(any.build(), 5));
          };
      Function<Value, Query> query = text -> Contents.query(domain, text, 5);
      double agreement =
          asked.stream()
              .mapToDouble(
                  text -> {
                    Comparison ours = base.compare(query.apply(text));
                    double fifth = base.nearest(query.apply(text)).get(4).similarity();
                    return Stream.of(theirs.apply(text).scoreDocs)
                            .filter(
                                hit ->
                                    ours.score(new Values(Map.of("x", stored.get(hit.doc))))
                                        >= 0.98 * fifth)
                            .count()
                        / 5.0;
                  })
              .average()
              .orElseThrow();
      double ours = Contents.milliseconds(asked, text -> base.retrieve(query.apply(text)));
      double peer =
          Contents.milliseconds(asked, text -> Objects.requireNonNull(theirs.apply(text)));
      Patterns.print(
          "| %,d texts, `%s` | %.2f | %.2f | %.2f | %.0f%% of its top five are within 2%% of ours"
              + " |",
          stored.size(), measure, ours, peer, ours / peer, 100 * agreement);
    }
  }

  /**
   * Lucene is asked for as few candidates as give a recall of 0.95, and for as many as give ours.
   */
  private static void vectors(List<Value> stored, List<Value> asked) throws IOException {
    Domain domain = Contents.domain("vector, length: " + LENGTH, "cosine");
    CaseBase base = Contents.base(domain, stored);
    Function<Value, Query> query = vector -> Contents.query(domain, vector, 10);
    Function<List<Match>, List<String>> ids =
        all -> all.stream().map(each -> each.precedent().id()).toList();
    ToDoubleFunction<Function<Value, List<String>>> recall =
        search ->
            asked.stream()
                .mapToDouble(
                    each ->
                        search.apply(each).stream()
                                .filter(ids.apply(base.retrieve(query.apply(each)))::contains)
                                .count()
                            / 10.0)
                .average()
                .orElseThrow();
    NearVectors near = new NearVectors(Optional.empty());
    Function<Value, List<String>> ours =
        vector -> ids.apply(near.retrieve(base, query.apply(vector)).orElseThrow());
    long start = System.nanoTime();
    Objects.requireNonNull(ours.apply(asked.get(0)));
    double building = (System.nanoTime() - start) / 1e9;
    try (Scratch scratch = new Scratch()) {
      start = System.nanoTime();
      IndexSearcher lucene =
          index(
              scratch,
              stored,
              vector ->
                  new KnnFloatVectorField("x", unit(vector), VectorSimilarityFunction.DOT_PRODUCT));
      Patterns.print(
          "Building takes %.0f s, and Lucene %.0f s", building, (System.nanoTime() - start) / 1e9);
      IntFunction<Function<Value, List<String>>> theirs =
          count ->
              vector ->
                  Stream.of(
                          Uncheck.get(
                                  () ->
                                      lucene.search(
                                          new KnnFloatVectorQuery("x", unit(vector), count), 10))
                              .scoreDocs)
                      .map(hit -> "c" + hit.doc)
                      .toList();
      double own = recall.applyAsDouble(ours);
      for (double goal : List.of(0.95, own)) {
        int count =
            IntStream.iterate(10, few -> few < 2_000, few -> few + few / 4)
                .filter(few -> recall.applyAsDouble(theirs.apply(few)) >= goal)
                .findFirst()
                .orElse(2_000);
        double time =
            Contents.milliseconds(asked, each -> Objects.requireNonNull(ours.apply(each)));
        double peer =
            Contents.milliseconds(
                asked, each -> Objects.requireNonNull(theirs.apply(count).apply(each)));
        Patterns.print(
            "| %,d vectors | %.3f | %.3f | %.2f | our recall %.3f; its %.3f, from %d candidates |",
            stored.size(),
            time,
            peer,
            time / peer,
            own,
            recall.applyAsDouble(theirs.apply(count)),
            count);
      }
      Patterns.print(
          "The exact search takes %.2f ms",
          Contents.milliseconds(asked, each -> base.retrieve(query.apply(each))));
    }
  }

  private static IndexSearcher index(
      Scratch scratch, List<Value> stored, Function<Value, IndexableField> field)
      throws IOException {
    MMapDirectory directory = new MMapDirectory(scratch.path);
    IndexWriterConfig config =
        new IndexWriterConfig(new WhitespaceAnalyzer())
            .setRAMBufferSizeMB(1_000)
            .setMergePolicy(new LogDocMergePolicy());
    try (IndexWriter writer = new IndexWriter(directory, config)) {
      for (Value value : stored) {
        writer.addDocument(List.of(field.apply(value)));
      }
      writer.forceMerge(1);
    }
    IndexSearcher searcher = new IndexSearcher(DirectoryReader.open(directory));
    searcher.setQueryCache(null);
    return searcher;
  }

  /**
   * As embeddings do, a cluster spreads in few directions: a centre, twelve of its own, and noise.
   */
  private static Value around(double[][] plane, Random random) {
    double[] point = plane[0].clone();
    for (int axis = 1; axis < plane.length; axis++) {
      point = MathArrays.ebeAdd(point, MathArrays.scale(random.nextGaussian() / 4, plane[axis]));
    }
    return new Sequence(MathArrays.ebeAdd(point, MathArrays.scale(0.3, normal(random))));
  }

  private static double[] normal(Random random) {
    return DoubleStream.generate(random::nextGaussian).limit(LENGTH).toArray();
  }

  private static float[] unit(Value vector) {
    float[] floats = new float[LENGTH];
    for (int i = 0; i < LENGTH; i++) {
      floats[i] = (float) ((Sequence) vector).get(i);
    }
    return VectorUtil.l2normalize(floats);
  }
}
