package dev.precedent.inference;

import static java.util.stream.Collectors.joining;

import dev.precedent.formats.Sheet;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.FileSettings;
import dev.precedent.knowledge.TextAllowance;
import dev.precedent.knowledge.Thresholds;
import dev.precedent.knowledge.kinds.Kind;
import dev.precedent.knowledge.yaml.DomainText;
import dev.precedent.model.Case;
import dev.precedent.model.Remedy;
import dev.precedent.similarity.Aggregation;
import dev.precedent.similarity.Criterion;
import dev.precedent.similarity.Similarity;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A domain that was inferred and is not yet written.
 *
 * @param sheet the file that it came from
 * @param findings what each column becomes
 * @param files how its tables are written
 * @param aggregate how scores are combined, or empty to leave that to learning
 * @param sample the file's cases, or a seeded sample of them if there are many
 */
public record DomainDraft(
    Sheet sheet,
    List<InferredColumn> findings,
    FileSettings files,
    String aggregate,
    List<Case> sample,
    Report report) {
  /**
   * What there is to say of the file.
   *
   * @param cases how many it has
   * @param notes choices that the user may want to overrule
   * @param remarks what was done with single rows and cells
   */
  public record Report(
      long cases,
      List<String> notes,
      List<String> remarks,
      List<Remedy> remedies,
      List<Doubt> doubts) {}

  /**
   * The text of its {@code domain.yaml}; a reason, if given, sends uncalibrated answers to review.
   */
  public String yaml(String name, Optional<String> reviewBecause) {
    Thresholds usual =
        TextAllowance.usual(
            new Similarity(
                findings.stream()
                    .filter(each -> !each.solution() && each.leftOut().isEmpty())
                    .map(
                        each ->
                            new Criterion(
                                each.attribute(),
                                1,
                                Criterion.UNKNOWN,
                                Kind.of(each.attribute().type()).usualMeasure()))
                    .toList(),
                List.of(),
                new Aggregation.Mean()));
    return """
    # What a case looks like in this domain, and how two cases are compared. Edit it freely.
    format: %s
    name: %s

    # What is known about a problem. A type is number, category, ordinal, boolean, string, set, list,
    # date, time, datetime, duration, location, text, series, vector, graph or image.
    #   range    a difference this wide scores 0; values outside it are allowed
    #   scale    with log, values are compared by their ratio
        #   missing  numbers that mean unknown; ticked: an empty cell means no
        #   valid    a value outside is refused; null is an open end
    #   required with true, no answer is given without it
    #   inferred the list is what the file had: a problem may bring a new value, and is then reviewed
    #   weight   how much the attribute counts, 1 unless set; with 0 only the rules see it
    #   column   the header in files, where it is not the name
    problem:
    %s
    # What is decided. Precedents vote on categories; numbers are averaged, to a multiple of step.
        # A set or a list is composed item by item, and a text is the most representative one.
    solution:
    %s
    # "precedent learn" chooses these, and each weight and measure, unless they are set here.
    retrieval:
      # k: %s              # how many precedents an answer rests on
      %s   # or {minkowski: 2}, {minkowski: inf}

    revise:
      minSupport: %s     # review when the winner has less of the vote
      minAgreement: %s  # review when numbers alone are decided, and the precedents agree less
      # minCoverage: %s # ask for more when a problem gives less of the total weight, however sure the answer
      minSimilarity: %s  # abstain when the nearest case scores less
      # maxError: 0.05    # the part of unreviewed answers that may be wrong; learn must prove it
      # %s
      reviewUncalibrated: %s

    files:
      id: %s   # the column that names a case
      unknown: %s   # these, like an empty cell, mean unknown
    """
            .formatted(
                Domain.FORMAT,
                DomainText.scalar(name) + subject(),
                entries(false),
                entries(true),
                Domain.DEFAULT_K,
                aggregate.isEmpty() ? "# aggregate: mean" : "aggregate: " + aggregate,
                usual.minSupport(),
                usual.minAgreement(),
                usual.minCoverage(),
                usual.minSimilarity(),
                reviewBecause
                    .map(DomainDraft::comment)
                    .orElse(
                        "Whether a person reviews every answer whose confidence is only a share of"
                            + " the vote."),
                reviewBecause.isPresent(),
                DomainText.scalar(files.id()),
                DomainText.list(files.unknown()))
        + reading();
  }

  /** What was said about reading the file, for the next ones. */
  private String reading() {
    Stream<String> marks =
        Stream.concat(
            Stream.ofNullable(files.decimal())
                .map(
                    mark ->
                        "decimal: "
                            + mark.name().toLowerCase(Locale.ROOT)
                            + "   # where a file does not show its own"),
            Stream.ofNullable(files.dates())
                .map(
                    order ->
                        "dates: "
                            + order.name().toLowerCase(Locale.ROOT)
                            + "   # where a file does not show its own"));
    return Stream.of(
            Stream.of("skip: " + DomainText.list(files.skip()) + "   # columns that are not read")
                .filter(any -> !files.skip().isEmpty()),
            marks,
            Stream.ofNullable(files.separator())
                .map(
                    mark ->
                        "separator: "
                            + (mark == '\t'
                                ? "tab"
                                : mark == ' ' ? "space" : DomainText.scalar(mark.toString()))))
        .flatMap(lines -> lines)
        .map(line -> "  " + line + "\n")
        .collect(joining());
  }

  private String subject() {
    return findings.stream()
        .filter(InferredColumn::isSubject)
        .map(
            each ->
                "\nsubject: " + each.attribute().name() + "   # names the patient or the machine")
        .collect(joining());
  }

  private String entries(boolean solution) {
    return findings.stream()
        .filter(finding -> finding.solution() == solution)
        .map(
            finding ->
                (finding.leftOut().isEmpty()
                        ? ""
                        : "  # Left out of retrieval, since " + finding.leftOut() + ".\n")
                    + "  "
                    + finding.entry()
                    + "\n")
        .collect(joining());
  }

  private static String comment(String text) {
    return text.replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]", " ");
  }
}
