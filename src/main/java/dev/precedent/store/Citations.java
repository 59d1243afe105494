package dev.precedent.store;

import static java.util.Objects.requireNonNull;

import dev.precedent.knowledge.Domain;
import dev.precedent.model.AttributeScore;
import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.Firing;
import dev.precedent.model.Graph;
import dev.precedent.model.Precedent;
import dev.precedent.model.Provenance;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.vocabulary.VoteGroups;
import dev.precedent.similarity.Comparison;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Takes the cited cases' values out of a decision for the store, and puts them back. */
public final class Citations {
  private Citations() {}

  static Decision strip(Decision decision) {
    List<Precedent> pointers =
        decision.precedents().stream()
            .map(
                p ->
                    new Precedent(
                        p.id(),
                        p.revision(),
                        p.standsFor(),
                        false,
                        p.similarity(),
                        p.proximity(),
                        p.affinity(),
                        p.share(),
                        Values.NONE,
                        Provenance.NONE,
                        null,
                        "",
                        p.bestPoint(),
                        p.approximate(),
                        textScores(p),
                        Map.of()))
            .toList();
    return decision.citing(
        pointers, mapAdaptations(decision, change -> from(change, Value.UNKNOWN)));
  }

  /**
   * A text's score rests on all the cases of its day, and so is kept rather than worked out again.
   */
  private static Map<String, AttributeScore> textScores(Precedent cited) {
    Map<String, AttributeScore> kept = new LinkedHashMap<>(0);
    cited
        .attributes()
        .forEach(
            (name, score) -> {
              if (score.matches() != null && !(score.query() instanceof Graph)) {
                kept.put(
                    name,
                    new AttributeScore(
                        Value.UNKNOWN,
                        Value.UNKNOWN,
                        score.similarity(),
                        score.weight(),
                        null,
                        score.matches(),
                        false));
              }
            });
    return kept;
  }

  /** Scores the cited states again under the decision's own knowledge, and replays its changes. */
  public static Decision restore(Decision stored, Domain domain, CaseTable cases) {
    Vocabulary vocabulary = domain.vocabulary();
    Comparison comparison = domain.similarity().against(vocabulary.derive(stored.compared()));
    List<Precedent> cited = new ArrayList<>();
    Map<String, Values> adapted = new HashMap<>();
    for (Precedent pointer : stored.precedents()) {
      if (pointer.isErased()) {
        cited.add(pointer.erased());
        continue;
      }
      Case found = vocabulary.fit(cases.at(pointer.id(), pointer.revision()).orElseThrow());
      Precedent precedent =
          comparison.explain(
              found,
              vocabulary,
              found.isConstrained() ? pointer.bestPoint() : null,
              pointer.attributes());
      cited.add(
          precedent
              .found(precedent.bestPoint(), pointer.approximate())
              .near(pointer.proximity(), pointer.affinity())
              .voting(requireNonNull(pointer.share()), precedent.basis()));
      adapted.put(found.id(), precedent.basis());
    }
    List<Firing> firings =
        mapAdaptations(
            stored,
            change -> {
              String id = requireNonNull(change.precedent());
              Values before = requireNonNull(adapted.get(id));
              adapted.put(
                  id,
                  before.with(Map.of(change.attribute(), change.to())).only(vocabulary.solution()));
              return from(change, before.get(change.attribute()));
            });
    cited.replaceAll(
        p -> p.voting(requireNonNull(p.share()), adapted.getOrDefault(p.id(), Values.NONE)));
    return stored.citing(VoteGroups.following(cited, vocabulary), firings);
  }

  /**
   * A stored decision without what it holds of a case's deleted states: the pointer, and what rules
   * made of its solution. If the whole case is gone, so is its name in the decision's own texts.
   */
  static Decision without(Decision stored, String id, boolean whole, CaseTable cases) {
    boolean gone =
        stored.precedents().stream()
            .anyMatch(p -> p.id().equals(id) && cases.at(id, p.revision()).isEmpty());
    Pattern cited = Pattern.compile("([Cc]ase,?|such as) " + Pattern.quote(id) + "(?![\\w-])");
    Pattern name = Pattern.compile("(?<![\\w-])" + Pattern.quote(id) + "(?![\\w-])");
    List<Firing> firings =
        stored.rules().stream()
            .map(firing -> gone ? withoutChanges(firing, id) : firing)
            .map(firing -> whole ? withoutName(firing, id) : firing)
            .toList();
    UnaryOperator<String> unnamed =
        text ->
            (whole || gone) && cited.matcher(text).find()
                ? "A case that has since been erased was in conflict with it"
                : text;
    return (gone ? stored.withoutItemsOf(id) : stored)
        .withReasons(stored.reasons().stream().map(unnamed).toList())
        .citing(
            stored.precedents().stream()
                .map(p -> gone && p.id().equals(id) ? p.erased() : p)
                .toList(),
            firings)
        .withOutcomes(
            stored.outcomes().stream()
                .map(
                    outcome ->
                        outcome
                            .heldFor(unnamed.apply(outcome.held()))
                            .after(
                                outcome.maintenance().stream()
                                    .filter(line -> !whole || !name.matcher(line).find())
                                    .toList()))
                .toList());
  }

  /** A firing that did nothing else must not seem to have done nothing. */
  private static Firing withoutChanges(Firing firing, String id) {
    List<Firing.Change> rest =
        firing.changes().stream().filter(change -> !id.equals(change.precedent())).toList();
    return rest.isEmpty() && !firing.changes().isEmpty() && firing.actions().isEmpty()
        ? new Firing(
            firing.name(),
            firing.file(),
            firing.group(),
            rest,
            List.of("Adapted a case that has since been erased"))
        : firing.with(rest);
  }

  private static Firing withoutName(Firing firing, String id) {
    return new Firing(
        firing.name(),
        firing.file(),
        firing.group(),
        firing.changes(),
        firing.actions().stream()
            .map(action -> action.equals(Firing.DROPPED + id) ? "Dropped a precedent" : action)
            .toList());
  }

  private static List<Firing> mapAdaptations(
      Decision decision, UnaryOperator<Firing.Change> mapping) {
    return decision.rules().stream()
        .map(
            firing ->
                firing.with(
                    firing.changes().stream()
                        .map(change -> change.precedent() == null ? change : mapping.apply(change))
                        .toList()))
        .toList();
  }

  private static Firing.Change from(Firing.Change change, Value value) {
    return new Firing.Change(change.attribute(), value, change.to(), change.precedent());
  }
}
