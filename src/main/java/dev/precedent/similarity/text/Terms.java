package dev.precedent.similarity.text;

import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The distinct terms of one text, in the order of their hashes, and how often each occurs. */
public final class Terms {
  private static final double[] DAMPED =
      IntStream.range(0, 32).mapToDouble(count -> 1 + StrictMath.log(count)).toArray();

  private final int[] hashes;
  private final int[] counts;
  private final int length;

  /** That of its meaning; empty unless its analysis asks for one. */
  final float[] direction;

  /** It keeps no outdated corpus alive. */
  private volatile @Nullable Norm norm;

  private record Norm(WeakReference<Corpus> corpus, double value) {}

  Terms(int[] all, float[] direction) {
    this.direction = direction;
    Arrays.sort(all);
    int[] starts =
        IntStream.range(0, all.length).filter(i -> i == 0 || all[i] != all[i - 1]).toArray();
    hashes = IntStream.of(starts).map(i -> all[i]).toArray();
    counts = new int[starts.length];
    Arrays.setAll(counts, i -> (i + 1 < starts.length ? starts[i + 1] : all.length) - starts[i]);
    length = all.length;
  }

  /** How many distinct terms there are. */
  public int size() {
    return hashes.length;
  }

  public int hash(int place) {
    return hashes[place];
  }

  public int count(int place) {
    return counts[place];
  }

  /** How many terms there are, repeats included. */
  public int length() {
    return length;
  }

  /** The cosine of two texts' meanings, or 0 if that is less. */
  public double closeness(Terms other) {
    return Math.max(0, Math.min(1, Meaning.dot(direction, other.direction)));
  }

  /** A term's place; negative if the text lacks it. */
  public int find(int hash) {
    return Arrays.binarySearch(hashes, hash);
  }

  /** A term's weight: (1 + ln count) times its rarity. */
  double tfIdf(int place, Corpus corpus) {
    return damped(counts[place]) * corpus.rarity(hashes[place]);
  }

  /** 1 + ln ((texts + 1) / (texts with it + 1)). */
  public static double rarity(int texts, int textsWithIt) {
    return 1 + StrictMath.log((texts + 1.0) / (textsWithIt + 1));
  }

  static double damped(int count) {
    return count < DAMPED.length ? DAMPED[count] : 1 + StrictMath.log(count);
  }

  /** The Euclidean length of those weights. */
  double norm(Corpus corpus) {
    Norm known = norm;
    if (known == null || !corpus.equals(known.corpus.get())) {
      double squares = 0;
      for (int place = 0; place < hashes.length; place++) {
        double weight = tfIdf(place, corpus);
        squares += weight * weight;
      }
      known = new Norm(new WeakReference<>(corpus), Math.sqrt(squares));
      norm = known;
    }
    return known.value;
  }
}
