package dev.precedent.learning;

import dev.precedent.knowledge.PinnedSettings;
import dev.precedent.knowledge.learned.Tuning;
import dev.precedent.model.Values;
import dev.precedent.similarity.Criterion;
import dev.precedent.statistics.NumberSpread;
import dev.precedent.statistics.forest.Binned;
import dev.precedent.statistics.forest.Feature;
import dev.precedent.statistics.forest.ForestSettings;
import dev.precedent.statistics.forest.Targets;
import dev.precedent.statistics.forest.TrainedForest;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds out, with small forests that are tried on the rows that they left out, which attributes
 * matter, which virtual ones help, and how trees are best grown.
 */
final class ForestSurvey {
  private static final int CASES = 6_000;
  private static final int TREES = 48;
  private static final int ROWS = 3_000;

  /**
   * More attributes than this make a similarity that nobody can read, and that is slow to learn.
   */
  private static final int MOST_ATTRIBUTES = 200;

  private static final int MOST_VIRTUAL = 4;

  /** The lead, in standard errors, that a virtual attribute needs: it is the best of many. */
  private static final double CONVINCING = 2;

  /** The virtual attributes that helped, by name. */
  final Map<String, Tuning.Tuned> virtual = new LinkedHashMap<>();

  /** The attributes that did not matter. */
  final Set<String> dropped = new LinkedHashSet<>();

  private final Targets targets;
  private final long seed;
  private Attempt best;

  /**
   * One forest. Its growth is {@code wide} if it tries half of the attributes at a node, not a few.
   */
  private final class Attempt {
    final List<Binned> columns;
    final boolean wide;
    final int leaf;
    final TrainedForest grown;

    Attempt(List<Binned> columns, boolean wide, int leaf) {
      this.columns = columns;
      this.wide = wide;
      this.leaf = leaf;
      grown =
          new TrainedForest(
              columns,
              targets,
              new ForestSettings(TREES, ROWS, tries(columns.size(), wide), leaf, seed));
    }

    Attempt on(List<Binned> others) {
      return new Attempt(others, wide, leaf);
    }

    double leadOver(Attempt other) {
      return NumberSpread.lead(other.grown.losses(), grown.losses());
    }

    /** The columns, the most important first. */
    List<Binned> ranked() {
      return IntStream.range(0, columns.size())
          .boxed()
          .sorted(Comparator.comparingDouble(i -> -grown.importance(i)))
          .map(columns::get)
          .toList();
    }
  }

  ForestSurvey(Examples all, long seed) {
    this.seed = seed;
    Examples examples = all.atMost(CASES, seed);
    targets = examples.targets();
    List<Values> problems = examples.problems(all.domain.vocabulary());
    best =
        new Attempt(
            features(examples).parallelStream()
                .map(feature -> new Binned(feature, problems))
                .toList(),
            examples.classes < 2,
            1);
    if (!best.columns.isEmpty()) {
      drop(all.domain.pins());
      adopt(new Attempt(best.columns, !best.wide, best.leaf), 0.5);
      adopt(new Attempt(best.columns, best.wide, 4), 1.5);
      invent(new DerivedAttributes(all.domain.vocabulary(), features(), problems));
    }
  }

  /** The features of the authored attributes, by name. */
  static List<Feature> features(Examples examples) {
    List<Values> problems = examples.problems(examples.domain.vocabulary());
    return examples.domain.similarity().criteria().stream()
        .sorted(Comparator.comparing(Criterion::name))
        .flatMap(criterion -> Feature.find(criterion.attribute(), problems).stream())
        .toList();
  }

  /** How to grow a forest on so many features without a survey. */
  static ForestSettings quickGrowth(int features, long seed) {
    return new ForestSettings(
        2 * TREES, ROWS, (tries(features, false) + tries(features, true)) / 2, 1, seed);
  }

  /** The features to grow trees on, the most important first. */
  List<Feature> features() {
    return best.ranked().stream().map(Binned::feature).toList();
  }

  /** How to grow a full forest on so many features. */
  ForestSettings growth(int trees, int features) {
    return new ForestSettings(
        trees, ForestSettings.MAX_ROWS, tries(features, best.wide), best.leaf, seed);
  }

  private static int tries(int features, boolean wide) {
    return wide ? Math.min(40, features / 2 + 1) : (int) Math.ceil(Math.sqrt(features));
  }

  private boolean adopt(Attempt attempt, double lead) {
    boolean better = attempt.leadOver(best) > lead;
    best = better ? attempt : best;
    return better;
  }

  /**
   * Noise scatters about 0, so what is no farther above it than the lowest is below goes (Strobl
   * and others 2009).
   */
  private void drop(PinnedSettings pins) {
    Attempt full = best;
    double noise =
        -IntStream.range(0, full.columns.size())
            .mapToDouble(full.grown::importance)
            .reduce(0, Math::min);
    long telling =
        IntStream.range(0, full.columns.size())
            .filter(i -> full.grown.importance(i) > noise)
            .count();
    List<Binned> ranked = full.ranked();
    IntFunction<List<Binned>> first =
        count ->
            full.columns.stream()
                .filter(
                    each ->
                        ranked.subList(0, count).contains(each)
                            || pins.weights().contains(each.feature().name()))
                .toList();
    if (ranked.size() > MOST_ATTRIBUTES) {
      best = full.on(first.apply(MOST_ATTRIBUTES));
    }
    if (telling > 0 && telling < best.columns.size()) {
      adopt(best.on(first.apply((int) telling)), -0.5);
    }
    full.columns.stream()
        .filter(each -> !best.columns.contains(each))
        .forEach(each -> dropped.add(each.feature().name()));
  }

  private void invent(DerivedAttributes inventions) {
    if (inventions.columns().isEmpty()) {
      return;
    }
    Attempt plain = best;
    UnaryOperator<List<Binned>> beside =
        more -> Stream.concat(plain.columns.stream(), more.stream()).toList();
    Set<Set<String>> pairs = new HashSet<>();
    List<Binned> chosen =
        new Attempt(beside.apply(inventions.columns()), false, plain.leaf)
            .ranked().stream()
                .filter(each -> !plain.columns.contains(each) && pairs.add(inventions.inputs(each)))
                .limit(MOST_VIRTUAL)
                .toList();
    if (adopt(plain.on(beside.apply(chosen)), CONVINCING)) {
      for (int i = chosen.size() - 1; i > 0; i--) {
        Binned doubted = chosen.get(i);
        adopt(best.on(best.columns.stream().filter(each -> !each.equals(doubted)).toList()), -1);
      }
      chosen.stream()
          .filter(best.columns::contains)
          .forEach(each -> virtual.put(each.feature().name(), inventions.entry(each)));
    }
  }
}
