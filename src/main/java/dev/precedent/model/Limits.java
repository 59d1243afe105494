package dev.precedent.model;

/** The sizes past which input is refused. */
public final class Limits {
  /** Bytes in a text file of cases or queries. */
  public static final long FILE_BYTES = 1L << 30;

  /** Bytes in an xlsx file, and in input that is not a file on disk. */
  public static final int BUFFERED_BYTES = 100 << 20;

  /** Bytes in one file of a domain's knowledge. */
  public static final int KNOWLEDGE_BYTES = 8 << 20;

  /** Columns in a table, and attributes in a vocabulary. */
  public static final int COLUMNS = 2_000;

  /** Characters in one cell. */
  public static final int CELL_CHARS = 100_000;

  /** Characters in a value of the type string. */
  public static final int STRING_CHARS = 1_000;

  /** Items in a value of the type set. */
  public static final int SET_ITEMS = 1_000;

  /** Depth of nesting in JSON, YAML and formulas. */
  public static final int NESTING = 32;

  /** Characters in a formula. */
  public static final int FORMULA_CHARS = 2_000;

  /** Precedents for one query. */
  public static final int PRECEDENTS = 10_000;

  private Limits() {}
}
