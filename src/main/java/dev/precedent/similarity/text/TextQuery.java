package dev.precedent.similarity.text;

import java.util.stream.IntStream;

/** One text, weighed against a corpus, and ready to score others. */
public abstract sealed class TextQuery {
  final Terms terms;
  final Corpus corpus;

  /** The formulae. */
  public enum Scoring {
    /** The cosine of the two texts' TF-IDF weights. */
    TF_IDF,
    /** The case's BM25 score over the one that the query would get itself, and 1 at most. */
    BM25
  }

  private TextQuery(Terms terms, Corpus corpus) {
    this.terms = terms;
    this.corpus = corpus;
  }

  public static TextQuery of(Scoring scoring, Terms terms, Corpus corpus) {
    return scoring == Scoring.BM25 ? new Bm25(terms, corpus) : new Cosine(terms, corpus);
  }

  public Terms terms() {
    return terms;
  }

  /** What one of its terms adds to the score of a text that has it so many times. */
  public abstract double gain(int place, int count, Terms stored);

  /** What one of its terms adds to the sum of a text that has it once. */
  abstract double mass(int place);

  /** How many times as much a term adds, if a text of some length has it so many times. */
  abstract double repeated(int count, int length);

  /** Turns each text's sum into the most that it can score. */
  abstract void finish(double[] sums, Postings texts);

  public double score(Terms stored) {
    double sum = 0;
    for (int own = 0, other = 0; own < terms.size() && other < stored.size(); ) {
      int order = Integer.compare(terms.hash(own), stored.hash(other));
      if (order == 0) {
        sum += gain(own, stored.count(other), stored);
      }
      own += order <= 0 ? 1 : 0;
      other += order >= 0 ? 1 : 0;
    }
    return Math.min(1, sum);
  }

  private static final class Cosine extends TextQuery {
    private final double[] weights;
    private final double norm;

    Cosine(Terms terms, Corpus corpus) {
      super(terms, corpus);
      weights = IntStream.range(0, terms.size()).mapToDouble(i -> terms.tfIdf(i, corpus)).toArray();
      norm = terms.norm(corpus);
    }

    @Override
    public double gain(int place, int count, Terms stored) {
      return weights[place]
          * weights[place]
          / (norm * norm)
          * norm
          / stored.norm(corpus)
          * Terms.damped(count)
          / Terms.damped(terms.count(place));
    }

    /** The norms are those under the corpus's basis, since each new case changes them all. */
    @Override
    double mass(int place) {
      return weights[place]
          * weights[place]
          / (norm * Terms.damped(terms.count(place)) * corpus.drift());
    }

    @Override
    double repeated(int count, int length) {
      return Terms.damped(count);
    }

    @Override
    void finish(double[] sums, Postings texts) {
      double[] inverses = texts.inverseNorms(corpus.basis());
      for (int row = 0; row < sums.length; row++) {
        sums[row] *= inverses[row];
      }
    }
  }

  /** With Lucene's constants, and its form of the rarity. */
  private static final class Bm25 extends TextQuery {
    private static final double K1 = 1.2;
    private static final double B = 0.75;

    private final double[] rarities;
    private final double usualLength;
    private final double own;
    private final double perTerm;

    Bm25(Terms terms, Corpus corpus) {
      super(terms, corpus);
      rarities =
          IntStream.range(0, terms.size())
              .mapToDouble(
                  i -> Math.log((corpus.texts() + 1) / (corpus.textsWith(terms.hash(i)) + 0.5)))
              .toArray();
      usualLength = corpus.terms() == 0 ? terms.length() : (double) corpus.terms() / corpus.texts();
      perTerm = K1 * B / usualLength;
      own =
          IntStream.range(0, terms.size())
              .mapToDouble(i -> rarities[i] * saturated(terms.count(i), terms.length()))
              .sum();
    }

    @Override
    public double gain(int place, int count, Terms stored) {
      return mass(place) * saturated(count, stored.length());
    }

    @Override
    double mass(int place) {
      return rarities[place] / own;
    }

    @Override
    double repeated(int count, int length) {
      double damping = K1 * (1 - B) + perTerm * length;
      return count * (1 + damping) / (count + damping);
    }

    @Override
    void finish(double[] sums, Postings texts) {
      for (int row = 0; row < sums.length; row++) {
        sums[row] /= 1 + K1 * (1 - B) + perTerm * texts.length(row);
      }
    }

    private double saturated(int count, int length) {
      return count / (count + K1 * (1 - B + B * length / usualLength));
    }
  }
}
