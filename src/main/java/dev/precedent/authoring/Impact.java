package dev.precedent.authoring;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.precedent.model.Values;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * What an edit of the knowledge does to the answers.
 *
 * @param against the version that the folder was compared with
 * @param files the files that differ; none if the two are the same
 * @param decisions on the problems of past decisions
 * @param cases on each case, answered from the others
 * @param accuracy the part of the answers that is right, where it is known what held; null if that
 *     is nowhere known
 * @param errors by a number of the solution, its mean absolute error where both gave it
 * @param rules the differences by the edited rule that had a part in them; one may count under
 *     several
 * @param differences each answer that differs, the broken ones first
 * @param redundant the cases that became so: another now solves them, and all that they solve
 * @param pivotal the cases that no other solves any longer
 * @param notes what limits the comparison
 */
public record Impact(
    String against,
    List<String> files,
    Tally decisions,
    Tally cases,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Shift accuracy,
    Map<String, Shift> errors,
    List<ByRule> rules,
    List<Difference> differences,
    List<String> redundant,
    List<String> pivotal,
    List<String> notes) {
  /** How an answer differs. */
  public enum Kind {
    /** It was right and is not, or a rule now fails on it. */
    BROKEN,
    /** It was not right and is, or a rule no longer fails on it. */
    FIXED,
    /** Its solution or status differs otherwise. */
    CHANGED;

    @JsonValue
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** How many answers were compared, and how many of them differ in each way. */
  public record Tally(long tried, long fixed, long broken, long changed) {
    static Tally of(long tried, List<Difference> differences) {
      ToLongFunction<Kind> count =
          kind -> differences.stream().filter(each -> each.kind == kind).count();
      return new Tally(
          tried,
          count.applyAsLong(Kind.FIXED),
          count.applyAsLong(Kind.BROKEN),
          count.applyAsLong(Kind.CHANGED));
    }
  }

  /** A figure under the earlier and the edited knowledge. */
  public record Shift(double before, double after) {}

  /**
   * The differences in which one rule had a part.
   *
   * @param rule its name; empty for those that no edited rule explains
   * @param edit {@code added}, {@code removed} or {@code edited}; or empty
   */
  public record ByRule(String rule, String edit, long fixed, long broken, long changed) {}

  /**
   * One side's answer.
   *
   * @param status the decision's, or {@code failed}
   * @param solution null if there is none
   * @param error the failure of a rule, or empty
   */
  public record Reply(
      String status,
      @Nullable Values solution,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) String error) {}

  /**
   * One problem that the two answer differently.
   *
   * @param source {@code decision} or {@code case}
   * @param id that of the decision or the case
   * @param truth what really held; null if nobody has said
   * @param rules the edited rules that had a part in it
   */
  public record Difference(
      Kind kind,
      String source,
      String id,
      Reply before,
      Reply after,
      @Nullable Values truth,
      List<String> rules) {}

  @JsonProperty
  public long fixed() {
    return decisions.fixed + cases.fixed;
  }

  @JsonProperty
  public long broken() {
    return decisions.broken + cases.broken;
  }

  @JsonProperty
  public long changed() {
    return decisions.changed + cases.changed;
  }

  /** Whether a rule fails on a problem that it did not fail on before. */
  public boolean fails() {
    return differences.stream().anyMatch(each -> !each.after.error.isEmpty());
  }
}
