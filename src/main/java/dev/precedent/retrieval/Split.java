package dev.precedent.retrieval;

import static java.nio.charset.StandardCharsets.UTF_16LE;

import dev.precedent.support.BytesIn;
import dev.precedent.support.BytesOut;
import org.apache.commons.codec.digest.MurmurHash3;

/**
 * Sends a row left or right by its own content alone, so that the row can be found again. It holds
 * nothing of any one case, since it outlasts an erasure.
 */
sealed interface Split {
  boolean goesLeft(Block block, int row);

  void write(BytesOut out);

  static Split read(BytesIn in) {
    return switch (in.count()) {
      case 'b' -> new Below(in.count(), in.real());
      case 'c' -> new Between(Clusters.read(in), (Below) read(in));
      case 'a' -> new Among(in.count(), in.number());
      case 'u' -> new Until(in.number());
      default -> new ByHash(in.number());
    };
  }

  /** By a number; rows without one go right. */
  record Below(int slot, double limit) implements Split {
    @Override
    public boolean goesLeft(Block block, int row) {
      return block.number(row, slot) < limit;
    }

    @Override
    public void write(BytesOut out) {
      out.number('b').number(slot).real(limit);
    }
  }

  /** By a number of the nearest cluster's centre, so that a cluster stays whole. */
  record Between(Clusters clusters, Below cut) implements Split {
    @Override
    public boolean goesLeft(Block block, int row) {
      return clusters.nearest(block, row, cut.slot) < cut.limit;
    }

    @Override
    public void write(BytesOut out) {
      clusters.write(out.number('c'));
      cut.write(out);
    }
  }

  /** By a set of codes, as in {@link Bounds#codes}. */
  record Among(int slot, long codes) implements Split {
    @Override
    public boolean goesLeft(Block block, int row) {
      return block.code(row, slot) >= 0 && (codes & Bounds.bit(block.code(row, slot))) != 0;
    }

    @Override
    public void write(BytesOut out) {
      out.number('a').number(slot).number(codes);
    }
  }

  /** Keeps the latest few rows beside a large leaf, so that adding one does not copy it. */
  record Until(long revision) implements Split {
    @Override
    public boolean goesLeft(Block block, int row) {
      return block.revision(row) <= revision;
    }

    @Override
    public void write(BytesOut out) {
      out.number('u').number(revision);
    }
  }

  /** By the hash of the id, for rows that no column tells apart. */
  record ByHash(long limit) implements Split {
    static long of(Block block, int row) {
      return MurmurHash3.hash128x64(block.id(row).getBytes(UTF_16LE))[0] >>> 2;
    }

    @Override
    public boolean goesLeft(Block block, int row) {
      return of(block, row) < limit;
    }

    @Override
    public void write(BytesOut out) {
      out.number('h').number(limit);
    }
  }
}
