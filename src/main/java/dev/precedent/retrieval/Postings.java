package dev.precedent.retrieval;

import dev.precedent.model.Value;
import dev.precedent.similarity.text.TermAnalyzer;
import dev.precedent.similarity.text.Terms;
import dev.precedent.similarity.text.TextQuery;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The inverted index of one block's texts in one column. */
final class Postings {
  /** By row; null where there is no single text. */
  final @Nullable Terms[] texts;

  final int count;
  final long length;

  private final int[] terms;

  /** For each term, where its rows begin; then the end. */
  private final int[] starts;

  private final int[] rows;

  Postings(Block block, Column column, TermAnalyzer analysis) {
    texts = new Terms[block.size()];
    LongStream.Builder entries = LongStream.builder();
    int seen = 0;
    long total = 0;
    for (int row = 0; row < texts.length; row++) {
      if (block.value(row, column) instanceof Value.Symbol text) {
        Terms own = analysis.terms(text.value());
        texts[row] = own;
        seen++;
        total += own.length();
        for (int place = 0; place < own.size(); place++) {
          entries.add(((long) own.hash(place) << Integer.SIZE) | row);
        }
      }
    }
    count = seen;
    length = total;
    long[] sorted = entries.build().sorted().toArray();
    IntUnaryOperator term = i -> (int) (sorted[i] >> Integer.SIZE);
    starts =
        IntStream.rangeClosed(0, sorted.length)
            .filter(
                i -> i == 0 || i == sorted.length || term.applyAsInt(i) != term.applyAsInt(i - 1))
            .toArray();
    terms = IntStream.of(starts).limit(starts.length - 1L).map(term).toArray();
    rows = LongStream.of(sorted).mapToInt(entry -> (int) entry).toArray();
  }

  int textsWith(int term) {
    int at = Arrays.binarySearch(terms, term);
    return at < 0 ? 0 : starts[at + 1] - starts[at];
  }

  /** For each row, the mass of the query's terms that it has. */
  double[] shared(TextQuery query) {
    double[] masses = new double[texts.length];
    for (int place = 0; place < query.terms().size(); place++) {
      int at = Arrays.binarySearch(terms, query.terms().hash(place));
      if (at >= 0) {
        double mass = query.mass(place);
        for (int i = starts[at]; i < starts[at + 1]; i++) {
          masses[rows[i]] += mass;
        }
      }
    }
    return masses;
  }
}
