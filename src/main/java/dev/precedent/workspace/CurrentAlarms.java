package dev.precedent.workspace;

import dev.precedent.model.process.Alarm;
import dev.precedent.monitoring.PromiseTests;
import dev.precedent.retrieval.CaseBase;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The alarms that hold. Each change of them makes a revision, so they are read once for each
 * snapshot of the cases.
 */
final class CurrentAlarms {
  private final Supplier<PromiseTests> stored;
  private volatile @Nullable Read latest;

  private record Read(WeakReference<CaseBase> cases, List<Alarm> alarms) {}

  CurrentAlarms(Supplier<PromiseTests> stored) {
    this.stored = stored;
  }

  @SuppressWarnings("ReferenceEquality") // a snapshot is equal only to itself
  List<Alarm> at(CaseBase cases) {
    Read known = latest;
    if (known == null || known.cases.get() != cases) {
      known = new Read(new WeakReference<>(cases), stored.get().alarms());
      latest = known;
    }
    return known.alarms;
  }
}
