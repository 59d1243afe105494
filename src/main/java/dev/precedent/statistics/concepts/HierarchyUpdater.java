package dev.precedent.statistics.concepts;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Adds a case to a hierarchy and deletes one (our reading of Fisher 1987 and Perner 2003). At each
 * level the move is taken that leaves the most variance between the children, over their number.
 */
final class HierarchyUpdater {
  /** Among equal cases every move scores nothing, and this keeps their tree shallow. */
  private static final int MOST_CHILDREN = 12;

  private HierarchyUpdater() {}

  static void add(Cluster root, Cluster leaf) {
    Cluster node = root;
    node.count(leaf, 1);
    while (node != null) {
      node = step(node, leaf);
    }
  }

  /** A concept that is left with one child gives way to it. */
  static void delete(Cluster leaf) {
    Cluster parent = requireNonNull(leaf.parent);
    parent.children.remove(leaf);
    for (Cluster above = parent; above != null; above = above.parent) {
      above.count(leaf, -1);
    }
    if (parent.children.size() == 1 && parent.parent != null) {
      split(parent.parent, parent);
    }
  }

  /**
   * The node counts the case already. Gives the node at which to go on, or null once the case has
   * its place.
   */
  private static @Nullable Cluster step(Cluster node, Cluster leaf) {
    int size = node.children.size();
    if (size < 2) {
      node.hold(leaf);
      return null;
    }
    List<Cluster> ranked = ranked(node.children, leaf);
    Cluster best = ranked.get(0);
    Cluster second = ranked.get(1);
    double between =
        node.children.stream().mapToDouble(child -> child.mass).sum() + leaf.mass - node.mass;
    double joining = (between - best.loss(leaf)) / size;
    double founding = size < MOST_CHILDREN ? between / (size + 1) : -1;
    double merging = -1;
    if (size > 2) {
      Cluster both = holding(best, second);
      merging = (between - best.loss(second) - both.loss(leaf)) / (size - 1);
    }
    double splitting = -1;
    if (best.only == null && size - 1 + best.children.size() <= MOST_CHILDREN) {
      double inside = best.children.stream().mapToDouble(child -> child.mass).sum() - best.mass;
      double least = Math.min(second.loss(leaf), ranked(best.children, leaf).get(0).loss(leaf));
      splitting = (between + inside - least) / (size - 1 + best.children.size());
    }
    double most = Math.max(Math.max(joining, founding), Math.max(merging, splitting)) - 1e-12;
    if (founding >= most) {
      node.hold(leaf);
      return null;
    } else if (joining >= most) {
      return best.only != null ? enter(node, leaf, best) : counted(best, leaf);
    } else if (merging >= most) {
      return enter(node, leaf, best, second);
    }
    split(node, best);
    return node;
  }

  /** The cheapest to join first, and of equals the smallest. */
  private static List<Cluster> ranked(List<Cluster> children, Cluster leaf) {
    return children.stream()
        .map(child -> Map.entry(child, Math.rint(child.loss(leaf) * 1e9)))
        .sorted(
            Map.Entry.<Cluster, Double>comparingByValue()
                .thenComparingInt(each -> each.getKey().count))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** Puts a new concept over some children, and counts the case in it. */
  private static Cluster enter(Cluster node, Cluster leaf, Cluster... children) {
    Cluster concept = holding(children);
    node.children.removeAll(List.of(children));
    Stream.of(children).forEach(concept::hold);
    node.hold(concept);
    return counted(concept, leaf);
  }

  private static Cluster holding(Cluster... children) {
    Cluster concept = new Cluster(children[0].sum.length);
    Stream.of(children).forEach(child -> concept.count(child, 1));
    return concept;
  }

  private static Cluster counted(Cluster concept, Cluster leaf) {
    concept.count(leaf, 1);
    return concept;
  }

  private static void split(Cluster node, Cluster child) {
    node.children.remove(child);
    child.children.forEach(node::hold);
  }
}
