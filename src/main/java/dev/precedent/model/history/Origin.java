package dev.precedent.model.history;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where one state of a case came from.
 *
 * @param action {@code import}, {@code edit}, a verdict, an operation of maintenance, {@code
 *     vocabulary} or {@code undo}
 * @param source the file and row of an import, or the rule of an operation; or empty
 * @param decision the decision whose outcome the case records, if any
 * @param parents the cases that maintenance made it from, as they were just before
 */
public record Origin(
    String action, String source, @Nullable String decision, List<String> parents) {
  /** An origin without parents. */
  public Origin(String action, String source, @Nullable String decision) {
    this(action, source, decision, List.of());
  }
}
