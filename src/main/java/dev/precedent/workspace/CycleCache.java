package dev.precedent.workspace;

import dev.precedent.cycle.Cycle;
import dev.precedent.cycle.MaintenanceProcess;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.rules.drools.WhyNotTracer;
import dev.precedent.support.Background;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

/** The versions of the knowledge that were used last, compiled. */
public final class CycleCache {
  private static final int KEPT = 8;

  private final Map<String, Supplier<Cycle>> byVersion = new LinkedHashMap<>(KEPT, 1, true);

  private final WhyNotTracer tracer;

  public CycleCache() {
    this(WhyNotTracer.NONE);
  }

  /** For one run, which the inquest watches. */
  public CycleCache(WhyNotTracer tracer) {
    this.tracer = tracer;
  }

  /** Starts compiling a version, if that is still to do. */
  public synchronized Supplier<Cycle> of(Knowledge knowledge) {
    Supplier<Cycle> cycle =
        byVersion.computeIfAbsent(
            knowledge.version(), version -> Background.start(() -> new Cycle(knowledge, tracer)));
    if (byVersion.size() > KEPT) {
      byVersion.remove(byVersion.keySet().iterator().next());
    }
    return cycle;
  }

  MaintenanceProcess maintainer(Knowledge knowledge) {
    return new MaintenanceProcess(knowledge, tracer);
  }
}
