package dev.precedent.support;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Reads what {@link BytesOut} wrote, in the same order. One thread uses it. */
public final class BytesIn {
  private final ByteBuffer bytes;
  private int position;

  public BytesIn(ByteBuffer bytes) {
    this.bytes = bytes.duplicate().order(ByteOrder.LITTLE_ENDIAN);
  }

  static int padded(int length) {
    return (length + Long.BYTES - 1) & -Long.BYTES;
  }

  public long number() {
    position += Long.BYTES;
    return bytes.getLong(position - Long.BYTES);
  }

  public int count() {
    return Math.toIntExact(number());
  }

  public double real() {
    return Double.longBitsToDouble(number());
  }

  public String text() {
    return array().asCharBuffer().toString();
  }

  /** An array of any type, where it lies. */
  public ByteBuffer array() {
    int length = count();
    position += padded(length);
    return bytes.slice(position - padded(length), length).order(ByteOrder.LITTLE_ENDIAN);
  }

  public int[] ints() {
    ByteBuffer array = array();
    int[] copy = new int[array.limit() / Integer.BYTES];
    array.asIntBuffer().get(copy);
    return copy;
  }

  public float[] floats() {
    ByteBuffer array = array();
    float[] copy = new float[array.limit() / Float.BYTES];
    array.asFloatBuffer().get(copy);
    return copy;
  }

  public long[] longs() {
    ByteBuffer array = array();
    long[] copy = new long[array.limit() / Long.BYTES];
    array.asLongBuffer().get(copy);
    return copy;
  }

  public double[] doubles() {
    ByteBuffer array = array();
    double[] copy = new double[array.limit() / Double.BYTES];
    array.asDoubleBuffer().get(copy);
    return copy;
  }
}
