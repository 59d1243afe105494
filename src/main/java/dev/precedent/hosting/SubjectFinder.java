package dev.precedent.hosting;

import dev.precedent.knowledge.Domain;
import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.InputException;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.history.CaseState;
import dev.precedent.model.history.DecisionSummary;
import dev.precedent.model.history.Subject;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Symbols;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import dev.precedent.store.Tables;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Finds all that a store holds of one subject, under whichever names its attribute has had. */
public final class SubjectFinder {
  private final Tables tables;
  private final Vocabulary vocabulary;
  private final String key;
  private final Map<Long, UnaryOperator<Values>> translations = new HashMap<>();

  private SubjectFinder(Tables tables, Vocabulary vocabulary, String name) {
    this.tables = tables;
    this.vocabulary = vocabulary;
    key = Symbols.key(Spelling.clean(name));
  }

  /**
   * Finds it, in any letter case.
   *
   * @throws InputException if the domain has no subject, or nothing names this one
   */
  public static Subject find(Tables tables, Vocabulary vocabulary, String name) {
    Attribute attribute =
        vocabulary
            .subject()
            .orElseThrow(
                () ->
                    new InputException(
                        "this domain has no subject. Name its attribute in "
                            + Domain.FILE
                            + ", as in subject: patient."));
    Subject found =
        new SubjectFinder(tables, vocabulary, name).find(attribute, Spelling.clean(name));
    if (found.ids().isEmpty() && found.reassigned().isEmpty()) {
      throw new InputException(
          InputException.Kind.MISSING,
          "nothing is stored of " + attribute.name() + " " + Spelling.quote(name) + ".");
    }
    return found;
  }

  private Subject find(Attribute attribute, String name) {
    // Values were perhaps renamed, and then the old rows do not hold today's spelling.
    String trace = tables.batches().renamedValues() ? "" : key;
    Set<String> ids = new LinkedHashSet<>();
    tables
        .cases()
        .statesMentioning(
            trace,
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
    for (Decision each :
        tables
            .decisions()
            .mentioning(
                trace,
                found ->
                    names(found.given(), found.revision())
                        || names(found.asked(), found.revision()))) {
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

  /** A choice names each of its subjects. */
  private List<String> owners(Values problem, long revision) {
    Value named =
        translations
            .computeIfAbsent(revision, tables.batches()::translationFrom)
            .apply(problem)
            .get(vocabulary.subject().orElseThrow().name());
    List<? extends Value> all =
        named instanceof Value.OneOf choice ? choice.points() : List.of(named);
    return all.stream().flatMap(each -> Vocabulary.subjectKey(each).stream()).toList();
  }
}
