package dev.precedent;

import dev.precedent.cycle.Cycle;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.Background;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

/** The versions of the knowledge that were used last, compiled. */
final class Cycles {
  private static final int KEPT = 8;

  private final Map<String, Background<Cycle>> byVersion = new LinkedHashMap<>(KEPT, 1, true);

  /** Starts compiling a version, if that is still to do. */
  synchronized Supplier<Cycle> of(Knowledge knowledge) {
    Supplier<Cycle> cycle =
        byVersion.computeIfAbsent(
            knowledge.version(), version -> Background.start(() -> new Cycle(knowledge)));
    if (byVersion.size() > KEPT) {
      byVersion.remove(byVersion.keySet().iterator().next());
    }
    return cycle;
  }
}
