package dev.precedent.similarity.measures;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * How much two collections of items have in common.
 *
 * @param shared how many items; of lists, the length of the longest common subsequence
 * @param given how many the first has
 * @param wanted how many the second has
 */
public record CommonItems(int shared, int given, int wanted) {
  public static <T> CommonItems of(List<T> first, List<T> second, boolean ordered) {
    Map<T, List<Integer>> places = new HashMap<>();
    for (int i = second.size() - 1; i >= 0; i--) {
      places.computeIfAbsent(second.get(i), any -> new ArrayList<>(1)).add(i);
    }
    int[] ends = new int[second.size()];
    int length = 0;
    for (T item : first) {
      List<Integer> own = places.getOrDefault(item, List.of());
      if (!ordered && !own.isEmpty()) {
        own.remove(own.size() - 1);
        length++;
      }
      for (int place : ordered ? own : List.<Integer>of()) {
        length = extend(ends, length, place);
      }
    }
    return new CommonItems(length, first.size(), second.size());
  }

  /**
   * One step of Hunt and Szymanski (1977), which gives the new length of the longest subsequence.
   *
   * @param ends for each length so far, the least place at which a subsequence of it ends
   */
  public static int extend(int[] ends, int length, int place) {
    int at =
        length == 0 || place > ends[length - 1]
            ? length
            : -1 - Arrays.binarySearch(ends, 0, length, place);
    if (at >= 0) {
      ends[at] = place;
    }
    return Math.max(length, at + 1);
  }

  public double f1() {
    return given + wanted == 0 ? 1 : 2.0 * shared / (given + wanted);
  }

  public double precision() {
    return given == 0 ? f1() : (double) shared / given;
  }

  public double recall() {
    return wanted == 0 ? f1() : (double) shared / wanted;
  }
}
