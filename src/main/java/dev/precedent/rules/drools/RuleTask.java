package dev.precedent.rules.drools;

import dev.precedent.knowledge.learned.Learned;
import dev.precedent.model.Firing;
import dev.precedent.model.InputException;
import dev.precedent.rules.Facts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.kie.api.KieBase;
import org.kie.api.event.rule.AfterMatchFiredEvent;
import org.kie.api.event.rule.BeforeMatchFiredEvent;
import org.kie.api.event.rule.DefaultAgendaEventListener;
import org.kie.api.event.rule.DefaultRuleRuntimeEventListener;
import org.kie.api.event.rule.ObjectDeletedEvent;
import org.kie.api.event.rule.ObjectInsertedEvent;
import org.kie.api.event.rule.ObjectUpdatedEvent;
import org.kie.api.runtime.KieSession;
import org.kie.api.runtime.rule.Match;

/** One firing of one group, in a session of its own. */
public final class RuleTask {
  private static final int FIRINGS = 10_000;
  private static final int FIRINGS_PER_FACT = 100;

  /** Matching gets one more time limit for so many facts. */
  private static final double FACTS_PER_LIMIT = 100;

  private final RuleBase rules;
  private final Facts facts;
  private final String group;
  private final Optional<RuleTimeLimit> timeLimit;
  private final List<Firing> firings = new ArrayList<>();
  private final List<String> actions = new ArrayList<>();
  private final List<Object> given;
  private volatile @Nullable Match firing;

  public RuleTask(RuleBase rules, Facts facts, String group) {
    this.rules = rules;
    this.facts = facts;
    this.group = group;
    timeLimit = rules.guards.forGroup(group);
    given = facts.present();
  }

  public List<Firing> run(KieBase base) {
    if (timeLimit.isEmpty()) {
      return fire(base);
    }
    allowMatching();
    try {
      return timeLimit.get().run(() -> fire(base));
    } catch (RuleTimeLimit.Overdue e) {
      throw new FiringFaults(rules, facts, group).overdue(e, firing);
    }
  }

  private List<Firing> fire(KieBase base) {
    int limit = FIRINGS + FIRINGS_PER_FACT * given.size();
    rules.tracer.before(group, rules, facts);
    KieSession session = rules.newSession(base);
    SetterUpdates updates = new SetterUpdates(rules, facts, session);
    try {
      given.forEach(session::insert);
      facts
          .nestedSolutions()
          .forEach(nested -> session.getEntryPoint(FactModel.NESTED).insert(nested));
      session.addEventListener(new FiringListener(updates));
      session.addEventListener(new FactListener(updates));
      session.getAgenda().getAgendaGroup(group).setFocus();
      session.fireAllRules(match -> mayFire(match) && !updates.isSpent(match), limit);
    } catch (RuntimeException | VirtualMachineError | LinkageError | AssertionError e) {
      throw new FiringFaults(rules, facts, group).failure(e, firing);
    } finally {
      session.dispose();
    }
    if (firings.size() >= limit) {
      throw new FiringFaults(rules, facts, group).loop(firings);
    }
    rules.tracer.after(group, rules, facts);
    return firings;
  }

  private void allowMatching() {
    timeLimit.ifPresent(
        held -> held.allow(rules.guards.seconds * (1 + given.size() / FACTS_PER_LIMIT)));
  }

  /**
   * A rule fires only while it is in force. One marked {@code @adapts("name")} leaves a precedent
   * alone whose value is already adapted.
   */
  private boolean mayFire(Match match) {
    if (!rules.inForce.includes(match.getRule().getName(), facts.date())) {
      return false;
    }
    Object attribute = match.getRule().getMetaData().get("adapts");
    return attribute == null
        || match.getObjects().stream()
            .noneMatch(fact -> facts.isAdapted(fact, attribute.toString()));
  }

  private final class FiringListener extends DefaultAgendaEventListener {
    private final SetterUpdates updates;

    FiringListener(SetterUpdates updates) {
      this.updates = updates;
    }

    @Override
    public void beforeMatchFired(BeforeMatchFiredEvent event) {
      firing = event.getMatch();
      updates.before(event.getMatch());
      if (!rules.tables.isEmpty()) {
        event
            .getMatch()
            .getObjects()
            .forEach(
                fact ->
                    rules.tables.placeOf(fact).ifPresent(place -> actions.add("Read " + place)));
      }
      timeLimit.ifPresent(held -> held.allow(rules.guards.seconds));
    }

    @Override
    public void afterMatchFired(AfterMatchFiredEvent event) {
      RuleTimeLimit
          .isPulled(); // a consequence that was woken and then returned must not let others fire
      String rule = event.getMatch().getRule().getName();
      List<Firing.Change> changes = facts.changes();
      // Rules that were matched on the old value, such as a sign-off, would not be asked again.
      if (!changes.isEmpty() && group.equals("revise")) {
        throw new InputException(
            "changed "
                + changes.get(0).attribute()
                + " while the answer is being judged. Move it to \"transform\".");
      }
      updates.after(rules.rule(rule), changes);
      if (rules.rule(rule).file().path().startsWith(Learned.FOLDER)) {
        facts.overlook(changes);
      }
      firings.add(
          new Firing(rule, rules.rule(rule).file().path(), group, changes, List.copyOf(actions)));
      actions.clear();
      firing = null;
      allowMatching();
    }
  }

  private final class FactListener extends DefaultRuleRuntimeEventListener {
    private final SetterUpdates updates;

    FactListener(SetterUpdates updates) {
      this.updates = updates;
    }

    @Override
    public void objectInserted(ObjectInsertedEvent event) {
      Match current = firing;
      facts
          .inserted(event.getObject(), current == null ? "" : current.getRule().getName(), group)
          .ifPresent(actions::add);
    }

    @Override
    public void objectUpdated(ObjectUpdatedEvent event) {
      updates.announced(event.getObject());
    }

    @Override
    public void objectDeleted(ObjectDeletedEvent event) {
      facts.deleted(event.getOldObject()).ifPresent(actions::add);
    }
  }
}
