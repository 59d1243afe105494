package dev.precedent.formats;

import dev.precedent.model.ContentType;
import dev.precedent.model.InputException;
import dev.precedent.model.Limits;
import dev.precedent.model.words.Spelling;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The files that a value may name in place of giving its content. */
public final class Attachments {
  /** None: for a remote caller, an upload or a pipe. */
  public static final Attachments NONE = new Attachments(null, true);

  /** Any file, from the working directory: for what a person types at their own terminal. */
  static final Attachments LOCAL = new Attachments(Path.of(""), false);

  private static final Pattern FILE_NAME =
      Pattern.compile("[^{\\[\\n][^\\n]{0,1000}\\.(?i:png|jpe?g|json|csv|tsv|txt|dat)");

  private final @Nullable Path folder;
  private final boolean confined;

  private Attachments(@Nullable Path folder, boolean confined) {
    this.folder = folder;
    this.confined = confined;
  }

  /** Those in the folder of a file of cases, or below it. */
  static Attachments beside(Path file) {
    try {
      // Through a link, such as /dev/stdin, it is the folder in which the file really lies.
      return new Attachments(
          (Files.isSymbolicLink(file) ? file.toRealPath() : file.toAbsolutePath()).getParent(),
          true);
    } catch (IOException e) {
      throw InputException.of(file, e);
    }
  }

  /** Whether a cell looks like the name of a file with a series, a vector or a graph. */
  public static boolean isDataFile(String cell) {
    return FILE_NAME.matcher(cell).matches();
  }

  /** Whether a cell of this type names a file. */
  static boolean isNamedBy(String cell, ContentType type) {
    return type instanceof ContentType.Image
        ? !cell.startsWith("{") && !cell.regionMatches(true, 0, "data:", 0, "data:".length())
        : isDataFile(cell);
  }

  /** Whether a file of this name can be read. */
  public boolean has(String name) {
    try {
      read(name);
      return true;
    } catch (InputException absent) {
      return false;
    }
  }

  byte[] read(String name) {
    if (folder == null) {
      throw new InputException(
          Spelling.quote(name)
              + " is taken as a file's name, and no file is read here. Give the content itself; a"
              + " picture's begins like data:image/png;base64,");
    }
    try {
      // A table that was made on Windows parts its folders with backslashes.
      Path file = folder.resolve(confined ? name.replace('\\', '/') : name);
      if (confined
          && (!(file.normalize().startsWith(folder.normalize())
                  || file.normalize().startsWith(folder.toRealPath()))
              || !file.normalize().toRealPath().startsWith(folder.toRealPath()))) {
        throw new InputException(
            Spelling.quote(name)
                + " lies outside the folder of the file that names it, and is not read. Copy it"
                + " there.");
      }
      return read(confined ? file.normalize() : file);
    } catch (InvalidPathException e) {
      throw new InputException(Spelling.quote(name) + " is no file's name.", e);
    } catch (IOException e) {
      throw InputException.of(Spelling.quote(name), e);
    }
  }

  /** A pipe or a device is refused, since reading it might never end. */
  static byte[] read(Path file) throws IOException {
    if (!Files.readAttributes(file, BasicFileAttributes.class).isRegularFile()) {
      throw new InputException(
          Spelling.quote(String.valueOf(file.getFileName())) + " is not a file.");
    }
    try (InputStream in = Files.newInputStream(file)) {
      return in.readNBytes(Limits.CONTENT_BYTES + 1);
    }
  }
}
