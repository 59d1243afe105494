package dev.precedent.cycle.reuse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.precedent.model.Candidate;
import dev.precedent.model.Decision;
import dev.precedent.model.Precedent;
import dev.precedent.model.Question;
import dev.precedent.model.Status;
import dev.precedent.testing.Folder;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VoteTest {
  private static final String DOSES =
      """
      format: 1
      problem: {x: {type: number, range: [0, 10]}}
      solution: {drug: {type: category, values: [p, q, r]}, dose: {type: number}}
      """;

  @TempDir Path path;

  @Test
  void aNumberIsAveragedOverTheWinnersPrecedentsOnly() {
    Decision decision =
        solve("retrieval: {vote: proportional}", "a,1,p,10\nb,3,p,20\nc,2,q,1000", 0);
    assertThat(decision.precedents())
        .extracting(p -> Math.round(p.share() * 24))
        .containsExactly(9L, 8L, 7L);
    assertThat(decision.solution().number("dose").orElseThrow())
        .isCloseTo((0.9 * 10 + 0.7 * 20) / 1.6, within(1e-9));
    assertThat(decision.confidence()).isCloseTo(2 / 3.0, within(1e-9));
    assertThat(decision.calibrated()).isFalse();
    assertThat(decision.status()).isEqualTo(Status.SOLVED);
  }

  @Test
  void byDefaultSharesFollowTheOddsOfSimilarity() {
    assertThat(solve("", "a,2,p,1\nb,5,q,1", 0).confidence()).isCloseTo(4 / 5.0, within(1e-5));
  }

  @Test
  void aTieGoesToReviewWhateverTheThresholdAndFollowsRank() {
    Decision decision = solve("revise: {minSupport: 0}", "b,4,p,1\na,6,q,1", 5);
    assertThat(decision.reasons()).containsExactly("The vote is tied");
    assertThat(decision.candidates())
        .extracting(candidate -> candidate.solution().toString())
        .containsExactly("drug=q", "drug=p");
  }

  @Test
  void aWeakVoteGoesToReviewAtTheDomainsThreshold() {
    assertThat(solve("", "a,4,p,1\nb,6.2,q,1", 5).reasons())
        .singleElement()
        .asString()
        .startsWith("The vote is weak");
    assertThat(solve("revise: {minSupport: 0.5}", "", 5).status()).isEqualTo(Status.SOLVED);
  }

  @Test
  void anExceptionBeatsItsGeneralization() {
    Decision decision = solve("", "a,*,p,1\nb,0..9,p,1\nz,5,q,2", 5);
    assertThat(decision.precedents()).extracting(Precedent::id).containsExactly("z", "a", "b");
    assertThat(decision.precedents()).extracting(Precedent::share).containsExactly(1.0, 0.0, 0.0);
    assertThat(solve("", "", 7).solution()).hasToString("drug=p, dose=1");
  }

  @Test
  void nothingSimilarMeansAbstainingWithTheCandidatesStillShown() {
    Decision decision = solve("", "a,0,p,1\nb,0,q,1", 10);
    assertThat(decision.status()).isEqualTo(Status.ABSTAINED);
    assertThat(decision.solution()).isNull();
    assertThat(decision.novelty()).isEqualTo(1);
    assertThat(decision.candidates()).extracting(Candidate::support).containsExactly(0.5, 0.5);
  }

  @Test
  void anAnswerThatLacksACategoryGoesToReview() {
    assertThat(solve("", "a,5,,1\nb,6,q,2", 5).reasons())
        .containsExactly("The winning precedents leave drug unknown");
  }

  @Test
  void numbersThatDisagreeWidelyGoToReview() {
    Folder folder =
        new Folder(path)
            .with("domain.yaml", DOSES.replaceAll("drug: \\{.*?}, ", ""))
            .with("cases.csv", "x,dose\n1,10\n1,9000\n5,100");
    assertThat(folder.solve(Map.of("x", 1)).reasons())
        .containsExactly("The precedents disagree widely");
    assertThat(folder.solve(Map.of("x", 5)).status()).isEqualTo(Status.SOLVED);
  }

  @Test
  void anyValueTellsNothing() {
    assertThat(Folder.pumps(path).solve(Map.of("flow", "*", "head", "*")).status())
        .isEqualTo(Status.NEEDS_INFORMATION);
  }

  @Test
  void aCaseWithoutASolutionIsNotCited() {
    assertThat(solve("", "a,5,,\nb,6,q,", 5).precedents())
        .extracting(Precedent::id)
        .containsExactly("b");
  }

  @Test
  void tooLittleMeansAskingUntilTheCoverageWouldDo() {
    Decision decision =
        Folder.pumps(path)
            .with("domain.yaml", Folder.PUMPS + "revise: {minCoverage: 0.5}")
            .solve(Map.of());
    assertThat(decision.status()).isEqualTo(Status.NEEDS_INFORMATION);
    assertThat(decision.questions())
        .hasSize(4)
        .filteredOn(Question::required)
        .extracting(Question::attribute)
        .containsExactly("flow", "fluid");
  }

  private Decision solve(String settings, String rows, double x) {
    return new Folder(path)
        .with("domain.yaml", DOSES + settings)
        .with("cases.csv", "id,x,drug,dose\n" + rows)
        .solve(Map.of("x", x));
  }
}
