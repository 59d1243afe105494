package dev.precedent.model.codecs;

import dev.precedent.model.words.Spelling;
import java.util.Optional;
import java.util.Set;

/** The marks of a tick sheet. */
public final class Ticks {
  private static final Set<String> SET =
      Set.of("x", "X", "×", "✓", "✔", "✔️", "√", "☑", "☒", "✅", "•", "●");
  private static final Set<String> CLEAR = Set.of("☐", "○");

  private Ticks() {}

  /** What a mark, or a word such as yes or N, says. */
  public static Optional<Boolean> truth(String cell) {
    return isMark(cell) ? Optional.of(SET.contains(cell)) : Spelling.truth(cell);
  }

  public static boolean isMark(String cell) {
    return SET.contains(cell) || CLEAR.contains(cell);
  }
}
