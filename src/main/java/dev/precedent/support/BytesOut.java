package dev.precedent.support;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;

/**
 * Writes what {@link BytesIn} reads. Each array is aligned, so that it can be used where it lies.
 */
public final class BytesOut {
  private ByteBuffer bytes;

  /** With room for so many bytes at first. */
  public BytesOut(int room) {
    bytes = ByteBuffer.allocate(room).order(ByteOrder.LITTLE_ENDIAN);
  }

  public BytesOut number(long number) {
    room(Long.BYTES).putLong(number);
    return this;
  }

  public BytesOut real(double number) {
    return number(Double.doubleToRawLongBits(number));
  }

  public BytesOut text(String text) {
    return array(CharBuffer.wrap(text.toCharArray()));
  }

  public BytesOut array(ByteBuffer array) {
    next(array.limit()).put(array.duplicate());
    return this;
  }

  public BytesOut array(CharBuffer array) {
    next(array.limit() * Character.BYTES).asCharBuffer().put(array.duplicate());
    return this;
  }

  public BytesOut array(IntBuffer array) {
    next(array.limit() * Integer.BYTES).asIntBuffer().put(array.duplicate());
    return this;
  }

  public BytesOut array(FloatBuffer array) {
    next(array.limit() * Float.BYTES).asFloatBuffer().put(array.duplicate());
    return this;
  }

  public BytesOut array(LongBuffer array) {
    next(array.limit() * Long.BYTES).asLongBuffer().put(array.duplicate());
    return this;
  }

  public BytesOut array(DoubleBuffer array) {
    next(array.limit() * Double.BYTES).asDoubleBuffer().put(array.duplicate());
    return this;
  }

  public int size() {
    return bytes.position();
  }

  /** All that was written. */
  public ByteBuffer bytes() {
    return bytes.slice(0, size());
  }

  private ByteBuffer next(int length) {
    int start = number(length).size();
    room(BytesIn.padded(length)).position(start + BytesIn.padded(length));
    return bytes.slice(start, length).order(ByteOrder.LITTLE_ENDIAN);
  }

  private ByteBuffer room(int more) {
    if (bytes.remaining() < more) {
      bytes =
          ByteBuffer.allocate(Math.toIntExact(size() * 3L / 2 + more))
              .order(ByteOrder.LITTLE_ENDIAN)
              .put(bytes.flip());
    }
    return bytes;
  }
}
