package dev.precedent.model.words;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;

/**
 * Tells two words that are spelt alike and may mean the opposite, so that neither hints at the
 * other.
 */
final class Opposites {
  /** What turns a word round, before it or after. */
  private static final Pattern NEGATION =
      Pattern.compile(
          "(?<!\\p{L})(anti|non|not|never|without|dis|dys|mal|mis|sub|ab|an|un|in|im|ir|il|de|no|fe|a)[-_"
              + " ]?|[-_ ]?(less|free)(?!\\p{L})");

  private static final List<List<String>> POLES =
      Stream.of(
              "hyper hypo",
              "micro macro",
              "tachy brady",
              "intra inter extra",
              "endo exo",
              "pre post",
              "over under",
              "min max",
              "high low",
              "upper lower",
              "inner outer",
              "inlet outlet",
              "input output",
              "internal external",
              "interior exterior",
              "increas decreas",
              "ascend descend",
              "includ exclud",
              "import export",
              "enabl disabl",
              "abduct adduct",
              "afferent efferent",
              "supra infra",
              "superior inferior",
              "anterior posterior",
              "systol diastol",
              "pos neg",
              "left right",
              "north south",
              "east west",
              "major minor",
              "accelerat decelerat",
              "inflat deflat",
              "+ -",
              "< >")
          .map(words -> List.of(words.split(" ", -1)))
          .toList();

  private static final Set<Set<String>> SHORT =
      Set.of(Set.of("on", "off"), Set.of("in", "out"), Set.of("up", "down"), Set.of("on", "no"));

  private Opposites() {}

  /** Both are in lower case. */
  static boolean are(String one, String other) {
    return negates(one, other)
        || negates(other, one)
        || POLES.stream().anyMatch(poles -> areApart(one, other, poles))
        || SHORT.stream().anyMatch(pair -> pair.equals(differingWords(one, other)));
  }

  /** Whether the first has the other after a negation, or is nearer to it without one. */
  private static boolean negates(String word, String other) {
    LevenshteinDistance edits = LevenshteinDistance.getDefaultInstance();
    int distance = edits.apply(word, other);
    return NEGATION
            .matcher(word)
            .results()
            .anyMatch(found -> word.startsWith(other, found.end()) && other.length() > 2)
        || NEGATION
            .matcher(word)
            .results()
            .flatMap(
                found ->
                    Stream.of(found.end(), found.start() + 1)
                        .map(end -> word.substring(0, found.start()) + word.substring(end)))
            .anyMatch(plain -> edits.apply(plain, other) < Math.min(distance, 2));
  }

  private static boolean areApart(String one, String other, List<String> poles) {
    return poles.stream().anyMatch(pole -> one.contains(pole) && !other.contains(pole))
        && poles.stream().anyMatch(pole -> other.contains(pole) && !one.contains(pole));
  }

  private static Set<String> differingWords(String one, String other) {
    List<String> first = List.of(one.split("\\P{L}+", -1));
    List<String> second = List.of(other.split("\\P{L}+", -1));
    return Stream.concat(first.stream(), second.stream())
        .filter(word -> first.contains(word) != second.contains(word))
        .collect(Collectors.toSet());
  }
}
