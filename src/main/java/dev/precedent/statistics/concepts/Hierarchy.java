package dev.precedent.statistics.concepts;

import static java.util.Objects.requireNonNull;

import dev.precedent.model.Case;
import dev.precedent.model.Concept;
import dev.precedent.model.InputException;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.similarity.Similarity;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * The concepts of a domain's cases, by their problems alone. It is built when first asked, in the
 * order in which the cases were stored, and then follows each snapshot by adding and deleting.
 * Threads take turns.
 */
public final class Hierarchy {
  /** More cases are refused. */
  static final int MOST_CASES = 200_000;

  /** A problem's concept is the narrowest with this many cases. */
  private static final int LEAST = 10;

  private final Vocabulary vocabulary;
  private final Similarity similarity;
  private final Map<String, Cluster> leaves = new LinkedHashMap<>();

  /** The branches that were asked for since the cases last changed. */
  private final Map<String, Branch> described = new HashMap<>();

  private Axes axes;
  private Cluster root;
  private int builtFrom;
  private WeakReference<@Nullable CaseBase> followed = new WeakReference<>(null);

  public Hierarchy(Vocabulary vocabulary, Similarity similarity) {
    this.vocabulary = vocabulary;
    this.similarity = similarity;
    axes = new Axes(similarity, List.of());
    root = new Cluster(axes.size);
  }

  /** A concept by its path, with so many levels below it. An empty path is the top. */
  public synchronized Branch branch(CaseBase base, String path, int depth) {
    follow(base);
    if (root.count == 0) {
      throw new InputException(
          InputException.Kind.MISSING, "there is no case with a solution yet, and so no concept.");
    }
    Cluster found = root;
    for (String step : path.isEmpty() ? new String[0] : path.split("\\.", -1)) {
      if (!step.matches("[1-9]\\d?") || Integer.parseInt(step) > found.children.size()) {
        throw new InputException(
            InputException.Kind.MISSING,
            "no concept "
                + Spelling.quote(path)
                + ". A path is like 2.1, and changes with the cases.");
      }
      found = Describer.below(found).get(Integer.parseInt(step) - 1);
    }
    Cluster top = found;
    return described.computeIfAbsent(
        path + " " + depth, any -> new Describer(axes, vocabulary).branch(top, path, depth));
  }

  /** Empty if the problem gives nothing to go by, or there are too few cases or too many. */
  public synchronized Optional<Concept> conceptOf(CaseBase base, Values problem) {
    if (base.size() > MOST_CASES) {
      return Optional.empty();
    }
    follow(base);
    Comparator<Cluster> nearer = Comparator.comparingDouble(distanceFrom(problem));
    Cluster found = root;
    while (found.count > 1
        && Collections.min(found.children, nearer).count >= Math.min(LEAST, root.count / 3)) {
      found = Collections.min(found.children, nearer);
    }
    return found.parent == null || axes.known(vocabulary.derive(problem)).length == 0
        ? Optional.empty()
        : Optional.of(new Describer(axes, vocabulary).concept(found));
  }

  /**
   * So many cases, from the concepts whose prototypes are nearest. Nearer cases may lie in others.
   */
  public synchronized List<Case> around(CaseBase base, Values problem, int count) {
    follow(base);
    ToDoubleFunction<Cluster> distance = distanceFrom(problem);
    Queue<Map.Entry<Cluster, Double>> open = new PriorityQueue<>(Map.Entry.comparingByValue());
    open.add(Map.entry(root, 0.0));
    List<Case> found = new ArrayList<>();
    while (found.size() < count && !open.isEmpty()) {
      Cluster next = open.remove().getKey();
      if (next.count <= LEAST) {
        next.leaves().forEach(leaf -> found.add(requireNonNull(leaf.only)));
      } else {
        next.children.forEach(child -> open.add(Map.entry(child, distance.applyAsDouble(child))));
      }
    }
    return found;
  }

  /**
   * No more than so many concepts that hold every case once: those that gain most are opened first.
   */
  public synchronized List<Concept> cut(CaseBase base, int most) {
    follow(base);
    ToDoubleFunction<Cluster> gain =
        each ->
            (each.children.stream().mapToDouble(child -> child.mass).sum() - each.mass)
                / Math.max(1, each.children.size() - 1);
    List<Cluster> parts = new ArrayList<>(root.count == 0 ? List.of() : List.of(root));
    while (true) {
      Cluster next =
          parts.stream()
              .filter(each -> each.only == null && parts.size() - 1 + each.children.size() <= most)
              .max(Comparator.comparingDouble(gain))
              .orElse(null);
      if (next == null) {
        return parts.stream()
            .sorted(Comparator.comparingInt(each -> -each.count))
            .map(new Describer(axes, vocabulary)::concept)
            .toList();
      }
      parts.remove(next);
      parts.addAll(next.children);
    }
  }

  private ToDoubleFunction<Cluster> distanceFrom(Values given) {
    Values problem = vocabulary.derive(given);
    float[] vector = axes.vector(problem);
    int[] known = axes.known(problem);
    return cluster -> cluster.distance(place -> vector[place], known);
  }

  private void follow(CaseBase base) {
    if (base.equals(followed.get())) {
      return;
    } else if (base.size() > MOST_CASES) {
      throw new InputException(
          "concepts are made of "
              + Spelling.count(MOST_CASES, "case")
              + " at most. Condense them first.");
    }
    // The axes rest on the values that were seen, so they are made anew when the cases have
    // doubled.
    if (base.size() > 2 * builtFrom) {
      axes =
          new Axes(
              similarity,
              base.latest(-1, MOST_CASES).stream()
                  .map(each -> vocabulary.derive(each.problem()))
                  .toList());
      root = new Cluster(axes.size);
      leaves.clear();
      builtFrom = base.size();
    }
    Map<String, Cluster> gone = new LinkedHashMap<>(leaves);
    List<Case> added = new ArrayList<>();
    base.forEach(
        each -> {
          Cluster leaf = leaves.get(each.id());
          if (leaf != null && requireNonNull(leaf.only).revision() == each.revision()) {
            gone.remove(each.id());
          } else {
            added.add(each.toCase());
          }
        });
    leaves.keySet().removeAll(gone.keySet());
    gone.values().forEach(HierarchyUpdater::delete);
    // An import is often sorted by class, which is the order that such a tree does worst in.
    added.sort(
        Comparator.comparingLong(Case::revision)
            .thenComparingLong(each -> new SplittableRandom(each.id().hashCode()).nextLong())
            .thenComparing(Case::id));
    for (Case each : added) {
      Cluster leaf = new Cluster(each, axes.vector(vocabulary.derive(each.problem())));
      leaves.put(each.id(), leaf);
      HierarchyUpdater.add(root, leaf);
    }
    followed = new WeakReference<>(base);
    described.clear();
  }
}
