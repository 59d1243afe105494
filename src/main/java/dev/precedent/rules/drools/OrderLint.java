package dev.precedent.rules.drools;

import dev.precedent.knowledge.FaultCollector;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Names;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Warns where rules of different files set one attribute, and nothing says which comes first. */
final class OrderLint {
  private OrderLint() {}

  static void check(RuleSources sources, Vocabulary vocabulary, FaultCollector mistakes) {
    Map<List<String>, RuleText> first = new HashMap<>();
    Set<List<String>> reported = new HashSet<>();
    for (Attribute attribute : vocabulary.solution()) {
      Pattern sets =
          Pattern.compile(
              "\\bset%s\\s*\\(|\\b%s\\s*[-+*/]?=(?!=)"
                  .formatted(Names.capitalized(attribute.name()), attribute.name()));
      for (RuleText rule : sources.rules().values()) {
        if (!rule.file().ours() && sets.matcher(rule.deeds()).find()) {
          RuleText other =
              first.putIfAbsent(
                  List.of(attribute.name(), rule.group(), rule.attribute("salience").orElse("0")),
                  rule);
          if (other != null
              && !other.file().path().equals(rule.file().path())
              && reported.add(List.of(other.name(), rule.file().path()))) {
            mistakes.warn(
                rule.fault(
                    "sets %s, as \"%s\" in %s does at the same salience. Where both match, that one fires first. Give the one that should a higher salience."
                        .formatted(attribute.name(), other.name(), other.file().path())));
          }
        }
      }
    }
  }
}
