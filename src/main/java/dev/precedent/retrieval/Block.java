package dev.precedent.retrieval;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.model.Case;
import dev.precedent.model.Constraints;
import dev.precedent.model.Provenance;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.similarity.Measure;
import dev.precedent.similarity.text.Postings;
import dev.precedent.similarity.text.TermAnalyzer;
import dev.precedent.similarity.text.Terms;
import dev.precedent.statistics.bayes.CaseNetwork;
import dev.precedent.support.BytesIn;
import dev.precedent.support.BytesOut;
import dev.precedent.support.Lazy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Some cases that never change, and what searches have worked out from them. */
final class Block {
  final ColumnLayout layout;
  private final int size;

  /** Any thread may see the earlier one for a while after a move, since both hold the same. */
  private BlockData data;

  /** A case with constraints has a block to itself. */
  private final Constraints constraints;

  private record Buoy(int row, Measure measure) {}

  private final Map<Map.Entry<Integer, TermAnalyzer>, Postings> postings =
      new ConcurrentHashMap<>(0);

  /** By a column's place and a key. */
  private final Map<Map.Entry<Integer, Object>, Object> derived = new ConcurrentHashMap<>(0);

  /** For each row, the hash of its subject above its place, in order; made when first needed. */
  private final Supplier<long[]> subjects = new Lazy<>(this::indexSubjects);

  /** What the network that was last asked believes of each row. */
  private @Nullable Beliefs believed;

  Block(ColumnLayout layout, BlockData data, Constraints constraints) {
    this.layout = layout;
    this.data = data;
    this.constraints = constraints;
    size = data.size();
  }

  /** Reads what {@link #write} wrote, and leaves it where it lies. */
  static Block read(ColumnLayout layout, BytesIn in) {
    Block block = new Block(layout, BlockData.read(layout, in), Constraints.NONE);
    block.readIndexes(in);
    return block;
  }

  /** Writes its rows, the inverted index of each text, and what the domain's network believes. */
  void write(BytesOut out) {
    data.write(layout, out);
    layout.texts.forEach(text -> postings(text.getKey(), text.getValue()).write(out));
    layout.network.ifPresent(network -> beliefs(network).write(out));
  }

  /** From now on it uses what it wrote, and lets go of what it had. */
  void moveTo(BytesIn in) {
    data = BlockData.read(layout, in);
    readIndexes(in);
  }

  private synchronized void readIndexes(BytesIn in) {
    layout.texts.forEach(
        text -> postings.put(Map.entry(text.getKey().index(), text.getValue()), new Postings(in)));
    layout.network.ifPresent(network -> believed = new Beliefs(in, network));
  }

  BlockData data() {
    return data;
  }

  int size() {
    return size;
  }

  double number(int row, int slot) {
    return data.numbers().get(row * layout.numbers + slot);
  }

  int code(int row, int slot) {
    return data.codes().get(row * layout.codes + slot);
  }

  /** About how many bytes a row takes. */
  int weight(int row) {
    return data.mark(row, BlockData.WEIGHT);
  }

  /** Whether a column of numbers, codes or hashes has one for a row. */
  boolean hasPoint(int row, Column column) {
    return column.kind() == Column.Kind.NUMBER
        ? !Double.isNaN(number(row, column.slot()))
        : code(row, column.slot()) >= 0;
  }

  Value value(int row, Column column) {
    if (column.kind() == Column.Kind.NUMBER && hasPoint(row, column)) {
      return column.line().at(number(row, column.slot()));
    } else if (column.kind() == Column.Kind.CODE && hasPoint(row, column)) {
      return column.points().get(code(row, column.slot()));
    }
    return requireNonNullElse(data.objects().get(column.index()).get(row), Value.UNKNOWN);
  }

  /** They are computed once, and shared with the block. */
  synchronized Beliefs beliefs(CaseNetwork network) {
    if (believed == null || !believed.network.key().equals(network.key())) {
      believed = new Beliefs(this, network);
    }
    return believed;
  }

  /**
   * One row's score against each, under a measure; NaN where there is no point. They are computed
   * once.
   */
  float[] scoresFrom(int buoy, Column column, Measure measure) {
    return derived(
        column,
        new Buoy(buoy, measure),
        () -> {
          float[] scores = new float[size];
          for (int row = 0; row < size; row++) {
            scores[row] =
                value(row, column) instanceof Value.Point point
                    ? (float) measure.score(value(buoy, column), point)
                    : Float.NaN;
          }
          return scores;
        });
  }

