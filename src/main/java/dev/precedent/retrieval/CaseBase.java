package dev.precedent.retrieval;

import dev.precedent.model.Case;
import dev.precedent.model.Type;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.similarity.Comparison;
import dev.precedent.similarity.Criterion;
import dev.precedent.similarity.Measure;
import dev.precedent.similarity.Similarity;
import dev.precedent.similarity.measures.TextMeasure;
import dev.precedent.similarity.text.Corpus;
import dev.precedent.similarity.text.TermAnalyzer;
import dev.precedent.support.CacheFolder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** An immutable snapshot of the cases that can answer. Any number of threads may search it. */
public final class CaseBase {
  private static final Comparator<LazyCase> BY_AGE =
      Comparator.comparingLong(LazyCase::revision).thenComparing(LazyCase::id);

  final ColumnLayout layout;
  final IndexBuilder builder;
  final IndexNode root;
  final RegionTree regions;

  /** The corrected cases once more, so that the nearest of them is quick to find. */
  final IndexNode corrected;

  private final long revision;
  private final Map<Map.Entry<String, TermAnalyzer>, Corpus> texts = new ConcurrentHashMap<>(0);

  private final Map<Object, Object> derived = Collections.synchronizedMap(new WeakHashMap<>(0));

  /** The latest count of each column's terms, which all later snapshots share. */
  private final Map<Map.Entry<Integer, TermAnalyzer>, CaseTexts> censuses;

  private CaseBase(
      ColumnLayout layout,
      IndexBuilder builder,
      Map<Map.Entry<Integer, TermAnalyzer>, CaseTexts> censuses,
      IndexNode root,
      RegionTree regions,
      IndexNode corrected,
      long revision) {
    this.censuses = censuses;
    this.corrected = corrected;
    this.regions = regions;
    this.layout = layout;
    this.builder = builder;
    this.root = root;
    this.revision = revision;
  }

  /** No cases. The similarity shapes the index, but a query may bring any other. */
  public static CaseBase empty(Vocabulary vocabulary, Similarity similarity) {
    return empty(vocabulary, similarity, IndexBuilder.LEAF_ROWS);
  }

  /** These cases, which must fit the vocabulary. */
  public static CaseBase of(Vocabulary vocabulary, Similarity similarity, List<Case> cases) {
    Edit edit = empty(vocabulary, similarity).edit();
    cases.forEach(edit::add);
    return edit.commit(0);
  }

  static CaseBase empty(Vocabulary vocabulary, Similarity similarity, int leafRows) {
    ColumnLayout layout = new ColumnLayout(vocabulary, similarity);
    IndexNode none = Leaf.of(new RowPile(layout, Optional.empty()), new int[0]);
    return new CaseBase(
        layout,
        new IndexBuilder(new Splitter(layout, similarity), leafRows),
        new ConcurrentHashMap<>(0),
        none,
        RegionTree.of(List.of()),
        none,
        0);
  }

  /** Changes to make a later snapshot from. The cases must fit the vocabulary. */
  public final class Edit {
    private final RowPile removed;
    private final RowPile added;
    private final RowPile correctionsRemoved;
    private final RowPile correctionsAdded;
    private final List<RegionTree.Member> regionsRemoved = new ArrayList<>();
    private final List<RegionTree.Member> regionsAdded = new ArrayList<>();

    private Edit(Optional<CacheFolder> scratch) {
      removed = new RowPile(layout, scratch);
      added = new RowPile(layout, scratch);
      correctionsRemoved = new RowPile(layout, scratch);
      correctionsAdded = new RowPile(layout, scratch);
    }

    /** Adds a case whose id is not in the snapshot, or is removed by this edit. */
    public void add(Case stored) {
      if (!stored.canAnswer()) {
        return;
      }
      if (stored.isConstrained()) {
        regionsAdded.add(new RegionTree.Member(stored, layout));
      } else {
        added.add(stored);
        if (isCorrection(stored)) {
          correctionsAdded.add(stored);
        }
      }
    }

    /** Removes a case, given just as it was added. */
    public void remove(Case stored) {
      if (!stored.isConstrained()) {
        removed.add(stored);
        if (isCorrection(stored)) {
          correctionsRemoved.add(stored);
        }
      } else if (stored.canAnswer()) {
        regionsRemoved.add(new RegionTree.Member(stored, layout));
      }
    }

    /** The later snapshot. It shares all leaves that the changes do not touch. */
    public CaseBase commit(long newRevision) {
      return with(
          builder.apply(root, removed, added),
          regions.apply(regionsRemoved, regionsAdded),
          builder.apply(corrected, correctionsRemoved, correctionsAdded),
          newRevision);
    }
  }

