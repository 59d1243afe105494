package dev.precedent.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class MemoryBudgetTest {
  private static final long HEAP = Runtime.getRuntime().maxMemory();

  @Test
  void workIsRefusedThatDoesNotFitByItselfOrBesideOther() {
    assertThatThrownBy(() -> MemoryBudget.within(HEAP, "this", () -> 1))
        .hasMessageContaining("JAVA_OPTS");
    assertThatThrownBy(
            () ->
                MemoryBudget.within(
                    HEAP / 2, "this", () -> MemoryBudget.within(HEAP / 2, "that", () -> 1)))
        .hasMessageContaining("other work");
    assertThat(MemoryBudget.within(HEAP / 2, "this", () -> 1)).isEqualTo(1);
  }
}
