package dev.precedent.rules.drools;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.Authoring;
import dev.precedent.model.Decision;
import dev.precedent.model.Firing;
import dev.precedent.testing.Folder;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileOrderTest {
  private static final List<String> FILES =
      List.of(
          """
          salience 5
          ruleflow-group "transform"
          rule "Times two" when $s : Solution() then $s.setPower( $s.getPower() * 2 ); end
          """,
          """
          rule "Plus one" ruleflow-group "transform" when $s : Solution() then $s.setPower( $s.getPower() + 1 ); end
          rule "And squared" ruleflow-group "transform" when $s : Solution() then $s.setPower( $s.getPower() * $s.getPower() ); end
          """,
          """
          dialect "mvel"
          rule "Minus three" ruleflow-group "transform" when $s : Solution() then $s.power = $s.power - 3 end
          """);

  @ParameterizedTest
  @ValueSource(strings = {"a b c", "c b a", "z/x Y 0"})
  void whatFilesAreCalledChangesNothingAndOneFilesDefaultsReachNoOther(
      String names, @TempDir Path path) {
    Folder folder = Folder.pumps(path).with("domain.yaml", Folder.PUMPS + "retrieval: {k: 1}");
    Iterator<String> texts = FILES.iterator();
    Stream.of(names.split(" ", -1))
        .forEach(name -> folder.with("rules/" + name + ".drl", texts.next()));

    Decision decision = folder.solve(Map.of("flow", 100, "head", 50));

    assertThat(decision.rules())
        .map(Firing::name)
        .containsExactly("Times two", "Minus three", "Plus one", "And squared");
    assertThat(decision.solution().number("power")).hasValue(78 * 78);
  }

  @ParameterizedTest
  @ValueSource(strings = {"A Z 2", "Z A 2", "A Z 9"})
  void neitherARulesNameNorItsNumbersMoveItAndCheckSaysWhichComesFirst(
      String words, @TempDir Path path) {
    String[] parts = words.split(" ", -1);
    Folder folder =
        Folder.pumps(path)
            .rule(
                parts[0],
                "transform",
                "$s : Solution()",
                "$s.setPower( $s.getPower() * " + parts[2] + " );")
            .rule(parts[1], "transform", "$s : Solution()", "$s.setPower( $s.getPower() + 5 );");

    assertThat(folder.solve(Map.of("flow", 100, "head", 50)).rules())
        .map(Firing::name)
        .startsWith(parts[0], parts[1]);
    assertThat(Authoring.in(path).check().warnings())
        .anyMatch(each -> each.message().contains("as \"" + parts[0] + "\" in"));
  }
}
