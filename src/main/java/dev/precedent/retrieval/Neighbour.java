package dev.precedent.retrieval;

import dev.precedent.model.Case;
import dev.precedent.model.Value;

/** A case that a search found, not yet explained. It is cheap, since it only points to its row. */
public final class Neighbour implements Listed, Comparable<Neighbour> {
  private final double similarity;
  final Block block;
  final int row;

  Neighbour(double similarity, Block block, int row) {
    this.similarity = similarity;
    this.block = block;
    this.row = row;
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

  /** The value of any attribute, virtual ones and the solution's included. */
  @Override
  public Value value(String attribute) {
    return block.value(row, block.layout.column(attribute));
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
        : block.compare(row, other.block, other.row);
  }
}
