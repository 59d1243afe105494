package dev.precedent.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.precedent.ImportOptions;
import dev.precedent.model.Limits;
import dev.precedent.model.Numbers;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Output;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Files as people save them give the same cases as a clean one, or a message with the cause. */
class FilesTest {
  private static final String DOMAIN =
      """
      format: 1
      problem:
        heat: {type: number, range: [0, 2000], unit: °C, column: "Heat [°C]"}
        site: {type: category, values: [Zürich, Genève, none]}
      solution:
        ok: {type: boolean}
      """;
  private static final String CLEAN =
      """
      id,Heat [°C],site,ok
      a,1238.25,Zürich,yes
      b,,Genève,no
      c,-3.5,none,yes
      """;
  private static final String SEMICOLONS = CLEAN.replace(',', ';');
  private static final List<String> CASES =
      List.of(
          "a: heat=1238.25, site=Zürich: ok=true",
          "b: site=Genève: ok=false",
          "c: heat=-3.5, site=none: ok=true");

  @TempDir Path path;

  static Stream<Arguments> savedFiles() {
    String lines =
        """
        {"id": "a", "problem": {"heat": 1238.25, "site": "Zürich"}, "solution": {"ok": true}}
        {"ID": "b", "Heat [°C]": null, "site": "genève", "ok": "no"}
        {"id": "c", "solution": {"ok": 1}, "problem": {"site": "none", "heat": "-3.5"}}
        """;
    return Stream.of(
        arguments("clean.csv", CLEAN),
        arguments("crlf.csv", CLEAN.replace("\n", "\r\n")),
        arguments("cr.csv", CLEAN.replace("\n", "\r")),
        arguments("tabs.txt", CLEAN.replace(',', '\t')),
        arguments("sep.CSV", "sep=;\n" + SEMICOLONS),
        arguments("other-sep.csv", "sep=:\n" + CLEAN.replace(',', ':')),
        arguments("comma.csv", SEMICOLONS.replace('.', ',')),
        arguments("grouped.csv", SEMICOLONS.replace('.', ',').replace("1238", "1.238")),
        arguments("spaced.csv", SEMICOLONS.replace('.', ',').replace("1238", "1\u00A0238")),
        arguments("unit.csv", CLEAN.replace("-3.5", "\u22123.5 °C")),
        arguments("padded.csv", CLEAN.replace(",", " , ").replace("Zürich", "\"Zürich\"")),
        arguments(
            "case.csv",
            CLEAN
                .replace("Zürich", "ZU\u0308RICH")
                .replace("id,Heat", "ID,HEAT")
                .replace("yes", "Y")),
        arguments(
            "titled.csv", "Site survey; all of it\nExported,today,by,the,lab,system\n\n" + CLEAN),
        arguments(
            "gaps.csv", CLEAN.replace("\n", ",,\n,,,,,\n  \n").replaceAll("(?m)^(?=\\w)", ",")),
        arguments("unused-column.csv", CLEAN.replace("\n", ",\n").replace("ok,", "ok,remarks")),
        arguments("joined.csv", CLEAN.replace("c,", "ID,Heat [°C],Site,ok\nc,")),
        arguments("order.csv", CLEAN.replaceAll("(?m)^(.*),(.*),(.*),(.*)$", "$4,$3,$1,$2")),
        arguments("nan.csv", CLEAN.replace("b,,", "b,NaN,")),
        arguments("error.csv", CLEAN.replace("b,,", "b,#REF!,")),
        arguments("total.csv", CLEAN + "Total (3),1234.75,,\nAverage,1,,\n"),
        arguments("question.csv", CLEAN.replace("b,,", "b,?,")),
        arguments("na.csv", CLEAN.replace("b,,", "b,n/a,")),
        arguments("fenced.csv", "```csv\n" + CLEAN + "```\n"),
        arguments("lines.jsonl", "// cases\n" + lines),
        arguments("array.json", "[\n" + lines.replace("\n", ",\n") + "]"),
        arguments("wrapped.json", "{\n\"cases\": [" + lines.replace("\n", ",\n") + "]}"),
        arguments(
            "weka.arff",
            """
            % a comment
            @RELATION r
            @attribute id string
            @ATTRIBUTE 'Heat [°C]'\treal
            @attribute site { none, 'Zürich', Genève}
            @attribute ok {yes,no}
            @data
            a, 1238.25, 'Zürich', yes
            b,?,Genève,no % unmeasured
            {0 c, 1 -3.5}
            """));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("savedFiles")
  void aFileGivesTheSameCasesHoweverItIsSaved(String name, String text) {
    assertThat(imported(name, text.getBytes(UTF_8), ReadOptions.DEFAULT)).isEqualTo(CASES);
  }

  @ParameterizedTest
  @CsvSource({"UTF-8, true", "UTF-16LE, true", "UTF-16BE, true", "windows-1252, false"})
  void theEncodingMakesNoDifference(String charset, boolean marked) {
    assertThat(
            imported(
                "f.csv",
                ((marked ? "\uFEFF" : "") + CLEAN).getBytes(Charset.forName(charset)),
                ReadOptions.DEFAULT))
        .isEqualTo(CASES);
  }

  @Test
  void aWorkbookGivesItsNumbersUnroundedFromTheSheetThatFits() throws IOException {
    assertThat(imported("f.xlsx", workbook("Data"), ReadOptions.DEFAULT)).isEqualTo(CASES);
  }

  @Test
  void aWorkbooksPercentagesAndDurationsReadAsShown() throws IOException {
    try (XSSFWorkbook book = new XSSFWorkbook();
        OutputStream out = Files.newOutputStream(path.resolve("f.xlsx"))) {
      XSSFSheet sheet = book.createSheet();
      sheet.createRow(0).createCell(0).setCellValue("x");
      for (String format : List.of("0%", "[h]:mm", "dd/mm/yyyy hh:mm")) {
        Cell cell = sheet.createRow(sheet.getLastRowNum() + 1).createCell(0);
        cell.setCellValue(format.startsWith("d") ? 45322.5 : 1.125);
        cell.setCellStyle(book.createCellStyle());
        cell.getCellStyle().setDataFormat(book.createDataFormat().getFormat(format));
      }
      book.write(out);
    }
    List<String> cells = new ArrayList<>();
    Sheets.open(Source.of(path.resolve("f.xlsx")), ReadOptions.DEFAULT, "x"::equals)
        .forEach(row -> cells.add(row.cell(0)));
    assertThat(cells).containsExactly("112.5%", "27", "2024-01-31T12:00");
  }

  @Test
  void twoFittingSheetsNeedAChoice() throws IOException {
    byte[] file = workbook("May", "June");
    Output.assertRefusal(() -> imported("f.xlsx", file, ReadOptions.DEFAULT))
        .contains("May, June", "--sheet");
    assertThat(imported("f.xlsx", file, new ReadOptions(null, null, null, "june", List.of())))
        .isEqualTo(CASES);
  }

  @Test
  void aNumberWithTwoReadingsIsSettledByItsColumnOrByAnOption() {
    byte[] alone = "id;heat;ok\na;1,234;yes".getBytes(UTF_8);
    Output.assertRefusal(() -> imported("f.csv", alone, ReadOptions.DEFAULT))
        .contains("row 2, column \"heat\"", "could be 1234 or 1.234", "--decimal");
    assertThat(
            imported(
                "f.csv", alone, new ReadOptions(null, Numbers.Mark.POINT, null, null, List.of())))
        .containsExactly("a: heat=1234: ok=true");
    assertThat(
            imported(
                "g.csv", "id;heat;ok\nb;1.234;yes\nc;0,5;no".getBytes(UTF_8), ReadOptions.DEFAULT))
        .contains("b: heat=1234: ok=true");
    assertThat(imported("h.csv", "id,heat,ok\nd,1.234,yes".getBytes(UTF_8), ReadOptions.DEFAULT))
        .contains("d: heat=1.234: ok=true");
  }

  static Stream<Arguments> badFiles() {
    return Stream.of(
        arguments("f.csv", "", "the file is empty"),
        arguments(
            "f.csv",
            CLEAN.replace("-3.5", "hot"),
            "row 4, column \"Heat [°C]\": \"hot\" is not a number"),
        arguments("f.csv", CLEAN.replace("-3.5", "1e999"), "\"1e999\" is not a number"),
        arguments("f.csv", CLEAN.replace("-3.5", "9..1"), "lower end"),
        arguments(
            "f.csv",
            CLEAN.replace("Genève", "Geneve"),
            "no value \"Geneve\". Did you mean \"Genève\"?"),
        arguments(
            "f.csv",
            CLEAN.replace("site", "stie"),
            "\"stie\" is no attribute. Did you mean \"site\"?"),
        arguments("f.csv", CLEAN.replace("site", "heat"), "columns 2 and 3 are both heat"),
        arguments(
            "f.csv", CLEAN.replace("-3.5", "-3,5"), "row 4 has 5 cells, but the header has 4"),
        arguments("f.csv", CLEAN.replace("b,,", "b,"), "row 3 has 3 cells"),
        arguments("f.csv", CLEAN.replace("Genève", "\"Genève"), "row 3 cannot be read"),
        arguments("f.csv", CLEAN.replace("c,", "a,"), "row 4 repeats the id \"a\" of row 2"),
        arguments("f.csv", CLEAN.replace("no\n", "yes|no\n"), "a solution needs a single value"),
        arguments("f.csv", CLEAN.replace(',', '~'), "--separator"),
        arguments("f.csv", "id,heat\na,1", "no column for the solution"),
        arguments("f.csv", "ok" + ",x".repeat(Limits.COLUMNS) + "\n", "limit of 2,000 columns"),
        arguments(
            "f.csv",
            CLEAN.replace("none", "x".repeat(Limits.CELL_CHARS + 1)),
            "limit of 100,000 characters"),
        arguments("f.jsonl", "{\"heat\": 1, \"ok\": true}\n{\"heat\": ", "row 2 is not valid JSON"),
        arguments("f.jsonl", "{\"heat\": {\"from\": 1}, \"ok\": true}", "is not a value"),
        arguments("f.json", "[{\"heat\": " + "[".repeat(10_000), "nesting depth"),
        arguments("f.arff", "@relation r\n@attribute heat real\n", "then @data"),
        arguments("f.xlsx", "PK\3\4 and then nothing", "not a readable xlsx file"));
  }

  @ParameterizedTest(name = "{2}")
  @MethodSource("badFiles")
  void aBadFileIsRefusedWholeWithTheCause(String name, String text, String message) {
    Output.assertRefusal(() -> imported(name, text.getBytes(UTF_8), ReadOptions.DEFAULT))
        .startsWith(name + ": ")
        .contains(message);
    assertThat(new Folder(path).cases()).isEmpty();
  }

  @Test
  void aFilePastTheLimitIsRefusedUnread() throws IOException {
    try (var file = new RandomAccessFile(path.resolve("huge.csv").toFile(), "rw")) {
      file.setLength(Limits.FILE_BYTES + 1);
    }
    assertThatThrownBy(() -> Source.of(path.resolve("huge.csv")))
        .hasMessageContaining("larger than the limit of 4096 MB");
  }

  private List<String> imported(String name, byte[] content, ReadOptions options) {
    Folder folder = new Folder(path).with("domain.yaml", DOMAIN).with(name, content);
    folder.use(
        reasoner ->
            reasoner
                .cases()
                .importFile(path.resolve(name), ImportOptions.DEFAULT.reading(options)));
    return folder.cases().stream()
        .map(each -> each.id() + ": " + each.problem() + ": " + each.solution())
        .toList();
  }

  private static byte[] workbook(String... sheets) throws IOException {
    try (XSSFWorkbook book = new XSSFWorkbook()) {
      book.createSheet("Notes").createRow(0).createCell(0).setCellValue("About this file");
      CellStyle whole = book.createCellStyle();
      whole.setDataFormat(book.createDataFormat().getFormat("#,##0"));
      for (String name : sheets) {
        XSSFSheet sheet = book.createSheet(name);
        sheet.createRow(0).createCell(1).setCellValue("Site survey");
        for (String line : CLEAN.lines().toList()) {
          var row = sheet.createRow(sheet.getLastRowNum() + 2);
          List<String> texts = List.of(line.split(",", -1));
          for (int i = 0; i < texts.size(); i++) {
            Cell cell = row.createCell(i + 1);
            cell.setCellStyle(whole);
            if (Numbers.read(texts.get(i)).isNumber()) {
              cell.setCellValue(Double.parseDouble(texts.get(i)));
            } else if (texts.get(i).equals("yes")) {
              cell.setCellValue(true);
            } else if (!texts.get(i).isEmpty()) {
              cell.setCellValue(texts.get(i));
            }
          }
        }
      }
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      book.write(out);
      return out.toByteArray();
    }
  }
}
