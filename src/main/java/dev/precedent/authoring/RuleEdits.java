package dev.precedent.authoring;

import dev.precedent.model.Firing;
import dev.precedent.rules.WrittenRule;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which rules differ between two versions, and which of them had a part in a difference. */
final class RuleEdits {
  private final Map<String, String> kinds = new TreeMap<>();

  RuleEdits(ImpactVersion before, ImpactVersion after) {
    Map<String, Set<String>> old = essences(before);
    Map<String, Set<String>> now = essences(after);
    old.keySet().forEach(name -> kinds.put(name, "removed"));
    now.forEach((name, texts) -> kinds.put(name, old.containsKey(name) ? "edited" : "added"));
    kinds.keySet().removeIf(name -> Objects.equals(old.get(name), now.get(name)));
  }

  String kindOf(String rule) {
    return kinds.getOrDefault(rule, "");
  }

  /** The edited rules that did something else, or failed; if none did, those that fired at all. */
  List<String> behind(ImpactVersion.Run before, ImpactVersion.Run after) {
    String errors = before.reply().error() + after.reply().error();
    if (!errors.isEmpty()) {
      return kinds.keySet().stream()
          .filter(name -> errors.contains("rule \"" + name + '"'))
          .toList();
    }
    Map<String, List<Object>> old = effects(before);
    Map<String, List<Object>> now = effects(after);
    List<String> fired =
        Stream.concat(before.firings().stream(), after.firings().stream())
            .map(Firing::name)
            .filter(kinds::containsKey)
            .distinct()
            .sorted()
            .toList();
    List<String> differing =
        fired.stream().filter(name -> !Objects.equals(old.get(name), now.get(name))).toList();
    return differing.isEmpty() ? fired : differing;
  }

  private static Map<String, List<Object>> effects(ImpactVersion.Run run) {
    return run.firings().stream()
        .filter(each -> !each.changes().isEmpty() || !each.actions().isEmpty())
        .collect(
            Collectors.groupingBy(
                Firing::name,
                Collectors.mapping(
                    each -> List.of(each.changes(), each.actions()), Collectors.<Object>toList())));
  }

  /** A name may stand for another rule in each context. */
  private static Map<String, Set<String>> essences(ImpactVersion side) {
    return side.rules.stream()
        .collect(
            Collectors.groupingBy(
                WrittenRule::name, Collectors.mapping(WrittenRule::essence, Collectors.toSet())));
  }
}
