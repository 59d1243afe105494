package dev.precedent.retrieval;

import static java.util.Objects.requireNonNull;

import dev.precedent.model.Sequence;
import dev.precedent.model.Value;
import dev.precedent.similarity.Comparison;
import dev.precedent.similarity.measures.Direction;
import dev.precedent.similarity.measures.VectorMeasure;
import dev.precedent.similarity.vectors.VectorGraph;
import dev.precedent.support.Build;
import dev.precedent.support.BytesIn;
import dev.precedent.support.BytesOut;
import dev.precedent.support.CacheFolder;
import dev.precedent.support.Secrets;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Approximate retrieval by a vector that has at least half of the weight. A graph gives the cases
 * that are near in it, and those are scored as any others are. It follows the snapshots that it is
 * asked about, and is kept in a folder if there is one.
 */
public final class NearVectors {
  /** Fewer cases are searched exactly in less time than a graph would save. */
  private static final int WORTH_A_GRAPH = 2_000;

  private static final int CANDIDATES = 20;

  /** A graph is written, and later built anew, once this part of it has changed. */
  private static final int WRITE_AT = 100;

  private static final int REBUILD_AT = 5;

  private final Optional<CacheFolder> folder;
  private final Map<String, Follower> followers = new ConcurrentHashMap<>();

  public NearVectors(Optional<CacheFolder> folder) {
    this.folder = folder;
  }

  /** Lets go of the rows of every snapshot. The next search reads or builds its graph again. */
  public void forget() {
    followers.clear();
  }

  /** Empty if no vector has so much weight in a query. */
  public Optional<List<Match>> retrieve(CaseBase cases, Query query) {
    Comparison comparison = cases.compare(query);
    double[] factors = comparison.lossFactors();
    for (int term = 0; term < factors.length; term++) {
      if (factors[term] >= 0.5
          && comparison.criterion(term).measure() instanceof VectorMeasure measure
          && comparison.asked(term) instanceof Sequence vector) {
        Column column = cases.layout.column(comparison.criterion(term).name());
        // The more the other attributes count, the less the nearest vectors tell.
        int count = (int) ((CANDIDATES + 2 * query.k()) / Math.pow(factors[term], 4));
        List<Neighbour> near =
            cases.root.size() < WORTH_A_GRAPH
                    || cases.hasConstraints()
                    || query.similarity().network().isPresent()
                ? List.of()
                : followers
                    .computeIfAbsent(
                        column.attribute().name() + " " + measure,
                        name -> new Follower(name, column, measure))
                    .nearest(cases.root, measure.direction(vector), count, query.filter());
        return Optional.of(
            near.size() < count ? cases.retrieve(query) : best(near, query, comparison));
      }
    }
    return Optional.empty();
  }

  private static List<Match> best(List<Neighbour> near, Query query, Comparison comparison) {
    Ranking ranking = new Ranking(query.k(), query.filter().least());
    new IndexSearch(comparison, near.get(0).block.layout, Filter.NONE, ranking).among(near);
    return ranking.bestFirst().stream().map(each -> each.explain(comparison)).toList();
  }

  /**
   * One column's graph, and where its nodes' rows lie in the snapshot that was last asked about.
   */
  private final class Follower {
    private final String file;
    private final Column column;
    private final VectorMeasure measure;
    private final ReadWriteLock lock = new ReentrantReadWriteLock();
    private VectorGraph graph;
    private @Nullable IndexNode followed;
    private int unwritten;

    /** By node; null for one whose case has gone, which still leads to others. */
    private final List<@Nullable Neighbour> rows = new ArrayList<>();

    private final Map<Block, List<Integer>> nodes = new HashMap<>();

    Follower(String name, Column column, VectorMeasure measure) {
      file = Secrets.hash(name).substring(0, 16);
      this.column = column;
      this.measure = measure;
      graph = new VectorGraph(measure);
    }

    List<Neighbour> nearest(IndexNode root, Direction query, int count, Filter filter) {
      Supplier<List<Neighbour>> search =
          () ->
              IntStream.of(
                      graph.nearest(
                          query, count, node -> passes(rows.get(node), filter), root.size() / 2))
                  .mapToObj(node -> requireNonNull(rows.get(node)))
                  .toList();
      lock.readLock().lock();
      try {
        if (isFollowed(root)) {
          return search.get();
        }
      } finally {
        lock.readLock().unlock();
      }
      lock.writeLock().lock();
      try {
        follow(root);
        return search.get();
      } finally {
        lock.writeLock().unlock();
      }
    }

