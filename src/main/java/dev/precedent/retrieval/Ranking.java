package dev.precedent.retrieval;

import dev.precedent.model.Case;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** The best rows so far. */
final class Ranking {
  private final PriorityQueue<Hit> worstFirst = new PriorityQueue<>(Comparator.reverseOrder());
  private final int k;
  private double least;

  /** Better hits come first. */
  private record Hit(double similarity, Block block, int row) implements Comparable<Hit> {
    @Override
    public int compareTo(Hit other) {
      return similarity != other.similarity
          ? Double.compare(other.similarity, similarity)
          : block.compare(row, other.block, other.row);
    }
  }

  Ranking(int k, double least) {
    this.k = k;
    this.least = least;
  }

  /** The similarity below which a row has no chance. */
  double least() {
    return least;
  }

  /** How many more rows it takes before one has to leave. */
  int vacancies() {
    return k - worstFirst.size();
  }

  /** Whether a row would get in with this similarity. */
  boolean takes(double similarity, Block block, int row) {
    if (similarity != least || vacancies() > 0) {
      return similarity >= least;
    }
    Hit worst = worstFirst.element();
    return block.compare(row, worst.block, worst.row) < 0;
  }

  /** Adds a row that it {@link #takes}. */
  void add(double similarity, Block block, int row) {
    if (vacancies() == 0) {
      worstFirst.remove();
    }
    worstFirst.add(new Hit(similarity, block, row));
    if (vacancies() == 0) {
      least = worstFirst.element().similarity;
    }
  }

  List<Case> cases() {
    return worstFirst.stream().sorted().map(hit -> hit.block.toCase(hit.row)).toList();
  }
}
