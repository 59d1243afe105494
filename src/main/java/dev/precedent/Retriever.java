package dev.precedent;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.expression.Expression;
import dev.precedent.model.BestPoint;
import dev.precedent.model.Case;
import dev.precedent.model.InputException;
import dev.precedent.model.Precedent;
import dev.precedent.model.Type;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Formula;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.retrieval.Diversity;
import dev.precedent.retrieval.Filter;
import dev.precedent.retrieval.Match;
import dev.precedent.retrieval.Neighbour;
import dev.precedent.retrieval.Query;
import dev.precedent.similarity.Comparison;
import dev.precedent.similarity.Criterion;
import dev.precedent.similarity.Similarity;
import dev.precedent.workspace.Workspace;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One way of searching a domain's cases, checked once and ready for many problems and threads. */
public final class Retriever {
  private static final int RANKED = 1_000;

  /** An approximate search scores so many cases at least. */
  private static final int LOOKED_AT = 100;

  private final Workspace workspace;
  private final Search search;
  private volatile Plan plan;

  /** The search as one edition of the knowledge understands it. */
  private record Plan(Workspace.Edition edition, Similarity similarity, Filter filter, int k) {
    Vocabulary vocabulary() {
      return edition.domain().vocabulary();
    }
  }

  Retriever(Workspace workspace, Search search) {
    this.workspace = workspace;
    this.search = search;
    plan = plan(workspace.edition(), search);
  }

  private static Plan plan(Workspace.Edition edition, Search search) {
    Vocabulary vocabulary = edition.domain().vocabulary();
    Map<String, Double> weights = new HashMap<>();
    search
        .weights()
        .forEach(
            (name, weight) ->
                weights.put(vocabulary.find(name).map(Attribute::name).orElse(name), weight));
    int k = Query.checkCount(requireNonNullElse(search.k(), edition.domain().k()));
    if (search.diversity() > 0 && k > Diversity.MAX_K) {
      throw new InputException("k may be " + Diversity.MAX_K + " at most for diverse results.");
    }
    Filter filter = new Filter(search.least(), null, null);
    boolean reweighed = !weights.isEmpty() || !search.perspective().isEmpty();
    return new Plan(
        edition,
        (reweighed ? edition.knowledge().policy().given() : edition.domain().similarity())
            .adjusted(weights, search.perspective()),
        edition
            .knowledge()
            .context()
            .narrow(
                search.where().isBlank()
                    ? filter
                    : filter.meeting(condition(search.where(), vocabulary)),
                vocabulary),
        k);
  }

  private Plan plan() {
    Plan known = plan;
    Workspace.Edition edition = workspace.edition();
    if (!known.edition.equals(edition)) {
      known = plan(edition, search);
      plan = known;
    }
    return known;
  }

  /**
   * The most similar cases, best first; diverse ones come in the order in which they were picked.
   */
  public List<Precedent> retrieve(Map<String, ?> problem) {
    return find(problem).precedents();
  }

  /** The same, and whether a better case may have been missed. */
  public Found find(Map<String, ?> problem) {
    boolean diverse = search.diversity() > 0;
    Plan now = plan();
    CaseBase.Result result =
        find(now, comparable(now, problem), diverse ? now.k * Diversity.POOL : now.k);
    List<Match> matches =
        diverse
            ? Diversity.pick(
                result.matches(),
                now.k,
                search.diversity(),
                now.edition.cases().fit(now.similarity))
            : result.matches();
    return new Found(
        matches.stream().map(Match::precedent).toList(),
        search.approximate() || result.approximate());
  }

  /** Scores one current case against a problem, whether or not it would be retrieved. */
  public Compared compare(String id, Map<String, ?> problem) {
    Plan now = plan();
    Vocabulary vocabulary = now.vocabulary();
    Values values = comparable(now, problem);
    Case stored = vocabulary.fit(workspace.store().read(tables -> tables.cases().require(id)));
    Similarity similarity = now.edition.cases().fit(now.similarity);
    Comparison comparison = similarity.against(vocabulary.derive(values));
    Precedent scored =
        stored.isConstrained() && !stored.solution().isEmpty()
            ? CaseBase.of(vocabulary, now.similarity, List.of(stored))
                .retrieve(new Query(values, 1, similarity))
                .get(0)
                .precedent()
            : comparison.explain(stored, vocabulary, null);
    BestPoint best = stored.isConstrained() ? scored.bestPoint() : null;
    Values theirs = vocabulary.derive((best == null ? stored : best.of(stored)).problem());
    int place =
        now.edition.cases().nearest(new Query(values, RANKED, now.similarity, now.filter)).stream()
            .map(Neighbour::id)
            .toList()
            .indexOf(id);
    return new Compared(scored, comparison.costs(theirs), place < 0 ? null : place + 1);
  }

  private CaseBase.Result find(Plan plan, Values problem, int count) {
    CaseBase cases = plan.edition.cases();
    Query query = new Query(problem, count, cases.fit(plan.similarity), plan.filter);
    if (search.approximate()) {
      Optional<List<Match>> byVector = plan.edition.vectors().retrieve(cases, query);
      if (byVector.isPresent()) {
        return new CaseBase.Result(byVector.get(), true);
      }
      List<Case> near =
          plan.edition
              .knowledge()
              .policy()
              .concepts()
              .around(cases, problem, Math.max(LOOKED_AT, 10 * count));
      cases = CaseBase.of(plan.vocabulary(), plan.similarity, near);
    }
    return cases.search(query, search.scan());
  }

  private static Values comparable(Plan plan, Map<String, ?> problem) {
    Similarity similarity = plan.similarity;
    Values values = plan.edition.problem(problem);
    Values derived = plan.vocabulary().derive(values);
    if (similarity.criteria().stream()
        .noneMatch(criterion -> derived.get(criterion.name()).isKnown())) {
      throw new InputException(
          "the problem gives nothing to compare. Give some of "
              + Spelling.list(similarity.criteria().stream().map(Criterion::name).toList())
              + ".");
    }
    return values;
  }

  private static Formula condition(String text, Vocabulary vocabulary) {
    try {
      return Expression.parse(text, new Type.Bool(), vocabulary::require);
    } catch (InputException e) {
      throw new InputException("the condition " + e.getMessage(), e);
    }
  }
}
