package dev.precedent.formats;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.Evaluated;
import dev.precedent.InitResult;
import dev.precedent.Reasoner;
import dev.precedent.evaluation.Folds;
import dev.precedent.inference.InitOptions;
import dev.precedent.model.Case;
import dev.precedent.model.Numbers;
import dev.precedent.model.Progress;
import dev.precedent.model.words.Texts;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Needs;
import dev.precedent.testing.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each small file of the shared reports stands for a kind of misreading. */
class ReportedFilesTest {
  @TempDir Path path;

  private InitResult init(String name, String solution) {
    return Reasoner.init(path, InitOptions.of(Needs.report(name), solution));
  }

  private List<String> cases() {
    return new Folder(path)
        .cases().stream()
            .map(each -> Texts.values(each.problem()) + ": " + Texts.values(each.solution()))
            .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          fault-codes.csv | fault_code | 0 | a=0.02 b=0.19: fault_code=4010 | fault_code: {type: category, values: [4010, 4020, | holds codes
          icd9-codes.csv | icd9 | 2 | glucose=90 pressure=121: icd9=345.10 | values: [250.00, 345.1, 345.10, 401.9] | holds codes
          detection-limits.csv | dx | 4 | crp=200.. troponin=..0.01: dx=infection | troponin: {type: number | "<0.5" in row 2
          missing-words.csv | dx | 6 | : dx=well | crp: {type: number, range: [1.2, 120]} | 4 cells taken as unknown
          missing-code.csv | fault | 0 | : fault=ok | range: [40.8, 99.8], missing: [-9999] | 6 cells taken as unknown
          index-column.csv | fault | 1 | temp=3: fault=y | temp: {type: number, range: [2, 4]} |
          compressed.csv.gz | fault | 1 | temp=90: fault=hot | temp: {type: number |
          merged-cells.xlsx | fault | 4 | machine=lathe temp=90: fault=hot | values: [lathe, press] |
          two-header-rows.xlsx | fault | 0 | inlet_temp=40 inlet_pressure=2 outlet_temp=60 outlet_pressure=5: fault=ok | column: "Outlet pressure" |
          dates-1904.xlsx | fault | 0 | day=2024-03-15: fault=a | type: date |
          percent-formats.xlsx | fault | 0 | plain=12.5 signed=12.5 coloured=12.5: fault=a | unit: "%" |
          unsaved-formulas.xlsx | fault | 2 | load=3.5 twice=7: fault=a | range: [3, 7] |
          weights-and-dates.arff | y | 2 | a=1 day=2024-04-01: y=2 | day: {type: date |
          short-years.csv | fault | 0 | serviced=2024-03-13 load=35.9: fault=belt | type: date |
          date-dash-time.csv | state | 0 | measured=2024-03-13T09:10:00 pulse=57: state=rest | type: datetime |
          durations.csv | cause | 9 | downtime=36.85: cause=part ordered | type: duration, unit: h | hours and minutes
          flagged-numbers.csv | action | 4 | potassium=6.2: action=lower | potassium: {type: number, range: [2.9, 6.8]} | "2.9 L" in row 4, "6.2 H" in row 6, "6.8*" in row 8
          two-in-one.csv | stage | 0 | pressure_1=165 pressure_2=102: stage=high | column: pressure/2 |
          bands.csv | referral | 3 | age=60+ pain=severe: referral=no | pain: {type: ordinal, values: [none, mild, moderate, severe]} |
          ticks.csv | fault | 1 | noise=true heat=false leak=false: fault=cavitation | ticked: true | an empty cell as no
          one-typo.csv | dose | 0 | weight=86.7 height=177 noise=0.75: dose=large | range: [50.7, 109.6] | "6120" in row 19
          """)
  void aFileIsReadAsItWasMeant(
      String name, String solution, int index, String value, String declared, String note) {
    InitResult result = init(name, solution);

    assertThat(cases().get(index)).isEqualTo(value);
    assertThat(new Folder(path).text("domain.yaml")).contains(declared);
    assertThat(String.join("\n", result.notes())).contains(requireNonNullElse(note, ""));
  }

  @Test
  void aPointThatMayMarkThousandsIsAskedAbout() {
    Output.assertRefusal(() -> init("thousands-point.csv", "fault"))
        .contains("\"1.200\" could be 1.2 or 1200", "--decimal comma");

    Reasoner.init(
        path,
        InitOptions.of(Needs.report("thousands-point.csv"), "fault")
            .reading(ReadOptions.DEFAULT.withDecimal(Numbers.Mark.COMMA)));

    assertThat(cases()).startsWith("rpm=950: fault=a", "rpm=1200: fault=b");
  }

  @Test
  void aWeightIsHowManyCasesARowStandsFor() {
    init("weights-and-dates.arff", "y");

    assertThat(new Folder(path).cases()).extracting(Case::standsFor).containsExactly(1, 1, 5);
  }

  @Test
  void aPercentageIsTheSameNumberInCasesAndInADecisionTable() throws IOException {
    init("percent-formats.xlsx", "fault");
    Folder folder =
        new Folder(path)
            .with(
                "rules/rates.drl.xlsx", Files.readAllBytes(Needs.report("percent-rule.drl.xlsx")));

    assertThat(folder.solve(Map.of("plain", "12.6%", "signed", 12.5, "coloured", 12.5)).rules())
        .noneMatch(rule -> rule.file().contains("rates"));
    assertThat(folder.solve(Map.of("plain", "51%", "signed", 12.5, "coloured", 12.5)).rules())
        .anyMatch(rule -> rule.file().contains("rates"));
  }

  @ParameterizedTest
  @CsvSource({
    "repeated-patients.csv, dx, 0.3, 0.7",
    "duplicates.csv, y, 0.3, 0.7",
    "one-typo.csv, dose, 0.85, 1",
    "two-in-one.csv, stage, 0.9, 1"
  })
  void theAccuracyIsWhatTheDataAllow(String name, String solution, double least, double most) {
    init(name, solution);

    assertThat(new Folder(path).<Double>use(reasoner -> reasoner.evaluate(Folds.of(10)).accuracy()))
        .isBetween(least, most);
  }

  @Test
  void aRowWithNoFindingKeepsTheFoldsInStepAndIsNeverCited() {
    InitResult result =
        Reasoner.init(path, InitOptions.of(Needs.data("wider/vote/vote.csv"), "Class"));

    assertThat(result.cases()).isEqualTo(435);
    assertThat(result.notes())
        .anyMatch(note -> note.contains("no finding") && note.contains("row 250"));
    try (Reasoner reasoner = Reasoner.open(path)) {
      assertThat(
              reasoner
                  .evaluate(
                      Folds.read(Needs.data("wider/vote/folds.txt")),
                      Evaluated.AUTHORED,
                      Progress.NONE)
                  .accuracy())
          .isGreaterThan(0.9);
      assertThat(reasoner.retrieve(Map.of("crime", "y"), 1_000)).hasSize(434);
    }
  }

  @Test
  void readingsInOneValueAndSentinelsServeInAQueryToo() {
    init("two-in-one.csv", "stage");
    assertThat(Texts.values(new Folder(path).solve(Map.of("pressure", "121 / 79")).problem()))
        .isEqualTo("pressure_1=121 pressure_2=79");
    Output.assertRefusal(() -> new Folder(path).solve(Map.of("pressure", "121")))
        .contains("is not 2 numbers");

    Path other = path.resolve("other");
    Reasoner.init(other, InitOptions.of(Needs.report("missing-code.csv"), "fault"));
    assertThat(new Folder(other).solve(Map.of("temp", -9999.0)).problem().isEmpty()).isTrue();
  }
}
