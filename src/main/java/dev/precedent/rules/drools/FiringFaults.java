package dev.precedent.rules.drools;

import static java.util.stream.Collectors.joining;

import dev.precedent.model.Fault;
import dev.precedent.model.Firing;
import dev.precedent.model.InputException;
import dev.precedent.model.Numbers;
import dev.precedent.model.RuleException;
import dev.precedent.model.words.Spelling;
import dev.precedent.rules.Facts;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.drools.drl.ast.descr.FunctionDescr;
import org.jspecify.annotations.Nullable;
import org.kie.api.runtime.rule.ConsequenceException;
import org.kie.api.runtime.rule.Match;

/** Names the rule, the line and the values behind a failure while a group runs. */
record FiringFaults(RuleBase rules, Facts facts, String group) {
  private static final Pattern CONSTRAINT =
      Pattern.compile("constraint '(.*)' in \\[Rule \"(.*?)\"(?:,| in )", Pattern.DOTALL);

  RuleException loop(List<Firing> firings) {
    Map<String, Long> counts =
        firings.stream()
            .collect(Collectors.groupingBy(Firing::name, TreeMap::new, Collectors.counting()));
    Map.Entry<String, Long> most = Collections.max(counts.entrySet(), Map.Entry.comparingByValue());
    List<String> partners =
        counts.entrySet().stream()
            .filter(
                other ->
                    !other.getKey().equals(most.getKey()) && other.getValue() * 2 > most.getValue())
            .map(other -> Spelling.quote(other.getKey()))
            .toList();
    return new RuleException(
        rules
            .rule(most.getKey())
            .fault(
                "loops%s: it was stopped after %s. Add a condition that its own change makes false, or no-loop."
                    .formatted(
                        partners.isEmpty() ? "" : " with " + Spelling.list(partners),
                        Spelling.count(most.getValue(), "firing"))));
  }

  RuleException overdue(RuleTimeLimit.Overdue where, @Nullable Match firing) {
    String what =
        "did not end within %s s, and was stopped. If it needs longer, set rules: {timeLimit: SECONDS} in domain.yaml."
            .formatted(Numbers.exact(rules.guards.seconds));
    return new RuleException(
        firing == null ? inCondition(where, what) : inConsequence(firing, where, what));
  }

  RuleException failure(Throwable thrown, @Nullable Match firing) {
    Throwable root = thrown;
    Matcher constraint = null;
    for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
      Matcher matcher = CONSTRAINT.matcher(String.valueOf(cause.getMessage()));
      constraint = constraint == null && matcher.find() ? matcher : constraint;
      root = root instanceof InputException ? root : cause;
    }
    RuleText matching = constraint == null ? null : rules.sources.rules().get(constraint.group(2));
    if (constraint != null && matching != null) {
      String met = facts.valuesNamedIn(constraint.group(1));
      return new RuleException(
          matching.fault(
              matching.descr().getStartCharacter(),
              constraint.group(1),
              "failed in its condition "
                  + constraint.group(1)
                  + "."
                  + (met.isEmpty() ? "" : " It met " + met + ".")
                  + (met.contains("= null")
                      ? " An unknown value is null: test for that first."
                      : " It threw " + root + ".")));
    }
    Match match = thrown instanceof ConsequenceException failed ? failed.getMatch() : firing;
    String what =
        root instanceof InputException ? String.valueOf(root.getMessage()) : "threw " + root + ".";
    if (match == null) {
      return new RuleException(inCondition(root, what));
    }
    String met =
        match.getDeclarationIds().stream()
            .sorted()
            .map(name -> name + " = " + match.getDeclarationValue(name))
            .collect(joining(", "));
    return new RuleException(
        inConsequence(
            match, root, what + " It met " + (met.isEmpty() ? match.getObjects() : met) + "."));
  }

  private Fault inConsequence(Match match, Throwable thrown, String message) {
    RuleText rule = rules.rule(match.getRule().getName());
    return Stream.of(thrown.getStackTrace())
        .filter(rule::runs)
        .flatMapToInt(frame -> rule.lineOfGenerated(frame.getLineNumber()).stream())
        .mapToObj(line -> rule.fault(rule.file().startOf(line), "", message))
        .findFirst()
        .orElseGet(() -> rule.fault(message));
  }

  /** No match names the rule, but the stack shows an eval or a function. */
  private Fault inCondition(Throwable thrown, String message) {
    List<StackTraceElement> stack = List.of(thrown.getStackTrace());
    for (RuleText rule : rules.sources.rules().values()) {
      if (stack.stream().anyMatch(rule::runs)) {
        return rule.fault(
            rule.descr().getStartCharacter(), "eval", "has a condition that " + message);
      }
    }
    for (RuleSources.Parsed each : rules.sources.files()) {
      for (FunctionDescr function : each.descr().getFunctions()) {
        if (stack.stream()
            .anyMatch(frame -> frame.getClassName().equals(function.getClassName()))) {
          return each.file()
              .fault(function.getLine(), "function " + function.getName() + " " + message);
        }
      }
    }
    Optional<RuleText> gathering =
        rules.sources.rules().values().stream()
            .filter(
                rule ->
                    !rule.file().ours()
                        && rule.group().equals(group)
                        && rule.body().contains("accumulate")
                        && stack.stream()
                            .anyMatch(frame -> frame.getClassName().contains("Accumulate")))
            .findFirst();
    if (gathering.isPresent()) {
      return gathering
          .get()
          .fault(
              gathering.get().descr().getStartCharacter(),
              "accumulate",
              "or a later rule has an accumulate that "
                  + message
                  + " An unknown value is null: test for that in its pattern.");
    }
    return Fault.of("rules", "a condition in group \"" + group + "\" " + message);
  }
}