  /** The inverted index of a column of texts. It is built once. */
  Postings postings(Column column, TermAnalyzer analysis) {
    return postings.computeIfAbsent(
        Map.entry(column.index(), analysis), key -> new Postings(analyse(column, analysis)));
  }

  /** Those of a column of texts, made once; null for a row without one. */
  @Nullable Terms[] terms(Column column, TermAnalyzer analysis) {
    return derived(column, analysis, () -> analyse(column, analysis));
  }

  private @Nullable Terms[] analyse(Column column, TermAnalyzer analysis) {
    @Nullable Terms[] all = new Terms[size];
    for (int row = 0; row < size; row++) {
      all[row] =
          glance(row, column) instanceof Value.Symbol text ? analysis.terms(text.value()) : null;
    }
    return all;
  }

  /** One of a column's points, made once for each key. A row without a point is null. */
  <S> S summary(Column column, Object key, Function<List<@Nullable Value>, S> maker) {
    return derived(
        column,
        key,
        () -> {
          List<@Nullable Value> points = new ArrayList<>(size);
          for (int row = 0; row < size; row++) {
            points.add(glance(row, column) instanceof Value.Point point ? point : null);
          }
          return maker.apply(points);
        });
  }

  @SuppressWarnings("unchecked") // equal keys mean equal results
  private <T> T derived(Column column, Object key, Supplier<T> maker) {
    return (T) derived.computeIfAbsent(Map.entry(column.index(), key), any -> maker.get());
  }

  /** An object that will not be needed again soon. */
  private @Nullable Value glance(int row, Column column) {
    return data.objects().get(column.index()).glance(row);
  }

  /** The rows of a subject, by its key. */
  IntStream rowsOf(String subject) {
    long[] index = subjects.get();
    int found = Arrays.binarySearch(index, (long) subject.hashCode() << Integer.SIZE);
    return IntStream.range(found < 0 ? -found - 1 : found, index.length)
        .takeWhile(at -> index[at] >> Integer.SIZE == subject.hashCode())
        .map(at -> (int) index[at])
        .filter(row -> subject.equals(subject(row)));
  }

  private long[] indexSubjects() {
    return IntStream.range(0, size)
        .mapToLong(row -> ((long) subject(row).hashCode() << Integer.SIZE) + row)
        .sorted()
        .toArray();
  }

  private String subject(int row) {
    return layout
        .vocabulary
        .subject()
        .flatMap(each -> Vocabulary.subjectKey(value(row, layout.column(each.name()))))
        .orElse("");
  }

  long revision(int row) {
    return data.revisions().get(2 * row);
  }

  String id(int row) {
    char[] id = new char[data.mark(row, BlockData.ID_END) - data.idStart(row)];
    data.ids().get(data.idStart(row), id);
    return new String(id);
  }

  Case toCase(int row) {
    Function<Attribute, Value> values = attribute -> value(row, layout.column(attribute.name()));
    Vocabulary vocabulary = layout.vocabulary;
    return new Case(
        id(row),
        Values.of(vocabulary.given(), values),
        constraints,
        Values.of(vocabulary.solution(), values),
        explanation(row),
        standsFor(row),
        provenance(row),
        revision(row),
        carriedFrom(row));
  }

  /** The order of ties: fewer regions first, then by id as text. */
  int compare(int row, Block other, int otherRow) {
    BlockData own = data;
    BlockData theirs = other.data;
    int order = own.mark(row, BlockData.REGIONS) - theirs.mark(otherRow, BlockData.REGIONS);
    int at = own.idStart(row);
    int end = own.mark(row, BlockData.ID_END);
    int otherAt = theirs.idStart(otherRow);
    int otherEnd = theirs.mark(otherRow, BlockData.ID_END);
    while (order == 0 && at < end && otherAt < otherEnd) {
      order = own.ids().get(at++) - theirs.ids().get(otherAt++);
    }
    return order != 0 ? order : (end - at) - (otherEnd - otherAt);
  }

  String explanation(int row) {
    return requireNonNullElse(data.explanations().get(row), "");
  }

  int standsFor(int row) {
    return data.mark(row, BlockData.STANDS_FOR);
  }

  long carriedFrom(int row) {
    return data.revisions().get(2 * row + 1);
  }

  Provenance provenance(int row) {
    return requireNonNullElse(data.provenances().get(row), Provenance.NONE);
  }
}
