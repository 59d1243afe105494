package dev.precedent.similarity.text;

import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Which words of an English text are denied: a few after a word such as "no", within its clause.
 */
public final class Negation {
  private static final int REACH = 4;
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\d'’]+|[.,;:!?]");
  private static final Pattern END = Pattern.compile("[.,;:!?]|but|and");
  private static final Pattern DENYING =
      Pattern.compile(
          "no|not|none|never|without|cannot|unable|denies|\\p{L}+n['’]t|(?:wo|ca|do|does|did|is)nt");

  private Negation() {}

  public static boolean denies(String word) {
    return DENYING.matcher(word.toLowerCase(Locale.ROOT)).matches();
  }

  /** In lower case. "Fails to" denies too. */
  public static Set<String> denied(String text) {
    Set<String> denied = new HashSet<>(0);
    String before = "";
    int left = 0;
    for (Matcher words = WORD.matcher(text.toLowerCase(Locale.ROOT)); words.find(); ) {
      String word = words.group();
      if (DENYING.matcher(word).matches() || (word.equals("to") && before.startsWith("fail"))) {
        left = REACH;
      } else if (left > 0 && !END.matcher(word).matches()) {
        denied.add(word);
        left--;
      } else {
        left = 0;
      }
      before = word;
    }
    return denied;
  }
}
