package dev.precedent;

import static java.util.Objects.requireNonNull;

import dev.precedent.knowledge.Domain;
import dev.precedent.model.Decision;
import dev.precedent.model.DecisionSummary;
import dev.precedent.model.Explanation;
import dev.precedent.model.Firing;
import dev.precedent.model.InputException;
import dev.precedent.model.Overwrite;
import dev.precedent.model.Spelling;
import dev.precedent.model.Unfired;
import dev.precedent.rules.Inquest;
import dev.precedent.rules.WrittenRule;
import dev.precedent.store.Citations;
import dev.precedent.store.Tables;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The decisions that a domain has stored. */
public final class Decisions {
  private static final int EXAMINED = 20;

  private final Workspace workspace;

  Decisions(Workspace workspace) {
    this.workspace = workspace;
  }

  /** A decision with its precedents as they were then, whatever has changed since. */
  public Decision get(String id) {
    Decision stored = workspace.store.read(tables -> require(tables, id));
    Domain domain = workspace.knowledge(stored.knowledge()).domain();
    return workspace.store.read(tables -> Citations.restore(stored, domain, tables.cases()));
  }

  /** The latest decisions, newest first. */
  public List<DecisionSummary> latest(int limit) {
    if (limit < 0) {
      throw new InputException("a limit cannot be negative.");
    }
    return workspace.store.read(tables -> tables.decisions().latest(limit, DecisionSummary::of));
  }

  /**
   * A decision, with the values that several rules wrote, and why rules did not fire. For that the
   * decision is made again as it was then, and nothing is stored.
   *
   * @param rules the rules to ask about; with none, the first 20 of the authors' that answer
   *     problems
   */
  public Explanation explain(String id, List<String> rules) {
    Decision decision = get(id);
    Replays replays = new Replays(workspace, decision);
    List<WrittenRule> written = WrittenRule.all(replays.knowledge);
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
            .collect(
                Collectors.partitioningBy(
                    rule -> List.of("retain", "maintain").contains(rule.group())));
    List<WrittenRule> silent = requireNonNull(later.get(false));
    List<String> examined =
        silent.stream()
            .map(WrittenRule::name)
            .limit(rules.isEmpty() ? EXAMINED : rules.size())
            .toList();
    List<Unfired> unfired = new ArrayList<>(Inquest.hold(examined, replays::answer));
    for (WrittenRule rule :
        rules.isEmpty() ? List.<WrittenRule>of() : requireNonNull(later.get(true))) {
      unfired.add(
          new Unfired(
              rule.name(),
              rule.file(),
              rule.line(),
              "",
              List.of(),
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

  static Decision require(Tables tables, String id) {
    return tables
        .decisions()
        .find(id.strip().toLowerCase(Locale.ROOT))
        .orElseThrow(
            () ->
                new InputException(
                    "no decision "
                        + Spelling.quote(id)
                        + " in this domain. A dry run stores none."));
  }
}
