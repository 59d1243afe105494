package dev.precedent.similarity.text;

import dev.precedent.model.Item;
import dev.precedent.model.codecs.Units;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.core.WhitespaceTokenizer;
import org.apache.lucene.analysis.en.KStemFilter;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;

/**
 * What is left of an item or a text without its letter case, punctuation, articles and inflection.
 * It errs towards keeping two items apart: numbers, signs and the order of words all count.
 */
public final class Wording {
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?:(?<![\\p{L}\\p{N}])[-−.](?=\\p{N}))?(?:[\\p{L}\\p{M}\\p{N}]|(?<=\\p{N})[-.,/:](?=\\p{N})|['’](?=\\p{L}))++(?:\\++|#|(?<=\\p{N})['\"′″]|-(?![\\p{L}\\p{N}]))?|[%&\\p{Sm}\\p{So}&&[^|~]]|&");
  private static final Set<String> LINKS =
      words("to from into onto on off in of for with at by before after and or than");

  /** Only after these is "a" taken for an article, and not for a name as in "vitamin a". */
  private static final Set<String> BEFORE_ARTICLE =
      words(
          "use using with fit install insert apply add attach take make do run perform put give"
              + " order get");

  /** Two texts that differ in one of these say different things, however much else they share. */
  private static final Set<String> DECISIVE =
      words(
          "no not never without cannot cant dont wont didnt couldnt wouldnt doesnt unable left"
              + " right lh rh front rear upper lower off open close increase decrease raise reduce"
              + " start stop tighten loosen fwd forward aft inboard outboard inner outer top bottom"
              + " inlet outlet intake exhaust clockwise counterclockwise anticlockwise cw ccw up"
              + " down hot cold half one two three four five six seven eight nine ten twelve once"
              + " twice");

  /** The characters of all texts that are kept analysed. */
  private static final int KEPT = 4_000_000;

  private static final Map<String, Wording> KNOWN = new ConcurrentHashMap<>();
  private static final AtomicLong SIZE = new AtomicLong();

  private static final Analyzer STEMS =
      new Analyzer() {
        @Override
        protected TokenStreamComponents createComponents(String field) {
          Tokenizer source = new WhitespaceTokenizer();
          return new TokenStreamComponents(source, new KStemFilter(source));
        }
      };

  public final String text;
  public final Item item;

  /** Equal for items that differ only in wording. Fields are no part of it. */
  public final String key;

  /** The stems that carry its meaning, each once. */
  public final List<String> words;

  private final int[] hashes;

  /** One bit for each hash, which rules most words out at once. */
  private final long bits;

  private Wording(String text) {
    this.text = text;
    item = Item.parse(text);
    List<String> stems = stems(item.name());
    // "Torx T6" and "T6 Torx" are one tool, where "oil filter" and "filter oil" are not.
    if (stems.size() <= 4
        && stems.stream().filter(Wording::isCode).count() == 1
        && stems.stream().noneMatch(LINKS::contains)) {
      stems.sort(Comparator.comparing(Wording::isCode));
    }
    key = stems.isEmpty() ? item.name() : String.join(" ", stems).intern();
    words =
        stems.stream()
            .filter(each -> !LINKS.contains(each) || DECISIVE.contains(each))
            .distinct()
            .map(String::intern)
            .toList();
    hashes = words.stream().mapToInt(String::hashCode).sorted().toArray();
    bits = IntStream.of(hashes).mapToLong(hash -> 1L << hash).reduce(0, (all, bit) -> all | bit);
  }

  public static Wording of(String text) {
    Wording known = KNOWN.get(text);
    if (known == null) {
      if (SIZE.addAndGet(text.length() + 30L) > KEPT) {
        KNOWN.clear();
        SIZE.set(0);
      }
      known = new Wording(text);
      KNOWN.put(text, known);
    }
    return known;
  }

  /** The part of another's words that this has. */
  public double covers(Wording other) {
    return (bits & other.bits) == 0 ? 0 : (double) shared(other) / other.hashes.length;
  }

  /** Whether it has all of another's words. */
  public boolean hasAll(Wording other) {
    return (bits & other.bits) == other.bits && shared(other) == other.hashes.length;
  }

  /** The F1 of their words. */
  public double likeness(Wording other) {
    return key.equals(other.key)
        ? 1
        : 2.0 * shared(other) / Math.max(1, hashes.length + other.hashes.length);
  }

  /** Whether they differ in a number or its unit, a negation, a side or a direction. */
  public boolean contradicts(Wording other) {
    return !decisive().equals(other.decisive());
  }

  /** In order, and each number with a unit that follows it. */
  private List<String> decisive() {
    List<String> all = List.of(key.split(" ", -1));
    return IntStream.range(0, all.size())
        .filter(
            at ->
                isCode(all.get(at))
                    || DECISIVE.contains(all.get(at))
                    || all.get(at).matches("[b-z]")
                    || (at > 0 && isCode(all.get(at - 1)) && Units.isKnown(all.get(at))))
        .mapToObj(all::get)
        .toList();
  }

  private int shared(Wording other) {
    int shared = 0;
    for (int hash : other.hashes) {
      shared += (bits & (1L << hash)) != 0 && Arrays.binarySearch(hashes, hash) >= 0 ? 1 : 0;
    }
    return shared;
  }

  private static List<String> stems(String text) {
    StringBuilder plain = new StringBuilder();
    String last = "";
    for (Matcher tokens = TOKEN.matcher(text); tokens.find(); ) {
      // Milli is not mega.
      String word =
          tokens
              .group()
              .replaceAll("(?<![\\p{L}])m(?=[WVAJ]$)", "milli")
              .toLowerCase(Locale.ROOT)
              .replaceAll("['’](?=\\p{L})", "")
              .replace("&", "and");
      boolean article =
          word.equals("the")
              || (word.matches("an?")
                  && BEFORE_ARTICLE.contains(last)
                  && tokens.end() < text.length() - 1);
      plain.append(article ? "" : word + " ");
      last = word;
    }
    List<String> stems = new ArrayList<>();
    try (TokenStream stream = STEMS.tokenStream("", plain.toString())) {
      CharTermAttribute token = stream.addAttribute(CharTermAttribute.class);
      stream.reset();
      while (stream.incrementToken()) {
        stems.add(token.toString());
      }
      stream.end();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return stems;
  }

  private static boolean isCode(String word) {
    return word.chars().anyMatch(Character::isDigit);
  }

  private static Set<String> words(String text) {
    return Set.of(text.split(" ", -1));
  }
}
