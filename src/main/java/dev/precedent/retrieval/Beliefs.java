package dev.precedent.retrieval;

import dev.precedent.model.Value;
import dev.precedent.similarity.Comparison;
import dev.precedent.statistics.bayes.CaseNetwork;
import dev.precedent.support.BytesIn;
import dev.precedent.support.BytesOut;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Function;
import java.util.stream.Stream;

/** What a network believes of a block's rows, and from that the most that each can score. */
final class Beliefs {
  private static final int STEPS = 255;

  final CaseNetwork network;

  /** Each row's {@link CaseNetwork#beliefs}, one after another. */
  private final CharBuffer parts;

  /** By slot and then by row, in steps, the least that a problem with that value loses. */
  private final byte[][] losses;

  Beliefs(Block block, CaseNetwork network) {
    this.network = network;
    int slots = network.slots();
    parts = CharBuffer.allocate(block.size() * slots);
    losses = new byte[slots][block.size()];
    for (int row = 0; row < block.size(); row++) {
      int own = row;
      Function<String, Value> values = name -> block.value(own, block.layout.column(name));
      char[] believed = network.beliefs(values);
      parts.put(row * slots, believed);
      BitSet held = network.held(values);
      for (int slot = 0; slot < slots; slot++) {
        losses[slot][row] =
            held.get(slot)
                ? 0
                : (byte) ((CaseNetwork.PARTS - believed[slot]) * STEPS / CaseNetwork.PARTS);
      }
    }
  }

  /** Reads what {@link #write} wrote. */
  Beliefs(BytesIn in, CaseNetwork network) {
    this.network = network;
    parts = in.array().asCharBuffer();
    losses = new byte[network.slots()][parts.limit() / network.slots()];
    for (byte[] slot : losses) {
      in.array().get(slot);
    }
  }

  void write(BytesOut out) {
    out.array(parts);
    Stream.of(losses).forEach(slot -> out.array(ByteBuffer.wrap(slot)));
  }

  /** One row's {@link CaseNetwork#beliefs}. */
  char[] of(int row) {
    char[] own = new char[network.slots()];
    parts.get(row * own.length, own);
    return own;
  }

  /** The most that each row can score. It reads a byte for each of the problem's values. */
  double[] ceilings(Comparison comparison) {
    double[] factors = comparison.lossFactors();
    double[] ceilings = new double[losses[0].length];
    Arrays.fill(ceilings, 1 + Probe.SLACK);
    for (int term = 0; term < factors.length; term++) {
      if (comparison.slot(term) >= 0) {
        subtract(ceilings, losses[comparison.slot(term)], factors[term] / STEPS);
      }
    }
    return ceilings;
  }

  private static void subtract(double[] ceilings, byte[] losses, double step) {
    for (int row = 0; row < ceilings.length; row++) {
      ceilings[row] -= step * (losses[row] & STEPS);
    }
  }
}
