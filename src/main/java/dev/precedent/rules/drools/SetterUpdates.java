package dev.precedent.rules.drools;

import dev.precedent.model.Firing;
import dev.precedent.model.InputException;
import dev.precedent.model.words.Spelling;
import dev.precedent.rules.Facts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.drools.core.common.PropagationContext;
import org.drools.core.rule.consequence.InternalMatch;
import org.jspecify.annotations.Nullable;
import org.kie.api.runtime.KieSession;
import org.kie.api.runtime.rule.FactHandle;
import org.kie.api.runtime.rule.Match;

/**
 * Tells Drools of what a consequence changed with a plain setter, so that every condition sees the
 * value as it now is. A rule that has fired fires again for that only if it had ceased to match.
 */
final class SetterUpdates {
  private static final Pattern UPDATE = Pattern.compile("(?<![\\w$])update\\s*\\(");
  private static final Pattern BREAK = Pattern.compile("\\bbreak\\s*\\[");
  private static final Pattern MODIFY = Pattern.compile("(?<![\\w$])modify\\s*\\(");

  private final RuleBase rules;
  private final Facts facts;
  private final KieSession session;
  private final Set<Match> fired = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<Object> announced = Collections.newSetFromMap(new IdentityHashMap<>(2));
  private final IdentityHashMap<Object, Map<String, @Nullable Object>> before =
      new IdentityHashMap<>(2);

  SetterUpdates(RuleBase rules, Facts facts, KieSession session) {
    this.rules = rules;
    this.facts = facts;
    this.session = session;
  }

  /** Whether a match is back on the agenda only because of such a change. */
  boolean isSpent(Match match) {
    PropagationContext cause = ((InternalMatch) match).getPropagationContext();
    return cause.getRuleOrigin() == null
        && (fired.contains(match)
            || (cause.getType() == PropagationContext.Type.MODIFICATION && hasTakenABranch(match)));
  }

  /**
   * A rule that breaks to a named consequence has a match for each branch, and must take only one.
   */
  private boolean hasTakenABranch(Match match) {
    RuleText rule = rules.rule(match.getRule().getName());
    return !rule.descr().getNamedConsequences().isEmpty()
        && BREAK.matcher(rule.body()).find()
        && fired.stream()
            .anyMatch(
                other ->
                    other.getRule().equals(match.getRule())
                        && (match.getFactHandles().containsAll(other.getFactHandles())
                            || other.getFactHandles().containsAll(match.getFactHandles())));
  }

  /** Notes the fields of the authors' own facts that a consequence is about to be given. */
  void before(Match match) {
    fired.add(match);
    announced.clear();
    before.clear();
    if (rules.hasOwnTypes) {
      for (Object fact : match.getObjects()) {
        if (fact != null && !facts.isGiven(fact)) {
          rules.facts().shapeOf(fact).ifPresent(shape -> before.put(fact, shape.values(fact)));
        }
      }
    }
  }

  /** Notes a fact that the consequence itself has updated. */
  void announced(Object fact) {
    announced.add(fact);
  }

  void after(RuleText rule, List<Firing.Change> changes) {
    // In the order of the changes, which bears on the order of what fires next.
    List<Map.Entry<Object, String>> silent = new ArrayList<>();
    for (Firing.Change change : changes) {
      facts
          .holderOf(change)
          .ifPresent(
              fact ->
                  silent.add(
                      Map.entry(
                          fact, change.precedent() == null ? change.attribute() : "solution")));
    }
    before.forEach(
        (fact, values) -> {
          FactModel.Shape shape = rules.facts().shapeOf(fact).orElseThrow();
          Map<String, @Nullable Object> now = shape.values(fact);
          if (!now.equals(values) && rules.tables.placeOf(fact).isPresent()) {
            values.forEach((field, value) -> shape.set(fact, field, value));
            throw new InputException(
                "changed a row of a reference table, which rules can only read.");
          }
          values.keySet().stream()
              .filter(field -> !Objects.equals(values.get(field), now.get(field)))
              .forEach(field -> silent.add(Map.entry(fact, field)));
        });
    silent.removeIf(each -> announced.contains(each.getKey()) && announces(rule, each.getValue()));
    for (Map.Entry<Object, String> each : silent) {
      FactHandle handle = session.getFactHandle(each.getKey());
      if (handle != null) {
        session.update(handle, each.getKey(), each.getValue());
      }
    }
  }

  /** Whether a rule that updates a fact says so of this field. */
  private static boolean announces(RuleText rule, String field) {
    String code = rule.deeds();
    return UPDATE.matcher(code).find()
        || MODIFY
            .matcher(code)
            .results()
            .anyMatch(
                modify -> {
                  int open = code.indexOf('{', modify.end());
                  int close = open < 0 ? -1 : CodeOutline.closing(code, open);
                  return close > 0
                      && Spelling.fold(code.substring(open, close)).contains(Spelling.fold(field));
                });
  }
}
