package dev.precedent.similarity.measures;

import dev.precedent.model.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/** The inverted index of the sets in a few thousand rows. */
public final class ItemIndex {
  private final int[] sizes;
  private final Map<String, int[]> rows;

  ItemIndex(List<@Nullable Value> sets) {
    sizes = new int[sets.size()];
    Map<String, List<Integer>> found = new HashMap<>();
    for (int row = 0; row < sizes.length; row++) {
      sizes[row] = -1;
      if (sets.get(row) instanceof Value.Items set) {
        sizes[row] = set.items().size();
        for (String item : set.items()) {
          found.computeIfAbsent(item, any -> new ArrayList<>()).add(row);
        }
      }
    }
    rows =
        found.entrySet().stream()
            .collect(
                Collectors.toUnmodifiableMap(
                    Map.Entry::getKey,
                    each -> each.getValue().stream().mapToInt(Integer::intValue).toArray()));
  }

  /** How many items a row has; -1 if it has no set. */
  int size(int row) {
    return sizes[row];
  }

  /** For each row, how many of some items it has. */
  int[] shared(List<String> items) {
    int[] counts = new int[sizes.length];
    for (String item : items) {
      for (int row : rows.getOrDefault(item, ArrayUtils.EMPTY_INT_ARRAY)) {
        counts[row]++;
      }
    }
    return counts;
  }
}
