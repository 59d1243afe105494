package dev.precedent.formats;

import dev.precedent.model.Type;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** A file of any format, as named columns and rows of text. It can be read more than once. */
public interface Sheet {
  /** How a format spells its numbers. */
  enum Notation {
    /** The format has numbers of its own, which say nothing about those written as text. */
    TYPED,
    /** A point is the decimal mark, unless the file's numbers show otherwise. */
    POINT_LIKELY,
    /** Semicolons separate the cells, as they do where either mark may be used. */
    OPEN
  }

  String name();

  /** The columns' names; empty where a column has none. */
  List<String> header();

  /** Passes on each row that is not empty. */
  void forEach(Consumer<Row> consumer);

  Notation notation();

  /** The files that its cells may name. */
  Attachments attachments();

  /** The type that the file itself declares for a column. */
  default Optional<Type> declared(int column) {
    return Optional.empty();
  }

  /** What a row of units under the header says of a column; empty without one. */
  default String unit(int column) {
    return "";
  }

  /** Whether a column has no name and only numbers the rows, as a data frame's index does. */
  default boolean isIndex(int column) {
    return false;
  }

  /** What the last reading of all rows left out or changed. */
  default List<String> remarks() {
    return List.of();
  }

  /** How many of the file's columns one is gathered from. */
  default int parts(int column) {
    return 1;
  }

  /** Whether each row names its own columns, so that a wrong name spoils only that row. */
  default boolean isRecords() {
    return false;
  }

  /** A column's name, or its number where it has none. */
  default String label(int column) {
    String name = header().get(column);
    return name.isEmpty() ? "column " + (column + 1) : name;
  }
}
