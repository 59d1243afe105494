package dev.precedent.similarity.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.precedent.model.AttributeScore;
import dev.precedent.model.Decision;
import dev.precedent.model.Pairing;
import dev.precedent.model.Precedent;
import dev.precedent.model.Status;
import dev.precedent.model.Value;
import dev.precedent.similarity.Measure;
import dev.precedent.similarity.measures.TextMeasure;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Output;
import java.nio.file.Path;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MeaningTest {
  private static final String YAML =
      """
      format: 1
      problem:
        complaint: {type: text, measure: meaning}
      solution:
        part: {type: category, values: [starter, brakes, radiator]}
      retrieval: {k: 1}
      """;

  private static final String CASES =
      """
      id,complaint,part
      a,Engine fails to crank,starter
      b,Squealing when I slow down,brakes
      c,Coolant is dripping on the floor,radiator
      """;

  @TempDir Path path;

  @ParameterizedTest
  @CsvSource({"motor won't start, a", "noisy braking, b", "antifreeze leak, c"})
  void aTextFindsTheCaseThatSaysTheSameInOtherWords(String complaint, String id) {
    assertThat(folder(YAML).solve(Map.of("complaint", complaint)).precedents())
        .map(Precedent::id)
        .containsExactly(id);
  }

  @Test
  void theExplanationPairsTheWordsAndTheirPartsSumToTheScore() {
    Folder folder = folder(YAML.replace("measure: meaning", "measure: {bm25: {meaning: 0.5}}"));
    Decision decision = folder.solve(Map.of("complaint", "Engine won't start."));
    AttributeScore score = decision.precedents().get(0).attributes().get("complaint");

    assertThat(score.matches())
        .map(each -> each.query() + "~" + each.stored())
        .containsExactlyInAnyOrder("Engine~Engine", "won't~fails", "start~crank");
    assertThat(score.matches().stream().mapToDouble(Pairing::score).sum())
        .isCloseTo(score.similarity(), within(0.005));
    assertThat(Output.of("replay", path, decision.id(), "--json").out())
        .containsPattern("\"same\" ?: ?true");
  }

  @Property(tries = 30, seed = "5")
  void anyTwoTextsScoreFrom0To1(
      @ForAll @StringLength(max = 700) String first,
      @ForAll @StringLength(max = 20) String second) {
    Measure measure =
        new TextMeasure(TermAnalyzer.of("english", true, 3, true), TextQuery.Scoring.TF_IDF, 1);

    assertThat(measure.score(new Value.Symbol(first), new Value.Symbol(second)))
        .isBetween(0.0, 1.0);
    assertThat(measure.pairings(new Value.Symbol(first), new Value.Symbol(second)).orElseThrow())
        .allMatch(each -> each.score() >= 0);
  }

  @Test
  void wordsAreCutIntoTheLongestKnownPieces() {
    WordPieces pieces =
        new WordPieces(
            Map.of("[UNK]", 0, "over", 1, "o", 2, "##heat", 3, "##s", 4, "!", 5, "cafe", 6));

    assertThat(pieces.of("OVERheats!  Café\u00a0xyz", 9))
        .map(WordPieces.Piece::id)
        .containsExactly(1, 3, 4, 5, 6, 0);
    assertThat(pieces.of("OVERheats! over", 2))
        .map(WordPieces.Piece::word)
        .containsExactly("OVERheats", "OVERheats");
  }

  @Test
  void anotherLanguageIsRefused() {
    assertThatThrownBy(
            () -> folder(YAML.replace("type: text", "type: text, language: german")).open())
        .hasMessageContaining("only English");
  }

  @Test
  void noLibraryThatOpensConnectionsComesWithTheModel() {
    assertThat(getClass().getResource("/ai/djl/huggingface/tokenizers/HuggingFaceTokenizer.class"))
        .isNull();
  }

  private Folder folder(String yaml) {
    return new Folder(path).with("domain.yaml", yaml).with("cases.csv", CASES);
  }

  @ParameterizedTest
  @CsvSource({
    "meaning, no coolant dripping on the floor, true",
    "tf-idf, no coolant dripping on the floor, true",
    "meaning, coolant dripping on the floor, false",
    "meaning, 'no noise, coolant dripping on the floor', false",
    "meaning, Engine won't start, false",
    "tf-idf, Engine does not crank, false"
  })
  void anAnswerFromCasesThatSayTheOppositeIsReviewed(
      String measure, String complaint, boolean opposite) {
    Decision decision =
        folder(YAML.replace("measure: meaning", "measure: " + measure))
            .solve(Map.of("complaint", complaint));

    assertThat(decision.status()).isEqualTo(opposite ? Status.NEEDS_REVIEW : Status.SOLVED);
    assertThat(decision.reasons()).allMatch(reason -> reason.contains("the opposite of complaint"));
  }
}
