package dev.precedent.learning;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.precedent.evaluation.Figures;
import dev.precedent.knowledge.ErrorBudget;
import dev.precedent.model.Numbers;
import dev.precedent.model.words.Spelling;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What learning found. The figures are from held-out cases, answered through the real cycle.
 *
 * @param result what came of it
 * @param cases how many cases there were to learn from
 * @param heldOut how many of them were held out, in turn
 * @param before the figures of the authored knowledge
 * @param after those of the best that was learned, whether or not it is used
 * @param method how precedents are now found
 * @param weights the weight of each attribute that counts, the heaviest first
 * @param dropped the attributes that no longer count
 * @param virtual the formula of each new virtual attribute
 * @param dependent the attributes that say nearly the same
 * @param rules the adaptation rules
 * @param preferences those of reviewers
 * @param review the review threshold; null where the earlier knowledge is kept, or no case decided
 *     an answer
 * @param outlook what more cases would gain; null where they are too few to tell, or the answers
 *     are no better than guessing
 * @param designs how many it tried
 * @param followed the earlier runs whose designs it tried first, the most similar first
 */
public record LearnReport(
    Result result,
    int cases,
    int heldOut,
    Figures before,
    Figures after,
    Method method,
    Map<String, Double> weights,
    List<String> dropped,
    Map<String, String> virtual,
    List<Dependency> dependent,
    List<Rule> rules,
    Preferences preferences,
    @Nullable Review review,
    @Nullable Outlook outlook,
    int designs,
    @JsonSetter(nulls = Nulls.AS_EMPTY) List<String> followed) {
  /** The latest so many cases, and all that come after them, count so many times in a vote. */
  public record Recency(int cases, double times) {
    /** The same in a sentence. */
    public String described() {
      return "The outcomes have changed over time. So the latest %s and all later ones count %s times, and the figures are of those."
          .formatted(Spelling.count(cases, "case"), Numbers.exact(times));
    }
  }

  /** Which runs it followed, in a sentence, if any. */
  public Optional<String> precedents() {
    return followed.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "It tried %s, following the runs %s."
                .formatted(Spelling.count(designs, "design"), Spelling.list(followed)));
  }

  /**
   * What more cases would be likely to gain.
   *
   * @param cases twice as many as there are
   * @param fewerErrors the part of today's error that they would remove
   */
  public record Outlook(int cases, double fewerErrors) {
    /** The same in a sentence. */
    public String described() {
      return fewerErrors < 0.03
          ? "Twice the cases would likely gain little. A more telling attribute may gain more."
          : "With %d cases, twice as many, the error would likely be about %s smaller."
              .formatted(cases, Math.round(100 * fewerErrors) + "%");
    }
  }

  /** With fewer held-out cases, the figures are rough. */
  static final int FEW = 150;

  /** How far the accuracies can be trusted, where the held-out cases are few. */
  public Optional<String> caution() {
    return heldOut >= FEW || after.accuracy() == null
        ? Optional.empty()
        : Optional.of(
            "On so few cases, an accuracy may be off by %d points."
                .formatted(Math.round(100 / Math.sqrt(heldOut))));
  }

  /** What came of learning. */
  public enum Result {
    /** The new knowledge is in use. */
    @JsonProperty("learned")
    LEARNED,
    /**
     * It was no better than the authored, whose answers stay; their confidence is now calibrated.
     */
    @JsonProperty("kept-authored")
    KEPT_AUTHORED,
    /** It was no better than what was learned before, and nothing has changed. */
    @JsonProperty("kept-learned")
    KEPT_LEARNED
  }

  /**
   * How precedents are found.
   *
   * @param k how many
   * @param minkowski the aggregation's p, where it was learned
   * @param forest the part of the vote that goes by forest proximity
   * @param embedding the part that goes by affinity in an embedding
   * @param adjusted the numbers that are adjusted along a trend
   * @param topics whether texts are also compared by the solutions that their words point to
   * @param measures by attribute, the measure chosen for a text, a series, a vector, a graph or an
   *     image
   * @param recent null if a case's age does not matter
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Method(
      int k,
      @Nullable Double minkowski,
      double forest,
      double embedding,
      List<String> adjusted,
      boolean bayesian,
      boolean topics,
      Map<String, String> measures,
      @Nullable Recency recent) {}

  /**
   * Reviewers' preferences for one case over another.
   *
   * @param count how many there are
   * @param met with how many the similarity now agrees
   * @param followed whether they moved the weights in this learning
   */
  public record Preferences(int count, int met, boolean followed) {}

  /** Two attributes, and from 0 to 1 how well one tells the other. */
  public record Dependency(String first, String second, double strength) {}

  /**
   * A rule, with its error without and with it. For a number, it rests on so many pairs of cases,
   * and the error is a precedent's mean one. For an item or a category, they are cases, and the
   * part of them that had it wrong.
   */
  public record Rule(String name, int support, double errorBefore, double errorAfter) {}

  /** What is known of the error among unreviewed answers. */
  public enum Proof {
    /** It is within the budget, but for the budget's risk. */
    @JsonProperty("proven")
    PROVEN,
    /** Even without one error, there would be too few cases to prove that. */
    @JsonProperty("too-few-cases")
    TOO_FEW_CASES,
    /** The held-out answers had too many errors to prove it. */
    @JsonProperty("not-proven")
    NOT_PROVEN,
    /** The solution has only numbers, and the author stated no error. */
    @JsonProperty("not-asked")
    NOT_ASKED
  }

  /**
   * The review threshold for complete problems, and what it did to the held-out answers.
   *
   * @param proof what is known of it
   * @param budget what it was set for
   * @param threshold the confidence below which an answer is reviewed; 1 reviews all
   * @param unreviewed the part of the answers that reached it
   * @param error the part of those that was wrong
   * @param bound the most that this part may truly be, but for the risk
   * @param needed how many cases a proof takes at least
   * @param missed by class, how many of its cases were answered wrongly and not reviewed
   */
  public record Review(
      Proof proof,
      ErrorBudget budget,
      double threshold,
      double unreviewed,
      double error,
      double bound,
      int needed,
      Map<String, Integer> missed) {
    /** What the threshold does, in a sentence or two. */
    public String effect() {
      if (threshold == 1) {
        return "Every answer goes to review, since no confidence is known to be safe.";
      }
      return "Answers below a confidence of %s go to review. Of the held-out ones %s were not below it, and %s of those were wrong."
          .formatted(
              Numbers.percent(threshold), Numbers.percent(unreviewed), Numbers.percent(error));
    }
  }
}
