package dev.precedent.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.ImportOptions;
import dev.precedent.Reasoner;
import dev.precedent.Upload;
import dev.precedent.inference.InitOptions;
import dev.precedent.model.Case;
import dev.precedent.model.Firing;
import dev.precedent.model.words.Texts;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Output;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.xssf.usermodel.XSSFCellStyle;
import org.apache.poi.xssf.usermodel.XSSFRow;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What stands around a table's cases, in text and in workbooks. */
class TableLayoutTest {
  private static final String DOMAIN =
      """
      format: 1
      problem:
        site: {type: category, open: true, values: []}
        heat: {type: number, range: [0, 200], unit: °C}
        stop: {type: number, range: [0, 5000], unit: min}
        leak: {type: boolean, ticked: true}
      solution:
        cost: {type: number}
      """;

  @TempDir Path path;
  private List<String> notes = List.of();

  private List<String> imported(byte[] file, ReadOptions options) {
    Folder folder = new Folder(path).with("domain.yaml", DOMAIN);
    notes =
        folder
            .use(
                reasoner ->
                    reasoner
                        .cases()
                        .importUpload(
                            new Upload("f", file), ImportOptions.DEFAULT.reading(options)))
            .notes();
    return folder.cases().stream()
        .map(each -> Texts.values(each.problem()) + ": " + each.get("cost"))
        .toList();
  }

  private List<String> imported(String lines) {
    return imported(lines.replace('~', '\n').getBytes(UTF_8), ReadOptions.DEFAULT);
  }

