package dev.precedent.inference.readers;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.formats.Attachments;
import dev.precedent.knowledge.FileSettings;
import dev.precedent.model.codecs.UnitHeader;
import dev.precedent.model.vocabulary.Symbols;
import dev.precedent.testing.Output;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each column is given as its header and its cells, and is repeated to some 60 rows. */
class ColumnReadersTest {
  private static FileColumn column(String header, String cells, boolean solution) {
    Profile profile = new Profile(FileSettings.DEFAULT, Attachments.NONE);
    List<String> each = List.of(cells.split(";", -1));
    IntStream.range(0, Math.max(1, 60 / each.size()))
        .forEach(round -> each.forEach(cell -> profile.add(cell.strip())));
    return new FileColumn(header, UnitHeader.of(header).unit(), solution, false, 1, profile);
  }

  private static String describe(ColumnReading reading) {
    return Stream.of(
            reading.type().keyword(),
            reading.unit(),
            reading.type().listed().map(Symbols::toString).orElse(""),
            reading.checks().missing().isEmpty() ? "" : "missing " + reading.checks().missing(),
            reading.checks().ticked() ? "ticked" : "",
            reading.doubts().isEmpty() ? "" : "?")
        .filter(part -> !part.isEmpty())
        .collect(joining(" "));
  }

  private static void check(String header, String cells, String expected) {
    assertThat(
            describe(
                ColumnReaders.guess(
                    column(header.replace("=", ""), cells, header.startsWith("=")))))
        .isEqualTo(expected);
  }

