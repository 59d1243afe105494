package dev.precedent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.precedent.model.Decision;
import dev.precedent.model.InputException;
import dev.precedent.model.Question;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Machines;
import dev.precedent.testing.Output;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConversationTest {
  @TempDir Path path;

  @Test
  void questionsGoByInformationForTheirCost() {
    assertThat(bySpeed(Machines.YAML).solve(Map.of()).questions().get(0).attribute())
        .isEqualTo("speed");
    List<Question> costly =
        bySpeed(Machines.YAML.replace("speed: {", "speed: {cost: 10000, "))
            .solve(Map.of("age", 3, "dust", 3))
            .questions();
    assertThat(costly)
        .extracting(Question::attribute)
        .containsExactlyInAnyOrder("speed", "load", "paint", "spare");
    assertThat(costly.get(0).attribute()).isNotEqualTo("speed");
    assertThat(costly)
        .isSortedAccordingTo(Comparator.comparingDouble(each -> -each.information() / each.cost()));
  }

  @Test
  void aDialogueStopsWhenSureAndNeverRepeatsASkippedQuestion() {
    try (Reasoner reasoner = bySpeed(Machines.YAML + "revise: {minCoverage: 0.1}").open()) {
      Conversation sure = reasoner.converse(Map.of(), Conversation.SURE);
      assertThatThrownBy(() -> sure.answer("speed", "fast")).isInstanceOf(InputException.class);
      sure.answer(sure.next().orElseThrow().attribute(), 9);
      assertThat(sure.next()).isEmpty();
      assertThat(sure.decision().solution()).hasToString("state=failed");

      Conversation mute = reasoner.converse(Map.of(), Conversation.SURE);
      List<String> asked = new ArrayList<>();
      while (mute.next().isPresent()) {
        asked.add(mute.next().get().attribute());
        mute.skip(asked.get(asked.size() - 1));
      }
      assertThat(asked).hasSize(6).doesNotHaveDuplicates();
      assertThat(reasoner.decisions().latest(9)).isEmpty();
    }
  }

  @Test
  void theTerminalAsksAgainAfterABadValueAndStoresTheDecision() {
    bySpeed(Machines.YAML + "revise: {minCoverage: 0.1}");
    InputStream real = System.in;
    try {
      System.setIn(new ByteArrayInputStream("fast\n9\n".getBytes(UTF_8)));
      Output output = Output.of("ask", path, "--json");
      assertThat(output.err()).contains("speed (0 to 10)? ", "not a number");
      assertThat(output.json().at("/solution/state").asText()).isEqualTo("failed");
    } finally {
      System.setIn(real);
    }
    assertThat(Output.of("decisions", path, "--json").json()).hasSize(1);
  }

  @Test
  void aCostlyMissWinsWithLessSupportButIsNoLikelierForThat() {
    Decision decision =
        new Folder(path)
            .with(
                "domain.yaml",
                Machines.YAML.replace("[ok, failed]", "[ok, failed], costs: {failed: 6}")
                    + "retrieval: {vote: equal}")
            .with("cases.csv", "speed,load,state\n1,1,ok\n2,1,ok\n3,1,ok\n4,1,failed")
            .solve(Map.of("speed", 1, "load", 1));
    assertThat(decision.solution()).hasToString("state=failed");
    assertThat(decision.candidates().get(0).support()).isCloseTo(6 / 9.0, within(1e-9));
    assertThat(decision.confidence()).isCloseTo(0.25, within(1e-9));
  }

  private Folder bySpeed(String yaml) {
    return Machines.of(path, yaml, 300, (speed, load) -> speed > 5 ? "failed" : "ok");
  }
}
