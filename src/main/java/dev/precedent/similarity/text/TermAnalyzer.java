package dev.precedent.similarity.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.model.words.Names;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.codec.digest.MurmurHash3;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.LowerCaseFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.cjk.CJKBigramFilter;
import org.apache.lucene.analysis.cjk.CJKWidthFilter;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;
import org.apache.lucene.analysis.miscellaneous.KeywordRepeatFilter;
import org.apache.lucene.analysis.snowball.SnowballFilter;
import org.apache.lucene.analysis.standard.StandardTokenizer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.KeywordAttribute;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;

/**
 * One way to cut a text into terms. No word is a stop word, since "not" and "no" bear on a
 * diagnosis, and a word that is everywhere weighs little anyway.
 */
public final class TermAnalyzer {
  /** The languages whose words can be stemmed, and "none". */
  public static final List<String> LANGUAGES =
      List.of(
          "none",
          "arabic",
          "catalan",
          "danish",
          "dutch",
          "english",
          "estonian",
          "finnish",
          "french",
          "german",
          "greek",
          "hindi",
          "hungarian",
          "indonesian",
          "italian",
          "lithuanian",
          "norwegian",
          "portuguese",
          "romanian",
          "russian",
          "serbian",
          "spanish",
          "swedish",
          "turkish");

  /** Equal analyses are one object, and so share what they have analysed. */
  private static final Map<List<Object>, TermAnalyzer> ALL = new ConcurrentHashMap<>();

  private final String language;
  private final boolean words;
  private final int grams;
  private final boolean meaning;
  private final Analyzer analyzer;

  /** An entry lasts as long as something else holds its text. */
  private final Map<String, Terms> analysed = Collections.synchronizedMap(new WeakHashMap<>());

  /** A word as it is written, and the hashes of its terms. */
  public record Word(String text, List<Integer> terms) {}

  private TermAnalyzer(String language, boolean words, int grams, boolean meaning) {
    this.language = language;
    this.meaning = meaning;
    this.words = words;
    this.grams = grams;
    analyzer =
        new Analyzer() {
          /**
           * Gives each word twice: as a keyword, which no stemmer touches, and then as its stem.
           */
          @Override
          protected TokenStreamComponents createComponents(String field) {
            Tokenizer source = new StandardTokenizer();
            TokenStream twice =
                new KeywordRepeatFilter(
                    new CJKBigramFilter(new LowerCaseFilter(new CJKWidthFilter(source))));
            return new TokenStreamComponents(
                source,
                new ASCIIFoldingFilter(
                    language.equals("none")
                        ? twice
                        : new SnowballFilter(twice, Names.capitalized(language))));
          }
        };
  }

  /**
   * An analysis.
   *
   * @param words whether each word's stem is a term
   * @param grams the length of the runs of letters that are terms; 0 for none
   * @param meaning whether the sentence model reads each text too
   */
  public static TermAnalyzer of(String language, boolean words, int grams, boolean meaning) {
    return ALL.computeIfAbsent(
        List.of(language, words, grams, meaning),
        key -> new TermAnalyzer(language, words, grams, meaning));
  }

  public Terms terms(String text) {
    Terms terms = analysed.get(text);
    if (terms == null) {
      terms =
          new Terms(
              words(text).stream()
                  .flatMap(word -> word.terms.stream())
                  .mapToInt(Integer::intValue)
                  .toArray(),
              meaning ? Meaning.directionOf(text) : ArrayUtils.EMPTY_FLOAT_ARRAY);
      analysed.put(text, terms);
    }
    return terms;
  }

  public List<Word> words(String text) {
    List<Word> found = new ArrayList<>();
    try (TokenStream stream = analyzer.tokenStream("", text)) {
      CharTermAttribute token = stream.addAttribute(CharTermAttribute.class);
      KeywordAttribute whole = stream.addAttribute(KeywordAttribute.class);
      OffsetAttribute place = stream.addAttribute(OffsetAttribute.class);
      List<Integer> terms = new ArrayList<>();
      stream.reset();
      while (stream.incrementToken()) {
        if (whole.isKeyword()) {
          terms = runs(" " + token + " ");
        } else {
          if (words) {
            terms.add(hash("\0" + token));
          }
          found.add(new Word(text.substring(place.startOffset(), place.endOffset()), terms));
        }
      }
      stream.end();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return found;
  }

  @Override
  public String toString() {
    return List.of(language, words, grams, meaning).toString();
  }

  /** A word that is shorter than a run is one run. */
  private List<Integer> runs(String padded) {
    List<Integer> runs = new ArrayList<>();
    for (int i = 0; grams > 0 && i <= Math.max(0, padded.length() - grams); i++) {
      runs.add(hash(padded.substring(i, Math.min(padded.length(), i + grams))));
    }
    return runs;
  }

  private static int hash(String term) {
    return MurmurHash3.hash32x86(term.getBytes(UTF_8));
  }
}
