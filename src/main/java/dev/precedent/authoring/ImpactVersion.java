package dev.precedent.authoring;

import dev.precedent.cycle.Cycle;
import dev.precedent.cycle.Purpose;
import dev.precedent.cycle.Request;
import dev.precedent.knowledge.Context;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.maintenance.Archive;
import dev.precedent.maintenance.WorkingSet;
import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.Firing;
import dev.precedent.model.InputException;
import dev.precedent.model.Progress;
import dev.precedent.model.RuleException;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Filter;
import dev.precedent.rules.WrittenRule;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** One of the two versions of the knowledge that an impact compares, with the cases that fit it. */
final class ImpactVersion {
  final Knowledge knowledge;
  final WorkingSet working;
  final Set<WrittenRule> rules = new HashSet<>();

  /** How many cases have a value that this version lacks. */
  final int unfit;

  private final CaseBase base;
  private final Map<String, Cycle> cycles = new HashMap<>();

  /** One answer, with the firings behind it. */
  record Run(Impact.Reply reply, List<Firing> firings) {}

  /** Compiles the general layer, and those of the contexts that it has. */
  ImpactVersion(Knowledge knowledge, List<Case> stored, Set<String> contexts, Archive archive) {
    this.knowledge = knowledge;
    Domain domain = knowledge.domain();
    Stream.concat(
            Stream.of(""), domain.contexts().stream().map(Context::name).filter(contexts::contains))
        .forEach(
            name -> {
              cycles.put(name, new Cycle(knowledge.in(name)));
              rules.addAll(WrittenRule.all(knowledge.in(name)));
            });
    List<Case> cases = stored.stream().flatMap(each -> fit(each).stream()).toList();
    unfit = stored.size() - cases.size();
    base = CaseBase.of(domain.vocabulary(), domain.similarity(), cases);
    working = new WorkingSet(knowledge, base, cases, true, archive, Progress.NONE);
  }

  /** Empty if this version has no such context, or no such value. */
  Optional<Run> answer(Case asked, String context, LocalDate date) {
    Cycle cycle = cycles.get(context);
    return cycle == null ? Optional.empty() : fit(asked).map(fitted -> run(cycle, fitted, date));
  }

  private Run run(Cycle cycle, Case asked, LocalDate date) {
    try {
      Decision made =
          cycle
              .answer(
                  base,
                  new Request(asked.problem(), date, List.of()),
                  new Filter(0, null, asked.id()::equals),
                  Purpose.TRIAL)
              .decision();
      return new Run(new Impact.Reply(made.status().toString(), made.solution(), ""), made.rules());
    } catch (RuleException e) {
      return new Run(new Impact.Reply("failed", null, String.valueOf(e.getMessage())), List.of());
    }
  }

  private Optional<Case> fit(Case stored) {
    try {
      return Optional.of(knowledge.domain().vocabulary().fit(stored));
    } catch (InputException lacksAValue) {
      return Optional.empty();
    }
  }
}
