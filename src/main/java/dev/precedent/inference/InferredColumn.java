package dev.precedent.inference;

import dev.precedent.knowledge.yaml.DomainText;
import dev.precedent.model.ContentType;
import dev.precedent.model.Type;
import dev.precedent.model.codecs.Moments;
import dev.precedent.model.vocabulary.Attribute;

/**
 * What was inferred about one column.
 *
 * @param attribute the attribute that it becomes
 * @param solution whether it is part of the solution
 * @param leftOut why retrieval ignores it, or empty
 * @param similarity its keys for retrieval in {@code domain.yaml}, or empty
 */
public record InferredColumn(
    Attribute attribute, boolean solution, String leftOut, String similarity) {
  /** What stands as the reason for leaving the subject out. */
  static final String SUBJECT = "it says whose case it is";

  public boolean isSubject() {
    return leftOut.equals(SUBJECT);
  }

  /** Its line in {@code domain.yaml}. */
  String entry() {
    return DomainText.entry(attribute, leftOut.isEmpty() || isSubject() ? similarity : "weight: 0");
  }

  /**
   * Settles an attribute's range and checks; one that retrieval ignores takes any value in future.
   */
  static InferredColumn of(Attribute draft, Sample sample, boolean solution, String leftOut) {
    Type type = draft.type();
    if (draft.isNumber()) {
      type =
          new Type.Numeric(
              type.name(),
              sample.range(draft.name()).orElse(leftOut.isEmpty() ? new Type.Range(0, 0) : null));
    } else if (type instanceof ContentType.Series series) {
      type =
          new ContentType.Series(
              sample.range(draft.name()).orElse(new Type.Range(0, 0)), series.length());
    } else if (type instanceof Type.Moment moment && moment.kind() != Moments.Kind.TIME) {
      type = new Type.Moment(moment.kind(), sample.range(draft.name()).orElse(null));
    } else if (type instanceof Type.Category category && !leftOut.isEmpty()) {
      // Ids and names stay out of a file that is kept in version control.
      type =
          leftOut.contains("id-like") || leftOut.equals(SUBJECT)
              ? ColumnTyper.anyText()
              : new Type.Category(category.symbols(), true);
    }
    Attribute settled = new Attribute(draft.name(), type, draft.column(), draft.unit(), null);
    return new InferredColumn(
        settled.checking(CheckProposals.of(settled, sample, solution)), solution, leftOut, "");
  }
}
