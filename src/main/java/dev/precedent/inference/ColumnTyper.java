package dev.precedent.inference;

import dev.precedent.formats.NumberedColumnSheet;
import dev.precedent.formats.Sheet;
import dev.precedent.formats.SplitColumnSheet;
import dev.precedent.inference.readers.ColumnReaders;
import dev.precedent.inference.readers.ColumnReading;
import dev.precedent.inference.readers.FileColumn;
import dev.precedent.inference.readers.Profile;
import dev.precedent.knowledge.kinds.Kind;
import dev.precedent.model.Type;
import dev.precedent.model.codecs.UnitHeader;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.words.Names;
import dev.precedent.model.words.Spelling;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Makes attributes of a file's columns, and gathers what there is to say of them. */
final class ColumnTyper {
  private final Sheet sheet;
  private final Set<String> taken = new HashSet<>();

  /** By header, in the order of the columns. */
  final Map<String, ColumnReading> readings = new LinkedHashMap<>();

  /** What the user has said about a column. */
  enum ColumnRole {
    NONE,
    IGNORED,
    SUBJECT,
    SOLUTION,
    CLASS,
    AMOUNT;

    boolean isSolution() {
      return compareTo(SOLUTION) >= 0;
    }
  }

  /** New names avoid those in use and all of the sheet's headers. */
  ColumnTyper(Sheet sheet, Collection<String> namesInUse) {
    this.sheet = sheet;
    Stream.concat(namesInUse.stream(), sheet.header().stream())
        .map(Spelling::fold)
        .forEach(taken::add);
  }

  /** The type is the one that the user has named, or empty. */
  Attribute attribute(int column, Profile profile, ColumnRole role, String named) {
    String header = sheet.label(column);
    ColumnReading reading =
        read(column, FileColumn.of(sheet, column, role.isSolution(), profile), role, named);
    readings.put(header, reading);
    Type type = reading.type();
    String stem =
        sheet.parts(column) == 1 && !reading.unit().isEmpty()
            ? SplitColumnSheet.stem(header)
            : header;
    String words =
        header.equals(NumberedColumnSheet.NUMBER)
            ? type.keyword()
            : reading.unit().isEmpty()
                ? header
                : UnitHeader.of(stem).name() + header.substring(stem.length());
    return new Attribute(
            name(header, words), type, header, Kind.of(type).unit(reading.unit()), null)
        .checking(reading.checks());
  }

  String name(String header, String words) {
    if (Names.isUsable(header)) {
      return header;
    }
    String base = Names.from(words.toLowerCase(Locale.ROOT));
    String name = base;
    for (int i = 2; !name.equals(Spelling.fold(header)) && !taken.add(name); i++) {
      name = base + "_" + i;
    }
    return name;
  }

  private ColumnReading read(int index, FileColumn column, ColumnRole role, String named) {
    Type declared = sheet.declared(index).orElse(null);
    if (!named.isEmpty()) {
      return ColumnReaders.named(column, named);
    } else if (declared instanceof Type.Category category
        && role != ColumnRole.SUBJECT
        && role != ColumnRole.AMOUNT) {
      return new ColumnReading(new Type.Category(category.symbols(), role == ColumnRole.IGNORED));
    } else if (declared != null && (role == ColumnRole.NONE || role == ColumnRole.IGNORED)) {
      return declared instanceof Type.Numeric
          ? ColumnReaders.amounts(column)
          : new ColumnReading(declared);
    }
    return switch (role) {
      case NONE, SOLUTION -> ColumnReaders.guess(column);
      case IGNORED -> ColumnReaders.stored(column);
      case SUBJECT -> new ColumnReading(ColumnReaders.anyText());
      case CLASS -> ColumnReaders.classes(column);
      case AMOUNT -> ColumnReaders.amounts(column);
    };
  }
}
