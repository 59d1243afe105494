package dev.precedent.importing;

import dev.precedent.formats.CaseReader;
import dev.precedent.formats.Entry;
import dev.precedent.model.InputException;
import dev.precedent.store.Fingerprints;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.function.ObjIntConsumer;

/**
 * The sound rows without an id, which must wait until all of a file is known. Only a hash of each
 * is kept, and they are read again when they are wanted.
 */
final class UnnamedRows {
  private static final int BLOCK = 1 << 12;

  private final CaseReader reader;
  private final String file;
  private final List<long[]> prints = new ArrayList<>();
  private final BitSet kept = new BitSet();
  private int size;

  UnnamedRows(CaseReader reader, String file) {
    this.reader = reader;
    this.file = file;
  }

  void add(Entry entry) {
    if (size % BLOCK == 0) {
      prints.add(new long[BLOCK]);
    }
    prints.get(size / BLOCK)[size % BLOCK] = Fingerprints.of(entry.value());
    kept.set(size++);
  }

  /** Tests the fingerprint of each, in the file's order. */
  void dropIf(LongPredicate test) {
    for (int place = 0; place < size; place++) {
      if (test.test(print(place))) {
        kept.clear(place);
      }
    }
  }

  int count() {
    return kept.cardinality();
  }

  /** Passes on each that was not dropped, with its place among all. */
  void forEach(ObjIntConsumer<Entry> consumer) {
    if (kept.isEmpty()) {
      return;
    }
    int[] next = {0};
    reader.unnamedAgain(
        entry -> {
          if (entry.faults().isEmpty() && !entry.staleBasis()) {
            int place = next[0]++;
            requireSame(place < size && print(place) == Fingerprints.of(entry.value()));
            if (kept.get(place)) {
              consumer.accept(entry, place);
            }
          }
        });
    requireSame(next[0] == size);
  }

  private long print(int place) {
    return prints.get(place / BLOCK)[place % BLOCK];
  }

  private void requireSame(boolean same) {
    if (!same) {
      throw new InputException(
          InputException.Kind.CONFLICT,
          file + " changed while it was read, so nothing was imported. Run it again.");
    }
  }
}
