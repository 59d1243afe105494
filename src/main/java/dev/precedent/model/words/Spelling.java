package dev.precedent.model.words;

import static java.util.stream.Collectors.joining;

import dev.precedent.model.Numbers;
import java.text.Normalizer;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Matches names and values as people type them, and suggests what a misspelt one meant. */
public final class Spelling {
  private static final Pattern BLANKS = Pattern.compile("[\\s\\h]+");
  private static final Pattern INVISIBLE = Pattern.compile("[\\x00\\uFEFF\\u200B]");
  private static final Set<String> YES = Set.of("true", "t", "yes", "y", "1");
  private static final Set<String> NO = Set.of("false", "f", "no", "n", "0");
  private static final int LISTED = 8;
  private static final int QUOTED = 60;

  private Spelling() {}

  /** The text with composed accents, and without padding or invisible marks. */
  public static String clean(String text) {
    if (isPlain(text)) {
      return text;
    }
    String visible = INVISIBLE.matcher(text).replaceAll("");
    String spaced = visible.replace('\u00A0', ' ').replace('\u202F', ' ').replace("\r\n", "\n");
    return Normalizer.normalize(spaced, Normalizer.Form.NFC).strip();
  }

  /** What two spellings of one word share: letter case, width, spacing and a full stop go. */
  public static String fold(String text) {
    String plain =
        isPlain(text)
            ? text
            : BLANKS
                .matcher(Normalizer.normalize(clean(text), Normalizer.Form.NFKC))
                .replaceAll(" ");
    String lower = plain.toLowerCase(Locale.ROOT);
    int end = lower.length() - 1;
    boolean fullStop =
        end > 0 && lower.charAt(end) == '.' && Character.isLetter(lower.charAt(end - 1));
    return fullStop ? lower.substring(0, end) : lower;
  }

  /** The truth that a word such as yes, N, t or 0 stands for. */
  public static Optional<Boolean> truth(String text) {
    String word = Numbers.canonical(fold(text));
    return YES.contains(word) || NO.contains(word)
        ? Optional.of(YES.contains(word))
        : Optional.empty();
  }

  /** The closest choices to what was typed, three at most, but none that may be its opposite. */
  public static List<String> near(String typed, Collection<String> choices) {
    String word = fold(typed);
    LevenshteinDistance edits =
        new LevenshteinDistance(Math.min(8, Math.max(2, word.length() / 3)));
    Map<String, Integer> distances = new LinkedHashMap<>();
    for (String choice : choices) {
      String other = fold(choice);
      int distance = edits.apply(word, other);
      if (distance >= 0 && distance < Math.max(word.length(), other.length())) {
        distances.put(choice, distance);
      } else if (Math.min(word.length(), other.length()) >= 3
          && (other.contains(word) || word.contains(other))) {
        distances.put(choice, Integer.MAX_VALUE);
      }
    }
    int least = distances.values().stream().min(Integer::compare).orElse(0);
    return distances.entrySet().stream()
        .filter(entry -> entry.getValue() == least)
        .map(Map.Entry::getKey)
        .filter(choice -> !Opposites.are(word, fold(choice)))
        .limit(3)
        .toList();
  }

  /** A sentence, with a leading space, that offers the nearest choices or else lists some. */
  public static String suggest(String typed, Collection<String> choices) {
    List<String> near = near(typed, choices);
    if (!near.isEmpty()) {
      return " Did you mean " + near.stream().map(Spelling::quote).collect(joining(" or ")) + "?";
    }
    return choices.isEmpty() ? "" : " Choose from " + list(choices) + ".";
  }

  /** The first few items, with commas, and a count of the rest. */
  public static String list(Collection<String> items) {
    String first = items.stream().limit(LISTED).collect(joining(", "));
    return items.size() > LISTED ? first + " and " + (items.size() - LISTED) + " more" : first;
  }

  /** A user's text for a message: in quotes, on one line, and cut when long. */
  public static String quote(String text) {
    String shown = text.length() > QUOTED ? text.substring(0, QUOTED) + "..." : text;
    return '"' + shown.replaceAll("\\p{Cc}", " ") + '"';
  }

  /** A count with its noun, such as "1 case" or "1,200 cases". */
  public static String count(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }

  private static boolean isPlain(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c <= ' ' || c > '~') {
        return false;
      }
    }
    return true;
  }

  /** Whether a text is one of some, in any letter case. */
  public static boolean isAmong(String text, Collection<String> others) {
    return others.stream().map(Spelling::fold).anyMatch(fold(text)::equals);
  }
}
