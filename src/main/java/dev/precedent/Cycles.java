package dev.precedent;

import dev.precedent.cycle.Cycle;
import dev.precedent.cycle.Maintainer;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.Background;
import dev.precedent.rules.Inquest;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

/** The versions of the knowledge that were used last, compiled. */
final class Cycles {
  private static final int KEPT = 8;

  private final Map<String, Supplier<Cycle>> byVersion = new LinkedHashMap<>(KEPT, 1, true);

  private final Inquest inquest;

  Cycles() {
    this(Inquest.NONE);
  }

  /** For one run, which the inquest watches. */
  Cycles(Inquest inquest) {
    this.inquest = inquest;
  }

  /** Starts compiling a version, if that is still to do. */
  synchronized Supplier<Cycle> of(Knowledge knowledge) {
    Supplier<Cycle> cycle =
        byVersion.computeIfAbsent(
            knowledge.version(), version -> Background.start(() -> new Cycle(knowledge, inquest)));
    if (byVersion.size() > KEPT) {
      byVersion.remove(byVersion.keySet().iterator().next());
    }
    return cycle;
  }

  Maintainer maintainer(Knowledge knowledge) {
    return new Maintainer(knowledge, inquest);
  }
}
