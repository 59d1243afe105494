package dev.precedent.retrieval;

import static java.util.Objects.requireNonNull;

import dev.precedent.similarity.Comparison;
import dev.precedent.similarity.measures.TextMeasure;
import dev.precedent.similarity.text.Postings;
import dev.precedent.similarity.text.Terms;
import dev.precedent.similarity.text.TextQuery;
import org.jspecify.annotations.Nullable;

/** A term of free text, whose rows are bounded by a block's inverted index. */
final class TextProbe extends Probe {
  private final TextMeasure measure;
  private final TextQuery query;
  private @Nullable Postings postings;
  private double[] shared = {};

  /** Empty where the score rests on the shared terms alone. */
  private @Nullable Terms[] texts = {};

  TextProbe(Comparison comparison, int term, Column column, double factor, TextMeasure measure) {
    super(comparison, term, column, factor);
    this.measure = measure;
    query = measure.query(asked);
  }

  @Override
  boolean sieves() {
    return true;
  }

  @Override
  void enter(Block block) {
    postings = block.postings(column, measure.analysis());
    shared = postings.shared(query);
    if (measure.meaning() > 0 || measure.topics() != null) {
      texts = block.terms(column, measure.analysis());
    }
  }

  @Override
  double ceiling(Block block, int row) {
    if (!requireNonNull(postings).bounds(row)) {
      return 1;
    }
    double most =
        texts.length == 0
            ? shared[row]
            : measure.whole(Math.min(1, shared[row]), query.terms(), requireNonNull(texts[row]));
    return most == 0 ? 0 : most < 1 - SLACK ? most + SLACK : 1;
  }
}
