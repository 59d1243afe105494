package dev.precedent.workbench.uploads;

import static j2html.TagCreator.each;
import static j2html.TagCreator.form;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.input;
import static j2html.TagCreator.td;
import static j2html.TagCreator.tr;

import dev.precedent.Reasoner;
import dev.precedent.Upload;
import dev.precedent.formats.ReadOptions;
import dev.precedent.model.InputException;
import dev.precedent.model.Numbers;
import dev.precedent.model.codecs.Moments;
import dev.precedent.model.words.Spelling;
import dev.precedent.workbench.PageAdvice;
import dev.precedent.workbench.PageRequest;
import dev.precedent.workbench.ValueLabels;
import dev.precedent.workbench.Widgets;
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
            Widgets.card(
                "File",
                Widgets.note("CSV, TSV, xlsx, JSON, JSON Lines or ARFF, up to 32 MB."),
                Widgets.box(
                    "fields",
                    Widgets.labelled("Spreadsheet", input().withType("file").withName("file")),
                    Widgets.labelled(
                        "Separator",
                        Widgets.choice(
                            "separator",
                            Widgets.choices(
                                "",
                                "As the file shows",
                                ",",
                                "Comma",
                                ";",
                                "Semicolon",
                                "\t",
                                "Tab",
                                "|",
                                "Bar"),
                            "")),
                    Widgets.labelled(
                        "Decimal mark",
                        Widgets.choice(
                            "decimal",
                            Widgets.choices(
                                "",
                                "As the file shows",
                                "POINT",
                                "Point: 1.5",
                                "COMMA",
                                "Comma: 1,5"),
                            "")),
                    Widgets.labelled(
                        "Dates",
                        Widgets.choice(
                            "dates",
                            Widgets.choices(
                                "",
                                "As the file shows",
                                "DMY",
                                "Day first",
                                "MDY",
                                "Month first",
                                "YMD",
                                "Year first"),
                            "")),
                    Widgets.labelled(
                        "Sheet of a workbook",
                        input()
                            .withType("text")
                            .withName("sheet")
                            .withPlaceholder("The only one"))),
                each(more)),
            Widgets.output(
                PREVIEW,
                Widgets.box(
                    "card",
                    Widgets.empty(
                        "No file yet",
                        "Choose one to see what it holds. Nothing is stored until you say so."))))
        .attr("hx-post", previewAddress)
        .attr("hx-trigger", "change")
        .attr("hx-target", "#" + PREVIEW)
        .attr("hx-encoding", "multipart/form-data")
        .attr("hx-sync", "this:replace");
  }

  static ReadOptions reading(
      PageRequest request, List<String> skipped, Map<String, String> renamed) {
    return new ReadOptions(
        request.get("separator").isEmpty() ? null : request.get("separator").charAt(0),
        EnumUtils.getEnum(Numbers.Mark.class, request.get("decimal")),
        EnumUtils.getEnum(Moments.Order.class, request.get("dates")),
        request.get("sheet").isBlank() ? null : request.get("sheet").strip(),
        skipped,
        renamed);
  }

  /** The columns of this file that are ticked to be left out. */
  static List<String> skipped(PageRequest request, Upload.Glimpse glimpse) {
    return request.all("skip").stream().filter(glimpse.header()::contains).toList();
  }

  static Upload.Glimpse glimpse(PageRequest request, Optional<Reasoner> domain) {
    return request.upload().glimpse(domain, reading(request, List.of(), Map.of()), ROWS);
  }

  static DomContent rows(PageRequest request, Upload.Glimpse glimpse) {
    return Widgets.card(
        request.upload().name() + " · " + Spelling.count(glimpse.count(), "row"),
        Widgets.box(
            "dense",
            Widgets.grid(
                glimpse.header(),
                Stream.concat(
                    glimpse.rows().stream().map(row -> tr(each(row, cell -> td(cell)))),
                    Stream.of(
                        tr(
                            each(
                                glimpse.header(),
                                column ->
                                    td(
                                        Widgets.tick(
                                            "Leave out",
                                            "skip",
                                            column,
                                            request.all("skip").contains(column))))))))));
  }

  /** Faults of a row stand beside its number. */
  static DomContent faults(InputException refusal) {
    Map<Boolean, List<String>> lines = lines(refusal);
    return each(
        Widgets.alert(
            String.join("\n", lines.getOrDefault(false, List.of()))
                + (refusal.kind() == InputException.Kind.CONFLICT
                    ? ""
                    : "\n"
                        + "Mend the file and choose it again, change how it is read, or leave a"
                        + " column out.")),
        badRows(refusal));
  }

  private static Map<Boolean, List<String>> lines(InputException refusal) {
    return ValueLabels.plain(
            PageAdvice.after(String.valueOf(refusal.getMessage()), refusal.remedies()))
        .stream()
        .collect(Collectors.partitioningBy(BY_ROW.asMatchPredicate()));
  }

  /** Just those of its faults that belong to a row. */
  static DomContent badRows(InputException refusal) {
    List<String> byRow = lines(refusal).getOrDefault(true, List.of());
    return each(
        iff(
            !byRow.isEmpty(),
            Widgets.grid(
                List.of("Row ", "Problem"),
                byRow.stream()
                    .flatMap(line -> BY_ROW.matcher(line).results())
                    .map(fault -> tr(Widgets.figureCell(fault.group(1)), td(fault.group(2)))))));
  }
}
