package dev.precedent.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.ImportOptions;
import dev.precedent.InitResult;
import dev.precedent.Reasoner;
import dev.precedent.Search;
import dev.precedent.inference.InitOptions;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.Decision;
import dev.precedent.model.InputException;
import dev.precedent.model.Precedent;
import dev.precedent.model.codecs.Moments;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Output;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Dates, times, sets, strings and places: in files, in the store and in rules. */
class RicherTypesTest {
  private static final String DOMAIN =
      """
      format: 1
      problem:
        seen: {type: date, range: [2024-01-01, 2024-12-31]}
        hour: {type: time}
        stamp: {type: datetime, weight: 0}
        signs: {type: set, values: [noise, heat, "leak, small"]}
        model: {type: string}
        site: {type: location}
      solution:
        due: {type: date}
        parts: {type: set, open: true}
      """;

  @TempDir Path path;

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "seen # 2024/1/31 # 2024-01-31",
        "seen # 31.01.2024 # 2024-01-31",
        "seen # 1.2.2024 # 2024-02-01",
        "seen # 31/01/2024 # 2024-01-31",
        "seen # 1/31/2024 # 2024-01-31",
        "seen # 31-Jan-2024 # 2024-01-31",
        "seen # Wednesday, January 31st, 2024 # 2024-01-31",
        "seen # 20240131 # 2024-01-31",
        "seen # 45322 # 2024-01-31",
        "seen # 2024-01-31 00:00:00 # 2024-01-31",
        "seen # 3/3/2024 # 2024-03-03",
        "seen # ..31 Jan 2024 # ..2024-01-31",
        "hour # 2:05 PM # 14:05:00",
        "hour # 12 am # 00:00:00",
        "hour # 9h30 # 09:30:00",
        "stamp # 31.01.2024 14:30 # 2024-01-31T14:30:00",
        "stamp # 2024-01-31T00:30:15.250+01:00 # 2024-01-30T23:30:15",
        "signs # HEAT, noise # heat; noise",
        "signs # leak, small # leak, small",
        "site # 48,5; -11,25 # 48.5, -11.25",
        "site # 33°51'S 151°12'E # -33.85, 151.2"
      })
  void aValueIsReadAsPeopleWriteIt(String name, String text, String expected) {
    assertThat(new Inputs(Domain.parse(DOMAIN, "d")).problem(Map.of(name, text)).get(name))
        .hasToString(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "seen # 01/02/2024 # could be 2024-02-01 or 2024-01-02",
        "seen # 01/02/24 # could be 2024-02-01 or 2024-01-02",
        "seen # 2024-02-30 # not a date",
        "seen # 2024-01-31 14:30 # not a date",
        "hour # 25:00 # not a time",
        "signs # noise, heta # Did you mean \"heat\"?",
        "site # 151, -33 # latitude comes first"
      })
  void aDoubtfulValueIsRefused(String name, String text, String message) {
    assertThatThrownBy(() -> new Inputs(Domain.parse(DOMAIN, "d")).problem(Map.of(name, text)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void initFindsDatesAndTheirOrderFromTheColumn() {
    Path file =
        new Folder(path).file("f.csv", "seen,at,y\n01/02/2024,9:00,a\n25/02/2024,17:30,b\n");
    assertThat(Reasoner.init(path.resolve("d"), InitOptions.of(file, "y")).attributes())
        .extracting(InitResult.Column::values)
        .containsExactly("2024-02-01 to 2024-02-25", "a time", "a, b");
    Path doubtful = new Folder(path).file("g.csv", "seen,y\n03/04/2024,a\n");
    try (Reasoner reasoner = Reasoner.open(path.resolve("d"))) {
      Output.assertRefusal(() -> reasoner.cases().importFile(doubtful)).contains("--dates");
      reasoner
          .cases()
          .importFile(
              doubtful,
              ImportOptions.DEFAULT.reading(
                  new ReadOptions(null, null, Moments.Order.MDY, null, List.of())));
      assertThat(reasoner.cases().list(2, 1).get(0).get("seen")).hasToString("2024-03-04");
    }
  }

  @Test
  void theyPassThroughRulesTheStoreAndExport() {
    Folder folder =
        new Folder(path)
            .with("domain.yaml", DOMAIN)
            .with(
                "cases.jsonl",
                """
                {"id": "a", "seen": {"min": "2024-03-01"}, "hour": "08:00", "stamp": "2024-03-01 08:00", "signs": ["leak, small", "heat"], "model": "X|1", "site": {"lat": 48, "lon": 11}, "parts": ["Seal"]}
                {"id": "b", "signs": [], "due": "2024-01-01"}
                """)
            .rule(
                "Plan",
                "transform",
                "Problem( signs contains \"heat\", site.lat > 40, hour.hour < 9, $seen : seen ) $s"
                    + " : Solution()",
                "$s.setDue( $seen.plusDays( 7 ) ); $s.getParts().add( \"fan\" );");
    Decision decision =
        folder.solve(
            Map.of(
                "seen",
                LocalDate.of(2024, 3, 5),
                "hour",
                "8:00",
                "signs",
                List.of("heat", "leak, small"),
                "model",
                "x|1",
                "site",
                "48 11"));
    assertThat(decision.solution()).hasToString("due=2024-03-12, parts=Seal; fan");
    assertThat(decision.precedents().get(0).similarity()).isEqualTo(1);
    assertThat(folder.<Decision>use(reasoner -> reasoner.decisions().get(decision.id())))
        .isEqualTo(decision);
    for (ExportFormat format : ExportFormat.values()) {
      StringWriter out = new StringWriter();
      folder.use(reasoner -> reasoner.cases().export(out, format));
      assertThat(
              folder
                  .use(
                      reasoner -> reasoner.cases().importFile(folder.file("again", out.toString())))
                  .unchanged())
          .isEqualTo(2);
    }
    assertThat(
            folder.<List<Precedent>>use(
                reasoner ->
                    reasoner
                        .retriever(
                            Search.DEFAULT.where(
                                "seen >= 2024-06-01 and 'heat' in signs and hour < 9:00"))
                        .retrieve(Map.of("model", "y"))))
        .extracting(Precedent::id)
        .containsExactly("a");
  }
}