  public Edit edit() {
    return new Edit(Optional.empty());
  }

  /** One that moves to files in a folder what would be too much for the heap. */
  Edit edit(CacheFolder scratch) {
    return new Edit(Optional.of(scratch));
  }

  /** A snapshot of the same kind, with other cases. */
  CaseBase with(IndexNode points, RegionTree constrained, IndexNode corrections, long newRevision) {
    return new CaseBase(layout, builder, censuses, points, constrained, corrections, newRevision);
  }

  /**
   * What an owner works out from this snapshot, made about once. It lasts no longer than either, so
   * that nobody holds on to cases that have since been erased.
   */
  public <T> T derived(Object owner, Class<T> type, Supplier<T> maker) {
    Object known = derived.get(owner);
    if (known == null) {
      known = maker.get();
      derived.put(owner, known);
    }
    return type.cast(known);
  }

  public long revision() {
    return revision;
  }

  public int size() {
    return root.size() + regions.size;
  }

  /** Whether any case has constraints. */
  public boolean hasConstraints() {
    return regions.size > 0;
  }

  /** Those of the cases that have no constraints. */
  public CaseBase unconstrained() {
    return regions.size == 0 ? this : with(root, RegionTree.of(List.of()), corrected, revision);
  }

  /** Those of the cases that correct an answer. */
  public CaseBase corrections() {
    return new CaseBase(
        layout,
        builder,
        new ConcurrentHashMap<>(0),
        corrected,
        RegionTree.of(List.of()),
        corrected,
        revision);
  }

  private static boolean isCorrection(Case stored) {
    return stored.provenance().isCorrected() && stored.isPoint();
  }

  public Vocabulary vocabulary() {
    return layout.vocabulary;
  }

  /** From the least to the greatest position of an attribute's points; empty if it has none. */
  public Optional<Type.Range> span(String attribute) {
    Column column = layout.column(attribute);
    Bounds bounds = root.bounds();
    return column.kind() == Column.Kind.NUMBER
            && bounds.low(column.index()) <= bounds.high(column.index())
        ? Optional.of(new Type.Range(bounds.low(column.index()), bounds.high(column.index())))
        : Optional.empty();
  }

  /** Whether any case has a region for an attribute, or has constraints. */
  public boolean hasRegions(String attribute) {
    return hasConstraints() || root.bounds().hasRegion(layout.column(attribute).index());
  }

  /**
   * The cases of a problem's subject that pass a filter, in the order in which they were written.
   */
  public List<Case> ofSubject(Values problem, Filter filter) {
    List<LazyCase> found = new ArrayList<>();
    layout
        .vocabulary
        .subjectOf(problem)
        .ifPresent(
            subject ->
                root.blocks(
                    block ->
                        block
                            .rowsOf(subject)
                            .filter(row -> filter.admits(block, row))
                            .forEach(row -> found.add(new Neighbour(0, block, row)))));
    found.sort(BY_AGE);
    return found.stream().map(LazyCase::toCase).toList();
  }

  /** The k most similar cases. Ties go to the case with fewer regions, then by id as text. */
  public List<Match> retrieve(Query query) {
    return search(query, false).matches;
  }

  /** The same cases, without their explanations. */
  public List<Neighbour> nearest(Query query) {
    return rank(query, compare(query), false, RegionSearch::run).bestFirst();
  }

  /** The same, but a case with constraints goes by its bounding box, and is not solved. */
  public List<Neighbour> around(Query query) {
    return rank(query, compare(query), false, RegionSearch::glance).bestFirst();
  }

  /** Passes on every case, in no order. */
  public void forEach(Consumer<LazyCase> consumer) {
    blocks(
        block -> {
          for (int row = 0; row < block.size(); row++) {
            consumer.accept(new Neighbour(0, block, row));
          }
        });
  }

  /** The cases whose ids pass a test, in no order. */
  public List<Case> withIds(Predicate<String> test) {
    List<Case> found = new ArrayList<>();
    blocks(
        block -> {
          for (int row = 0; row < block.size(); row++) {
            if (test.test(block.id(row))) {
              found.add(new Neighbour(0, block, row).toCase());
            }
          }
        });
    return found;
  }

  /** Of the cases that were written after a revision, so many of the latest, oldest first. */
  public List<Case> latest(long after, int most) {
    PriorityQueue<LazyCase> later = new PriorityQueue<>(BY_AGE);
    blocks(
        block -> {
          for (int row = 0; row < block.size(); row++) {
            if (block.revision(row) > after
                && later.add(new Neighbour(0, block, row))
                && later.size() > most) {
              later.remove();
            }
          }
        });
    return later.stream().sorted(BY_AGE).map(LazyCase::toCase).toList();
  }

