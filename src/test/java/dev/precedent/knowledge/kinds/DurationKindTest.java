package dev.precedent.knowledge.kinds;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.precedent.formats.Inputs;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.Decision;
import dev.precedent.model.Value;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Output;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DurationKindTest {
  private static final String YAML =
      """
      format: 1
      problem:
        idle: {type: duration, unit: minutes, range: [0, 2 d], valid: [0, 1 wk]}
      solution:
        repair: {type: duration}
      """;

  private static final Domain DOMAIN = Domain.parse(YAML, "d");

  @TempDir Path path;

  private static Value read(Object given) {
    return new Inputs(DOMAIN).problem(Map.of("idle", given)).get("idle");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          36:20; 2180
          1:30:15; 90.25
          1:30 h; 90
          90 min; 90
          90; 90
          2 d; 2880
          2 Days; 2880
          1 h 30 min; 90
          1h30m; 90
          1,5 hrs; 90
          1 day, 2:30:00; 1590
          PT1H30M; 90
          p1dt0,5h; 1470
          P1W; 10080
          30 s..2 h; 0.5..120
          1..2 h; 60..120
          0..1:30; 0..90
          1:00|2 h; 120|60
          """)
  void eachSpellingIsANumberOfTheUnit(String text, String minutes) {
    assertThat(read(text)).hasToString(minutes);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          P1M; differ in length
          2 years; differ in length
          1:75; not a duration
          1..2:30; its unit
          1h75; not a duration
          5 min 2 h; not a duration
          soon; not a duration
          PT; not a duration
          1,500 h; could be
          -5 min; not valid
          8 d; not valid
          """)
  void whatIsUnclearIsRefused(String text, String cause) {
    assertThatThrownBy(() -> read(text)).hasMessageContaining(cause);
  }

  @Test
  void allSpellingsOfOneDurationAreEqualAndAWrittenOneReadsBack() {
    Attribute idle = DOMAIN.vocabulary().require("idle");
    new Random(1)
        .ints(300, 0, 600_000)
        .forEach(
            seconds -> {
              Value value = read(Duration.ofSeconds(seconds));
              assertThat(
                      List.of(
                          read(seconds + " s"),
                          read(
                              "%d:%02d:%02d"
                                  .formatted(seconds / 3600, seconds / 60 % 60, seconds % 60)),
                          read(new Inputs(DOMAIN).spell(idle, value))))
                  .containsOnly(value);
            });
  }

  @Test
  void itIsComparedAveragedSeenByRulesAndExported() {
    Folder folder =
        new Folder(path)
            .with("domain.yaml", YAML)
            .with("cases.csv", "id,idle,repair\na,1:00,90 min\nb,PT3H,2:30\n")
            .rule(
                "Long",
                "revise",
                "Problem( idle >= 120 )",
                "insert( new Review( \"Idle for long\" ) );");

    Decision decision = folder.solve(Map.of("idle", "2 h"));

    assertThat(decision.precedents().get(0).similarity()).isCloseTo(1 - 1 / 48.0, within(1e-9));
    assertThat(decision.solution().number("repair")).hasValue(2);
    assertThat(decision.reasons()).contains("Idle for long");
    assertThat(Output.of("export", path).out()).contains("a,60 min,1.5 h");

    folder.with("domain.yaml", YAML.replace("minutes", "h"));
    assertThatThrownBy(folder::cases).hasMessageContaining("hold idle in min");
  }

  @Test
  void initMakesOneWhenToldAndAUnitThatIsNoneIsRefused() {
    Path file =
        new Folder(path)
            .file("log.csv", "Stop (h:mm),Wait (min),fault\n36:20,5,a\n90 min,1:00,b\n2 d,20,a\n");

    assertThat(
            Output.of(
                    "init",
                    path.resolve("d"),
                    "--from",
                    file,
                    "--solution",
                    "fault",
                    "--as",
                    "Stop (h:mm)=duration",
                    "--as",
                    "Wait (min)=duration")
                .status())
        .isZero();
    assertThat(new Folder(path).text("d/domain.yaml"))
        .contains(
            "type: duration, unit: h, range: [1.5, 48]",
            "type: duration, unit: min, range: [5, 60]");
    assertThatThrownBy(() -> Domain.parse(YAML.replace("minutes", "kg"), "d"))
        .hasMessageContainingAll("domain.yaml:3", "no unit of a duration");
  }

  @Test
  void rangesAndChoicesKeepTheirMeaningInAStoreWithAnotherUnit() {
    new Folder(path)
        .with("domain.yaml", YAML)
        .with("cases.csv", "id,idle,repair\na,1:00..2:00,1\nb,30 min|45 min,2\nc,90..,3\n");

    Folder hours =
        new Folder(path.resolve("h"))
            .with("domain.yaml", YAML.replace("minutes", "h"))
            .with("cases.csv", Output.of("export", path).out());

    assertThat(hours.cases())
        .extracting(each -> each.get("idle").toString())
        .containsExactly("1..2", "0.5|0.75", "1.5..");
  }

  @Test
  void aWorkbooksElapsedTimeIsConvertedAndAPlainNumberBesideItIsNot() throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (XSSFWorkbook book = new XSSFWorkbook()) {
      var sheet = book.createSheet();
      var style = book.createCellStyle();
      style.setDataFormat(book.createDataFormat().getFormat("[h]:mm"));
      sheet.createRow(0).createCell(0).setCellValue("idle");
      sheet.getRow(0).createCell(1).setCellValue("repair");
      for (int row = 1; row <= 2; row++) {
        sheet.createRow(row).createCell(0).setCellValue(row == 1 ? 100 / 1440.0 : 45);
        sheet.getRow(row).createCell(1).setCellValue(2);
      }
      sheet.getRow(1).getCell(0).setCellStyle(style);
      book.write(file);
    }
    Folder folder = new Folder(path).with("domain.yaml", YAML).with("log.xlsx", file.toByteArray());

    folder.use(reasoner -> reasoner.cases().importFile(path.resolve("log.xlsx")));

    assertThat(folder.cases())
        .extracting(each -> each.get("idle").toString())
        .containsExactly("100", "45");
  }

  @Test
  void aColumnThatShowsBothDecimalMarksSettlesNothing() {
    Folder folder =
        new Folder(path)
            .with("domain.yaml", YAML)
            .with("cases.csv", "idle;repair\n1,5 h;1\n1,500 h;1\n1.30 h;1\n");

    assertThatThrownBy(folder::cases).hasMessageContaining("could be");
  }
}
