package dev.precedent.retrieval;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.model.Case;
import dev.precedent.model.Constraints;
import dev.precedent.model.Provenance;
import dev.precedent.model.Sequence;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.similarity.Measure;
import dev.precedent.similarity.measures.Direction;
import dev.precedent.similarity.text.TermAnalyzer;
import dev.precedent.statistics.bayes.CaseNetwork;
import dev.precedent.support.Lazy;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Cases in a few flat arrays. A row's numbers lie together, so scoring it touches little memory. A
 * block is filled once, and never changed after it is shared.
 */
final class Block {
  final ColumnLayout layout;
  private int size;

  /** NaN where the value is unknown or a region. */
  private double[] numbers;

  /** -1 where the value is unknown or a region. */
  private int[] codes;

  /**
   * Regions, and points that are neither numbers nor codes, by column; null for a row with none.
   */
  private Value @Nullable [] @Nullable [] objects;

  private @Nullable String @Nullable [] explanations;
  private final StringBuilder ids;
  private int[] idEnds;
  private long[] revisions;
  private short[] regions;

  /** How many more cases than itself each row stands for; null while none was merged. */
  private int @Nullable [] merged;

  /** Null while a rename or maintenance has written no row. */
  private long @Nullable [] carried;

  /** Null for a row that was only imported, and while all are. */
  private @Nullable Provenance @Nullable [] provenances;

  /** A case with constraints has a block to itself. */
  private Constraints constraints = Constraints.NONE;

  private final Map<Buoy, float[]> buoys = new ConcurrentHashMap<>(0);

  private record Buoy(int row, int column, Measure measure) {}

  private final Map<Map.Entry<Integer, TermAnalyzer>, Postings> postings =
      new ConcurrentHashMap<>(0);

  private final Map<Integer, @Nullable Direction[]> directions = new ConcurrentHashMap<>(0);

  /** For each row, the hash of its subject above its place, in order; made when first needed. */
  private final Supplier<long[]> subjects = new Lazy<>(this::indexSubjects);

  /** What the network that was last asked believes of each row. */
  private @Nullable Beliefs believed;

  Block(ColumnLayout layout, int rows) {
    this.layout = layout;
    numbers = new double[rows * layout.numbers];
    codes = new int[rows * layout.codes];
    ids = new StringBuilder();
    idEnds = new int[rows];
    revisions = new long[rows];
    regions = new short[rows];
  }

  /** Adds a case that fits the vocabulary. */
  void add(Case stored) {
    int row =
        begin(stored.id(), stored.revision(), stored.problem().regions(), stored.explanation());
    count(row, stored.standsFor());
    trace(row, stored.provenance());
    carry(row, stored.carriedFrom());
    constraints = stored.constraints();
    Values problem = layout.vocabulary.derive(stored.problem());
    int inProblem = layout.vocabulary.problem().size();
    Value[] kept = null;
    for (Column column : layout.columns) {
      Value value =
          (column.index() < inProblem ? problem : stored.solution()).get(column.attribute().name());
      boolean point = value instanceof Value.Point;
      if (column.kind() == Column.Kind.NUMBER) {
        numbers[row * layout.numbers + column.slot()] =
            point ? column.line().position(value) : Double.NaN;
      } else if (column.kind() != Column.Kind.OBJECT) {
        codes[row * layout.codes + column.slot()] = point ? column.code(value) : -1;
      }
      if (point
          ? column.kind() == Column.Kind.HASHED || column.kind() == Column.Kind.OBJECT
          : value.isKnown()) {
        kept = kept != null ? kept : new Value[layout.columns.size()];
        kept[column.index()] = value;
      }
    }
    keep(row, kept);
  }

  /** Adds a row of another block. */
  void add(Block other, int source) {
    int row =
        begin(
            other.id(source),
            other.revisions[source],
            other.regions[source],
            other.explanation(source));
    System.arraycopy(
        other.numbers, source * layout.numbers, numbers, row * layout.numbers, layout.numbers);
    System.arraycopy(other.codes, source * layout.codes, codes, row * layout.codes, layout.codes);
    count(row, other.standsFor(source));
    trace(row, other.provenance(source));
    carry(row, other.carriedFrom(source));
    keep(row, other.objects == null ? null : other.objects[source]);
  }

  /** Some rows, in this order, with no room to spare. */
  Block select(int[] rows) {
    Block selected = new Block(layout, rows.length);
    for (int row : rows) {
      selected.add(this, row);
    }
    selected.ids.trimToSize();
    return selected;
  }

  int size() {
    return size;
  }

