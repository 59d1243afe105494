package dev.precedent.similarity.measures;

import dev.precedent.model.Value;
import dev.precedent.similarity.Measure;
import java.util.Map;

/**
 * For categories in a tree, whose inner nodes are values too. Nodes without a parent hang under an
 * unnamed root.
 *
 * @param method how two nodes are scored
 * @param parents each node's parent; it has no cycle
 * @param scores for {@code ANCESTOR}, how alike the values below an inner node are
 * @param height the greatest depth of a node
 */
public record Taxonomy(
    Method method, Map<String, String> parents, Map<String, Double> scores, int height)
    implements Measure {

  /** With q, c and a the depths of the query, the case and their nearest common ancestor. */
  public enum Method {
    /** The ancestor's own score, or else a / height; 1 if the query itself is that ancestor. */
    ANCESTOR,
    /** The same, and 1 also if the query lies below the case. */
    BRANCH,
    /** 2a / (q + c) (Wu and Palmer 1994). */
    WU_PALMER,
    /** 1 / (1 + the number of edges between them). */
    PATH
  }

  public Taxonomy(Method method, Map<String, String> parents, Map<String, Double> scores) {
    this(
        method,
        parents,
        scores,
        parents.keySet().stream().mapToInt(node -> depth(node, parents)).max().orElse(1));
  }

  @Override
  public double score(Value query, Value stored) {
    String left = query.toString();
    String right = stored.toString();
    int q = depth(left, parents);
    int c = depth(right, parents);
    int a = Math.max(q, c);
    for (; a > 0 && !left.equals(right); a--) {
      left = a <= q ? parents.getOrDefault(left, "") : left;
      right = a <= c ? parents.getOrDefault(right, "") : right;
    }
    return switch (method) {
      case ANCESTOR -> a == q ? 1 : scores.getOrDefault(left, (double) a / height);
      case BRANCH -> a == q || a == c ? 1 : scores.getOrDefault(left, (double) a / height);
      case WU_PALMER -> 2.0 * a / (q + c);
      case PATH -> 1.0 / (1 + q + c - 2 * a);
    };
  }

  private static int depth(String node, Map<String, String> parents) {
    int depth = 1;
    for (String above = parents.get(node); above != null; above = parents.get(above)) {
      depth++;
    }
    return depth;
  }
}
