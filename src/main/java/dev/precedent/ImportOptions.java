package dev.precedent;

import dev.precedent.formats.ReadOptions;
import dev.precedent.model.Progress;

/**
 * How a file is imported. Start from {@link #DEFAULT}.
 *
 * @param read how to read the file
 * @param extend whether new category values and columns are added to {@code domain.yaml}
 * @param update whether a row may revise the stored case with its id
 * @param progress hears how the import advances
 */
public record ImportOptions(ReadOptions read, boolean extend, boolean update, Progress progress) {
  /** Refuses whatever the domain does not know, and changes no stored case. */
  public static final ImportOptions DEFAULT =
      new ImportOptions(ReadOptions.DEFAULT, false, false, Progress.NONE);

  public ImportOptions reading(ReadOptions newRead) {
    return new ImportOptions(newRead, extend, update, progress);
  }

  public ImportOptions extending() {
    return new ImportOptions(read, true, update, progress);
  }

  public ImportOptions updating() {
    return new ImportOptions(read, extend, true, progress);
  }

  public ImportOptions reporting(Progress newProgress) {
    return new ImportOptions(read, extend, update, newProgress);
  }
}
