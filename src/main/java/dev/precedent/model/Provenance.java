package dev.precedent.model;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.precedent.model.words.Texts;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How a case's solution came about.
 *
 * @param kind whether it was seen, or was an answer that a person accepted or corrected
 * @param by that person, or whoever last edited the solution; or empty
 * @param at when, in ISO 8601; empty for a case that was only imported
 * @param rules the authors' rules that had shaped the answer
 * @param basis the solution as it is before the rules act, which is what later answers start from;
 *     empty where that is the solution itself
 * @param restsOn by name, a hash of each rule whose effect the basis still holds. The case is not
 *     cited while one of them is changed or gone
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record Provenance(
    Kind kind,
    String by,
    String at,
    List<String> rules,
    @JsonInclude(value = JsonInclude.Include.CUSTOM, valueFilter = Usual.class) Values basis,
    Map<String, String> restsOn) {
  /** That of a case from a file. */
  public static final Provenance NONE =
      new Provenance(Kind.OBSERVED, "", "", List.of(), Values.NONE, Map.of());

  /** The three ways to a solution. */
  public enum Kind {
    OBSERVED,
    ACCEPTED,
    CORRECTED;

    @JsonValue
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Tells Jackson to leave out what says nothing, by being equal to it. */
  static final class Usual {
    @Override
    public boolean equals(@Nullable Object value) {
      return value == null || NONE.equals(value) || Values.NONE.equals(value);
    }

    @Override
    public int hashCode() {
      return 0;
    }
  }

  @JsonCreator
  static Provenance read(
      @JsonProperty("kind") @Nullable Kind kind,
      @JsonProperty("by") @Nullable String by,
      @JsonProperty("at") @Nullable String at,
      @JsonProperty("rules") @Nullable List<String> rules,
      @JsonProperty("basis") @Nullable Values basis,
      @JsonProperty("restsOn") @Nullable Map<String, String> restsOn) {
    return new Provenance(
        requireNonNullElse(kind, Kind.OBSERVED),
        requireNonNullElse(by, ""),
        requireNonNullElse(at, ""),
        List.copyOf(requireNonNullElse(rules, List.of())),
        requireNonNullElse(basis, Values.NONE),
        requireNonNullElse(restsOn, Map.of()));
  }

  /** That of a solution which no rule has shaped. */
  public static Provenance of(Kind kind, String by, String at) {
    return new Provenance(kind, by, at, List.of(), Values.NONE, Map.of());
  }

  @JsonIgnore
  public boolean isAccepted() {
    return kind == Kind.ACCEPTED;
  }

  @JsonIgnore
  public boolean isCorrected() {
    return kind == Kind.CORRECTED;
  }

  /** What later answers start from, for a case with this solution. */
  public Values basisOf(Values solution) {
    return basis.isEmpty() ? solution : basis;
  }

  /** This with its basis in other terms, such as after a renaming. */
  public Provenance mapping(UnaryOperator<Values> change) {
    return basis.isEmpty()
        ? this
        : new Provenance(kind, by, at, rules, change.apply(basis), restsOn);
  }

  /** In a few words; empty for a case that was only imported. */
  public String describe() {
    return equals(NONE)
        ? ""
        : kind
            + (by.isEmpty() ? "" : " by " + by)
            + (basis.isEmpty() ? "" : "; before the rules, " + Texts.values(basis));
  }
}
