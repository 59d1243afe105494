package dev.precedent.decisions;

import static java.util.Objects.requireNonNull;

import dev.precedent.Replay;
import dev.precedent.cycle.Cycle;
import dev.precedent.cycle.Purpose;
import dev.precedent.cycle.Request;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.learned.Learned;
import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.Firing;
import dev.precedent.model.InputException;
import dev.precedent.model.Precedent;
import dev.precedent.model.Status;
import dev.precedent.model.Values;
import dev.precedent.model.explanation.Explanation;
import dev.precedent.model.explanation.Overwrite;
import dev.precedent.model.explanation.Unfired;
import dev.precedent.model.process.Supervision;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Filter;
import dev.precedent.rules.WrittenRule;
import dev.precedent.support.Lazy;
import dev.precedent.workspace.CycleCache;
import dev.precedent.workspace.Workspace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Runs a stored decision's problem again, with the knowledge and the cases that it then had. */
public final class DecisionReplayer {
  private static final int EXAMINED = 20;
  private static final int WATCHED = 30;

  private final Workspace workspace;
  private final Decision decision;
  private final Knowledge knowledge;
  private final Supplier<CaseBase> cases;

  public DecisionReplayer(Workspace workspace, Decision decision) {
    this.workspace = workspace;
    this.decision = decision;
    knowledge = workspace.store().read(tables -> workspace.knowledge(tables, decision.knowledge()));
    cases = new Lazy<>(() -> workspace.casesAt(knowledge, decision.revision()));
  }

  /**
   * A review has since added to the stored decision's lists, and changed its status and solution.
   */
  public Replay compare() {
    Decision again = answer(workspace.cycles());
    boolean reviewed =
        (decision.steps().contains("review") && again.status() == Status.NEEDS_REVIEW)
            || (decision.supersededBy() != null && again.status() != Status.SOLVED);
    Values proposed =
        decision.outcomes().isEmpty() ? decision.solution() : decision.outcomes().get(0).proposed();
    UnaryOperator<Values> today =
        workspace.store().read(tables -> tables.batches().translationFrom(decision.revision()));
    Map<String, Boolean> alike = new LinkedHashMap<>();
    alike.put("status", reviewed || again.status() == decision.status());
    alike.put(
        "solution",
        Objects.equals(proposed, again.solution())
            || Optional.ofNullable(again.solution())
                .map(today)
                .equals(Optional.ofNullable(proposed))
            || (reviewed && proposed == null));
    alike.put(
        "confidence",
        again.confidence() == decision.confidence() && again.calibrated() == decision.calibrated());
    alike.put("candidates", again.candidates().equals(decision.candidates()));
    alike.put("precedents", again.precedents().equals(decision.precedents()));
    alike.put("rules", Collections.indexOfSubList(decision.rules(), again.rules()) == 0);
    alike.put("path", Collections.indexOfSubList(decision.path(), again.path()) == 0);
    List<String> differences =
        alike.keySet().stream().filter(key -> !alike.getOrDefault(key, true)).toList();
    List<String> notes = new ArrayList<>();
    if (decision.precedents().stream().anyMatch(Precedent::isErased)) {
      notes.add("It cited a case that has since been erased.");
    } else if (!differences.isEmpty()
        && workspace.store().read(tables -> tables.cases().erasedSince(decision.revision()))) {
      notes.add("A case that it could draw on has since been erased.");
    }
    if (!knowledge.version().equals(decision.knowledge())) {
      notes.add("What had been learned was dropped, since it had seen a case that was erased.");
    }
    if (!differences.isEmpty() && isOfFirstRelease(again)) {
      notes.add(
          "An earlier release made it, which was less cautious with ranges, missing findings and"
              + " far values, and fired rules in another order.");
    }
    return new Replay(differences.isEmpty(), differences, notes, again);
  }