  /** So many of the cases that pass a filter, drawn by their ids alone. */
  public List<Neighbour> sample(int count, Filter filter) {
    Ranking ranking = new Ranking(count, 0);
    blocks(
        block -> {
          for (int row = 0; row < block.size(); row++) {
            double lot = new SplittableRandom(block.id(row).hashCode()).nextDouble();
            if (ranking.takes(lot, block, row) && filter.admits(block, row)) {
              ranking.add(lot, block, row);
            }
          }
        });
    return ranking.bestFirst();
  }

  /**
   * What {@link #retrieve} gives, by scoring every case: the reference that the index must equal.
   */
  public List<Match> scan(Query query) {
    return search(query, true).matches;
  }

  /** The cases that a search found, and whether it may have missed a better one. */
  public record Result(List<Match> matches, boolean approximate) {}

  /** Retrieves, or scans. */
  public Result search(Query query, boolean scan) {
    Comparison comparison = compare(query);
    Ranking ranking = rank(query, comparison, scan, scan ? RegionSearch::scan : RegionSearch::run);
    return new Result(
        ranking.bestFirst().stream().map(each -> each.explain(comparison)).toList(),
        ranking.isApproximate());
  }

  void forgetCensuses() {
    censuses.clear();
  }

  Stream<Leaf> leaves() {
    return Stream.concat(root.leaves(), corrected.leaves());
  }

  private void blocks(Consumer<Block> visitor) {
    root.blocks(visitor);
    regions.all().forEach(member -> visitor.accept(member.block));
  }

  /**
   * A similarity whose texts are weighed by these cases, unless they are by some others already.
   */
  public Similarity fit(Similarity similarity) {
    return similarity.readsTexts() ? similarity.measuring(this::fit) : similarity;
  }

  private Measure fit(Criterion criterion) {
    return criterion.weight() > 0
            && criterion.measure() instanceof TextMeasure text
            && text.corpus().equals(Corpus.NONE)
        ? text.among(
            texts.computeIfAbsent(
                Map.entry(criterion.name(), text.analysis()),
                key ->
                    CaseTexts.of(root, layout.column(criterion.name()), text.analysis(), censuses)))
        : criterion.measure();
  }

  /** How a query compares its problem with these cases. */
  public Comparison compare(Query query) {
    return fit(query.similarity()).against(layout.vocabulary.derive(query.problem()));
  }

  /** The other cases go first, since the k-th best of them spares solving many regions. */
  private Ranking rank(
      Query query,
      Comparison comparison,
      boolean scan,
      BiConsumer<RegionSearch, RegionTree> amongRegions) {
    Ranking ranking = new Ranking(query.k(), query.filter().least());
    if (comparison.isEmpty()) {
      return ranking;
    }
    if (scan
        || root.size() <= IndexSearch.SIEVED_ROWS
        || query.similarity().network().isPresent()) {
      scan(query, comparison, ranking, scan);
    } else if (query.similarity().tactics().fishAndShrink()) {
      Probe[] probes = probes(comparison);
      root.blocks(
          block -> FishAndShrink.search(comparison, query.filter(), ranking, block, probes));
    } else {
      new IndexSearch(comparison, layout, query.filter(), ranking).run(root);
    }
    if (regions.size > 0) {
      amongRegions.accept(new RegionSearch(comparison, layout, query.filter(), ranking), regions);
    }
    return ranking;
  }

  private Probe[] probes(Comparison comparison) {
    Probe[] probes = new Probe[comparison.terms()];
    Arrays.setAll(
        probes,
        term -> new Probe(comparison, term, layout.column(comparison.criterion(term).name()), 0));
    return probes;
  }

  /** Unless it is to score all, it passes over the rows that a network's beliefs rule out. */
  private void scan(Query query, Comparison comparison, Ranking ranking, boolean all) {
    Probe[] probes = probes(comparison);
    double[] scores = new double[probes.length];
    root.blocks(
        block -> {
          Beliefs beliefs = query.similarity().network().map(block::beliefs).orElse(null);
          double[] ceilings = all || beliefs == null ? null : beliefs.ceilings(comparison);
          for (int row = 0; row < block.size(); row++) {
            if (ceilings != null && ceilings[row] < ranking.least()) {
              continue;
            }
            char[] believed = beliefs == null ? null : beliefs.of(row);
            for (Probe probe : probes) {
              scores[probe.term] =
                  believed == null
                      ? probe.reference(block, row)
                      : comparison.score(probe.term, block.value(row, probe.column), believed);
            }
            double similarity = Comparison.round(comparison.combine(scores));
            if (ranking.takes(similarity, block, row) && query.filter().admits(block, row)) {
              ranking.add(similarity, block, row);
            }
          }
        });
  }
}
