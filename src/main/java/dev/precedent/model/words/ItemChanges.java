package dev.precedent.model.words;

import static java.util.stream.Collectors.joining;

import com.github.difflib.DiffUtils;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells what an edit did to a set or a list, without repeating all of it. */
public final class ItemChanges {
  private ItemChanges() {}

  /** As in: + "Flush", − "Rinse", moved "Test". Empty unless both are sets or lists. */
  public static Optional<String> between(Value from, Value to) {
    if (!(from instanceof Value.Items before && to instanceof Value.Items after)) {
      return Optional.empty();
    }
    List<String> added = new ArrayList<>();
    List<String> removed = new ArrayList<>();
    DiffUtils.diff(before.items(), after.items())
        .getDeltas()
        .forEach(
            delta -> {
              removed.addAll(delta.getSource().getLines());
              added.addAll(delta.getTarget().getLines());
            });
    return Optional.of(
        Stream.concat(
                removed.stream()
                    .filter(item -> !added.contains(item))
                    .map(item -> "− " + Spelling.quote(item)),
                added.stream()
                    .map(item -> (removed.contains(item) ? "moved " : "+ ") + Spelling.quote(item)))
            .collect(joining(", ")));
  }

  /** The same for each set and list that differs between two solutions. */
  public static List<String> between(@Nullable Values from, @Nullable Values to) {
    return from == null || to == null
        ? List.of()
        : to.known().keySet().stream()
            .flatMap(
                name ->
                    between(from.get(name), to.get(name))
                        .filter(edits -> !edits.isEmpty())
                        .map(edits -> name + " " + edits)
                        .stream())
            .toList();
  }
}
