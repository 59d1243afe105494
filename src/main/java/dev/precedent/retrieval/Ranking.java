package dev.precedent.retrieval;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** The best rows so far. */
final class Ranking {
  private final PriorityQueue<Neighbour> worstFirst =
      new PriorityQueue<>(Comparator.reverseOrder());
  private final int k;
  private double least;

  /** The most that a case may score which the search could not settle. */
  private double doubt = -1;

  Ranking(int k, double least) {
    this.k = k;
    this.least = least;
  }

  /** The similarity below which a row has no chance. */
  double least() {
    return least;
  }

  int capacity() {
    return k;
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
    return worstFirst.element().compareTie(block, row) > 0;
  }

  /** Adds a row that it {@link #takes}. */
  void add(double similarity, Block block, int row) {
    add(new Neighbour(similarity, block, row));
  }

  void add(Neighbour neighbour) {
    if (vacancies() == 0) {
      worstFirst.remove();
    }
    worstFirst.add(neighbour);
    if (vacancies() == 0) {
      least = worstFirst.element().similarity();
    }
  }

  void doubt(double bound) {
    doubt = bound;
  }

  /** Whether a case that belongs in it may be missing. */
  boolean isApproximate() {
    return doubt >= least;
  }

  List<Neighbour> bestFirst() {
    List<Neighbour> all = new ArrayList<>(worstFirst);
    Collections.sort(all);
    all.replaceAll(each -> each.similarity() <= doubt ? each.doubted() : each);
    return Collections.unmodifiableList(all);
  }
}
