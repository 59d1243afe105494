package dev.precedent.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.jdbi.v3.core.Handle;
import org.sqlite.SQLiteConnection;

/** Looks at the part of each SQLite page that lies between its pointers and its rows. */
final class UnusedSpace {
  private static final int FILE_HEADER = 100;

  private UnusedSpace() {}

  /**
   * It reads a copy, since to close the file itself would drop this process's locks on it. Where no
   * copy can be made, any text may be there.
   */
  static boolean holdsAny(Handle handle, Path file, List<String> texts) {
    Path copy = Path.of(file + "-scrub");
    List<String> wanted =
        texts.stream()
            .map(text -> new String(text.getBytes(UTF_8), StandardCharsets.ISO_8859_1))
            .toList();
    try {
      Files.deleteIfExists(copy);
      Sqlite.create(copy);
      int size = handle.select("PRAGMA page_size").mapTo(Integer.class).one();
      if (handle
              .getConnection()
              .unwrap(SQLiteConnection.class)
              .getDatabase()
              .backup("main", copy.toString(), null, 100, 100, -1)
          != 0) {
        return true;
      }
      try (InputStream in = Files.newInputStream(copy)) {
        int header = FILE_HEADER;
        for (byte[] page = in.readNBytes(size); page.length == size; page = in.readNBytes(size)) {
          if (wanted.stream().anyMatch(unused(page, header)::contains)) {
            return true;
          }
          header = 0;
        }
      }
      return false;
    } catch (IOException | SQLException e) {
      return true;
    } finally {
      FileUtils.deleteQuietly(copy.toFile());
    }
  }

  /** Empty for a page that is no part of a tree. See "B-tree Pages" in SQLite's file format. */
  private static String unused(byte[] page, int header) {
    ByteBuffer bytes = ByteBuffer.wrap(page);
    boolean leaf = page[header] == 10 || page[header] == 13;
    if (!leaf && page[header] != 2 && page[header] != 5) {
      return "";
    }
    int from = header + (leaf ? 8 : 12) + 2 * bytes.getChar(header + 3);
    int rows = bytes.getChar(header + 5);
    return new String(
            page, from, (rows == 0 ? page.length : rows) - from, StandardCharsets.ISO_8859_1)
        .replace("\0\0", "");
  }
}
