package dev.precedent.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.precedent.model.Case;
import dev.precedent.model.Sequence;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.support.DigestTable;
import dev.precedent.support.DigestTable.Digest;
import dev.precedent.support.Lazy;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import org.apache.commons.codec.digest.MurmurHash3;
import org.jdbi.v3.core.Handle;

/** A hash of the content of every state that any case has had. */
public final class Fingerprints {
  /** So many cases are read at once, since PostgreSQL's driver holds all of an answer in memory. */
  private static final int AT_ONCE = 50_000;

  private static final byte[] HEX = "0123456789abcdef".getBytes(UTF_8);

  private final DigestTable byId = new DigestTable();

  /** Only rows without an id ask for it, and it is as large again. */
  private final Supplier<DigestTable> holders = new Lazy<>(this::countHolders);

  private boolean empty = true;

  /** Reads what was ever stored. */
  Fingerprints(Handle handle) {
    long last = CaseRows.lastPosition(handle);
    for (long after = -1; after < last; after += AT_ONCE) {
      handle
          .select(
              "SELECT id, fingerprint FROM states WHERE position > ? AND position <= ?",
              after,
              after + AT_ONCE)
          .reduceResultSet(this, (all, row, context) -> all.add(row.getString(1), row.getLong(2)));
    }
    new ImportedRowTable(handle).all().forEach(row -> add(row.id(), of(row)));
  }

  /** The hash of a case's values and explanation, whatever its id and the order of attributes. */
  public static long of(Case value) {
    long sum = hash("", value.explanation()) + value.standsFor() - 1;
    for (Values part : List.of(value.problem(), value.solution())) {
      for (Map.Entry<String, Value> entry : part.known().entrySet()) {
        sum +=
            entry.getValue() instanceof Value.Real real
                ? hash(entry.getKey(), real.value())
                : hash(entry.getKey(), text(entry.getValue()));
      }
    }
    return value.isConstrained() ? sum + hash("\0", value.constraints().toString()) : sum;
  }

  public boolean isEmpty() {
    return empty;
  }

  /** Whether any case, retired or not, has this id. */
  public boolean has(String id) {
    return heldAny(id, any -> true);
  }

  /** Whether the case with this id has only ever had one state, with this content. */
  public boolean holdsOnly(String id, long fingerprint) {
    return held(id, fingerprint) && byId.count(Digest.of(id)) == 1;
  }

  /** Whether the case with this id ever held this content. */
  public boolean held(String id, long fingerprint) {
    return heldAny(id, each -> each == fingerprint);
  }

  public boolean heldAny(String id, LongPredicate fingerprints) {
    return !empty && byId.has(Digest.of(id), fingerprints);
  }

  /** How many cases ever held this content. */
  public long holders(long fingerprint) {
    return holders.get().get(Digest.of(fingerprint));
  }

  private DigestTable countHolders() {
    DigestTable counts = new DigestTable();
    byId.forEachDistinct(fingerprint -> counts.increment(Digest.of(fingerprint)));
    return counts;
  }

  private Fingerprints add(String id, long fingerprint) {

    byId.add(Digest.of(id), fingerprint);
    empty = false;
    return this;
  }

  /** Numbers go by their bits, since their shortest decimals differ between Java releases. */
  private static String text(Value value) {
    if (value instanceof Value.Real real) {
      return bits(real.value());
    } else if (value instanceof Value.Interval span) {
      return bits(span.min()) + bits(span.max());
    } else if (value instanceof Sequence sequence) {
      return DoubleStream.of(sequence.toArray()).mapToObj(Fingerprints::bits).collect(joining());
    } else if (value instanceof Value.OneOf set) {
      return set.points().stream().map(Fingerprints::text).collect(joining("\0"));
    }
    return value.isRegion() ? "\0" : value.toString();
  }

  private static String bits(double number) {
    return "\0" + Long.toHexString(Double.doubleToLongBits(number));
  }

  private static long hash(String name, String text) {
    return MurmurHash3.hash128x64((name + "=" + text).getBytes(UTF_8))[0];
  }

  /** The same as for the number's {@link #bits}, without making that text. */
  private static long hash(String name, double number) {
    long bits = Double.doubleToLongBits(number);
    int digits = Math.max(1, (Long.SIZE + 3 - Long.numberOfLeadingZeros(bits)) / 4);
    byte[] start = name.getBytes(UTF_8);
    byte[] text = Arrays.copyOf(start, start.length + 2 + digits);
    text[start.length] = '=';
    for (int i = 0; i < digits; i++) {
      text[text.length - 1 - i] = HEX[(int) (bits >>> (4 * i)) & 15];
    }
    return MurmurHash3.hash128x64(text)[0];
  }
}
