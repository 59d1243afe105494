package dev.precedent.knowledge.kinds;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.precedent.formats.Inputs;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.Json;
import dev.precedent.model.words.Texts;
import dev.precedent.testing.Output;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One value means the same however it is written. */
class SpellingsTest {
  private static String read(String entry, String cell) {
    Domain domain =
        Domain.parse(
            "format: 1\nproblem:\n  x: {%s}\n  z: {type: boolean}\nsolution:\n  y: {type: boolean}\n"
                .formatted(entry),
            "test");
    return new Inputs(domain).problem(Map.of("x", cell)).get("x").toString();
  }

  private static String number(String unit, String cell) {
    return read(
        "type: number, range: [0, 5000]" + (unit == null ? "" : ", unit: \"" + unit + "\""), cell);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
              °C; 101.3 °F; 38.5
              °C; 32F; 0
              °C; 300 K; 26.85
              degF; 38,5 ºC; 101.3
              °C; 100.4..102.2 °F; 38..39
              °C; 100.4|102.2 °F; 38|39
              °C; 100.4-102.2 °F; 38..39
              bar; 14.5037737730209 PSI; 1
              kPa; 760 mm Hg; 101.325014435
              m3/h; 100 l/min; 6
              m³/h; 1 gpm; 0.22712470704
              g/L; 120 MG/DL; 1.2
              µmol/L; <0.5 mmol/l; ..500
              umol/L; 0.1 mM; 100
              mIU/L; 2.5 µIU/mL; 2.5
              10^9/L; 4500 /µL; 4.5
              x10³/µL; 4.5 10*9/L; 4.5
              kg; 150 lbs; 68.0388555
              mm; 1 1/2"; 38.1
              mm; ¾ in; 19.05
              Nm; 10 ft-lb; 13.5581794833
              N·m; 2 kNm; 2000
              kW; 100 hp; 74.5699871582
              rpm; 50 Hz; 3000
              years; 18 months; 1.5
              mm/s; 0.1 in/s; 2.54
              km/h; 10 miles per hour; 16.09344
              mL; 2.9 L; 2900
          cm; 5'10"; 177.8
          kg; 7 lb 8 oz; 3.401942775
          min; 1 h 30 min; 90
          10^9/L; 4.5 K/uL; 4.5
          g/L; 12 g/100 mL; 120
          rpm; 1450 r/min; 1450
          rpm; 1450 min-1; 1450
          bar; 1 kg/cm²; 0.980665
          $; ($65.09); -65.09
          EUR; 54,15-; -54.15
              mmol/L; 2.9 L; 2.9
              mmol/L; 6.2 mmol/L (H); 6.2
              mmol/L; H 6.2; 6.2
              EUR; €1.200,50; 1200.5
              $; -$5; -5
              widgets per shift; 12 widgets per shift; 12
              ; ≥100; 100..
              ; <= 0,5; ..0.5
              ; 60+; 60..
              ; ~5; 5
              ; 5 ± 0.2; 5
              ; -5 to -2; -5..-2
              ; 1,23,456; 123456
              ; 80%; 80
              ; n.a.; ?
              ; #DIV/0!; ?
          """)
  void aNumberIsConvertedToItsAttributesUnit(String unit, String cell, String expected) {
    assertThat(number(unit, cell)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
              mg/dL; 5.5 mmol/L; cannot be converted to mg/dL
              mmol/L; 4 mEq/L; cannot be converted
              bar; 5 kg; cannot be converted to bar
              bar; 5 furlongs; cannot be converted to bar
              EUR; $5; cannot be converted
              W; 5 mw; cannot be converted
          m3/h; 1 ML/d; cannot be converted
          bar; 2 barg; cannot be converted
              °C/min; 5 °F/min; cannot be converted
              ; 38.5 °C; has no unit
              ; 120/80; is not a number
              ; 9-5; is not a number
              ; 5 kg - 7 g; is not a number
          """)
  void aUnitThatCannotBeConvertedIsRefused(String unit, String cell, String message) {
    Output.assertRefusal(() -> number(unit, cell)).contains(message);
  }