  private static byte[] workbook(Consumer<XSSFWorkbook> filling) {
    try (XSSFWorkbook book = new XSSFWorkbook()) {
      filling.accept(book);
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      book.write(out);
      return out.toByteArray();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static XSSFRow row(XSSFSheet sheet, Object... values) {
    XSSFRow row = sheet.createRow(sheet.getLastRowNum() + 1);
    for (int i = 0; i < values.length; i++) {
      if (values[i] instanceof Number number) {
        row.createCell(i).setCellValue(number.doubleValue());
      } else if (values[i].toString().startsWith("=")) {
        row.createCell(i).setCellFormula(values[i].toString().substring(1));
      } else {
        row.createCell(i).setCellValue(values[i].toString());
      }
    }
    return row;
  }

  private static void format(XSSFRow row, int column, String pattern) {
    XSSFWorkbook book = row.getSheet().getWorkbook();
    XSSFCellStyle style = book.createCellStyle();
    style.setDataFormat(book.createDataFormat().getFormat(pattern));
    row.getCell(column).setCellStyle(style);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
                  site,heat,cost~,°F,~a,212,1~b,104,2 | units
                  site,heat,cost~[-],[K],~a,373.15,1~b,313.15,2 | converted from K
                  site,Heat (°F),cost~a,212,1~b,104,2 | converted from °F
                  site,heat in degF,cost~a,212,1~b,104,2 | converted from degF
                  site,heat,cost~a,100,1~b,40,2~Total,140,3 | totals: row 4
                  site,heat,cost~a,100,1~b,40,2~,140,3 | totals: row 4
                  site,heat,cost~a,100,1~b,40,2~Sum,140,3~Average,,1.5~Source: the plant's log | notes: row 6
                  site,heat,cost~a,100,1~Subtotal,100,1~b,40,2~Grand Total,,3 | 2 rows left out as totals
                  site,heat,cost~a,100,1~P1 Result,,1~b,40,2~*,140,3 | 2 rows left out as totals
              site,heat,cost~a,100 °C,1~b,40 °C,2~,140 °C, | totals: row 4
          site,heat,cost~a,100,1~?,?,?~b,40,2 | no value at all: row 3
                  ,site,heat,cost~0,a,100,1~1,b,40,2 |
                  Unnamed: 0,site,heat,cost~0,a,100,1~1,b,40,2 |
                  Readings,,Result~site,heat,cost~a,100,1~b,40,2 |
          """)
  void theCasesAreFoundAndTheRestIsReported(String lines, String note) {
    assertThat(imported(lines)).containsExactly("site=a heat=100: 1", "site=b heat=40: 2");
    assertThat(String.join("\n", notes)).contains(requireNonNullElse(note, ""));
  }

  @Test
  void aCaseThatBeginsLikeATotalIsKept() {
    assertThat(imported("site,heat,cost~total,5,1~good,100,1~poor,40,2~average,61,7~total,9,1"))
        .hasSize(5);
  }

  @Test
  void aColumnInAUnitThatDoesNotConvertIsRefused() {
    Output.assertRefusal(() -> imported("site,heat [bar],cost~a,1,1"))
        .contains("is in bar, which cannot be converted to °C");
    Output.assertRefusal(() -> imported("site,heat,cost~,°C,[EUR]~a,1,1"))
        .contains("cost has no unit");
  }

  @Test
  void aColumnCanBeReadUnderAnotherNameAndUnit() {
    assertThat(
            imported(
                "T,cost\n212,1\n".getBytes(UTF_8),
                new ReadOptions(null, null, null, null, List.of(), Map.of("t", "heat [°F]"))))
        .containsExactly("heat=100: 1");
  }

  @Test
  void aBlankIsNoUnlessItsColumnWritesThatOut() {
    assertThat(imported("heat,leak,cost~1,x,1~2,,1~3,?,1"))
        .containsExactly("heat=1 leak=true: 1", "heat=2 leak=false: 1", "heat=3: 1");
    StringWriter export = new StringWriter();
    new Folder(path).use(reasoner -> reasoner.cases().export(export, ExportFormat.CSV));

    assertThat(imported(export.toString())).hasSize(3);
    assertThat(imported("heat,leak,cost~74,no,8~55,,9"))
        .endsWith("heat=74 leak=false: 8", "heat=55: 9");
  }

  @ParameterizedTest
  @EnumSource(ExportFormat.class)
  void aMeasurementThatEqualsASentinelSurvivesAnExport(ExportFormat format) {
    Folder folder =
        new Folder(path)
            .with("domain.yaml", DOMAIN.replace("unit: min", "unit: min, missing: [999]"))
            .with("cases.csv", "id,heat,stop,cost\na,1,999 min,1\nb,2,999,1\n");
    StringWriter export = new StringWriter();
    folder.use(reasoner -> reasoner.cases().export(export, format));

    Folder fresh =
        new Folder(path.resolve("fresh"))
            .with("domain.yaml", folder.text("domain.yaml"))
            .with("cases." + format.name().toLowerCase(Locale.ROOT), export.toString());

    assertThat(fresh.cases())
        .extracting(each -> each.get("stop").toString())
        .containsExactly("999", "?");
  }

  @Test
  void aWorkbookIsReadAsItIsShown() {
    byte[] file =
        workbook(
            book -> {
              row(book.createSheet("old"), "site", "heat", "stop", "cost");
              XSSFSheet sheet = book.createSheet("new");
              book.setActiveSheet(1);
              book.setSheetHidden(0, true);
              row(sheet, "Plant survey");
              sheet.addMergedRegion(new CellRangeAddress(0, 0, 0, 3));
              row(sheet, "site", "heat", "stop", "cost");
              row(sheet, "Hall 1");
              sheet.addMergedRegion(new CellRangeAddress(2, 2, 0, 3));
              XSSFRow first = row(sheet, "a", 212_000, 1.5, "=2*3");
              format(first, 2, "[Red][mm]:ss");
              format(first, 1, "0.0,\" °F\"");
              format(row(sheet, "", "=1/0", 90 / 86_400.0, 2), 2, "mm:ss");
              sheet.addMergedRegion(new CellRangeAddress(3, 4, 0, 0));
              row(sheet, "filtered", 1, 1, 1).setZeroHeight(true);
            });

    assertThat(imported(file, ReadOptions.DEFAULT))
        .containsExactly("site=a heat=100 stop=2160: 6", "site=a stop=1.5: 2");
    assertThat(String.join("\n", notes))
        .contains("hidden: row 6", "notes: row 3", "\"#DIV/0!\" in row 5");
  }

  @Test
  void aFormulaThatCannotBeComputedIsNamed() {
    byte[] file =
        workbook(
            book -> {
              XSSFSheet sheet = book.createSheet();
              row(sheet, "heat", "cost");
              row(sheet, "=INFO(\"osversion\")", 1);
            });

    Output.assertRefusal(() -> imported(file, ReadOptions.DEFAULT))
        .contains("the formula in cell A2 has no saved result");
  }

  @Test
  void aDecisionTableReadsItsCellsAsCasesDo() {
    Folder folder =
        Folder.pumps(path)
            .with(
                "rules/t.drl.xlsx",
                workbook(
                    book -> {
                      for (String name : List.of("live", "draft")) {
                        XSSFSheet sheet = book.createSheet(name);
                        row(sheet, "RULEFLOW-GROUP", "transform");
                        row(sheet, "RuleTable " + name);
                        row(sheet, "CONDITION", "CONDITION", "ACTION").setZeroHeight(true);
                        row(sheet, "Problem", "$s : Solution", "$s");
                        row(
                            sheet,
                            "flow > $param",
                            "power != $param",
                            "setPower( $s.getPower() * $param )");
                        row(sheet, "Flow (L/min)", "Unless", "Factor");
                        format(row(sheet, 1000, "500 W", 0.5), 2, "0%");
                      }
                      book.setSheetHidden(1, true);
                    }));
    Function<Integer, List<Firing>> fired =
        flow ->
            folder.solve(Map.of("flow", flow, "head", 50)).rules().stream()
                .filter(rule -> rule.group().equals("transform"))
                .toList();

    assertThat(fired.apply(59)).isEmpty();
    assertThat(fired.apply(61))
        .singleElement()
        .satisfies(
            rule -> {
              Firing.Change change = rule.changes().get(0);
              assertThat((Double) change.to().plain())
                  .isEqualTo((Double) change.from().plain() / 2);
            });
  }

  @Test
  void twoHeaderRowsAndAColumnOfConstraintsMakeADomain() {
    Folder folder = new Folder(path);
    Reasoner.init(
        path.resolve("a"),
        InitOptions.of(
            folder.file(
                "a.csv",
                "Inlet,,Outlet,,\n"
                    + "temp,flow,temp,flow,fault\n"
                    + "°C,L/s,°C,L/s,\n"
                    + "1,2,3,4,x\n"
                    + "2,3,4,5,z\n"),
            "fault"));
    Reasoner.init(
        path.resolve("b"),
        InitOptions.of(
            folder.file(
                "b.csv",
                "flow,head,constraints,pump\n"
                    + "0..200,0..100,flow + 2 * head <= 300,small\n"
                    + "100..500,*,flow >= head,large\n"
                    + "20,30,,small\n"),
            "pump"));

    assertThat(folder.text("a/domain.yaml"))
        .contains("outlet_flow: {type: number, unit: L/s, range: [4, 5], column: \"Outlet flow\"}");
    assertThat(new Folder(path.resolve("b")).cases())
        .extracting(Case::isConstrained)
        .containsExactly(true, true, false);
    assertThat(
            new Folder(path.resolve("b"))
                .solve(Map.of("flow", 400, "head", 90))
                .precedents()
                .get(0)
                .id())
        .isEqualTo("case-2");
  }
}
