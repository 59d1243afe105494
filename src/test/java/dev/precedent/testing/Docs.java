package dev.precedent.testing;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** The code in the manual. */
public final class Docs {
  private Docs() {}

  /** The fenced blocks of one language in a page, such as {@code docs/knowledge/rules.md}. */
  public static List<String> blocks(String page, String language) {
    return Pattern.compile("```" + language + "\n(.*?)```", Pattern.DOTALL)
        .matcher(new Folder(Path.of("")).text(page))
        .results()
        .map(found -> found.group(1))
        .toList();
  }
}
