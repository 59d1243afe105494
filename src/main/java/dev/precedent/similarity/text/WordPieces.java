package dev.precedent.similarity.text;

import static java.util.Objects.requireNonNull;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Cuts a text into the pieces that a BERT model knows (Devlin and others 2019). */
final class WordPieces {
  private static final int LONGEST_WORD = 100;
  private static final String PUNCTUATION = "\\p{P}\\p{Punct}\\p{IsHan}";
  private static final Pattern WORD =
      Pattern.compile("[" + PUNCTUATION + "]|[^\\p{Z}\\p{C}" + PUNCTUATION + "]+");
  private static final Pattern MARKS = Pattern.compile("\\p{Mn}");

  private final Map<String, Integer> ids;

  /** One piece, and the word that it is of: what stands between spaces, without signs around it. */
  record Piece(int id, int place, String word) {}

  WordPieces(Map<String, Integer> ids) {
    this.ids = ids;
  }

  int id(String piece) {
    return requireNonNull(ids.get(piece));
  }

  /** The first pieces of a text. */
  List<Piece> of(String text, int most) {
    List<Piece> pieces = new ArrayList<>();
    Matcher spaced = Pattern.compile("[^\\p{Z}\\s]+").matcher(text);
    for (int place = 0; pieces.size() < most && spaced.find(); place++) {
      String written = StringUtils.left(spaced.group(), most * LONGEST_WORD);
      String shown =
          StringUtils.defaultIfEmpty(StringUtils.strip(written, ".,;:!?()[]\"'"), written);
      String plain =
          MARKS
              .matcher(Normalizer.normalize(written.toLowerCase(Locale.ROOT), Normalizer.Form.NFD))
              .replaceAll("");
      for (Matcher word = WORD.matcher(plain); pieces.size() < most && word.find(); ) {
        for (int id : cut(word.group())) {
          pieces.add(new Piece(id, place, shown));
        }
      }
    }
    return pieces.subList(0, Math.min(most, pieces.size()));
  }

  /** The longest known piece comes first. */
  private List<Integer> cut(String word) {
    List<Integer> cut = new ArrayList<>();
    for (int from = 0; from < word.length(); ) {
      int to = word.length() > LONGEST_WORD ? from : word.length();
      String mark = from == 0 ? "" : "##";
      while (to > from && !ids.containsKey(mark + word.substring(from, to))) {
        to--;
      }
      if (to == from) {
        return List.of(id("[UNK]"));
      }
      cut.add(id(mark + word.substring(from, to)));
      from = to;
    }
    return cut;
  }
}
