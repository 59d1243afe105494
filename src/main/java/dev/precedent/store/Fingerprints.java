package dev.precedent.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.precedent.model.Case;
import dev.precedent.model.Sequence;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.DoubleStream;
import org.apache.commons.codec.digest.MurmurHash3;
import org.jspecify.annotations.Nullable;

/** A hash of the content of every state that any case has had. */
public final class Fingerprints {
  private record State(long fingerprint, @Nullable State earlier) {}

  private final Map<String, State> latest = new HashMap<>();
  private final Map<Long, Integer> holders = new HashMap<>();

  Fingerprints() {}

  /** The hash of a case's values and explanation, whatever its id and the order of attributes. */
  public static long of(Case value) {
    long sum = hash("", value.explanation()) + value.standsFor() - 1;
    for (Values part : List.of(value.problem(), value.solution())) {
      for (Map.Entry<String, Value> entry : part.known().entrySet()) {
        sum += hash(entry.getKey(), text(entry.getValue()));
      }
    }
    return value.isConstrained() ? sum + hash("\0", value.constraints().toString()) : sum;
  }

  public boolean isEmpty() {
    return latest.isEmpty();
  }

  /** Whether any case, retired or not, has this id. */
  public boolean has(String id) {
    return latest.containsKey(id);
  }

  /** Whether the case with this id has only ever held this content. */
  public boolean holdsOnly(String id, long fingerprint) {
    State state = latest.get(id);
    return state != null && state.fingerprint == fingerprint && state.earlier == null;
  }

  /** Whether the case with this id ever held this content. */
  public boolean held(String id, long fingerprint) {
    return heldAny(id, Set.of(fingerprint));
  }

  public boolean heldAny(String id, Set<Long> fingerprints) {
    for (State state = latest.get(id); state != null; state = state.earlier) {
      if (fingerprints.contains(state.fingerprint)) {
        return true;
      }
    }
    return false;
  }

  /** How many cases ever held this content. */
  public int holders(long fingerprint) {
    return holders.getOrDefault(fingerprint, 0);
  }

  Fingerprints add(String id, long fingerprint) {
    if (!held(id, fingerprint)) {
      holders.merge(fingerprint, 1, Integer::sum);
    }
    latest.put(id, new State(fingerprint, latest.get(id)));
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
}
