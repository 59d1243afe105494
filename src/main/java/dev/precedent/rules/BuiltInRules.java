package dev.precedent.rules;

import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.FaultCollector;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.KnowledgeFiles;
import dev.precedent.model.Fault;
import dev.precedent.model.words.Spelling;
import dev.precedent.rules.drools.RuleSources;
import dev.precedent.rules.drools.RuleText;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells which of the built-in rules a domain does without. */
public final class BuiltInRules {
  private static final Pattern RULE =
      Pattern.compile("(?m)^rule \"([^\"]+)\"\\s+ruleflow-group \"(\\w+)\"");
  private static final String SAFETY = KnowledgeFiles.RULES + "revise.drl";

  private BuiltInRules() {}

  /**
   * The names of those that are off, however that came about. A safety rule that is off, and is not
   * named in {@code domain.yaml}, is a mistake.
   *
   * @param run the groups that the processes run
   */
  public static List<String> off(
      Knowledge knowledge, RuleSources sources, Set<String> run, FaultCollector mistakes) {
    Map<String, Integer> named = knowledge.authored().rules().off();
    List<String> all = new ArrayList<>();
    List<String> off = new ArrayList<>();
    for (String path : KnowledgeFiles.builtInRules()) {
      String file =
          knowledge.allRulePaths().stream()
              .filter(each -> each.toLowerCase(Locale.ROOT).endsWith(path))
              .findFirst()
              .orElse(path);
      List<String> unnamed = new ArrayList<>();
      for (MatchResult rule : RULE.matcher(KnowledgeFiles.builtIn(path)).results().toList()) {
        String name = rule.group(1);
        RuleText kept = sources.rules().get(name);
        boolean missing =
            kept == null
                ? !knowledge.isBuiltIn(file)
                    && sources.unread().stream().noneMatch(each -> each.name().equals(name))
                : !kept.isEnabled();
        all.add(name);
        if (named.containsKey(name) || missing || !run.contains(rule.group(2))) {
          off.add(name);
          unnamed.addAll(named.containsKey(name) ? List.of() : List.of(name));
        }
      }
      if (path.equals(SAFETY) && !unnamed.isEmpty()) {
        report(file, unnamed, run.contains("revise"), sources, mistakes);
      }
    }
    named.forEach(
        (name, line) -> {
          if (!all.contains(name)) {
            mistakes.add(
                Fault.in(
                    Domain.FILE,
                    knowledge.text(Domain.FILE),
                    line,
                    "no built-in rule is named "
                        + Spelling.quote(name)
                        + "."
                        + Spelling.suggest(name, all)));
          }
        });
    return off;
  }

  private static void report(
      String file,
      List<String> unnamed,
      boolean runs,
      RuleSources sources,
      FaultCollector mistakes) {
    String how =
        "To switch a rule off, name it in domain.yaml: rules: {off: [" + unnamed.get(0) + "]}.";
    String count = Spelling.count(unnamed.size(), "built-in safety rule");
    if (!runs) {
      mistakes.warn(
          Fault.of(
              Knowledge.PROCESS,
              "no task runs the group \"revise\", which switches off "
                  + count
                  + ". Add its task. "
                  + how));
    } else if (Stream.concat(
            sources.rules().values().stream().map(rule -> rule.file().path()),
            sources.unread().stream().map(WrittenRule::file))
        .noneMatch(file::equals)) {
      mistakes.add(
          Fault.of(
              file,
              "this file has no rule, and so would switch off "
                  + count
                  + ". Delete it to keep them. "
                  + how));
    } else {
      mistakes.warn(
          Fault.of(
              file,
              "this file replaces the built-in one, and so switches off "
                  + count
                  + ". To keep them, give it another name. "
                  + how));
    }
  }
}
