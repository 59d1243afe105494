package dev.precedent.workspace;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.precedent.cycle.Cycle;
import dev.precedent.cycle.MaintenanceProcess;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.rules.drools.WhyNotTracer;
import dev.precedent.support.Background;
import java.util.function.Supplier;

/** The versions of the knowledge that are used most, compiled. */
public final class CycleCache {
  private static final int KEPT = 8;

  private final Cache<String, Supplier<Cycle>> byVersion =
      Caffeine.newBuilder().maximumSize(KEPT).build();

  private final WhyNotTracer tracer;

  public CycleCache() {
    this(WhyNotTracer.NONE);
  }

  /** For one run, which the tracer watches. */
  public CycleCache(WhyNotTracer tracer) {
    this.tracer = tracer;
  }

  /** Starts compiling a version, if that is still to do. */
  public Supplier<Cycle> of(Knowledge knowledge) {
    return byVersion.get(
        knowledge.version(), version -> Background.start(() -> new Cycle(knowledge, tracer)));
  }

  MaintenanceProcess maintainer(Knowledge knowledge) {
    return new MaintenanceProcess(knowledge, tracer);
  }
}
