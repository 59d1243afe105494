package dev.precedent.retrieval;

import dev.precedent.model.Json;
import dev.precedent.model.Provenance;
import dev.precedent.model.Value;
import dev.precedent.support.BytesIn;
import dev.precedent.support.BytesOut;
import dev.precedent.support.Codec;
import dev.precedent.support.ObjectColumn;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.List;

/**
 * What a block holds, on the heap or in a mapped file. A row's numbers lie together, so scoring it
 * touches little memory.
 *
 * @param numbers NaN where the value is unknown or a region
 * @param codes -1 where the value is unknown or a region
 * @param ids all of them, one after another
 * @param marks for each row, a number at each of the places that are named below
 * @param revisions for each row, that which wrote it and that which it is carried from
 * @param objects by column: regions, and points that are neither numbers nor codes
 * @param provenances empty for a row that was only imported
 */
record BlockData(
    DoubleBuffer numbers,
    IntBuffer codes,
    CharBuffer ids,
    IntBuffer marks,
    LongBuffer revisions,
    List<ObjectColumn<Value>> objects,
    ObjectColumn<String> explanations,
    ObjectColumn<Provenance> provenances) {
  static final int ID_END = 0;
  static final int REGIONS = 1;
  static final int STANDS_FOR = 2;
  static final int WEIGHT = 3;
  static final int MARKS = 4;

  private static final Codec<String> EXPLANATION = Codec.asText(text -> text, text -> text);
  private static final Codec<Provenance> PROVENANCE =
      Codec.asText(Json::write, text -> Json.read(text, Provenance.class));

  static BlockData read(ColumnLayout layout, BytesIn in) {
    return new BlockData(
        in.array().asDoubleBuffer(),
        in.array().asIntBuffer(),
        in.array().asCharBuffer(),
        in.array().asIntBuffer(),
        in.array().asLongBuffer(),
        layout.columns.stream().map(column -> ObjectColumn.read(column.codec(), in)).toList(),
        ObjectColumn.read(EXPLANATION, in),
        ObjectColumn.read(PROVENANCE, in));
  }

  void write(ColumnLayout layout, BytesOut out) {
    out.array(numbers).array(codes).array(ids).array(marks).array(revisions);
    layout.columns.forEach(
        column -> objects.get(column.index()).write(size(), column.codec(), out));
    explanations.write(size(), EXPLANATION, out);
    provenances.write(size(), PROVENANCE, out);
  }

  int size() {
    return marks.limit() / MARKS;
  }

  int mark(int row, int place) {
    return marks.get(row * MARKS + place);
  }

  int idStart(int row) {
    return row == 0 ? 0 : mark(row - 1, ID_END);
  }
}
