package dev.precedent.inference.readers;

import dev.precedent.model.ContentType;
import dev.precedent.model.Type;
import java.util.Optional;

/** Pictures, graphs, lists of numbers, sets, places and free text. */
final class ContentReader {
  /** A solution with no more phrases than this has classes. */
  private static final int FEW = 30;

  private ContentReader() {}

  static Optional<ColumnReading> read(FileColumn column) {
    Profile profile = column.profile();
    Optional<Type> content =
        profile.contents.type(column.header(), profile.numbers + profile.texts);
    // A solution's arrays of numbers, of any length, are codes.
    return content
        .filter(
            type ->
                !(column.solution()
                    && profile.sets
                    && type instanceof ContentType.Series series
                    && series.length() == null))
        .map(type -> of(column, type))
        .or(() -> ItemReader.read(column))
        .or(
            () ->
                profile.places
                    ? Optional.of(new ColumnReading(new Type.Location()))
                    : Optional.empty());
  }

  /** Phrases that seldom recur; those that do are a category's values. */
  static Optional<ColumnReading> prose(FileColumn column) {
    Profile profile = column.profile();
    long distinct = profile.spellings().count();
    boolean many = distinct > CategoryReader.LISTED;
    boolean prose =
        profile.contents.isProse()
            && (column.solution()
                ? distinct > FEW
                    && (many ? 0.5 : 0.7) * Math.min(Profile.DISTINCT, profile.texts) <= distinct
                : many || distinct >= 0.8 * profile.texts);
    return prose
        ? Optional.of(new ColumnReading(new Type.Prose(Type.Prose.ENGLISH)))
        : Optional.empty();
  }

  static ColumnReading of(FileColumn column, Type type) {
    return new ColumnReading(type).in(type instanceof ContentType.Series ? column.unit() : "");
  }
}
