package dev.precedent.model;

import dev.precedent.model.words.Spelling;

/** The sizes past which input is refused. */
public final class Limits {
  /** Bytes in a text file of cases or queries. */
  public static final long FILE_BYTES = 4L << 30;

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

  /** Items in a set or a list. */
  public static final int SET_ITEMS = 1_000;

  /** Numbers in a series or a vector. */
  public static final int SEQUENCE = 100_000;

  /** Nodes in a graph. */
  public static final int NODES = 1_000;

  /** Edges in a graph. */
  public static final int EDGES = 20_000;

  /** Bytes in a picture, or in any other file that holds one value. */
  public static final int CONTENT_BYTES = 10 << 20;

  /** Pixels in a picture. */
  public static final int PIXELS = 64_000_000;

  /** Pixels along one side of a picture. */
  public static final int PICTURE_SIDE = 20_000;

  /** Depth of nesting in JSON, YAML and formulas. */
  public static final int NESTING = 32;

  /** Characters in a formula. */
  public static final int FORMULA_CHARS = 2_000;

  /** Constraints in one case. */
  public static final int CONSTRAINTS = 100;

  /** Precedents for one query. */
  public static final int PRECEDENTS = 10_000;

  /** Characters in a business key or an idempotency key. */
  public static final int LABEL_CHARS = 255;

  private Limits() {}

  public static InputException tooMuchContent() {
    return new InputException(
        "the file is larger than the limit of " + (CONTENT_BYTES >> 20) + " MB.");
  }

  public static InputException tooManyNumbers() {
    return new InputException(
        "a series or a vector has from 1 to " + Spelling.count(SEQUENCE, "number") + ".");
  }

  /** Refuses a key that is too long, or has a control character. */
  public static void requireLabel(String what, String label) {
    if (label.length() > LABEL_CHARS || label.chars().anyMatch(Character::isISOControl)) {
      throw new InputException(
          what + " may have " + LABEL_CHARS + " characters at most, and no control character.");
    }
  }

  /** Refuses a name that could not stand in an address or a log. */
  public static void requireName(String what, String name) {
    if (!name.matches("[\\p{L}\\d][\\p{L}\\d_.@ -]{0,99}")) {
      throw new InputException(
          "the name of "
              + what
              + " is up to 100 letters, digits, spaces and _.@-, and begins with a letter or a"
              + " digit.");
    }
  }
}
