package dev.precedent.retrieval;

import dev.precedent.model.BestPoint;
import dev.precedent.model.Case;
import dev.precedent.model.Precedent;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.similarity.Comparison;
import dev.precedent.similarity.regions.Optimum;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A case that a search found, not yet explained. It is cheap, since it only points to its row. */
public final class Neighbour implements LazyCase, Comparable<Neighbour> {
  private final double similarity;
  final Block block;
  final int row;

  /** For a case with constraints. */
  private final @Nullable Optimum optimum;

  private final boolean approximate;

  Neighbour(double similarity, Block block, int row) {
    this(similarity, block, row, null, false);
  }

  Neighbour(Optimum optimum, Block block) {
    this(optimum.similarity(), block, 0, optimum, false);
  }

  private Neighbour(
      double similarity, Block block, int row, @Nullable Optimum optimum, boolean approximate) {
    this.similarity = similarity;
    this.block = block;
    this.row = row;
    this.optimum = optimum;
    this.approximate = approximate;
  }

  /** This one, where a better may have been missed. */
  Neighbour doubted() {
    return new Neighbour(similarity, block, row, optimum, true);
  }

  /** Explains it by the comparison that found it. */
  public Match explain(Comparison comparison) {
    Case found = toCase();
    Vocabulary vocabulary = block.layout.vocabulary;
    BestPoint best = optimum == null ? null : optimum.point();
    Precedent precedent = comparison.explain(found, vocabulary, best);
    Values problem = vocabulary.derive((best == null ? found : best.of(found)).problem());
    return new Match(
        approximate ? precedent.found(precedent.bestPoint(), true) : precedent,
        found.problem().regions() == 0 ? problem : comparison.bestPoint(problem),
        found.problem().regions(),
        best != null);
  }

  int standsFor() {
    return block.standsFor(row);
  }

  public long dated() {
    return block.carriedFrom(row) > 0 ? block.carriedFrom(row) : revision();
  }

  public double similarity() {
    return similarity;
  }

  @Override
  public long revision() {
    return block.revision(row);
  }

  @Override
  public String explanation() {
    return block.explanation(row);
  }

  @Override
  public String id() {
    return block.id(row);
  }

  /**
   * The value of any attribute, virtual ones and the solution's included; under constraints, at the
   * best point.
   */
  @Override
  public Value value(String attribute) {
    return value(block.layout.column(attribute));
  }

  /** That of each of some cases of one snapshot. */
  public static List<Value> values(List<Neighbour> cases, String attribute) {
    List<Value> values = new ArrayList<>(cases.size());
    if (!cases.isEmpty()) {
      Column column = cases.get(0).block.layout.column(attribute);
      cases.forEach(each -> values.add(each.value(column)));
    }
    return values;
  }

  private Value value(Column column) {
    Value own = block.value(row, column);
    return optimum == null
        ? own
        : optimum.point().values().known().getOrDefault(column.attribute().name(), own);
  }

  @Override
  public Case toCase() {
    return block.toCase(row);
  }

  /** The better comes first. */
  @Override
  public int compareTo(Neighbour other) {
    return similarity != other.similarity
        ? Double.compare(other.similarity, similarity)
        : compareTie(other.block, other.row);
  }

  /** Negative if it wins a tie with another row. The rows of a leaf lie in that order. */
  int compareTie(Block otherBlock, int otherRow) {
    return block.equals(otherBlock) ? row - otherRow : block.compare(row, otherBlock, otherRow);
  }
}
