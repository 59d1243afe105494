package dev.precedent.model;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.precedent.model.words.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The conditions that a generalized case's points meet. Two are equal if their texts are. */
public final class Constraints {
  /** Those of an ordinary case. */
  public static final Constraints NONE = new Constraints(List.of(), null);

  private final List<String> texts;
  private final @Nullable Hull hull;

  private Constraints(List<String> texts, @Nullable Hull hull) {
    this.texts = texts;
    this.hull = hull;
  }

  /**
   * Conditions in the language of formulas. A semicolon outside quotes parts two, and blank ones
   * are left out.
   */
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public static Constraints of(List<String> texts) {
    List<String> kept =
        texts.stream()
            .flatMap(text -> parts(text, ";").stream())
            .map(text -> Spelling.clean(text).replaceAll("\\s*\\R\\s*", " "))
            .filter(text -> !text.isEmpty())
            .toList();
    return kept.isEmpty() ? NONE : new Constraints(kept, null);
  }

  /** A text cut at each of some characters that stands outside quotes. */
  public static List<String> parts(String text, String separators) {
    List<String> parts = new ArrayList<>();
    int start = 0;
    for (int at = 0; at <= text.length(); at++) {
      if (at == text.length() || separators.indexOf(text.charAt(at)) >= 0) {
        parts.add(text.substring(start, at));
        start = at + 1;
      } else if (text.charAt(at) == '"' || text.charAt(at) == '\'') {
        at = Math.max(at, text.indexOf(text.charAt(at), at + 1));
      }
    }
    return parts;
  }

  @JsonValue
  public List<String> texts() {
    return texts;
  }

  public boolean isEmpty() {
    return texts.isEmpty();
  }

  /** What was worked out about them when the case was stored. */
  public Optional<Hull> hull() {
    return Optional.ofNullable(hull);
  }

  public Constraints within(Hull newHull) {
    return new Constraints(texts, newHull);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Constraints theirs && texts.equals(theirs.texts);
  }

  @Override
  public int hashCode() {
    return texts.hashCode();
  }

  @Override
  public String toString() {
    return String.join("; ", texts);
  }
}
