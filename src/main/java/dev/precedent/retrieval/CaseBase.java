package dev.precedent.retrieval;

import dev.precedent.model.Case;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.Vocabulary;
import dev.precedent.similarity.Comparison;
import dev.precedent.similarity.Similarity;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.stream.Stream;

/** An immutable snapshot of the cases that have a solution, searched by a plain scan. */
public final class CaseBase {
  private static final Comparator<Scored> BEST_FIRST =
      Comparator.comparingDouble((Scored scored) -> -scored.similarity)
          .thenComparingInt(scored -> scored.row.regions)
          .thenComparing(scored -> scored.row.stored.id());

  private final Vocabulary vocabulary;
  private final Similarity similarity;
  private final List<Row> rows;
  private final long revision;

  private static final class Row {
    final Case stored;
    final Value[] compared;
    final int regions;

    Row(Case stored, Vocabulary vocabulary, Similarity similarity) {
      Values problem = vocabulary.derive(stored.problem());
      this.stored = stored;
      this.compared =
          similarity.criteria().stream().map(c -> problem.get(c.name())).toArray(Value[]::new);
      this.regions = stored.problem().regions();
    }
  }

  private record Scored(Row row, double similarity) {}

  private CaseBase(Vocabulary vocabulary, Similarity similarity, List<Row> rows, long revision) {
    this.vocabulary = vocabulary;
    this.similarity = similarity;
    this.rows = rows;
    this.revision = revision;
  }

  public static CaseBase empty(Vocabulary vocabulary, Similarity similarity) {
    return new CaseBase(vocabulary, similarity, List.of(), 0);
  }

  /** The snapshot of a later revision: without the removed ids, then with the added cases. */
  public CaseBase with(long newRevision, Set<String> removed, List<Case> added) {
    Stream<Row> kept = rows.stream().filter(row -> !removed.contains(row.stored.id()));
    Stream<Row> fresh =
        added.stream()
            .filter(stored -> !stored.solution().isEmpty())
            .map(stored -> new Row(stored, vocabulary, similarity));
    return new CaseBase(vocabulary, similarity, Stream.concat(kept, fresh).toList(), newRevision);
  }

  public long revision() {
    return revision;
  }

  public int size() {
    return rows.size();
  }

  /** The k most similar cases. Ties go to the case with fewer regions, then by id as text. */
  public List<Match> retrieve(Query query) {
    Comparison comparison = similarity.against(vocabulary.derive(query.problem()));
    if (comparison.isEmpty()) {
      return List.of();
    }
    PriorityQueue<Scored> best = new PriorityQueue<>(BEST_FIRST.reversed());
    double least = 0;
    for (Row row : rows) {
      double score = comparison.score(row.compared);
      if (score >= least && !query.hidden().test(row.stored.id())) {
        best.add(new Scored(row, score));
        if (best.size() > query.k()) {
          best.remove();
          least = best.element().similarity;
        }
      }
    }
    return best.stream()
        .sorted(BEST_FIRST)
        .map(scored -> Match.of(scored.row.stored, scored.similarity, vocabulary, comparison))
        .toList();
  }
}
