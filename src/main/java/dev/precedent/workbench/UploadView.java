package dev.precedent.workbench;

import static j2html.TagCreator.each;
import static j2html.TagCreator.form;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.input;
import static j2html.TagCreator.td;
import static j2html.TagCreator.tr;

import dev.precedent.Upload;
import dev.precedent.formats.ReadOptions;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.InputException;
import dev.precedent.model.Moments;
import dev.precedent.model.Numbers;
import dev.precedent.model.Spelling;
import j2html.tags.DomContent;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.EnumUtils;

/**
 * What the pages that take a spreadsheet share: choosing it, how to read it, its first rows and its
 * faults.
 */
final class UploadView {
  static final String PREVIEW = "preview";

  private static final int ROWS = 6;
  private static final Pattern BY_ROW =
      Pattern.compile(".*?: (?:row|record|line) (\\d+)[,:]? (.*)");

  private UploadView() {}

  /** The file stays in the browser, which sends it again with each change and in the end. */
  static DomContent picker(String previewAddress, DomContent... more) {
    return form(
            Parts.card(
                "File",
                Parts.note("CSV, TSV, xlsx, JSON, JSON Lines or ARFF, up to 32 MB."),
                Parts.box(
                    "fields",
                    Parts.labelled("Spreadsheet", input().withType("file").withName("file")),
                    Parts.labelled(
                        "Decimal mark",
                        Parts.choice(
                            "decimal",
                            Parts.choices(
                                "",
                                "As the file shows",
                                "POINT",
                                "Point: 1.5",
                                "COMMA",
                                "Comma: 1,5"),
                            "")),
                    Parts.labelled(
                        "Dates",
                        Parts.choice(
                            "dates",
                            Parts.choices(
                                "", "As the file shows", "DMY", "Day first", "MDY", "Month first"),
                            "")),
                    Parts.labelled(
                        "Sheet of a workbook",
                        input()
                            .withType("text")
                            .withName("sheet")
                            .withPlaceholder("The only one"))),
                each(more)),
            Parts.output(
                PREVIEW,
                Parts.box(
                    "card",
                    Parts.empty(
                        "No file yet",
                        "Choose one to see what it holds. Nothing is stored until you say so."))))
        .attr("hx-post", previewAddress)
        .attr("hx-trigger", "change")
        .attr("hx-target", "#" + PREVIEW)
        .attr("hx-encoding", "multipart/form-data")
        .attr("hx-sync", "this:replace");
  }

  static ReadOptions reading(Visit visit, List<String> skipped) {
    return new ReadOptions(
        null,
        EnumUtils.getEnum(Numbers.Mark.class, visit.get("decimal")),
        EnumUtils.getEnum(Moments.Order.class, visit.get("dates")),
        visit.get("sheet").isBlank() ? null : visit.get("sheet").strip(),
        skipped);
  }

  /** The columns of this file that are ticked to be left out. */
  static List<String> skipped(Visit visit, Upload.Glimpse glimpse) {
    return visit.all("skip").stream().filter(glimpse.header()::contains).toList();
  }

  static Upload.Glimpse glimpse(Visit visit, Optional<Domain> domain) {
    return visit.upload().glimpse(domain, reading(visit, List.of()), ROWS);
  }

  static DomContent rows(Visit visit, Upload.Glimpse glimpse) {
    return Parts.card(
        visit.upload().name() + " · " + Spelling.count(glimpse.count(), "row"),
        Parts.box(
            "dense",
            Parts.grid(
                glimpse.header(),
                Stream.concat(
                    glimpse.rows().stream().map(row -> tr(each(row, cell -> td(cell)))),
                    Stream.of(
                        tr(
                            each(
                                glimpse.header(),
                                column ->
                                    td(
                                        Parts.tick(
                                            "Leave out",
                                            "skip",
                                            column,
                                            visit.all("skip").contains(column))))))))));
  }

  /** Faults of a row stand beside its number. */
  static DomContent faults(InputException refusal) {
    Map<Boolean, List<String>> lines =
        Words.plain(String.valueOf(refusal.getMessage())).stream()
            .collect(Collectors.partitioningBy(BY_ROW.asMatchPredicate()));
    List<String> byRow = lines.getOrDefault(true, List.of());
    return each(
        Parts.alert(
            String.join("\n", lines.getOrDefault(false, List.of()))
                + "\n"
                + "Mend the file and choose it again, change how it is read, or leave a column"
                + " out."),
        iff(
            !byRow.isEmpty(),
            Parts.grid(
                List.of("Row ", "Problem"),
                byRow.stream()
                    .flatMap(line -> BY_ROW.matcher(line).results())
                    .map(fault -> tr(Parts.figureCell(fault.group(1)), td(fault.group(2)))))));
  }
}
