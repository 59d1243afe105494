package dev.precedent;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.expression.Expression;
import dev.precedent.model.Attribute;
import dev.precedent.model.Case;
import dev.precedent.model.Formula;
import dev.precedent.model.InputException;
import dev.precedent.model.Precedent;
import dev.precedent.model.Spelling;
import dev.precedent.model.Type;
import dev.precedent.model.Values;
import dev.precedent.model.Vocabulary;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Diversity;
import dev.precedent.retrieval.Filter;
import dev.precedent.retrieval.Match;
import dev.precedent.retrieval.Query;
import dev.precedent.similarity.Comparison;
import dev.precedent.similarity.Criterion;
import dev.precedent.similarity.Similarity;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One way of searching a domain's cases, checked once and ready for many problems and threads. */
public final class Retriever {
  private static final int RANKED = 1_000;

  private final Workspace workspace;
  private final Workspace.Edition edition;
  private final Vocabulary vocabulary;
  private final Search search;
  private final Similarity similarity;
  private final Filter filter;
  private final int k;

  Retriever(Workspace workspace, Search search) {
    this.workspace = workspace;
    this.search = search;
    edition = workspace.edition();
    vocabulary = edition.domain.vocabulary();
    Map<String, Double> weights = new HashMap<>();
    search
        .weights()
        .forEach(
            (name, weight) ->
                weights.put(vocabulary.find(name).map(Attribute::name).orElse(name), weight));
    similarity = edition.domain.similarity().adjusted(weights, search.perspective());
    filter =
        new Filter(
            search.least(), search.where().isBlank() ? null : condition(search.where()), null);
    k = new Query(Values.NONE, requireNonNullElse(search.k(), edition.domain.k()), similarity).k();
    if (search.diversity() > 0 && k > Diversity.MAX_K) {
      throw new InputException("k may be " + Diversity.MAX_K + " at most for diverse results.");
    }
  }

  /**
   * The most similar cases, best first; diverse ones come in the order in which they were picked.
   */
  public List<Precedent> retrieve(Map<String, ?> problem) {
    boolean diverse = search.diversity() > 0;
    List<Match> matches = find(comparable(problem), diverse ? k * Diversity.POOL : k);
    return (diverse ? Diversity.pick(matches, k, search.diversity(), similarity) : matches)
        .stream().map(Match::precedent).toList();
  }

  /** Scores one current case against a problem, whether or not it would be retrieved. */
  public Compared compare(String id, Map<String, ?> problem) {
    Values values = comparable(problem);
    Case stored = vocabulary.fit(workspace.store.read(tables -> Cases.require(tables, id)));
    Comparison comparison = similarity.against(vocabulary.derive(values));
    Values theirs = vocabulary.derive(stored.problem());
    int place =
        find(values, RANKED).stream().map(match -> match.precedent().id()).toList().indexOf(id);
    return new Compared(
        comparison.explain(stored, theirs), comparison.costs(theirs), place < 0 ? null : place + 1);
  }

  private List<Match> find(Values problem, int count) {
    Query query = new Query(problem, count, similarity, filter);
    CaseBase cases = edition.cases();
    return search.scan() ? cases.scan(query) : cases.retrieve(query);
  }

  private Values comparable(Map<String, ?> problem) {
    Values values = edition.inputs.problem(problem);
    Values derived = vocabulary.derive(values);
    if (similarity.criteria().stream()
        .noneMatch(criterion -> derived.get(criterion.name()).isKnown())) {
      throw new InputException(
          "the problem gives nothing to compare. Give some of "
              + Spelling.list(similarity.criteria().stream().map(Criterion::name).toList())
              + ".");
    }
    return values;
  }

  private Formula condition(String text) {
    try {
      return Expression.parse(text, new Type.Bool(), vocabulary::require);
    } catch (InputException e) {
      throw new InputException("the condition " + e.getMessage(), e);
    }
  }
}
