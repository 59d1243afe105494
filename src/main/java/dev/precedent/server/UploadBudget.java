package dev.precedent.server;

import java.util.HashMap;
import java.util.Map;

/**
 * The memory that large bodies may take together. One holder of a token gets half of it at most.
 */
final class UploadBudget {
  private final long total;
  private final Map<String, Long> byHolder = new HashMap<>();
  private long taken;

  UploadBudget(long total) {
    this.total = total;
  }

  /** An eighth of the heap, but room for two of the largest files. */
  static UploadBudget ofHeap() {
    return new UploadBudget(Math.max(2L * Call.FILE_BYTES, Runtime.getRuntime().maxMemory() / 8));
  }

  synchronized boolean take(String holder, long bytes) {
    if (taken + bytes > total || byHolder.getOrDefault(holder, 0L) + bytes > total / 2) {
      return false;
    }
    taken += bytes;
    byHolder.merge(holder, bytes, Long::sum);
    return true;
  }

  synchronized void giveBack(String holder, long bytes) {
    taken -= bytes;
    byHolder.computeIfPresent(holder, (name, held) -> held == bytes ? null : held - bytes);
  }
}
