package dev.precedent.model.vocabulary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.model.Json;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RenamingTest {
  private static final Map<String, String> MERGE = Map.of("belt", "seal");

  @Test
  void aSetStaysSortedAndHoldsAMergedItemOnce() {
    Renaming stored =
        Json.read(
            """
            {"attribute": "work", "name": "work", "values": {"belt": "seal"}}
            """,
            Renaming.class);

    assertThat(stored.apply(items("work", "belt", "fan", "seal")))
        .isEqualTo(items("work", "fan", "seal"));
  }

  @Test
  void aListKeepsItsOrderAndItsRepeats() {
    Values plan = items("work", "seal", "fan", "belt");

    assertThat(new Renaming("work", "work", MERGE, true).apply(plan))
        .isEqualTo(items("work", "seal", "fan", "seal"));
    assertThat(new Renaming("work", "steps", Map.of()).apply(plan))
        .isEqualTo(items("steps", "seal", "fan", "belt"));
  }

  private static Values items(String attribute, String... items) {
    return new Values(Map.of(attribute, new Value.Items(List.of(items))));
  }
}