  /** A header with = in front is the solution's. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
                  zip | 10115;80331;20095 | category [10115, 20095, 80331]
                  Part No. | 4711;815;99001 | category [815, 4711, 99001]
                  errorCode | 12.0;7.0;130.0 | category [7, 12, 130]
                  postcode | 01067;1E5;80331 | category [01067, 80331, 1E5]
                  =diagnosis | 250.00;401.9;486 | category [250.00, 401.9, 486]
                  =y | 250.00;401.9;345.10 | category [250.00, 345.10, 401.9] ?
                  =y | 250.0;V45.81;E880;401.9;428.0 | category [250.0, 401.9, 428.0, E880, V45.81]
                  =y | 4010;4020;4120 | category [4010, 4020, 4120] ?
                  =y | 0;1 | category [0, 1]
          =y | 11;23;47 | category [11, 23, 47] ?
          =y | 101;102;103 | category [101, 102, 103] ?
          =y | 5;120;401.9 | number ?
                  =dose | 100;200;400 | number
                  x | 007;012;130 | category [007, 012, 130] ?
                  x | 4711;8153;2209 | category [2209, 4711, 8153] ?
                  x | 1500;3000;1000 | number
                  x | 2019;2020;2021 | number
              x | 12E3;14E2;11E5 | category [14E2, 12E3, 11E5] ?
              steel | 304L;316L;304;316 | category [304, 316, 304L, 316L] ?
              titre | 1:16;1:32 | category [1:16, 1:32]
              Days since code | 0;12;40 | number
              Cost centre | 4100;4200;4310 | category [4100, 4200, 4310]
              thread | 1/4-20;3/8-16 | category [1/4-20, 3/8-16]
              Potassium (K) | 4.1;3.9 | number
                  lines of code | 120;4300;77 | number
                  Number of doors | 2;4;5 | number
                  Reynolds number | 2100;45000;380 | number
                  error | 0.12;-0.3;0.5 | number
          """)
  void codesKeepTheirSpelling(String header, String cells, String expected) {
    check(header, cells, expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
              t | <0.01;<0.01;<0.01;4.25 | number
              t | <0.01;<0.02;<0.01 | number
              size | lt-1/8;gt-1/8;dna | category [dna, gt-1/8, lt-1/8]
          age | <30;>=30 | category [<30, >=30]
          HNR | 21.64;27.183;23.047 | number
          t | 1.5;≥100;3-5;BDL;2 | number
              k | 4.1;2.9 L;6.2 H;6.8*;4.0 | number
              k | 4.1 mmol/L;2.9 mmol/L L;6.2 mmol/L (H) | number mmol/L
              volume | 2.9 L;3 L;500 mL | number L
              t | 38.5 °C;37.1°C;101.3 °F | number °C
              p | 2 bar;3 bar;45 psi | number bar
              w | 70kg;82kg;150 lbs | number kg
              price | $1,200.50;$3;$45 | number $
              size | 1/2";3/4";1 1/4";1" | number "
              Torque [Nm] | 40;42.5 | number Nm
              weight_kg | 70;82 | number kg
              x_min | 70;82 | number
              runs | 3 cycles;1 cycle;20 cycles | number cycles
              t | 1.5;null;n.a.;-;#DIV/0!;unknown;2 | number
              t | 40.8;51;72.4;-9999 | number missing [-9999.0] ?
              score | 1;2;3;4;5;99 | number missing [99.0] ?
              price | 199;299;499;999 | number
              t | -1;3;5;8;13;21;34;55;60;61;62;63 | number ?
              seat | 12A;14C;3F | category [12A, 14C, 3F]
              drive | 4WD;2WD;FWD | category [2WD, 4WD, FWD]
          """)
  void measurementsAreNumbers(String header, String cells, String expected) {
    check(header, cells, expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
              age | 60+;18-29;<18;30 - 59 | ordinal [<18, 18-29, 30 - 59, 60+]
              age | over 65;under 18;18 to 65;unknown | ordinal [under 18, 18 to 65, over 65]
              age | 1-5 years;0-6 months;6-12 months | ordinal [0-6 months, 6-12 months, 1-5 years]
              doors | 2;3;4;5more | ordinal [2, 3, 4, 5more]
              pain | Severe;none;Mild;mild to moderate;very severe | ordinal [none, Mild, mild to moderate, Severe, very severe]
              risk | high;vhigh;med;low;very low | ordinal [very low, low, med, high, vhigh]
              state | good;poor;excellent;fair | ordinal [poor, fair, good, excellent]
              protein | ++;neg;trace;+ | ordinal [neg, trace, +, ++]
              protein | 2+;neg;3+;1+ | ordinal [neg, 1+, 2+, 3+]
              stage | IIB;I;IV;IIA | ordinal [I, IIA, IIB, IV]
              size | XL;S;M;L | ordinal [S, M, L, XL]
              potassium | high;normal;low;critical low | ordinal [critical low, low, normal, high]
          protein | neg;none;+;1+;3+ | ordinal [neg, +, 3+]
          leaks | none;1;2;3 | ordinal [none, 1, 2, 3]
          type | I;II;III | category [I, II, III]
              level | low;high | category [high, low]
              =risk | low;medium;high | category [high, low, medium]
              noise | low;high;grinding | category [grinding, high, low]
          """)
  void bandsAndGradesAreOrdinals(String header, String cells, String expected) {
    check(header, cells, expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          leak | x;;X | boolean ticked
          leak | ✓;-; | boolean ticked
          leak | ☑;☐ | boolean
          leak | yes;; | boolean ticked ?
          leak | yes;no; | category [no, yes]
          axis | x;y | category [x, y]
          site | Bern;NULL;n.a.;none;- | category [-, Bern, none]
          """)
  void ticksAreYesAndTheirBlanksNo(String header, String cells, String expected) {
    check(header, cells, expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
              x | 0:46;36:51;12:37 | duration
              downtime | 8:46;16:51 | duration
              x | 1 h 30 min;45 min;2 d | duration
              x | 0 days 02:03:04;1 days 00:00:00 | duration
              x | 0:46;1:10;2:30 | duration ?
              start | 0:46;1:10;2:30 | time
              x | 08:46;16:51 | time
              x | 13/03/24;01/04/24 | date
              x | 20240315;20231201 | date
              service date | 45366;45400 | date
              x | Mar 2024;Apr 2024 | date
              x | 2010-11;2011-12;2012-13 | category [2010-11, 2011-12, 2012-13]
              x | 13.03.2024 - 09:10;14.03.2024;n.a. | datetime
              x | 01.2024;12.2023 | date
          x | 12°5';13°4';9°1';8°7';6°2' | category [12°5', 13°4', 6°2', 8°7', 9°1'] ?
          """)
  void timesAreToldFromDurations(String header, String cells, String expected) {
    check(header, cells, expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          bp | 120/80;165/102;119 / 78;n.a. | 2
          bp | 120/80 mmHg;165/102 mmHg;110/70 mmHg | 2
          box | 10x20x30;5x5x8;12x40x7 | 3
          pipe | 1/2;3/4;3/8 | 0
          day | 13/03/2024;1/4/2024;2/4/2024 | 0
          month | 03/2024;11/2023;12/2023 | 0
          order no | 12/345;13/346;14/1 | 0
          """)
  void severalReadingsInACellAreFound(String header, String cells, int count) {
    assertThat(PairReader.guess(column(header, cells, false)).orElse(0)).isEqualTo(count);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          number | 007;012;-9999 | number
          number:°F,-1 | 98;-1 | number °F missing [-1.0]
          category | 1;1.0;NULL | category [1, 1.0, NULL]
          ordinal | 3;1;2 | ordinal [1, 2, 3]
          ordinal:normal, swollen, tender | tender;normal | ordinal [normal, swollen, tender]
          time | 0:46;1:10 | time
          """)
  void aNamedTypeIsNeverGuessed(String type, String cells, String expected) {
    assertThat(describe(ColumnReaders.named(column("x", cells, false), type))).isEqualTo(expected);
  }

  @Test
  void aSolutionThatIsToBeClassifiedIsNeverAveraged() {
    assertThat(describe(ColumnReaders.classes(column("y", "5;12;120", true))))
        .isEqualTo("category [5, 12, 120]");
  }

  @Test
  void whatCannotBeToldIsRefusedWithItsOption() {
    Output.assertRefusal(() -> ColumnReaders.named(column("x", "b;a", false), "ordinal"))
        .contains("ordinal:b,a");
    Output.assertRefusal(() -> ColumnReaders.guess(column("t", "36.5;37;38.2;101.3 °F", false)))
        .contains("t=number:UNIT");
    Output.assertRefusal(() -> ColumnReaders.guess(column("lap time (min)", "3:25;4:10", false)))
        .contains("[mm:ss]");
  }
}
