package dev.precedent.inference;

import dev.precedent.inference.readers.ColumnReaders;
import dev.precedent.knowledge.yaml.DomainText;
import dev.precedent.model.ContentType;
import dev.precedent.model.Type;
import dev.precedent.model.codecs.Moments;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Checks;
import dev.precedent.model.vocabulary.TypeName;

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
      TypeName name = type.name();
      type =
          sample
              .range(draft.name())
              .map(
                  all ->
                      Bulk.of(
                          name,
                          sample.positions(draft),
                          name == TypeName.DURATION ? rounded(all) : all,
                          solution || !leftOut.isEmpty()))
              .orElse(new Type.Numeric(name, leftOut.isEmpty() ? new Type.Range(0, 0) : null));
    } else if (type instanceof ContentType.Series series) {
      type =
          new ContentType.Series(
              sample.range(draft.name()).orElse(new Type.Range(0, 0)), series.length());
    } else if (type instanceof Type.Moment moment && moment.kind() != Moments.Kind.TIME) {
      type =
          new Type.Moment(
              moment.kind(),
              sample
                  .range(draft.name())
                  .map(all -> Bulk.ofDates(sample.positions(draft), all))
                  .orElse(null));
    } else if (type instanceof Type.Category category && !leftOut.isEmpty()) {
      // Ids and names stay out of a file that is kept in version control.
      type =
          leftOut.contains("id-like") || leftOut.equals(SUBJECT)
              ? ColumnReaders.anyText()
              : new Type.Category(category.symbols(), true);
    }
    Attribute settled = new Attribute(draft.name(), type, draft.column(), draft.unit(), null);
    Checks checks = CheckProposals.of(settled, sample, solution);
    return new InferredColumn(
        settled.checking(
            new Checks(
                false,
                checks.valid(),
                checks.step(),
                checks.inferred(),
                draft.checks().missing(),
                draft.checks().ticked())),
        solution,
        leftOut,
        "");
  }

  /** Outward to hundredths, since 46 minutes are no short number of hours. */
  private static Type.Range rounded(Type.Range range) {
    return new Type.Range(Math.floor(range.low() * 100) / 100, Math.ceil(range.high() * 100) / 100);
  }
}
