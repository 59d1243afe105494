package dev.precedent.retrieval;

import dev.precedent.model.Case;
import dev.precedent.model.Vocabulary;
import dev.precedent.similarity.Comparison;
import dev.precedent.similarity.Similarity;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;

/** An immutable snapshot of the cases that have a solution. Any number of threads may search it. */
public final class CaseBase {
  private final Layout layout;
  private final Planter planter;
  private final Node root;
  private final long revision;

  private CaseBase(Layout layout, Planter planter, Node root, long revision) {
    this.layout = layout;
    this.planter = planter;
    this.root = root;
    this.revision = revision;
  }

  /** No cases. The similarity shapes the index, but a query may bring any other. */
  public static CaseBase empty(Vocabulary vocabulary, Similarity similarity) {
    return empty(vocabulary, similarity, Planter.LEAF_ROWS);
  }

  static CaseBase empty(Vocabulary vocabulary, Similarity similarity, int leafRows) {
    Layout layout = new Layout(vocabulary);
    return new CaseBase(
        layout,
        new Planter(new Splitter(layout, similarity), leafRows),
        new Leaf(new Block(layout, 0), new int[0]),
        0);
  }

  /** Changes to make a later snapshot from. The cases must fit the vocabulary. */
  public final class Edit {
    private final Block removed = new Block(layout, 0);
    private final Block added = new Block(layout, 0);

    private Edit() {}

    /** Adds a case whose id is not in the snapshot, or is removed by this edit. */
    public void add(Case stored) {
      if (!stored.solution().isEmpty()) {
        added.add(stored);
      }
    }

    /** Removes a case, given just as it was added. */
    public void remove(Case stored) {
      removed.add(stored);
    }

    /** The later snapshot. It shares all leaves that the changes do not touch. */
    public CaseBase commit(long newRevision) {
      return new CaseBase(layout, planter, planter.apply(root, removed, added), newRevision);
    }
  }

  public Edit edit() {
    return new Edit();
  }

  public long revision() {
    return revision;
  }

  public int size() {
    return root.size();
  }

  /** The k most similar cases. Ties go to the case with fewer regions, then by id as text. */
  public List<Match> retrieve(Query query) {
    if (size() <= IndexSearch.SIEVED_ROWS) {
      return scan(query);
    }
    return search(
        query,
        (comparison, ranking) ->
            new IndexSearch(comparison, layout, query.filter(), ranking).run(root));
  }

  /** The same, by scoring every case: the reference that the index must equal. */
  public List<Match> scan(Query query) {
    return search(
        query,
        (comparison, ranking) -> {
          Probe[] probes = new Probe[comparison.terms()];
          Arrays.setAll(
              probes,
              term ->
                  new Probe(comparison, term, layout.column(comparison.criterion(term).name()), 0));
          double[] scores = new double[probes.length];
          root.blocks(
              block -> {
                for (int row = 0; row < block.size(); row++) {
                  for (Probe probe : probes) {
                    scores[probe.term] = probe.reference(block, row);
                  }
                  double similarity = Comparison.round(comparison.combine(scores));
                  if (ranking.takes(similarity, block, row) && query.filter().admits(block, row)) {
                    ranking.add(similarity, block, row);
                  }
                }
              });
        });
  }

  private List<Match> search(Query query, BiConsumer<Comparison, Ranking> method) {
    Comparison comparison = query.similarity().against(layout.vocabulary.derive(query.problem()));
    Ranking ranking = new Ranking(query.k(), query.filter().least());
    if (!comparison.isEmpty()) {
      method.accept(comparison, ranking);
    }
    return ranking.cases().stream()
        .map(found -> Match.of(found, layout.vocabulary, comparison))
        .toList();
  }
}
