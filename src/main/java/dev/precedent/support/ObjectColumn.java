package dev.precedent.support;

import java.lang.ref.SoftReference;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** A column of objects that never changes. Any number of threads may read it. */
@FunctionalInterface
public interface ObjectColumn<T> {
  /** Null for an empty cell. */
  @Nullable T get(int row);

  /** The same, for one that need not be remembered. */
  default @Nullable T glance(int row) {
    return get(row);
  }

  /** The rows beyond a list's end are empty. */
  static <T> ObjectColumn<T> of(List<@Nullable T> objects) {
    return row -> row < objects.size() ? objects.get(row) : null;
  }

  default void write(int rows, Codec<T> codec, BytesOut out) {
    BytesOut cells = new BytesOut(0);
    int[] starts = new int[rows + 1];
    for (int row = 0; row < rows; row++) {
      T value = get(row);
      if (value != null) {
        codec.write(value, cells);
      }
      starts[row + 1] = cells.size();
    }
    out.array(IntBuffer.wrap(starts, 0, cells.size() == 0 ? 0 : rows + 1)).array(cells.bytes());
  }

  /** Each is decoded when it is asked for, and remembered until memory runs short. */
  static <T> ObjectColumn<T> read(Codec<T> codec, BytesIn in) {
    IntBuffer starts = in.array().asIntBuffer();
    ByteBuffer cells = in.array();
    return starts.limit() == 0
        ? of(List.of())
        : new ObjectColumn<T>() {
          private volatile SoftReference<@Nullable AtomicReferenceArray<T>> decoded =
              new SoftReference<>(null);

          @Override
          public @Nullable T get(int row) {
            if (starts.get(row) == starts.get(row + 1)) {
              return null;
            }
            AtomicReferenceArray<T> known = decoded.get();
            if (known == null) {
              known = new AtomicReferenceArray<>(starts.limit());
              decoded = new SoftReference<>(known);
            }
            T value = known.get(row);
            if (value == null) {
              value = decode(row);
              known.set(row, value);
            }
            return value;
          }

          @Override
          public @Nullable T glance(int row) {
            return starts.get(row) == starts.get(row + 1) ? null : decode(row);
          }

          private T decode(int row) {
            return codec.read(
                new BytesIn(cells.slice(starts.get(row), starts.get(row + 1) - starts.get(row))));
          }
        };
  }
}