    @SuppressWarnings("ReferenceEquality") // equal trees would be compared node by node
    private boolean isFollowed(IndexNode root) {
      return root == followed;
    }

    private static boolean passes(@Nullable Neighbour row, Filter filter) {
      return row != null && filter.admits(row.block, row.row);
    }

    /**
     * A leaf that has changed is a new one, so its rows find their nodes again by their vectors.
     */
    private void follow(IndexNode root) {
      Set<Block> current = new LinkedHashSet<>();
      root.blocks(current::add);
      Map<Integer, Deque<Neighbour>> coming = new LinkedHashMap<>();
      for (Block block : current) {
        if (nodes.putIfAbsent(block, new ArrayList<>()) == null) {
          IntStream.range(0, block.size())
              .mapToObj(row -> new Neighbour(0, block, row))
              .filter(row -> vectorOf(row) != null)
              .forEach(
                  row ->
                      coming
                          .computeIfAbsent(
                              requireNonNull(vectorOf(row)).fingerprint(),
                              any -> new ArrayDeque<>(1))
                          .add(row));
        }
      }
      IntFunction<@Nullable Neighbour> take =
          print -> coming.getOrDefault(print, new ArrayDeque<>(0)).poll();
      for (Block gone :
          nodes.keySet().stream().filter(block -> !current.contains(block)).toList()) {
        requireNonNull(nodes.remove(gone))
            .forEach(node -> place(node, take.apply(graph.vector(node).fingerprint())));
      }
      int vacant = followed == null ? read(take) : Collections.frequency(rows, null);
      followed = root;
      if (vacant > graph.size() / REBUILD_AT) {
        graph = new VectorGraph(measure);
        rows.clear();
        nodes.clear();
        follow(root);
        return;
      }
      // Rows come sorted by their ids, and a graph grows better from a mixed order.
      List<Neighbour> added =
          coming.values().stream().flatMap(Deque::stream).collect(Collectors.toList());
      Collections.shuffle(added, new Random(1));
      added.forEach(row -> place(graph.add(requireNonNull(vectorOf(row))), row));
      unwritten += added.size();
      if (unwritten > graph.size() / WRITE_AT) {
        write();
      }
    }

    private @Nullable Direction vectorOf(Neighbour row) {
      return row.block.summary(column, Direction.class, this::directions).get(row.row);
    }

    private List<@Nullable Direction> directions(List<@Nullable Value> points) {
      List<@Nullable Direction> all = new ArrayList<>(points.size());
      points.forEach(point -> all.add(point == null ? null : measure.direction(point)));
      return all;
    }

    private void place(int node, @Nullable Neighbour row) {
      if (node == rows.size()) {
        rows.add(row);
      }
      rows.set(node, row);
      if (row != null) {
        requireNonNull(nodes.get(row.block)).add(node);
      }
    }

    /** Tells how many of the written nodes have gone. */
    private int read(IntFunction<@Nullable Neighbour> take) {
      try {
        if (folder.isEmpty() || !folder.get().has(file)) {
          return 0;
        }
        BytesIn in = new BytesIn(folder.get().readSealed(file));
        if (!in.text().equals(Build.KEY)) {
          return 0;
        }
        int written = in.count();
        graph.read(
            in,
            print -> {
              Neighbour row = take.apply(print);
              if (row == null) {
                return null;
              }
              place(rows.size(), row);
              return vectorOf(row);
            });
        return written - graph.size();
      } catch (IOException e) {
        LoggerFactory.getLogger(NearVectors.class).warn("A graph is built anew: {}", e.toString());
        return 0;
      }
    }

    private void write() {
      unwritten = 0;
      try {
        if (folder.isPresent()) {
          BytesOut out = new BytesOut(0).text(Build.KEY).number(graph.size());
          graph.write(out);
          folder
              .get()
              .change(Duration.ZERO, () -> folder.orElseThrow().writeSealed(file, out.bytes()));
        }
      } catch (IOException e) {
        LoggerFactory.getLogger(NearVectors.class).warn("A graph is not kept: {}", e.toString());
      }
    }
  }
}
