package dev.precedent.model;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import javax.lang.model.SourceVersion;

/** Decides which attribute names are safe in rules and formulas, and makes one from any header. */
public final class Names {
  private static final Pattern IDENTIFIER = Pattern.compile("\\p{L}[\\p{L}\\d_]{0,99}");

  /** Words that DRL or MVEL read as their own, and names whose getters every Java object has. */
  private static final Set<String> RESERVED =
      Set.of(
          "Class",
          "end",
          "in",
          "not",
          "and",
          "or",
          "then",
          "when",
          "empty",
          "nil",
          "def",
          "function",
          "with",
          "is",
          "isdef",
          "var",
          "foreach",
          "until",
          "contains",
          "soundslike",
          "strsim",
          "convertable_to",
          "import_static",
          "proto",
          "stacklang",
          "eval",
          "hashCode",
          "toString");

  private Names() {}

  public static boolean isUsable(String name) {
    return IDENTIFIER.matcher(name).matches()
        && !SourceVersion.isKeyword(name)
        && !RESERVED.contains(name);
  }

  /** The header itself if it is usable, else its words in lower case, joined by underscores. */
  public static String from(String header) {
    if (isUsable(header)) {
      return header;
    }
    String words = header.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\d]+", "_");
    String name = words.substring(0, Math.min(words.length(), 90)).replaceAll("^_|_$", "");
    if (name.isEmpty() || !Character.isLetter(name.codePointAt(0))) {
      name = "x_" + name;
    }
    return isUsable(name) ? name : name + "_";
  }
}
