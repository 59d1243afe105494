package dev.precedent.similarity.text;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.precedent.model.Pairing;
import dev.precedent.support.Lazy;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Supplier;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.math3.stat.StatUtils;

/** What an English text means to the sentence model: a direction, and each word's part in it. */
public final class Meaning {
  static final int DIMENSIONS = 384;

  /** The words of recent texts are kept, up to so many. */
  private static final int KEPT_WORDS = 30_000;

  private static final Supplier<Optional<SentenceModel>> MODEL = new Lazy<>(Meaning::load);

  /** An entry lasts as long as something else holds its text. */
  private static final Map<String, float[]> DIRECTIONS =
      Collections.synchronizedMap(new WeakHashMap<>());

  private static final Cache<String, Meaning> RECENT =
      Caffeine.newBuilder()
          .maximumWeight(KEPT_WORDS)
          .weigher((String text, Meaning meaning) -> 1 + meaning.words.size())
          .expireAfterAccess(Duration.ofMinutes(10))
          .build();

  /** Words that would be near any other, and so explain nothing. */
  private static final Set<String> FILLERS =
      Set.of(
          ("a an the and or but of to in on at by for from with as into when while is are was were"
                  + " be been has have had it its this that there i we my")
              .split(" ", -1));

  private final float[] direction;
  private final List<Word> words;

  @SuppressWarnings("ArrayRecordComponent") // it is never compared
  record Word(String text, float[] vector) {}

  /** Each vector is scaled to a length of 1. */
  Meaning(float[] whole, List<Word> words) {
    direction = whole;
    this.words = words;
    normalise(whole);
    words.forEach(each -> normalise(each.vector));
  }

  /** Whether the optional model is on the class path, and runs on this machine. */
  public static boolean isAvailable() {
    return MODEL.get().isPresent();
  }

  private static Optional<SentenceModel> load() {
    try {
      return Meaning.class.getResource(SentenceModel.WEIGHTS) == null
          ? Optional.empty()
          : Optional.of(new SentenceModel());
    } catch (LinkageError withoutItsRuntime) {
      return Optional.empty();
    }
  }

  /** It has a length of 1, or of 0 for a text without a word. */
  public static float[] directionOf(String text) {
    float[] direction = DIRECTIONS.get(text);
    if (direction == null) {
      direction = of(text).direction;
      DIRECTIONS.put(text, direction);
    }
    return direction;
  }

  /** Takes a direction that was worked out earlier, for as long as the text is held. */
  public static void recall(String text, float[] direction) {
    DIRECTIONS.putIfAbsent(text, direction);
  }

  private static Meaning of(String text) {
    return RECENT.get(text, MODEL.get().orElseThrow()::read);
  }

  /**
   * The query's words, each with the word of the other text that is nearest in meaning. They share
   * a score by how far each points the other text's way.
   */
  public static List<Pairing> pairings(String query, String stored, double score, int most) {
    Meaning asked = of(query);
    Meaning held = of(stored);
    List<Word> telling = asked.words.stream().filter(word -> !isFiller(word.text)).toList();
    List<Map.Entry<Word, Double>> leaning =
        (telling.isEmpty() ? asked.words : telling)
            .stream()
                .map(word -> Map.entry(word, dot(word.vector, held.direction)))
                .filter(each -> each.getValue() > 0 && score > 0)
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .toList();
    double total = leaning.stream().mapToDouble(Map.Entry::getValue).sum();
    return leaning.stream()
        .limit(most)
        .map(
            each ->
                new Pairing(
                    each.getKey().text,
                    held.nearest(each.getKey(), asked),
                    score * each.getValue() / total))
        .toList();
  }

  /** Each word of a text has much of the whole in it, so that is taken out. */
  private String nearest(Word other, Meaning its) {
    float[] own = its.without(other);
    double[] cosines =
        words.stream()
            .mapToDouble(
                each ->
                    each.text.equalsIgnoreCase(other.text)
                        ? 2
                        : dot(without(each), own) - (isFiller(each.text) ? 2 : 0))
            .toArray();
    return words.get(ArrayUtils.indexOf(cosines, StatUtils.max(cosines))).text;
  }

  private static boolean isFiller(String word) {
    return FILLERS.contains(word.toLowerCase(Locale.ROOT));
  }

  private float[] without(Word word) {
    float[] rest = word.vector.clone();
    float along = (float) dot(rest, direction);
    for (int i = 0; i < rest.length; i++) {
      rest[i] -= along * direction[i];
    }
    return rest;
  }

  static double dot(float[] first, float[] second) {
    float even = 0;
    float odd = 0;
    for (int i = 0; i < first.length; i += 2) {
      even += first[i] * second[i];
      odd += first[i + 1] * second[i + 1];
    }
    return even + odd;
  }

  private static void normalise(float[] vector) {
    float length = (float) Math.sqrt(dot(vector, vector));
    for (int i = 0; length > 0 && i < vector.length; i++) {
      vector[i] /= length;
    }
  }
}