  public Explanation explain(List<String> rules) {
    List<WrittenRule> written = WrittenRule.all(knowledge);
    List<String> names = written.stream().map(WrittenRule::name).toList();
    for (String name : rules) {
      if (!names.contains(name)) {
        throw new InputException(
            "the knowledge of decision "
                + decision.id()
                + " has no rule "
                + Spelling.quote(name)
                + "."
                + Spelling.suggest(name, names));
      }
    }
    Set<String> fired = decision.rules().stream().map(Firing::name).collect(Collectors.toSet());
    Map<Boolean, List<WrittenRule>> later =
        written.stream()
            .filter(
                rule ->
                    !fired.contains(rule.name())
                        && (rules.isEmpty() ? !rule.ours() : rules.contains(rule.name())))
            .collect(Collectors.partitioningBy(DecisionReplayer::isLater));
    List<WrittenRule> silent = requireNonNull(later.get(false));
    List<WrittenRule> examined =
        silent.stream().limit(rules.isEmpty() ? EXAMINED : rules.size()).toList();
    // Without an erased precedent the run would be another, and its reasons wrong.
    List<Unfired> unfired =
        new ArrayList<>(
            decision.precedents().stream().anyMatch(Precedent::isErased)
                ? examined.stream()
                    .map(
                        rule ->
                            untried(
                                rule,
                                "It cannot be tried again, since a case that was cited has been"
                                    + " erased."))
                    .toList()
                : whyNot(
                    examined.stream().map(WrittenRule::name).toList(),
                    rules.isEmpty() ? written : List.of()));
    for (WrittenRule rule :
        rules.isEmpty() ? List.<WrittenRule>of() : requireNonNull(later.get(true))) {
      unfired.add(
          untried(
              rule,
              "Its group, "
                  + Spelling.quote(rule.group())
                  + ", has no part in an answer. A scenario can try it."));
    }
    return new Explanation(
        decision,
        Overwrite.among(decision.rules()),
        List.copyOf(unfired),
        silent.size() - examined.size());
  }

  /**
   * Which rules are silent differs between decisions. So it watches the first few of all where
   * those will do, and then one compilation serves every decision.
   */
  private List<Unfired> whyNot(List<String> silent, List<WrittenRule> all) {
    List<String> first =
        all.stream()
            .filter(rule -> !rule.ours() && !isLater(rule))
            .map(WrittenRule::name)
            .limit(WATCHED)
            .toList();
    return workspace
        .cycles()
        .whyNot(
            knowledge,
            !silent.isEmpty() && first.containsAll(silent) ? first : silent,
            this::answer)
        .stream()
        .filter(each -> silent.contains(each.rule()))
        .toList();
  }

  private static Unfired untried(WrittenRule rule, String reason) {
    return new Unfired(rule.name(), rule.file(), rule.line(), "", List.of(), reason);
  }

  private static boolean isLater(WrittenRule rule) {
    return List.of("retain", "maintain").contains(rule.group());
  }

  private Decision answer(CycleCache cycles) {
    return answer(cycles.of(knowledge), cases.get(), decision.process().supervised());
  }

  /** The same as a scenario would get it, with no alarm and no spot check. */
  public Decision answerUnwatched() {
    return answer(workspace.cycles().of(knowledge), cases.get(), Supervision.NONE);
  }

  public Decision answerFrom(List<Case> few) {
    Domain domain = knowledge.domain();
    return answer(
        workspace.cycles().of(knowledge.uncalibrated()),
        CaseBase.of(domain.vocabulary(), domain.similarity(), few),
        Supervision.NONE);
  }

  /** Its precedents, and those that a rule dropped. */
  public List<Case> retrieved() {
    List<String> ids =
        workspace.cycles().of(knowledge).get().retrieve(cases.get(), decision.compared());
    Vocabulary vocabulary = knowledge.authored().vocabulary();
    return workspace
        .store()
        .read(
            tables ->
                ids.stream()
                    .map(
                        id ->
                            vocabulary.fit(
                                tables.cases().at(id, decision.revision()).orElseThrow()))
                    .toList());
  }

  private boolean isOfFirstRelease(Decision again) {
    return knowledge.learned().filter(learned -> learned.format() < Learned.FORMAT).isPresent()
        || (decision.problem().regions() > 0 && decision.point() == null)
        || (knowledge.learned().isEmpty()
            && decision.unusual().isEmpty()
            && !again.unusual().isEmpty());
  }

  private Decision answer(Supplier<Cycle> cycle, CaseBase base, Supervision supervision) {
    return cycle
        .get()
        .answer(base, Request.of(decision).under(supervision), Filter.NONE, Purpose.REPLAY)
        .decision();
  }
}
