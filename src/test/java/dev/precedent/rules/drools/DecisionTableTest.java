package dev.precedent.rules.drools;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.Authoring;
import dev.precedent.formats.RuleSheets;
import dev.precedent.model.Decision;
import dev.precedent.model.Firing;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Output;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class DecisionTableTest {
  private static final String TABLE =
      """
      RULEFLOW-GROUP,transform
      RuleTable Seals
      CONDITION,CONDITION,CONDITION,CONDITION,ACTION,ACTION
      Problem,,,$s : Solution,$s,
      fluid,head > $param,hot == $param,"seal != ""$param\"\"","setSeal( ""$param"" )",setPower( $param )
      Fluid,Head above,Hot,Unless,Seal,Power
      oil,10,,double,double,20
      acid,49.5,true,double,double,3000
      """;

  private static final Map<String, Object> ACID =
      Map.of("flow", 100, "head", 50, "fluid", "acid", "hot", true);

  @TempDir Path path;

  static Stream<Arguments> savedAsPeopleDo() {
    return Stream.of(
        Arguments.of(TABLE.getBytes(UTF_8), 8),
        Arguments.of(
            ("\uFEFF"
                    + TABLE
                        .replace(',', ';')
                        .replace("49.5", "49,5")
                        .replace("true", "TRUE")
                        .replace("\n", "\r\n"))
                .getBytes(UTF_8),
            8),
        Arguments.of(("\uFEFF" + TABLE.replace(',', '\t')).getBytes(StandardCharsets.UTF_16LE), 8),
        Arguments.of(
            ("Our seals\nRuleSet,com.example\n\n"
                    + TABLE.replace("\nacid", "\n\n,,,,,\nacid")
                    + "\nAgreed in May\n")
                .getBytes(UTF_8),
            13),
        Arguments.of(
            TABLE
                .replace("49.5,true", "049,yes")
                .replace("Problem,,,", "Problem...,...,...,")
                .replace("CONDITION", "Condition")
                .getBytes(UTF_8),
            8));
  }

  @ParameterizedTest
  @MethodSource("savedAsPeopleDo")
  void aTableGivesTheSameRulesHoweverItIsSaved(byte[] table, int row) {
    Decision decision = Folder.pumps(path).with("rules/Seals.DRL.csv", table).solve(ACID);

    assertThat(decision.solution()).hasToString("power=3000, seal=double");
    assertThat(decision.rules()).map(Firing::name).containsExactly("Seals_" + row);
  }

  @Test
  void everySheetOfAWorkbookIsReadWithItsMergedCellsAndUnformattedNumbers() throws IOException {
    Folder folder = Folder.pumps(path).with("rules/seals.drl.xlsx", workbook(TABLE));

    assertThat(folder.solve(ACID).solution()).hasToString("power=3000, seal=double");

    folder.with("rules/seals.drl.xlsx", workbook(TABLE.replace("acid", "acud")));
    assertThat(Authoring.in(path).check().problems())
        .singleElement()
        .asString()
        .startsWith(
            "rules/seals.drl.xlsx:8: in sheet \"Seals\", rule \"Seals_8\" compares fluid with"
                + " \"acud\"");
    assertThat(Output.of("knowledge", "diff", path).out())
        .contains("\n-acid | 49.5", "\n+acud | 49.5");
  }

  @Test
  void aMistakeIsAtItsRowAndOneInTheHeadIsReportedOnce() {
    Folder.pumps(path)
        .with(
            "rules/a.drl.csv",
            TABLE.replace("\nacid", "\n\nacud").replace("double,20", "dubble,20"))
        .with("rules/b.drl.csv", TABLE.replace("Seals", "B").replace("head >", "haed >"))
        .with("rules/c.drl.csv", TABLE.replace("Seals", "C").replace("3000", "much"))
        .with("rules/d.drl.csv", TABLE.replace("Seals", "D").replace("transform", "transfrom"))
        .with("rules/e.drl.csv", "\n" + TABLE.replace("Seals", "E").replace(",ACTION,", ",DO,"))
        .with("rules/f.drl.csv", "flow,head\n1,2\n")
        .with("rules/g.drl.xlsx", "no workbook")
        .with("rules/i.drl.csv", TABLE.replace("Seals", "I").replaceFirst("Fluid,.*\n", ""))
        .with("rules/j.drl.csv", TABLE.replace("Seals", "J").replace("3000", "\"3,000\""))
        .with(
            "rules/k.drl.csv",
            TABLE.replace("Seals", "K").replace(',', ';').replace("3000", "3.000"))
        .with(
            "rules/l.drl.csv",
            TABLE
                .replace("Seals", "L")
                .replace("head > $param", "head > $1")
                .replace("49.5", "\"49,5\""))
        .with("rules/h.drl.csv", TABLE.replace("Seals", "H").replace("49.5", "49.5 )"));

    assertThat(Authoring.in(path).check().problems())
        .map(each -> each.file().substring("rules/".length(), "rules/a".length()) + each.line())
        .containsExactly(
            "a7", "a9", "b5", "c8", "d1", "e4", "f1", "g1", "h8", "i6", "j8", "k8", "l8");
  }

  @Test
  void aTextStaysTextAndADateCellIsInIso() throws IOException {
    String table =
        """
        RULEFLOW-GROUP,revise
        RuleTable Reasons
        CONDITION,ACTION
        Problem,
        "day < LocalDate.parse( ""$param"" )","insert( new Review( ""$param"" ) )"
        Before,Reason
        2020-01-02,"See C:\\temp, ""now"" ); //"
        """;
    Folder folder =
        Folder.pumps(path)
            .with(
                "domain.yaml",
                Folder.PUMPS.replace("solution:", "  day: {type: date, weight: 0}\nsolution:"));
    Map<String, Object> problem = Map.of("flow", 100, "head", 50, "day", "2020-01-01");

    assertThat(folder.with("rules/a.drl.csv", table).solve(problem).reasons())
        .containsExactly("See C:\\temp, \"now\" ); //");
    Files.delete(path.resolve("rules/a.drl.csv"));
    assertThat(folder.with("rules/a.drl.xlsx", workbook(table)).solve(problem).reasons())
        .hasSize(1);
  }

  @Test
  void aCellThatIsMergedDownHoldsForEachOfItsRowsAndATimeOfDayIsKept() throws IOException {
    String table =
        """
        RULEFLOW-GROUP,transform
        RuleTable Shifts
        CONDITION,CONDITION,CONDITION,ACTION
        Problem,,$s : Solution,$s
        fluid,"at >= LocalDateTime.parse( ""$param"" )",power > $param,setPower( $param )
        Fluid,From,Above,Power
        oil,x,0,1
        ,x,0,2
        """;
    try (XSSFWorkbook book =
            new XSSFWorkbook(new ByteArrayInputStream(workbook(table.replace("$s", "$t"))));
        ByteArrayOutputStream out = new ByteArrayOutputStream()) {
      var sheet = book.getSheet("Seals");
      var style = book.createCellStyle();
      style.setDataFormat(book.createDataFormat().getFormat("dd.mm.yyyy hh:mm"));
      for (int row : List.of(6, 7)) {
        sheet.getRow(row).getCell(1).setCellValue(LocalDateTime.of(2020, 1, 1, 2 * row, 30));
        sheet.getRow(row).getCell(1).setCellStyle(style);
      }
      sheet.addMergedRegion(CellRangeAddress.valueOf("A7:A8"));
      book.write(out);
      Folder folder =
          Folder.pumps(path)
              .with(
                  "domain.yaml",
                  Folder.PUMPS.replace("solution:", "  at: {type: datetime, weight: 0}\nsolution:"))
              .with("rules/a.drl.xlsx", out.toByteArray());

      assertThat(
              Stream.of("oil 12:00", "oil 13:00", "oil 15:00", "water 15:00")
                  .map(
                      given ->
                          folder.solve(
                              Map.of(
                                  "flow",
                                  100,
                                  "head",
                                  50,
                                  "fluid",
                                  given.split(" ", -1)[0],
                                  "at",
                                  "2020-01-01T" + given.split(" ", -1)[1])))
                  .map(
                      decision ->
                          decision.rules().stream()
                              .filter(rule -> rule.name().startsWith("Shifts"))
                              .map(Firing::name)
                              .distinct()
                              .count()))
          .containsExactly(0L, 1L, 2L, 0L);
    }
  }

  private static byte[] workbook(String csv) throws IOException {
    try (XSSFWorkbook book = new XSSFWorkbook();
        ByteArrayOutputStream out = new ByteArrayOutputStream()) {
      book.createSheet("Read me").createRow(0).createCell(0).setCellValue("Ask before editing");
      var sheet = book.createSheet("Seals");
      var thousands = book.createCellStyle();
      thousands.setDataFormat(book.createDataFormat().getFormat("#,##0"));
      for (List<String> cells : RuleSheets.csv("", csv).rows()) {
        var row = sheet.createRow(sheet.getLastRowNum() + 1);
        for (String text : cells) {
          var cell = row.createCell(Math.max(0, row.getLastCellNum()));
          if (text.matches("[\\d.]+")) {
            cell.setCellValue(Double.parseDouble(text));
            cell.setCellStyle(thousands);
          } else if (text.matches("\\d{4}-..-..")) {
            var date = book.createCellStyle();
            date.setDataFormat(book.createDataFormat().getFormat("dd.mm.yyyy"));
            cell.setCellValue(LocalDate.parse(text));
            cell.setCellStyle(date);
          } else {
            cell.setCellValue(text);
          }
        }
      }
      if (csv.contains("$s")) {
        sheet.addMergedRegion(CellRangeAddress.valueOf("A4:C4"));
        sheet.addMergedRegion(CellRangeAddress.valueOf("E4:F4"));
      }
      book.write(out);
      return out.toByteArray();
    }
  }
}
