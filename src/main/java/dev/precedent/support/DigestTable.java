package dev.precedent.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.function.LongConsumer;
import java.util.function.LongPredicate;
import org.apache.commons.codec.digest.MurmurHash3;

/**
 * Numbers under keys, in about 23 bytes each however long the keys are. A key may have several. It
 * is known by 74 bits of its hash: among ten million keys, the odds that any two share those are
 * under one in a hundred million.
 */
public final class DigestTable {
  /** So many small tables grow one by one, and no array is ever large. */
  private static final int SHARDS = 1 << 10;

  private static final long FREE = 0;

  /** Each has a key and then its number, in turns. */
  private final long[][] shards = new long[SHARDS][0];

  private final int[] sizes = new int[SHARDS];

  /** What a key is known by. */
  public record Digest(int shard, long bits) {
    public static Digest of(String text) {
      long[] hash = MurmurHash3.hash128x64(text.getBytes(UTF_8));
      return of(hash[1], hash[0]);
    }

    /** For a key that is a hash already. */
    public static Digest of(long hash) {
      return of(hash, hash);
    }

    private static Digest of(long shard, long bits) {
      return new Digest((int) shard & (SHARDS - 1), bits == FREE ? ~FREE : bits);
    }
  }

  /** Adds a number to those of a key. */
  public void add(Digest key, long number) {
    if (++sizes[key.shard] > 0.85 * shards[key.shard].length / 2) {
      long[] old = shards[key.shard];
      shards[key.shard] = new long[2 * (old.length * 5 / 8 + 4)];
      for (int at = 0; at < old.length; at += 2) {
        if (old[at] != FREE) {
          insert(shards[key.shard], old[at], old[at + 1]);
        }
      }
    }
    insert(shards[key.shard], key.bits, number);
  }

  /** One of a key's numbers, or 0 if it has none. */
  public long get(Digest key) {
    int at = find(key, any -> true);
    return at < 0 ? 0 : shards[key.shard][at + 1];
  }

  /** Counts up the one number of a key, from 0, and gives the result. */
  public long increment(Digest key) {
    int at = find(key, any -> true);
    if (at < 0) {
      add(key, 1);
      return 1;
    }
    return ++shards[key.shard][at + 1];
  }

  /** How many numbers a key has. */
  public int count(Digest key) {
    int[] count = {0};
    find(key, any -> ++count[0] < 0);
    return count[0];
  }

  /** Whether any of a key's numbers passes a test. */
  public boolean has(Digest key, LongPredicate test) {
    return find(key, test) >= 0;
  }

  /** Passes on the numbers of every key. One that a key has twice is passed on once. */
  public void forEachDistinct(LongConsumer consumer) {
    for (int index = 0; index < SHARDS; index++) {
      long[] shard = shards[index];
      for (int at = 0; at < shard.length; at += 2) {
        long number = shard[at + 1];
        if (shard[at] != FREE && find(new Digest(index, shard[at]), each -> each == number) == at) {
          consumer.accept(number);
        }
      }
    }
  }

  private int find(Digest key, LongPredicate test) {
    long[] shard = shards[key.shard];
    if (shard.length > 0) {
      for (int at = home(shard, key.bits); shard[at] != FREE; at = next(shard, at)) {
        if (shard[at] == key.bits && test.test(shard[at + 1])) {
          return at;
        }
      }
    }
    return -1;
  }

  private static void insert(long[] shard, long bits, long number) {
    int at = home(shard, bits);
    while (shard[at] != FREE) {
      at = next(shard, at);
    }
    shard[at] = bits;
    shard[at + 1] = number;
  }

  private static int home(long[] shard, long bits) {
    return 2 * (int) (((bits >>> 32) * (shard.length / 2)) >>> 32);
  }

  private static int next(long[] shard, int at) {
    return at + 2 == shard.length ? 0 : at + 2;
  }
}
