package dev.precedent.hosting;

import dev.precedent.knowledge.Domain;
import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.InputException;
import dev.precedent.model.Values;
import dev.precedent.model.history.CaseState;
import dev.precedent.model.history.DecisionSummary;
import dev.precedent.model.history.Subject;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Symbols;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import dev.precedent.store.DecisionRows;
import dev.precedent.store.Tables;
import dev.precedent.workspace.SubjectIndex;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;

/** Finds all that a store holds of one subject, under whichever names its attribute has had. */
public final class SubjectFinder {
  private final Tables tables;
  private final Attribute attribute;
  private final String key;
  private final SubjectIndex.Hints hints;
  private final LongFunction<UnaryOperator<Values>> translations;

  private SubjectFinder(Tables tables, Vocabulary vocabulary, SubjectIndex index, String name) {
    this.tables = tables;
    attribute =
        vocabulary
            .subject()
            .orElseThrow(
                () ->
                    new InputException(
                        "this domain has no subject. Name its attribute in "
                            + Domain.FILE
                            + ", as in subject: patient."));
    key = Symbols.key(Spelling.clean(name));
    hints = index.hints(tables, attribute, key);
    translations = tables.batches().translations();
  }

  /**
   * Finds it, in any letter case.
   *
   * @throws InputException if the domain has no subject, or nothing names this one
   */
  public static Subject find(
      Tables tables, Vocabulary vocabulary, SubjectIndex index, String name) {
    SubjectFinder finder = new SubjectFinder(tables, vocabulary, index, name);
    Attribute attribute = finder.attribute;
    Subject found = finder.find(Spelling.clean(name));
    if (found.ids().isEmpty() && found.reassigned().isEmpty()) {
      throw new InputException(
          InputException.Kind.MISSING,
          "nothing is stored of " + attribute.name() + " " + Spelling.quote(name) + ".");
    }
    return found;
  }

  /** The decisions that name a subject. */
  public static DecisionRows.Among decisions(
      Tables tables, Vocabulary vocabulary, SubjectIndex index, String name) {
    SubjectFinder finder = new SubjectFinder(tables, vocabulary, index, name);
    return new DecisionRows.Among(finder::names, finder.hints.decisions());
  }

  private boolean names(Decision decision) {
    return names(decision.given(), decision.revision())
        || names(decision.asked(), decision.revision());
  }

  private Subject find(String name) {
    // Values were perhaps renamed, and then the old rows do not hold today's spelling.
    String trace = tables.batches().renamedValues() ? "" : key;
    Set<String> ids = new LinkedHashSet<>();
    tables
        .cases()
        .statesMentioning(
            trace,
            hints.cases(),
            state -> {
              if (names(state.problem(), state.revision())) {
                ids.add(state.id());
              }
            });
    List<Case> cases = new ArrayList<>();
    List<Case> retired = new ArrayList<>();
    Set<String> reassigned = new LinkedHashSet<>();
    for (String id : ids) {
      List<CaseState> history = tables.cases().history(id);
      CaseState last = history.get(history.size() - 1);
      if (isAnothers(last.value().problem(), last.revision())) {
        reassigned.add(id);
      } else {
        (last.closed() == null ? cases : retired)
            .add(tables.batches().translate(last.value(), last.revision()));
      }
    }
    List<DecisionSummary> decisions = new ArrayList<>();
    for (Decision each : tables.decisions().mentioning(trace, hints.decisions(), this::names)) {
      Decision latest = each;
      while (latest.supersededBy() != null) {
        latest = tables.decisions().require(latest.supersededBy());
      }
      if (reassigned.contains(latest.id())
          || (!ids.contains(latest.id()) && isAnothers(latest.given(), latest.revision()))) {
        reassigned.add(each.id());
      } else {
        decisions.add(DecisionSummary.of(each));
      }
    }
    return new Subject(
        attribute.name(),
        name,
        List.copyOf(cases),
        List.copyOf(retired),
        List.copyOf(decisions),
        List.copyOf(reassigned));
  }

  private boolean names(Values problem, long revision) {
    return owners(problem, revision).contains(key);
  }

  private boolean isAnothers(Values problem, long revision) {
    return !owners(problem, revision).isEmpty() && !names(problem, revision);
  }

  private List<String> owners(Values problem, long revision) {
    return SubjectIndex.keys(translations.apply(revision).apply(problem), attribute);
  }
}
