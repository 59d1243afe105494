package dev.precedent.workspace;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.precedent.cycle.Cycle;
import dev.precedent.cycle.MaintenanceProcess;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.RuleException;
import dev.precedent.model.explanation.Unfired;
import dev.precedent.rules.drools.RuleCache;
import dev.precedent.rules.drools.WhyNotTracer;
import dev.precedent.store.Store;
import dev.precedent.support.Background;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The versions of the knowledge that are used most, compiled. */
public final class CycleCache {
  private static final int KEPT = 8;

  private final Cache<String, Supplier<Cycle>> byVersion =
      Caffeine.newBuilder().maximumSize(KEPT).build();

  /** By a version and some of its rules, the same with a tracer of those. */
  private final Cache<Map.Entry<String, List<String>>, CycleCache> traced =
      Caffeine.newBuilder().maximumSize(KEPT / 2).build();

  private final WhyNotTracer tracer;
  private final RuleCache rules;

  public CycleCache() {
    this(WhyNotTracer.NONE, RuleCache.NONE);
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

  /**
   * Tells what kept each of some rules from firing.
   *
   * @param run repeats a run of that knowledge, with the cycles that it is given
   */
  public List<Unfired> whyNot(Knowledge knowledge, List<String> names, Consumer<CycleCache> run) {
    if (names.isEmpty()) {
      return List.of();
    }
    CycleCache watched =
        traced.get(
            Map.entry(knowledge.version(), names),
            any -> new CycleCache(new WhyNotTracer(names), rules));
    try {
      return watched.tracer.watch(() -> run.accept(watched));
    } catch (RuleException e) {
      // One rule whose conditions cannot be cut into steps must not silence the others.
      return names.size() > 1
          ? watched.tracer.names().stream()
              .flatMap(name -> whyNot(knowledge, List.of(name), run).stream())
              .toList()
          : watched.tracer.untried();
    }
  }

  MaintenanceProcess maintainer(Knowledge knowledge) {
    return new MaintenanceProcess(knowledge, tracer, rules);
  }
}
