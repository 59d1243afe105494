package dev.precedent.model;

/** Hears how long work advances. It may be called from any thread. */
@FunctionalInterface
public interface Progress {
  /** Listens to nothing. */
  Progress NONE = (task, done, total) -> {};

  /** Reports that {@code done} of {@code total} steps are finished; a total of -1 is not known. */
  void report(String task, long done, long total);
}
