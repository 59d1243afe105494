package dev.precedent;

import dev.precedent.formats.ReadOptions;
import dev.precedent.model.Progress;

/**
 * How a file is imported. Start from {@link #DEFAULT}.
 *
 * @param read how to read the file
 * @param extend whether new category values and columns are added to {@code domain.yaml}
 * @param update whether what a row has changed is applied to the stored case with its id
 * @param overwrite whether the file wins where someone has changed the same value, or retired the
 *     case
 * @param skipBadRows whether the good rows are stored although others are refused
 * @param lookalikes what becomes of a row without an id that looks like a stored case, mended
 * @param progress hears how the import advances
 */
public record ImportOptions(
    ReadOptions read,
    boolean extend,
    boolean update,
    boolean overwrite,
    boolean skipBadRows,
    Lookalikes lookalikes,
    Progress progress) {
  /** Refuses whatever the domain does not know, and changes no stored case. */
  public static final ImportOptions DEFAULT =
      new ImportOptions(
          ReadOptions.DEFAULT, false, false, false, false, Lookalikes.REFUSE, Progress.NONE);

  /** What becomes of a likely revision. */
  public enum Lookalikes {
    REFUSE,
    REVISE,
    ADD
  }

  public ImportOptions reading(ReadOptions newRead) {
    return new ImportOptions(newRead, extend, update, overwrite, skipBadRows, lookalikes, progress);
  }

  public ImportOptions extending() {
    return new ImportOptions(read, true, update, overwrite, skipBadRows, lookalikes, progress);
  }

  public ImportOptions updating() {
    return new ImportOptions(read, extend, true, overwrite, skipBadRows, lookalikes, progress);
  }

  /** Updates, and settles each conflict as the file says. */
  public ImportOptions overwriting() {
    return new ImportOptions(read, extend, true, true, skipBadRows, lookalikes, progress);
  }

  public ImportOptions skippingBadRows() {
    return new ImportOptions(read, extend, update, overwrite, true, lookalikes, progress);
  }

  public ImportOptions withLookalikes(Lookalikes treatment) {
    return new ImportOptions(read, extend, update, overwrite, skipBadRows, treatment, progress);
  }

  public ImportOptions reporting(Progress newProgress) {
    return new ImportOptions(read, extend, update, overwrite, skipBadRows, lookalikes, newProgress);
  }
}
