package dev.precedent.rules;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.precedent.model.Firing;
import dev.precedent.model.InputException;
import dev.precedent.model.RuleException;
import dev.precedent.model.Spelling;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.kie.api.KieBase;
import org.kie.api.definition.rule.Rule;
import org.kie.api.event.rule.AfterMatchFiredEvent;
import org.kie.api.event.rule.BeforeMatchFiredEvent;
import org.kie.api.event.rule.DefaultAgendaEventListener;
import org.kie.api.event.rule.DefaultRuleRuntimeEventListener;
import org.kie.api.event.rule.ObjectDeletedEvent;
import org.kie.api.event.rule.ObjectInsertedEvent;
import org.kie.api.runtime.KieSession;
import org.kie.api.runtime.rule.ConsequenceException;
import org.kie.api.runtime.rule.Match;

/**
 * One firing of one group, in a session of its own: a rule that skipped {@code modify} cannot leave
 * a later group with stale matches.
 */
final class RuleTask {
  private static final int FIRINGS = 10_000;
  private static final int FIRINGS_PER_FACT = 100;
  private static final Pattern CONSTRAINT =
      Pattern.compile("constraint '(.*)' in \\[Rule \"(.*?)\"(?:,| in )", Pattern.DOTALL);

  private final RuleBase rules;
  private final Facts facts;
  private final String group;
  private final List<Firing> firings = new ArrayList<>();
  private final List<String> actions = new ArrayList<>();
  private @Nullable Match firing;

  RuleTask(RuleBase rules, Facts facts, String group) {
    this.rules = rules;
    this.facts = facts;
    this.group = group;
  }

  List<Firing> run(KieBase base, List<Object> given) {
    int limit = FIRINGS + FIRINGS_PER_FACT * given.size();
    KieSession session = base.newKieSession();
    try {
      given.forEach(session::insert);
      facts
          .nestedSolutions()
          .forEach(nested -> session.getEntryPoint(FactModel.NESTED).insert(nested));
      session.addEventListener(new FiringListener());
      session.addEventListener(new FactListener());
      session.getAgenda().getAgendaGroup(group).setFocus();
      session.fireAllRules(this::mayFire, limit);
    } catch (RuntimeException | StackOverflowError | AssertionError e) {
      throw failure(e);
    } finally {
      session.dispose();
    }
    if (firings.size() >= limit) {
      throw loop();
    }
    return firings;
  }

  /**
   * A rule marked {@code @adapts("name")} leaves a precedent alone whose value is already adapted.
   */
  private boolean mayFire(Match match) {
    Object attribute = match.getRule().getMetaData().get("adapts");
    return attribute == null
        || match.getObjects().stream()
            .noneMatch(fact -> facts.isAdapted(fact, attribute.toString()));
  }

  private RuleException loop() {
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
    return rules.faults.in(
        rules.rule(most.getKey()),
        "loops%s: it was stopped after %s. Add a condition that its own change makes false, or no-loop."
            .formatted(
                partners.isEmpty() ? "" : " with " + Spelling.list(partners),
                Spelling.count(most.getValue(), "firing")));
  }

  private RuleException failure(Throwable thrown) {
    Throwable root = thrown;
    Matcher constraint = null;
    for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
      Matcher matcher = CONSTRAINT.matcher(String.valueOf(cause.getMessage()));
      constraint = constraint == null && matcher.find() ? matcher : constraint;
      root = root instanceof InputException ? root : cause;
    }
    if (constraint != null) {
      String met = facts.valuesNamedIn(constraint.group(1));
      return rules.faults.in(
          rules.rule(constraint.group(2)),
          "failed in its condition "
              + constraint.group(1)
              + "."
              + (met.isEmpty() ? "" : " It met " + met + ".")
              + (met.contains("= null")
                  ? " An unknown value is null: test for that first."
                  : " It threw " + root + "."));
    }
    Match match = thrown instanceof ConsequenceException failed ? failed.getMatch() : firing;
    if (match == null) {
      return new RuleException(
          "rules: a condition failed in group \"%s\": %s".formatted(group, thrown), thrown);
    }
    String what =
        root instanceof InputException ? String.valueOf(root.getMessage()) : "threw " + root + ".";
    String met =
        match.getDeclarationIds().stream()
            .sorted()
            .map(name -> name + " = " + match.getDeclarationValue(name))
            .collect(joining(", "));
    return rules.faults.in(
        match.getRule(),
        what + (met.isEmpty() ? " It met " + match.getObjects() : " It met " + met) + ".");
  }

  private final class FiringListener extends DefaultAgendaEventListener {
    @Override
    public void beforeMatchFired(BeforeMatchFiredEvent event) {
      firing = event.getMatch();
    }

    @Override
    public void afterMatchFired(AfterMatchFiredEvent event) {
      Rule rule = event.getMatch().getRule();
      List<Firing.Change> changes = facts.changes();
      // Rules that were matched on the old value, such as a sign-off, would not be asked again.
      if (!changes.isEmpty() && group.equals("revise")) {
        throw new InputException(
            "changed "
                + changes.get(0).attribute()
                + " while the answer is being judged. Move it to \"transform\".");
      }
      firings.add(
          new Firing(
              rule.getName(),
              requireNonNull(rules.files.get(rule)),
              group,
              changes,
              List.copyOf(actions)));
      actions.clear();
      firing = null;
    }
  }

  private final class FactListener extends DefaultRuleRuntimeEventListener {
    @Override
    public void objectInserted(ObjectInsertedEvent event) {
      facts
          .inserted(event.getObject(), firing == null ? "" : firing.getRule().getName(), group)
          .ifPresent(actions::add);
    }

    @Override
    public void objectDeleted(ObjectDeletedEvent event) {
      facts.deleted(event.getOldObject()).ifPresent(actions::add);
    }
  }
}
