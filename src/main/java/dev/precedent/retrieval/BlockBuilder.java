package dev.precedent.retrieval;

import dev.precedent.model.Case;
import dev.precedent.model.Constraints;
import dev.precedent.model.Provenance;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.support.ObjectColumn;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fills one block, row by row. */
final class BlockBuilder {
  private static final int PROVENANCE_BYTES = 200;

  private final ColumnLayout layout;
  private int size;
  private long weight;
  private double[] numbers;
  private int[] codes;
  private char[] ids;
  private int[] marks;
  private long[] revisions;
  private final List<List<@Nullable Value>> objects;
  private final List<@Nullable String> explanations = new ArrayList<>(0);
  private final List<@Nullable Provenance> provenances = new ArrayList<>(0);
  private Constraints constraints = Constraints.NONE;

  /** With room for so many rows at first. */
  BlockBuilder(ColumnLayout layout, int rows) {
    this.layout = layout;
    numbers = new double[rows * layout.numbers];
    codes = new int[rows * layout.codes];
    ids = new char[0];
    marks = new int[rows * BlockData.MARKS];
    revisions = new long[2 * rows];
    objects = new ArrayList<>(Collections.nCopies(layout.columns.size(), List.of()));
  }

  int size() {
    return size;
  }

  /** That of all its rows. */
  long weight() {
    return weight;
  }

  /** Adds a case that fits the vocabulary. */
  BlockBuilder add(Case stored) {
    int idStart = begin(stored.id().length(), stored.revision(), stored.carriedFrom());
    stored.id().getChars(0, stored.id().length(), ids, idStart);
    constraints = stored.constraints();
    long bytes = layout.rowBytes + (long) Character.BYTES * stored.explanation().length();
    Values problem = layout.vocabulary.derive(stored.problem());
    int inProblem = layout.vocabulary.problem().size();
    for (Column column : layout.columns) {
      Value value =
          (column.index() < inProblem ? problem : stored.solution()).get(column.attribute().name());
      boolean point = value instanceof Value.Point;
      if (column.kind() == Column.Kind.NUMBER) {
        numbers[size * layout.numbers + column.slot()] =
            point ? column.line().position(value) : Double.NaN;
      } else if (column.kind() != Column.Kind.OBJECT) {
        codes[size * layout.codes + column.slot()] = point ? column.code(value) : -1;
      }
      if (point
          ? column.kind() == Column.Kind.HASHED || column.kind() == Column.Kind.OBJECT
          : value.isKnown()) {
        keep(column.index(), value);
        bytes += column.codec().weight(value);
      }
    }
    if (!stored.explanation().isEmpty()) {
      put(explanations, stored.explanation());
    }
    if (!stored.provenance().equals(Provenance.NONE)) {
      put(provenances, stored.provenance());
      bytes += PROVENANCE_BYTES;
    }
    end(stored.problem().regions(), stored.standsFor(), (int) Math.min(bytes, Integer.MAX_VALUE));
    return this;
  }

  /** Adds a row of another block. */
  void add(Block other, int row) {
    BlockData source = other.data();
    for (int column = 0; column < objects.size(); column++) {
      Value value = source.objects().get(column).glance(row);
      if (value != null) {
        keep(column, value);
      }
    }
    put(explanations, source.explanations().glance(row));
    put(provenances, source.provenances().glance(row));
    addFlat(other, row);
  }

  /** The same without its objects, which no split looks at. */
  void addFlat(Block other, int row) {
    BlockData source = other.data();
    int length = source.mark(row, BlockData.ID_END) - source.idStart(row);
    int idStart = begin(length, other.revision(row), other.carriedFrom(row));
    source.ids().get(source.idStart(row), ids, idStart, length);
    source.numbers().get(row * layout.numbers, numbers, size * layout.numbers, layout.numbers);
    source.codes().get(row * layout.codes, codes, size * layout.codes, layout.codes);
    end(source.mark(row, BlockData.REGIONS), other.standsFor(row), other.weight(row));
  }

  /** The block, with no room to spare. Nothing may be added afterwards. */
  Block build() {
    if (revisions.length > 2 * size) {
      resize(size);
    }
    return new Block(
        layout,
        new BlockData(
            DoubleBuffer.wrap(numbers),
            IntBuffer.wrap(codes),
            CharBuffer.wrap(Arrays.copyOf(ids, idsEnd())),
            IntBuffer.wrap(marks),
            LongBuffer.wrap(revisions),
            objects.stream().map(ObjectColumn::of).toList(),
            ObjectColumn.of(explanations),
            ObjectColumn.of(provenances)),
        constraints);
  }

  /** Makes room for a row, and tells where its id goes. */
  private int begin(int idLength, long revision, long carriedFrom) {
    if (2 * size == revisions.length) {
      resize(2 * Math.max(1, size));
    }
    int idStart = idsEnd();
    if (ids.length < idStart + idLength) {
      ids = Arrays.copyOf(ids, 2 * idStart + idLength);
    }
    marks[size * BlockData.MARKS + BlockData.ID_END] = idStart + idLength;
    revisions[2 * size] = revision;
    revisions[2 * size + 1] = carriedFrom;
    return idStart;
  }

  private void end(int regions, int standsFor, int bytes) {
    int at = size++ * BlockData.MARKS;
    marks[at + BlockData.REGIONS] = regions;
    marks[at + BlockData.STANDS_FOR] = standsFor;
    marks[at + BlockData.WEIGHT] = bytes;
    weight += bytes;
  }

  private int idsEnd() {
    return size == 0 ? 0 : marks[(size - 1) * BlockData.MARKS + BlockData.ID_END];
  }

  private void keep(int column, Value value) {
    if (objects.get(column).isEmpty()) {
      objects.set(column, new ArrayList<>());
    }
    put(objects.get(column), value);
  }

  private <T> void put(List<@Nullable T> cells, @Nullable T value) {
    if (value != null) {
      while (cells.size() < size) {
        cells.add(null);
      }
      cells.add(value);
    }
  }

  private void resize(int rows) {
    numbers = Arrays.copyOf(numbers, rows * layout.numbers);
    codes = Arrays.copyOf(codes, rows * layout.codes);
    marks = Arrays.copyOf(marks, rows * BlockData.MARKS);
    revisions = Arrays.copyOf(revisions, 2 * rows);
  }
}
