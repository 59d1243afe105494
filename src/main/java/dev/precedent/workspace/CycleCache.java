package dev.precedent.workspace;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.precedent.cycle.Cycle;
import dev.precedent.cycle.MaintenanceProcess;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.rules.drools.RuleCache;
import dev.precedent.rules.drools.WhyNotTracer;
import dev.precedent.store.Store;
import dev.precedent.support.Background;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;

/** The versions of the knowledge that are used most, compiled. */
public final class CycleCache {
  private static final int KEPT = 8;

  private final Cache<String, Supplier<Cycle>> byVersion =
      Caffeine.newBuilder().maximumSize(KEPT).build();

  private final WhyNotTracer tracer;
  private final RuleCache rules;

  public CycleCache() {
    this(WhyNotTracer.NONE);
  }

  /** For one run, which the tracer watches. */
  public CycleCache(WhyNotTracer tracer) {
    this(tracer, RuleCache.NONE);
  }

  /** One whose rules are kept beside a domain's store, which need not be open yet. */
  public CycleCache(Path folder, String domain, Optional<String> url) {
    this(WhyNotTracer.NONE, RuleCache.in(Store.cachesOf(folder, domain, url).rules()));
  }

  private CycleCache(WhyNotTracer tracer, RuleCache rules) {
    this.tracer = tracer;
    this.rules = rules;
  }

  /** Starts compiling a version, if that is still to do. */
  public Supplier<Cycle> of(Knowledge knowledge) {
    return byVersion.get(
        knowledge.version(),
        version -> Background.start(() -> new Cycle(knowledge, tracer, rules)));
  }

  MaintenanceProcess maintainer(Knowledge knowledge) {
    return new MaintenanceProcess(knowledge, tracer, rules);
  }
}
