package dev.precedent.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.support.DigestTable.Digest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class DigestTableTest {
  @Test
  void itHoldsWhatAMapOfListsHolds() {
    Random random = new Random(28);
    DigestTable table = new DigestTable();
    DigestTable counts = new DigestTable();
    Map<String, List<Long>> expected = new HashMap<>();
    for (int i = 0; i < 100_000; i++) {
      String key = "case-" + random.nextInt(40_000);
      long number = random.nextInt(5);
      table.add(Digest.of(key), number);
      List<Long> numbers = expected.computeIfAbsent(key, any -> new ArrayList<>());
      numbers.add(number);
      assertThat(counts.increment(Digest.of(key))).isEqualTo(numbers.size());
    }

    List<Long> distinct = new ArrayList<>();
    table.forEachDistinct(distinct::add);
    assertThat(distinct.stream().sorted().toList())
        .isEqualTo(
            expected.values().stream()
                .flatMap(numbers -> numbers.stream().distinct())
                .sorted()
                .toList());
    for (int i = 0; i < 50_000; i++) {
      Digest key = Digest.of("case-" + i);
      List<Long> numbers = expected.getOrDefault("case-" + i, List.of());
      assertThat(table.count(key)).isEqualTo(numbers.size());
      assertThat(counts.get(key)).isEqualTo(numbers.size());
      assertThat(numbers).allMatch(number -> table.has(key, each -> each == number));
      assertThat(table.has(key, each -> !numbers.contains(each))).isFalse();
    }
  }
}