  @Test
  void theDeclarationSettlesWhatTheCellLeavesOpen() {
    assertThat(read("type: number, range: [0, 1]", "80%")).isEqualTo("0.8");
    assertThat(read("type: number, range: [0, 200], column: \"Head [m]\"", "100 ft"))
        .isEqualTo("30.48");
    assertThat(read("type: number, unit: bar, range: [100 kPa, 2 MPa]", "<LOD")).isEqualTo("..1");
    assertThat(read("type: ordinal, values: [\"<18\", 18-29, \"30+\"]", "18")).isEqualTo("18-29");
    assertThat(read("type: duration, unit: min, range: [0, 9], column: \"Lap [mm:ss]\"", "3:30"))
        .isEqualTo("3.5");
    assertThat(read("type: category, values: [345.10, 401.9], open: true", "345.1"))
        .isEqualTo("345.1");
    Output.assertRefusal(() -> read("type: number, range: [800, 2900]", "1.200"))
        .contains("could be 1.2 or 1200");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "13-Mar-24",
        "13Mar24",
        "13/03/24",
        "3/13/24",
        "13.3.24",
        "13. März 2024",
        "13 de marzo de 2024",
        "Mar 13, '24",
        "2024-Mar-13",
        "2024年3月13日",
        "Wed, 13 Mar 2024",
        "13/Mar/2024"
      })
  void aDateIsReadInEachUsualSpelling(String cell) {
    assertThat(read("type: date, weight: 0", cell)).isEqualTo("2024-03-13");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "13.03.2024 - 09:10",
        "13.03.2024, 9:10 Uhr",
        "2024-03-13_09:10",
        "13/03/24 @ 9:10 am",
        "13.03.2024 / 09:10",
        "13.03.2024; 09:10",
        "13.03.2024 um 09:10",
        "13MAR2024:09:10:00",
        "20240313T091000",
        "20240313_0910",
        "2024-03-13 09.10.00",
        "2024-03-13_09-10-00",
        "13.03.2024-09:10",
        "09:10 13.03.2024",
        "2024-03-13 10:10:00+01",
        "2024-03-13T10:10+01:00",
        "2024-03-13T04:10-05:00",
        "2024-03-13T04:10:00.123-0500",
        "Wed, 13 Mar 2024 09:10:00 GMT",
        "13.03.2024 – 9h10"
      })
  void anyUsualMarkMayStandBeforeTheTime(String cell) {
    assertThat(read("type: datetime, weight: 0", cell)).isEqualTo("2024-03-13T09:10:00");
  }

  @Test
  void nobodyIsBornInTheFutureAndAHeaderMayGiveAProblemsUnit() {
    Domain domain =
        Domain.parse(
            """
            format: 1
            problem:
              dob: {type: date, weight: 0}
              temp: {type: number, unit: °C, range: [35, 42]}
              protein: {type: ordinal, values: [neg, 1+, 2+]}
            solution:
              y: {type: boolean}
            """,
            "test");
    assertThat(
            new Inputs(domain)
                .problem(
                    Map.of(
                        "temp",
                        Json.read("{\"min\": \"100.4 °F\", \"max\": \"39 °C\"}", JsonNode.class)))
                .get("temp"))
        .hasToString("38..39");
    int ahead = LocalDate.now(ZoneOffset.UTC).getYear() + 5;

    assertThat(
            Texts.values(
                new Inputs(domain)
                    .problem(
                        Map.of(
                            "dob", "13/05/" + ahead % 100, "Temp (°F)", 98.6, "protein", "none"))))
        .isEqualTo("dob=" + (ahead - 100) + "-05-13 temp=37 protein=neg");
  }

  @Test
  void aYearOfTwoDigitsIsInThePastOrJustAhead() {
    assertThat(read("type: date, weight: 0", "13-Mar-68")).isEqualTo("1968-03-13");
    assertThat(read("type: datetime, weight: 0", "12.03.2024 24:00:00"))
        .isEqualTo("2024-03-13T00:00:00");
    assertThat(read("type: date, weight: 0", "00.00.0000")).isEqualTo("?");
    Output.assertRefusal(() -> read("type: date, weight: 0", "24-03-13"))
        .contains("2013-03-24 or 2024-03-13");
  }
}
