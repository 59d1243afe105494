package dev.precedent.knowledge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.knowledge.yaml.DomainText;
import dev.precedent.model.InputException;
import dev.precedent.model.Type;
import dev.precedent.model.words.Spelling;
import dev.precedent.testing.Folder;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DomainTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      value = {
        "weight: 2; wieght: 2; domain.yaml:4: unknown key \"wieght\" in flow. Did you mean"
            + " \"weight\"?",
        "weight: 2; weight: -2; domain.yaml:4: weight must be from 0",
        "range: [0, 200],; ``; domain.yaml:5: head needs \"range\"",
        "[0, 500]; [500, 0]; domain.yaml:4: a range is [low, high]",
        "type: ordinal; type: ordnal; domain.yaml:7: no type \"ordnal\". Did you mean \"ordinal\"?",
        "oil: 0.4; oil: 1.4; domain.yaml:8: oil must be from 0 to 1",
        "oil: 0.4; oyl: 0.4; domain.yaml:8: the table has no value \"oyl\". Did you mean \"oil\"?",
        "flow * head; flow * power; domain.yaml:6: the formula of duty at position 8: power is part"
            + " of the solution",
        "flow * head; duty + 1; duty is not computed yet",
        "hot:; class:; domain.yaml:9: \"class\" cannot be a name in rules. Call it class_",
        "hot:; Flow:; domain.yaml:9: \"flow\" already names attribute flow",
        "hot:; flow:; domain.yaml:9: \"flow\" is given twice",
        "unit: kW; weight: 2; domain.yaml:11: unknown key \"weight\"",
        "[low, medium, high]; [low, low]; domain.yaml:7: \"low\" is listed twice",
        "format: 1; format: 2; domain.yaml:1: this release reads format 1, not 2",
        "name: pumps; `retrieval: {k: 0}`; domain.yaml:2: k must be from 1",
        "name: pumps; `name: [pumps`; not valid YAML"
      })
  void aMistakeIsRefusedWithItsLine(String right, String wrong, String message) {
    assertThatThrownBy(() -> Domain.parse(Folder.PUMPS.replace(right, wrong), "x"))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void allWeightsOfZeroAreRefused() {
    assertThatThrownBy(
            () ->
                Domain.parse(
                    "format: 1\n"
                        + "problem: {a: {type: boolean, weight: 0}}\n"
                        + "solution: {b: {type: boolean}}",
                    "x"))
        .hasMessageStartingWith("domain.yaml:2: every weight is 0");
  }

  @Test
  void deepNestingIsRefusedWithoutRecursion() {
    assertThatThrownBy(() -> Domain.parse("a: " + "[".repeat(50_000), "x"))
        .hasMessageContaining("nested more than 32 deep");
  }

  @Test
  void categoryValuesStayTheTextThatWasWritten() {
    assertThat(seals(Folder.PUMPS.replace("[single, double]", "[no, 01, 1.0, null, ~]")))
        .containsExactly("no", "01", "1.0", "null", "~");
  }

  @Property(seed = "1", tries = 300)
  void anyTextSurvivesBeingWrittenAsAValue(@ForAll String raw) {
    String text = Spelling.clean("x" + raw);
    assertThat(seals(DomainText.addValues(Folder.PUMPS, "seal", List.of(text))))
        .containsExactly("single", "double", text);
  }

  @Test
  void additionsKeepCommentsAndBlockStyle() {
    String before =
        "format: 1 # 😀\n"
            + "problem:\n"
            + "  a:\n"
            + "    type: category\n"
            + "    values:\n"
            + "      - x # first\n\n"
            + "# about the solution\n"
            + "solution: {b: {type: boolean}}\n";
    String after =
        DomainText.addAttributes(
            DomainText.addValues(before, "a", List.of("y: z")), List.of("c: {type: boolean}"));
    assertThat(after)
        .isEqualTo(
            before.replace("# first\n", "# first\n      - \"y: z\"\n  c: {type: boolean}\n"));
  }

  private static List<String> seals(String yaml) {
    return ((Type.Category) Domain.parse(yaml, "x").vocabulary().require("seal").type())
        .symbols()
        .names();
  }
}
