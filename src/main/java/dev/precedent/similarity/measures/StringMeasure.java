package dev.precedent.similarity.measures;

import dev.precedent.model.Value;
import dev.precedent.similarity.Measure;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.text.similarity.JaroWinklerSimilarity;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** For strings: how alike their spellings are, ignoring letter case. */
public interface StringMeasure extends Measure {
  /** Scores two texts that differ. */
  double compare(String query, String stored);

  @Override
  default double score(Value query, Value stored) {
    String left = query.toString().toLowerCase(Locale.ROOT);
    String right = stored.toString().toLowerCase(Locale.ROOT);
    return left.equals(right) ? 1 : compare(left, right);
  }

  /** 1 if they are equal, else 0. */
  record Equal() implements StringMeasure {
    @Override
    public double compare(String query, String stored) {
      return 0;
    }

    @Override
    public boolean isMetric() {
      return true;
    }
  }

  /** Another of these, for which letter case counts. */
  record CaseSensitive(StringMeasure spelling) implements Measure {
    @Override
    public double score(Value query, Value stored) {
      return query.equals(stored) ? 1 : spelling.compare(query.toString(), stored.toString());
    }

    @Override
    public boolean isMetric() {
      return spelling.isMetric();
    }
  }

  /** 1 - the Levenshtein distance over the longer length. */
  record Edits() implements StringMeasure {
    @Override
    public double compare(String query, String stored) {
      return 1
          - (double) LevenshteinDistance.getDefaultInstance().apply(query, stored)
              / Math.max(query.length(), stored.length());
    }
  }

  /** Falls straight to 0 at so many edits. Unlike a part of the length, that is a metric. */
  record EditsUpTo(int edits) implements StringMeasure {
    @Override
    public double compare(String query, String stored) {
      int distance = new LevenshteinDistance(edits).apply(query, stored);
      return distance < 0 ? 0 : 1 - (double) distance / edits;
    }

    @Override
    public boolean isMetric() {
      return true;
    }
  }

  /** The Jaro-Winkler similarity, which favours a shared beginning. */
  record JaroWinkler() implements StringMeasure {
    @Override
    public double compare(String query, String stored) {
      return new JaroWinklerSimilarity().apply(query, stored);
    }
  }

  /** Dice's coefficient of their sets of n characters in a row, with padding at both ends. */
  record Grams(int n) implements StringMeasure {
    @Override
    public double compare(String query, String stored) {
      String padding = "\0".repeat(n - 1);
      Set<String> left = runs(padding + query + padding, n);
      Set<String> right = runs(padding + stored + padding, n);
      return 2.0 * left.stream().filter(right::contains).count() / (left.size() + right.size());
    }
  }

  /** Jaccard's coefficient of their sets of n characters in a row, without padding. */
  record Shingles(int n) implements StringMeasure {
    @Override
    public double compare(String query, String stored) {
      Set<String> left = runs(query, n);
      Set<String> right = runs(stored, n);
      double shared = left.stream().filter(right::contains).count();
      return shared / Math.max(1, left.size() + right.size() - shared);
    }
  }

  private static Set<String> runs(String text, int n) {
    return IntStream.rangeClosed(0, text.length() - n)
        .mapToObj(i -> text.substring(i, i + n))
        .collect(Collectors.toSet());
  }
}
