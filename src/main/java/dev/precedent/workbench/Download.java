package dev.precedent.workbench;

import dev.precedent.Decisions;
import dev.precedent.formats.ExportFormat;
import dev.precedent.model.InputException;
import dev.precedent.model.history.DecisionQuery;
import dev.precedent.model.words.Spelling;
import dev.precedent.renewal.AuditReport;
import java.io.StringWriter;
import java.util.List;
import java.util.function.Consumer;

/** A file that a reply is, for the browser to save. Its name holds no user's text. */
public record Download(String name, String type, String text) implements Reply {
  /** So many decisions are exported at once at most, since a reply is held in memory. */
  private static final int DECISIONS = 100_000;

  public static Download of(AuditReport report) {
    return new Download("report.html", "text/html", HtmlReport.of(report));
  }

  /**
   * Some decisions, in {@code csv} or {@code jsonl}. Their ids are passed on, for the audit of
   * reads.
   */
  public static Download of(
      Decisions decisions, DecisionQuery query, String format, Consumer<Shown> shown) {
    if (!format.matches("|csv|jsonl")) {
      throw new InputException("the format is csv or jsonl, not " + Spelling.quote(format) + ".");
    }
    boolean lines = format.equals("jsonl");
    StringWriter text = new StringWriter();
    shown.accept(
        new Shown(
            decisions.export(
                query, text, lines ? ExportFormat.JSONL : ExportFormat.CSV, DECISIONS)));
    return lines
        ? new Download("decisions.jsonl", "application/jsonl", text.toString())
        : new Download("decisions.csv", "text/csv", text.toString());
  }

  /** The ids of the decisions in an export. */
  public record Shown(List<String> decisions) {}
}
