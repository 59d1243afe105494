package dev.precedent.retrieval;

import static java.util.Objects.requireNonNull;

import dev.precedent.similarity.Comparison;
import dev.precedent.similarity.measures.TextMeasure;
import dev.precedent.similarity.text.Postings;
import dev.precedent.similarity.text.Terms;
import dev.precedent.similarity.text.TextQuery;
import dev.precedent.similarity.text.Topics;
import org.jspecify.annotations.Nullable;

/** A term of free text, whose rows are bounded by a block's inverted index. */
final class TextProbe extends Probe {
  private final TextMeasure measure;
  private final TextQuery query;
  private @Nullable Postings postings;
  private double[] shared = {};

  /** Empty where the score does not rest on the meaning, or on topics. */
  private @Nullable Terms[] texts = {};

  private double[][] profiles = {};
  private final double[] profile;

  TextProbe(Comparison comparison, int term, Column column, double factor, TextMeasure measure) {
    super(comparison, term, column, factor);
    this.measure = measure;
    query = measure.query(asked);
    profile = measure.profile(query.terms());
  }

  @Override
  boolean sieves() {
    return true;
  }

  @Override
  void enter(Block block) {
    postings = block.postings(column, measure.analysis());
    shared = postings.shared(query);
    if (measure.meaning() > 0) {
      texts = block.terms(column, measure.analysis());
    }
    Topics topics = measure.topics();
    if (topics != null) {
      profiles = topics.profiles(block.terms(column, measure.analysis()));
    }
  }

  @Override
  double ceiling(Block block, int row) {
    if (!requireNonNull(postings).bounds(row)) {
      return super.ceiling(block, row);
    }
    return eased(
        measure.whole(
            shared[row] < 1 ? shared[row] : 1,
            texts.length == 0 ? 0 : query.terms().closeness(requireNonNull(texts[row])),
            profiles.length == 0 ? 0 : Topics.agreement(profile, profiles[row])));
  }
}
