package dev.precedent.monitoring;

import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** A decision that was read, and how many stored ones it stands for. */
record Sampled(Observation seen, double weight) {
  static double sum(Collection<Sampled> some) {
    return some.stream().mapToDouble(Sampled::weight).sum();
  }

  /** How many stored ones pass a test. */
  static long count(Collection<Sampled> some, Predicate<Observation> test) {
    return Math.round(
        some.stream().filter(each -> test.test(each.seen)).mapToDouble(Sampled::weight).sum());
  }

  /** The weighted mean of some figure; null if there are none. */
  static @Nullable Double mean(Collection<Sampled> some, ToDoubleFunction<Observation> figure) {
    double all = sum(some);
    return all == 0
        ? null
        : some.stream().mapToDouble(each -> each.weight * figure.applyAsDouble(each.seen)).sum()
            / all;
  }

  static @Nullable Double share(Collection<Sampled> some, Predicate<Observation> test) {
    return mean(some, seen -> test.test(seen) ? 1 : 0);
  }

  static List<Sampled> where(Collection<Sampled> some, Predicate<Observation> test) {
    return some.stream().filter(each -> test.test(each.seen)).toList();
  }
}
