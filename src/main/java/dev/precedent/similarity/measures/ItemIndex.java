package dev.precedent.similarity.measures;

import dev.precedent.model.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/** The inverted index of the items of a few thousand rows. */
public final class ItemIndex {
  private final int[] sizes;
  private final Map<Object, int[]> rows;

  ItemIndex(List<@Nullable Value> points, ItemCount measure) {
    sizes = new int[points.size()];
    Map<Object, List<Integer>> found = new HashMap<>();
    for (int row = 0; row < sizes.length; row++) {
      Value point = points.get(row);
      List<?> items = point == null ? List.of() : measure.items(point);
      sizes[row] = point == null ? -1 : items.size();
      for (Object item : items) {
        found.computeIfAbsent(item, any -> new ArrayList<>(1)).add(row);
      }
    }
    rows =
        found.entrySet().stream()
            .collect(
                Collectors.toUnmodifiableMap(
                    Map.Entry::getKey,
                    each -> each.getValue().stream().mapToInt(Integer::intValue).toArray()));
  }

  /** How many items a row has; -1 if it has no point. */
  int size(int row) {
    return sizes[row];
  }

  /** For each row, how many of some items it has. */
  int[] shared(List<?> items) {
    int[] counts = new int[sizes.length];
    for (Object item : items) {
      for (int row : rows.getOrDefault(item, ArrayUtils.EMPTY_INT_ARRAY)) {
        counts[row]++;
      }
    }
    return counts;
  }
}
