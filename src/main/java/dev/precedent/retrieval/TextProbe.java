package dev.precedent.retrieval;

import dev.precedent.similarity.Comparison;
import dev.precedent.similarity.measures.TextMeasure;
import dev.precedent.similarity.text.Terms;
import dev.precedent.similarity.text.TextQuery;
import org.jspecify.annotations.Nullable;

/** A term of free text, whose rows are bounded by a block's inverted index. */
final class TextProbe extends Probe {
  private final TextMeasure measure;
  private final TextQuery query;

  private @Nullable Terms[] texts = {};
  private double[] masses = {};

  TextProbe(Comparison comparison, int term, Column column, double factor, TextMeasure measure) {
    super(comparison, term, column, factor);
    this.measure = measure;
    query = measure.query(asked);
  }

  @Override
  void enter(Block block) {
    Postings postings = block.postings(column, measure.analysis());
    texts = postings.texts;
    masses = postings.shared(query);
  }

  /** A text without any term can still equal the query. */
  @Override
  double ceiling(Block block, int row) {
    Terms text = texts[row];
    if (text == null || text.size() == 0) {
      return 1;
    }
    double most = measure.whole(Math.min(1, query.ceiling(masses[row], text)), query.terms(), text);
    return most == 0 ? 0 : Math.min(1, most + SLACK);
  }
}
