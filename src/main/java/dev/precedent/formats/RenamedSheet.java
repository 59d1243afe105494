package dev.precedent.formats;

import dev.precedent.model.InputException;
import dev.precedent.model.codecs.UnitHeader;
import dev.precedent.model.codecs.Units;
import dev.precedent.model.words.Spelling;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A sheet with the headers that its reader has chosen for some columns. */
final class RenamedSheet extends SheetView {
  RenamedSheet(Sheet sheet, ReadOptions options) {
    super(sheet);
    List<String> labels = IntStream.range(0, sheet.header().size()).mapToObj(sheet::label).toList();
    for (String named : options.columns().keySet()) {
      if (!Spelling.isAmong(named, labels)) {
        throw new InputException(
            sheet.name()
                + ": no column "
                + Spelling.quote(named)
                + "."
                + Spelling.suggest(named, labels));
      }
    }
    for (int column = 0; column < labels.size(); column++) {
      String chosen = options.renamed(labels.get(column));
      header.add(chosen.equals(labels.get(column)) ? sheet.header().get(column) : chosen);
      sources.add(List.of(column));
    }
  }

  /** A unit that was chosen wins over the file's. A new name alone keeps that. */
  @Override
  public String unit(int column) {
    if (!isRenamed(column)) {
      return sheet.unit(column);
    }
    return Stream.of(
            UnitHeader.of(header.get(column)).unit(),
            sheet.unit(column),
            Optional.of(UnitHeader.of(sheet.label(column)).unit())
                .filter(Units::isKnown)
                .orElse(""))
        .filter(unit -> !unit.isEmpty())
        .findFirst()
        .orElse("");
  }

  @Override
  public boolean isIndex(int column) {
    return sheet.isIndex(column) && !isRenamed(column);
  }

  @Override
  public void forEach(Consumer<Row> consumer) {
    sheet.forEach(consumer);
  }

  private boolean isRenamed(int column) {
    return !header.get(column).equals(sheet.header().get(column));
  }
}
