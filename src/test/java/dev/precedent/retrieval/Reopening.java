package dev.precedent.retrieval;

import dev.precedent.support.CacheFolder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.commons.io.file.PathUtils;

/** Writes a snapshot to files, and opens it from them. */
final class Reopening {
  private Reopening() {}

  /** The snapshot that is given is mapped afterwards, too. */
  static CaseBase of(CaseBase cases, CaseBase empty) {
    try {
      Path scratch = Files.createTempDirectory("index");
      Optional<CacheFolder> folder = Optional.of(new CacheFolder(scratch));
      new IndexCache(folder, empty, 0).keep(cases, "stamp", true, () -> true);
      CaseBase opened = new IndexCache(folder, empty).open(label -> true).orElseThrow().cases();
      PathUtils.deleteDirectory(scratch);
      return opened;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
