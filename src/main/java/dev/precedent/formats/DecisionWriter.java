package dev.precedent.formats;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.precedent.model.Content;
import dev.precedent.model.Decision;
import dev.precedent.model.Firing;
import dev.precedent.model.Json;
import dev.precedent.model.Numbers;
import dev.precedent.model.Outcome;
import dev.precedent.model.Status;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Vocabulary;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes decisions for an auditor or an analyst, one on each line. */
public final class DecisionWriter {
  private final Vocabulary vocabulary;
  private final PrintWriter lines;
  private final @Nullable CsvWriter csv;

  /** One decision. The answer is the system's own, and the outcome is what held. */
  private record Line(
      String id,
      String date,
      String created,
      String businessKey,
      Status status,
      String knowledge,
      double confidence,
      boolean calibrated,
      boolean reviewed,
      String verdict,
      List<String> reviewers,
      String judged,
      List<String> rules,
      List<String> reasons,
      Values problem,
      Values answer,
      Values outcome) {}

  /** Writes any header. */
  public DecisionWriter(Vocabulary vocabulary, Writer out, ExportFormat format) {
    this.vocabulary = vocabulary;
    lines = new PrintWriter(out);
    csv =
        format == ExportFormat.CSV
            ? CsvWriter.builder().lineDelimiter(LineDelimiter.LF).bufferSize(0).build(out)
            : null;
    if (csv != null) {
      csv.writeRecord(
          Stream.concat(
                  Stream.of(
                      "id",
                      "date",
                      "created",
                      "businessKey",
                      "status",
                      "knowledge",
                      "confidence",
                      "calibrated",
                      "reviewed",
                      "verdict",
                      "reviewers",
                      "judged",
                      "rules",
                      "reasons"),
                  values((part, attribute) -> part + "." + attribute))
              .toList());
    }
  }

  /** The function puts its values in today's names. */
  public void write(Decision decision, UnaryOperator<Values> today) {
    Optional<Outcome> outcome = decision.standingOutcome();
    Line line =
        new Line(
            decision.id(),
            decision.date(),
            decision.created(),
            decision.businessKey(),
            decision.status(),
            decision.knowledge(),
            decision.confidence(),
            decision.calibrated(),
            decision.wentToReview(),
            outcome.map(each -> each.verdict().toString()).orElse(""),
            decision.outcomes().stream()
                .map(Outcome::by)
                .filter(each -> !each.isEmpty())
                .distinct()
                .toList(),
            outcome.map(Outcome::at).orElse(""),
            decision.rules().stream().map(Firing::name).distinct().toList(),
            decision.reasons(),
            today.apply(decision.given()),
            today.apply(decision.proposal().orElse(Values.NONE)),
            today.apply(outcome.map(Outcome::solution).orElse(Values.NONE)));
    if (csv == null) {
      lines.print(Json.write(line) + "\n");
      return;
    }
    Map<String, Values> parts =
        Map.of("problem", line.problem, "answer", line.answer, "outcome", line.outcome);
    csv.writeRecord(
        Stream.concat(
                Stream.of(
                        line.id,
                        line.date,
                        line.created,
                        line.businessKey,
                        line.status,
                        line.knowledge,
                        Numbers.exact(line.confidence),
                        line.calibrated,
                        line.reviewed,
                        line.verdict,
                        String.join("; ", line.reviewers),
                        line.judged,
                        String.join("; ", line.rules),
                        String.join("; ", line.reasons))
                    .map(Object::toString),
                values((part, attribute) -> cell(requireNonNull(parts.get(part)).get(attribute))))
            .map(FormulaGuard::add)
            .toList());
  }

  private Stream<String> values(BinaryOperator<String> cell) {
    return Stream.of("problem", "answer", "outcome")
        .flatMap(
            part ->
                (part.equals("problem") ? vocabulary.given() : vocabulary.solution())
                    .stream().map(each -> cell.apply(part, each.name())));
  }

  private static String cell(Value value) {
    return !value.isKnown()
        ? ""
        : value instanceof Content content ? content.brief() : value.toString();
  }
}
