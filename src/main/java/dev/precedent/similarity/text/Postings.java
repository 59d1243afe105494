package dev.precedent.similarity.text;

import dev.precedent.support.BytesIn;
import dev.precedent.support.BytesOut;
import java.lang.ref.WeakReference;
import java.nio.CharBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The inverted index of the texts in a few thousand rows. */
public final class Postings {
  /** A row's number and a count each fit a char. A longer text is indexed, but has no bound. */
  private static final int LONGEST = Character.MAX_VALUE;

  /** By row, how many terms its text has; -1 where there is no single text. */
  private final int[] lengths;

  private final int[] terms;

  /** For each term, where the rows begin that have it once, and where the others; then the end. */
  private final int[] starts;

  /** Rows; each that has a term more than once is followed by the count. */
  private final CharBuffer entries;

  private volatile @Nullable Norms norms;

  /** It keeps no outdated corpus alive. */
  @SuppressWarnings("ArrayRecordComponent") // it is never compared or changed
  private record Norms(WeakReference<Corpus> corpus, double[] inverses) {}

  /** Indexes each row's terms, which are null where there is no single text. */
  public Postings(@Nullable Terms[] texts) {
    lengths = Stream.of(texts).mapToInt(text -> text == null ? -1 : text.length()).toArray();
    TermCounts once = new TermCounts();
    TermCounts often = new TermCounts();
    for (Terms text : texts) {
      for (int place = 0; text != null && place < text.size(); place++) {
        (text.count(place) == 1 ? once : often).add(text.hash(place), 1);
      }
    }
    terms =
        IntStream.concat(once.terms(), often.terms().filter(term -> once.get(term) == 0))
            .sorted()
            .toArray();
    starts = new int[2 * terms.length + 1];
    TermCounts places = new TermCounts();
    for (int at = 0; at < terms.length; at++) {
      places.add(terms[at], at);
      starts[2 * at + 1] = starts[2 * at] + once.get(terms[at]);
      starts[2 * at + 2] = starts[2 * at + 1] + 2 * often.get(terms[at]);
    }
    char[] filled = new char[starts[starts.length - 1]];
    int[] next = starts.clone();
    for (int row = 0; row < texts.length; row++) {
      Terms text = texts[row];
      for (int place = 0; text != null && place < text.size(); place++) {
        int list = 2 * places.get(text.hash(place)) + (text.count(place) == 1 ? 0 : 1);
        filled[next[list]++] = (char) row;
        if (text.count(place) > 1) {
          filled[next[list]++] = (char) Math.min(LONGEST, text.count(place));
        }
      }
    }
    entries = CharBuffer.wrap(filled);
  }

  /** Reads what {@link #write} wrote. */
  public Postings(BytesIn in) {
    lengths = in.ints();
    terms = in.ints();
    starts = in.ints();
    entries = in.array().asCharBuffer();
  }

  public void write(BytesOut out) {
    Stream.of(lengths, terms, starts).forEach(each -> out.array(IntBuffer.wrap(each)));
    out.array(entries);
  }

  public int texts() {
    return (int) IntStream.of(lengths).filter(length -> length >= 0).count();
  }

  /** That of all texts together. */
  public long length() {
    return IntStream.of(lengths).mapToLong(length -> Math.max(0, length)).sum();
  }

  public int distinctTerms() {
    return terms.length;
  }

  /** Adds, so many times over, how many texts have each term. */
  public void count(TermCounts counts, int times) {
    for (int at = 0; at < terms.length; at++) {
      int once = starts[2 * at + 1] - starts[2 * at];
      counts.add(terms[at], times * (once + (starts[2 * at + 2] - starts[2 * at + 1]) / 2));
    }
  }

  /** Whether {@link #shared} bounds a row. A text without any term can still equal the query. */
  public boolean bounds(int row) {
    return lengths[row] > 0 && lengths[row] <= LONGEST;
  }

  /** For each row, the most that its shared terms can score, but for rounding. */
  public double[] shared(TextQuery query) {
    double[] sums = new double[lengths.length];
    for (int place = 0; place < query.terms.size(); place++) {
      int at = Arrays.binarySearch(terms, query.terms.hash(place));
      if (at >= 0) {
        double mass = query.mass(place);
        addToOnce(at, mass, sums);
        for (int i = starts[2 * at + 1]; i < starts[2 * at + 2]; i += 2) {
          int row = entries.get(i);
          sums[row] += mass * query.repeated(entries.get(i + 1), lengths[row]);
        }
      }
    }
    query.finish(sums, this);
    return sums;
  }

  int length(int row) {
    return lengths[row];
  }

  /** For each row, one over the Euclidean length of its TF-IDF weights. */
  double[] inverseNorms(Corpus corpus) {
    Norms known = norms;
    if (known == null || !corpus.equals(known.corpus.get())) {
      double[] squares = new double[lengths.length];
      for (int at = 0; at < terms.length; at++) {
        double rarity = corpus.rarity(terms[at]);
        addToOnce(at, rarity * rarity, squares);
        for (int i = starts[2 * at + 1]; i < starts[2 * at + 2]; i += 2) {
          double weight = rarity * Terms.damped(entries.get(i + 1));
          squares[entries.get(i)] += weight * weight;
        }
      }
      Arrays.setAll(squares, row -> 1 / Math.sqrt(squares[row]));
      known = new Norms(new WeakReference<>(corpus), squares);
      norms = known;
    }
    return known.inverses;
  }

  private void addToOnce(int at, double addend, double[] sums) {
    CharBuffer rows = entries;
    for (int i = starts[2 * at], end = starts[2 * at + 1]; i < end; i++) {
      sums[rows.get(i)] += addend;
    }
  }
}
