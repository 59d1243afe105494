package dev.precedent.rules.drools;

import dev.precedent.model.Fault;
import dev.precedent.model.RuleException;
import dev.precedent.model.explanation.FactType;
import dev.precedent.model.explanation.FactType.Field;
import dev.precedent.model.words.Names;
import dev.precedent.rules.FactCatalog;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.drools.drl.ast.descr.FunctionDescr;
import org.drools.drl.ast.descr.RuleDescr;

/**
 * Finds the groups whose rules might never return, and makes their loops stoppable. The others only
 * read, compute and insert, so they are spared the change of thread.
 */
final class LoopGuards {
  /** So many abandoned threads may be stuck in one version's rules before it refuses to run. */
  private static final int RUNAWAYS = 8;

  private static final String PULLED = RuleTimeLimit.class.getName() + ".isPulled()";
  private static final Pattern CALL = Pattern.compile("(Math\\.)?([$\\p{L}][$\\p{L}\\d_]*)\\s*\\(");
  private static final Pattern OPEN_ENDED =
      Pattern.compile("->|::|\\b(do|matches|synchronized|dialect)\\b");
  private static final Pattern LOOP =
      Pattern.compile("(?<![$\\w.])(?:(?:for|foreach|while|until)\\s*\\(|do\\b)|->\\s*\\{");
  private static final Set<String> BOUNDED =
      Pattern.compile(" ")
          .splitAsStream(
              "if switch return not exists and or in eval forall accumulate collect sum min max"
                  + " average count salience when then insert insertLogical modify update delete"
                  + " retract percent rounded because equals contains of parse isEmpty size")
          .collect(Collectors.toUnmodifiableSet());

  final double seconds;
  private final Set<String> groups = new HashSet<>();
  private final AtomicInteger runaways = new AtomicInteger();

  LoopGuards(RuleSources sources, FactCatalog facts, double seconds) {
    this.seconds = seconds;
    Set<String> bounded = new HashSet<>(BOUNDED);
    for (FactType type : facts.all()) {
      bounded.add(type.name());
      for (Field field : type.fields()) {
        bounded.addAll(
            List.of(
                field.name(),
                "get" + Names.capitalized(field.name()),
                "set" + Names.capitalized(field.name())));
      }
    }
    for (RuleSources.Parsed file : sources.files()) {
      file.descr().getRules().stream()
          .filter(RuleDescr::isQuery)
          .forEach(query -> bounded.remove(query.getName()));
      for (FunctionDescr function : file.descr().getFunctions()) {
        bounded.remove(function.getName());
        function.setBody(PULLED + "; " + guarded(function.getBody()));
      }
    }
    for (RuleText rule : sources.rules().values()) {
      if (!rule.file().ours()
          && sources.lineage(rule).stream().anyMatch(part -> mayHang(part, bounded))) {
        groups.add(rule.group());
        rule.descr().setConsequence(guarded(String.valueOf(rule.descr().getConsequence())));
        rule.descr()
            .getNamedConsequences()
            .replaceAll((name, code) -> guarded(String.valueOf(code)));
      }
    }
  }

  /** A new time limit for one run of a group, if it needs one. */
  Optional<RuleTimeLimit> forGroup(String group) {
    if (!groups.contains(group)) {
      return Optional.empty();
    } else if (runaways.get() >= RUNAWAYS) {
      throw new RuleException(
          Fault.of(
              "rules",
              "%d earlier firings ran past their time limit and could not be stopped. Mend the rule that they named."
                  .formatted(RUNAWAYS)));
    }
    return Optional.of(new RuleTimeLimit(runaways));
  }

  private static boolean mayHang(RuleText rule, Set<String> bounded) {
    String code = CodeOutline.mask(rule.file().text(rule.descr()));
    return !rule.isJava()
        || OPEN_ENDED.matcher(code).find()
        || CALL.matcher(code)
            .results()
            .anyMatch(call -> call.group(1) == null && !bounded.contains(call.group(2)));
  }

  /** The code with a check at the start of each loop's body. Every line stays where it was. */
  private static String guarded(String code) {
    String masked = CodeOutline.mask(code);
    NavigableMap<Integer, String> guards = new TreeMap<>();
    int dos = 0;
    for (MatchResult loop : LOOP.matcher(masked).results().toList()) {
      int head =
          loop.group().endsWith("(")
              ? CodeOutline.closing(masked, loop.end() - 1) + 1
              : loop.end() - (loop.group().endsWith("{") ? 1 : 0);
      int body = CodeOutline.next(masked, head);
      dos += loop.group().equals("do") ? 1 : 0;
      if (loop.group().startsWith("while") && masked.startsWith(";", body) && dos > 0) {
        dos--; // the end of a do loop
      } else if (head > 0 && masked.startsWith("{", body)) {
        guards.put(body + 1, " " + PULLED + "; ");
      } else if (head > 0) {
        guards.put(head, " if ( " + PULLED + " ) {} else ");
      }
    }
    StringBuilder result = new StringBuilder(code);
    guards.descendingMap().forEach(result::insert);
    return result.toString();
  }
}
