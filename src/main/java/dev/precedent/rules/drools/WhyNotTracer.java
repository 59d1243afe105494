package dev.precedent.rules.drools;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.model.RuleException;
import dev.precedent.model.explanation.Unfired;
import dev.precedent.model.words.Spelling;
import dev.precedent.rules.Facts;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.drools.mvel.ConstraintEvaluationException;
import org.jspecify.annotations.Nullable;
import org.kie.api.runtime.KieSession;

/** Watches a run, to tell why some rules did not fire in it. */
public final class WhyNotTracer {
  /** Watches no rule, and costs nothing. */
  public static final WhyNotTracer NONE = new WhyNotTracer(List.of());

  private final List<String> names;
  private final Map<String, Watch> watches = new ConcurrentHashMap<>();

  /** One rule's first failing condition, before its group fired and after. */
  private static final class Watch {
    final RuleText rule;
    final List<ConditionProbes.Step> steps;
    @Nullable Finding before;
    @Nullable Finding after;

    /** The date of the decision, if the rule was not in force then. */
    @Nullable LocalDate idleOn;

    Watch(RuleText rule, List<ConditionProbes.Step> steps) {
      this.rule = rule;
      this.steps = steps;
    }
  }

  /** The place of the step that failed, or the number of steps if none did; and what it met. */
  private record Finding(int step, List<String> met) {}

  public WhyNotTracer(List<String> rules) {
    names = rules.stream().distinct().toList();
  }

  public List<String> names() {
    return names;
  }

  /**
   * Tells what kept each of its rules from firing. Runs take turns.
   *
   * @param run repeats a run, with rules that were compiled with this tracer
   * @throws RuleException if the conditions of any cannot be cut into steps
   */
  public synchronized List<Unfired> watch(Runnable run) {
    try {
      run.run();
      return names.stream()
          .map(watches::get)
          .filter(Objects::nonNull)
          .map(WhyNotTracer::result)
          .toList();
    } finally {
      forget();
    }
  }

  /** What is left to say where {@link #watch} fails. */
  public List<Unfired> untried() {
    return watches.values().stream()
        .map(watch -> unfired(watch.rule, "Its conditions could not be tried one by one."))
        .toList();
  }

  /** The queries to compile with these rules. */
  List<RuleFile> prepare(RuleSources sources) {
    List<RuleFile> files = new ArrayList<>();
    for (String name : names) {
      RuleText rule = sources.rules().get(name);
      if (rule != null) {
        ConditionProbes probes =
            new ConditionProbes(rule, sources.lineage(rule), names.indexOf(name));
        watches.putIfAbsent(name, new Watch(rule, probes.steps));
        files.add(probes.file());
      }
    }
    return files;
  }

  void forget() {
    for (Watch watch : watches.values()) {
      watch.before = null;
      watch.after = null;
    }
  }

  void before(String group, RuleBase rules, Facts facts) {
    observe(
        group, rules, facts, watch -> watch.before == null, (watch, found) -> watch.before = found);
  }

  void after(String group, RuleBase rules, Facts facts) {
    observe(
        group, rules, facts, watch -> watch.after == null, (watch, found) -> watch.after = found);
  }

  private void observe(
      String group,
      RuleBase rules,
      Facts facts,
      Predicate<Watch> open,
      BiConsumer<Watch, Finding> keep) {
    if (names.isEmpty()) {
      return;
    }
    KieSession session =
        rules.newSession(
            rules.group(ConditionProbes.baseFor(group)).or(() -> rules.group("")).orElseThrow());
    watches
        .values()
        .forEach(
            watch ->
                watch.idleOn =
                    rules.inForce.includes(watch.rule.name(), facts.date()) ? null : facts.date());
    try {
      facts.present().forEach(session::insert);
      watches.values().stream()
          .filter(watch -> watch.rule.group().equals(group) && open.test(watch))
          .forEach(watch -> keep.accept(watch, find(watch.steps, session)));
    } catch (ConstraintEvaluationException expected) {
      // Before the group, the rule itself now fails the same way. After it, no rule saw these
      // values.
    } finally {
      session.dispose();
    }
  }

  private static Finding find(List<ConditionProbes.Step> steps, KieSession session) {
    for (int at = 0; at < steps.size(); at++) {
      ConditionProbes.Step step = steps.get(at);
      if (session.getQueryResults(step.query()).size() == 0) {
        return new Finding(
            at,
            step.witness().isEmpty()
                ? List.of()
                : ConditionValues.values(step, session.getQueryResults(step.witness())));
      }
    }
    return new Finding(steps.size(), List.of());
  }

  private static Unfired result(Watch watch) {
    Finding before = watch.before;
    if (before == null) {
      return unfired(
          watch.rule, "Its group, " + Spelling.quote(watch.rule.group()) + ", did not run.");
    }
    Finding after = requireNonNullElse(watch.after, before);
    int all = watch.steps.size();
    if (!watch.rule.isEnabled()) {
      return unfired(watch.rule, "It is not enabled.");
    } else if (watch.idleOn != null) {
      return unfired(watch.rule, "It was not in force on " + watch.idleOn + ".");
    } else if (before.step == all) {
      return after.step == all
          ? unfired(watch.rule, "Its conditions held, but " + barrier(watch.rule) + ".")
          : failed(watch, after, " It had held until another rule changed that.");
    } else if (after.step == all) {
      return unfired(
          watch.rule, "Another rule made its conditions hold, but " + barrier(watch.rule) + ".");
    }
    return failed(watch, after.step > before.step ? after : before, "");
  }

  private static String barrier(RuleText rule) {
    if (rule.attribute("activation-group").isPresent()) {
      return "another rule of its activation-group fired first";
    } else if (rule.descr().getAnnotation("adapts") != null) {
      return "another rule had already adapted the value";
    }
    return Stream.of("enabled", "lock-on-active")
        .filter(name -> rule.attribute(name).isPresent())
        .map(name -> "its " + name + " kept it back")
        .findFirst()
        .orElse("another rule's change took them away before its turn");
  }

  private static Unfired failed(Watch watch, Finding found, String more) {
    ConditionProbes.Step step = watch.steps.get(found.step);
    String reason =
        step.witness().isEmpty()
            ? "There was no " + step.text().replace("()", "") + "."
            : step.text()
                + " failed"
                + (found.met.isEmpty() ? "." : ": it met " + String.join("; ", found.met) + ".");
    return new Unfired(
        watch.rule.name(),
        step.place().file(),
        step.place().line(),
        step.text(),
        found.met,
        reason + more);
  }

  private static Unfired unfired(RuleText rule, String reason) {
    return new Unfired(
        rule.name(), rule.file().path(), rule.fault("").line(), "", List.of(), reason);
  }
}
