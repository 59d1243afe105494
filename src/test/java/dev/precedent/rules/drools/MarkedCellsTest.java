package dev.precedent.rules.drools;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.Authoring;
import dev.precedent.testing.Folder;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MarkedCellsTest {
  private static final String TABLE =
      """
      RULEFLOW-GROUP,transform
      RuleTable Marks
      CONDITION,CONDITION,ACTION
      Problem,$s : Solution,
      %s,power > $param,"$s.setSeal( ""double"" );"
      When,Above,Then
      %s,1,%s
      """;

  @TempDir Path path;

  @ParameterizedTest
  @CsvSource({
    "flow > 50, X, double",
    "flow > 500, x, single",
    "hot == true, yes, double",
    "hot == false, x, single",
    "flow > 500, no, double",
    "since < $param, 2021-01-01, double"
  })
  void aMarkAppliesTheConditionAsItIsWritten(String code, String cell, String seal) {
    assertThat(
            folder(code, cell, "x")
                .solve(Map.of("flow", 100, "head", 50, "hot", true, "since", "2020-05-01"))
                .solution()
                .text("seal"))
        .hasValue(seal);
  }

  @ParameterizedTest
  @CsvSource({
    "flow > 50, x, no, would count as a mark",
    "flow > 50, 70, x, has no $param",
    "fluid, -, x, leave the cell empty"
  })
  void aCellThatWouldDoSomethingElseIsRefused(
      String code, String cell, String action, String message) {
    folder(code, cell, action);

    assertThat(Authoring.in(path).check().problems())
        .anyMatch(each -> each.message().contains(message));
  }

  private Folder folder(String code, String cell, String action) {
    return Folder.pumps(path)
        .with(
            "domain.yaml",
            Folder.PUMPS.replace("problem:\n", "problem:\n  since: {type: date, weight: 0}\n")
                + "retrieval: {k: 1}")
        .with("rules/a.drl.csv", TABLE.formatted(code, cell, action));
  }
}