  double number(int row, int slot) {
    return numbers[row * layout.numbers + slot];
  }

  int code(int row, int slot) {
    return codes[row * layout.codes + slot];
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
    Value[] kept = objects == null ? null : objects[row];
    return kept == null ? Value.UNKNOWN : requireNonNullElse(kept[column.index()], Value.UNKNOWN);
  }

  /** They are computed once, and shared with the block. */
  synchronized Beliefs beliefs(CaseNetwork network) {
    if (believed == null || !believed.network.equals(network)) {
      believed = new Beliefs(this, network);
    }
    return believed;
  }

  /**
   * One row's score against each, under a measure; NaN where there is no point. They are computed
   * once.
   */
  float[] scoresFrom(int buoy, Column column, Measure measure) {
    return buoys.computeIfAbsent(
        new Buoy(buoy, column.index(), measure),
        key -> {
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
        Map.entry(column.index(), analysis), key -> new Postings(this, column, analysis));
  }

  /** Those of a column of vectors, made once; null for a row without one. */
  @Nullable Direction[] directions(Column column) {
    return directions.computeIfAbsent(
        column.index(),
        any -> {
          @Nullable Direction[] all = new Direction[size];
          for (int row = 0; row < size; row++) {
            all[row] = value(row, column) instanceof Sequence vector ? new Direction(vector) : null;
          }
          return all;
        });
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
    return revisions[row];
  }

  String id(int row) {
    return ids.substring(idStart(row), idEnds[row]);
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
        revisions[row],
        carriedFrom(row));
  }

  /** The order of ties: fewer regions first, then by id as text. */
  int compare(int row, Block other, int otherRow) {
    int order = regions[row] - other.regions[otherRow];
    int at = idStart(row);
    int otherAt = other.idStart(otherRow);
    while (order == 0 && at < idEnds[row] && otherAt < other.idEnds[otherRow]) {
      order = ids.charAt(at++) - other.ids.charAt(otherAt++);
    }
    return order != 0 ? order : (idEnds[row] - at) - (other.idEnds[otherRow] - otherAt);
  }

  private int idStart(int row) {
    return row == 0 ? 0 : idEnds[row - 1];
  }

  String explanation(int row) {
    return explanations == null ? "" : requireNonNullElse(explanations[row], "");
  }

  private int begin(String id, long revision, int regionCount, String explanation) {
    if (size == idEnds.length) {
      grow(size + size / 2 + 1);
    }
    idEnds[size] = ids.append(id).length();
    revisions[size] = revision;
    regions[size] = (short) regionCount;
    if (!explanation.isEmpty()) {
      explanations = explanations != null ? explanations : new String[idEnds.length];
      explanations[size] = explanation;
    }
    return size++;
  }

  int standsFor(int row) {
    return merged == null ? 1 : 1 + merged[row];
  }

  long carriedFrom(int row) {
    return carried == null ? 0 : carried[row];
  }

  private void carry(int row, long from) {
    if (from > 0) {
      carried = carried != null ? carried : new long[idEnds.length];
      carried[row] = from;
    }
  }

  private void count(int row, int standsFor) {
    if (standsFor > 1) {
      merged = merged != null ? merged : new int[idEnds.length];
      merged[row] = standsFor - 1;
    }
  }

  Provenance provenance(int row) {
    return provenances == null
        ? Provenance.NONE
        : requireNonNullElse(provenances[row], Provenance.NONE);
  }

  private void trace(int row, Provenance provenance) {
    if (!provenance.equals(Provenance.NONE)) {
      provenances = provenances != null ? provenances : new Provenance[idEnds.length];
      provenances[row] = provenance;
    }
  }

  private void keep(int row, Value @Nullable [] kept) {
    if (kept != null) {
      objects = objects != null ? objects : new Value[idEnds.length][];
      objects[row] = kept;
    }
  }

  private void grow(int rows) {
    numbers = Arrays.copyOf(numbers, Math.multiplyExact(rows, layout.numbers));
    codes = Arrays.copyOf(codes, Math.multiplyExact(rows, layout.codes));
    idEnds = Arrays.copyOf(idEnds, rows);
    revisions = Arrays.copyOf(revisions, rows);
    regions = Arrays.copyOf(regions, rows);
    merged = merged == null ? null : Arrays.copyOf(merged, rows);
    carried = carried == null ? null : Arrays.copyOf(carried, rows);
    objects = objects == null ? null : Arrays.copyOf(objects, rows);
    provenances = provenances == null ? null : Arrays.copyOf(provenances, rows);
    explanations = explanations == null ? null : Arrays.copyOf(explanations, rows);
  }
}
