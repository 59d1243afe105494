package dev.precedent.formats;

import dev.precedent.model.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** A sheet whose columns are made of another's. */
abstract class SheetView implements Sheet {
  final Sheet sheet;
  final List<String> header = new ArrayList<>();

  /** For each column, those of the other sheet that it is made of. */
  final List<List<Integer>> sources = new ArrayList<>();

  SheetView(Sheet sheet) {
    this.sheet = sheet;
  }

  @Override
  public String name() {
    return sheet.name();
  }

  @Override
  public List<String> header() {
    return Collections.unmodifiableList(header);
  }

  @Override
  public Notation notation() {
    return sheet.notation();
  }

  @Override
  public Attachments attachments() {
    return sheet.attachments();
  }

  @Override
  public boolean isRecords() {
    return sheet.isRecords();
  }

  @Override
  public int parts(int column) {
    return sources.get(column).stream().mapToInt(sheet::parts).sum();
  }

  @Override
  public Optional<Type> declared(int column) {
    return sources.get(column).size() > 1
        ? Optional.empty()
        : sheet.declared(sources.get(column).get(0));
  }

  @Override
  public String unit(int column) {
    return sheet.unit(sources.get(column).get(0));
  }

  @Override
  public boolean isIndex(int column) {
    return sheet.isIndex(sources.get(column).get(0));
  }

  @Override
  public List<String> remarks() {
    return sheet.remarks();
  }
}
