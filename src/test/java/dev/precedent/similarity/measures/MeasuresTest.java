package dev.precedent.similarity.measures;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.precedent.model.InputException;
import dev.precedent.model.Json;
import dev.precedent.model.RuleException;
import dev.precedent.model.Value;
import dev.precedent.testing.Folder;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MeasuresTest {
  private static final String NUMBER = "type: number, range: [0, 100], measure: ";
  private static final String TREE =
      "tree: {liquid: [aqueous, oil], aqueous: [water, acid], gas: [air]}";

  @TempDir Path path;

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        NUMBER + "{linear: 20} # 50 # 55 # 0.75",
        NUMBER + "{threshold: 0.2} # 0.9 # 1.1 # 1",
        NUMBER + "{threshold: 0.2} # 0.9 # 1.2 # 0",
        NUMBER + "{polynomial: 2} # 50 # 100 # 0.25",
        NUMBER + "{exponential: 10} # 50 # 30 # 0.25",
        NUMBER + "{sigmoid: {half: 10, softness: 2}} # 50 # 60 # 0.5",
        NUMBER + "{sigmoid: {half: 10, softness: 2}} # 50 # 50 # 1",
        NUMBER + "{trapezoid: {full: 5, zero: 15}} # 50 # 42.5 # 0.75",
        NUMBER + "{piecewise: [[-10, 0], [0, 1], [20, 0.5]]} # 50 # 60 # 0.75",
        NUMBER + "{piecewise: [[-10, 0], [0, 1], [20, 0.5]]} # 50 # 99 # 0.5",
        NUMBER + "{cyclic: 360} # 350 # 35 # 0.75",
        NUMBER + "{cyclic: 360} # 10 # 300..380 # 1",
        NUMBER + "{below: {constant: 1}} # 50 # 10 # 1",
        NUMBER + "{below: {constant: 1}} # 50 # 60 # 0.9",
        "type: ordinal, values: [a, b, c, d, e], measure: {above: {constant: 0}} # c # a..b # 0.75",
        "type: category, measure: {taxonomy: {"
            + TREE
            + ", scores: {aqueous: 0.8}}} # water # acid # 0.8",
        "type: category, measure: {taxonomy: {" + TREE + "}} # water # oil # 0.3333",
        "type: category, measure: {taxonomy: {" + TREE + "}} # liquid # acid # 1",
        "type: category, measure: {taxonomy: {" + TREE + "}} # acid # liquid # 0.3333",
        "type: category, measure: {taxonomy: {" + TREE + "}} # water # air # 0",
        "type: category, measure: {taxonomy: {method: wu-palmer, "
            + TREE
            + "}} # water # oil # 0.4",
        "type: category, measure: {taxonomy: {method: path, " + TREE + "}} # water # oil # 0.25",
        "type: category, measure: {taxonomy: {method: path, " + TREE + "}} # water # air # 0.1667",
        "type: string # kitten # Sitting # 0.5714",
        "type: string, measure: jaro-winkler # MARTHA # marhta # 0.9611",
        "type: string, measure: {n-gram: 2} # night # nacht # 0.5",
        "type: set, open: true # a, B # b; c; d # 0.25",
        "type: set, open: true # [] # [] # 1",
        "type: set, open: true, measure: containment # a, b # b, c, d # 0.5",
        "type: set, measure: {best-match: {taxonomy: {"
            + TREE
            + ", scores: {aqueous: 0.8}}}} # water, air # acid, air # 0.9",
        "type: date, range: [2024-01-01, 2024-01-11] # 2 Jan 2024 # 05.01.2024 # 0.7",
        "type: date, measure: {exponential: 7} # 2024-01-01 # 2024-01-08..2024-06-01 # 0.5",
        "type: time # 23:00 # 2 am # 0.75",
        "type: datetime, measure: {linear: 1} # 2024-01-01T12:00+06:00 # 2024-01-01 # 0.75",
        "type: location, measure: {linear: 1000} # 0, 179.5 # 0 N 179.5 W # 0.8888",
        "type: string, measure: {custom: {name: prefix, length: 2}} # abc # abd # 1",
        NUMBER + "{custom: prefix} # 17 # 20..30 # 0"
      })
  void aMeasureGivesItsWorkedValue(
      String declaration, String query, String stored, double expected) {
    Folder folder =
        folder(declaration).with("cases.jsonl", Json.write(Map.of("a", stored, "ok", true)));
    assertThat(folder.use(reasoner -> reasoner.retrieve(Map.of("a", query))).get(0).similarity())
        .isCloseTo(expected, within(1e-4));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        NUMBER + "lineer # Did you mean \"linear\"?",
        NUMBER + "{exponential: 0} # must be above 0",
        NUMBER + "threshold # needs its parameters",
        NUMBER + "{trapezoid: {full: 5, zero: 5}} # farther",
        NUMBER + "{piecewise: [[1, 0], [0, 1]]} # must rise",
        NUMBER + "{piecewise: [[0, 0.5]]} # equal values must score 1",
        NUMBER + "jaccard # no measure \"jaccard\"",
        "type: number, measure: linear # needs a width",
        "type: date # needs \"range\"",
        "type: category, measure: {taxonomy: {tree: {a: [b], b: [c], c: [a]}}} # a cycle: a is"
            + " below c is below b is below a",
        "type: category, measure: {taxonomy: {tree: {a: [c], b: [c]}}} # one parent",
        "type: string, measure: {custom: prefx} # Did you mean \"prefix\"?",
        "type: string, measure: {custom: {name: prefix, length: x}} # could not be made"
      })
  void aBadMeasureIsRefusedWithItsLine(String declaration, String message) {
    assertThatThrownBy(folder(declaration)::open)
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("domain.yaml:3: ")
        .hasMessageContaining(message);
  }

  @Test
  void aUsersMeasureThatFailsIsNamedAndNeverScoredByDefault() {
    assertThatThrownBy(
            () ->
                new Custom("mine", (query, stored) -> Double.NaN)
                    .score(new Value.Real(1), new Value.Real(2)))
        .isInstanceOf(RuleException.class)
        .hasMessage("the measure \"mine\" gave NaN, not a score from 0 to 1, for \"1\" and \"2\".");
    Folder folder =
        folder("type: string, measure: {custom: {name: prefix, length: 9}}")
            .with("cases.csv", "a,ok\nshort,yes");
    assertThatThrownBy(() -> folder.solve(Map.of("a", "x")))
        .isInstanceOf(RuleException.class)
        .hasMessageContaining("the measure \"prefix\" threw");
  }

  private Folder folder(String declaration) {
    return new Folder(path)
        .with(
            "domain.yaml",
            "format: 1\nproblem:\n  a: {" + declaration + "}\nsolution: {ok: {type: boolean}}");
  }
}
