package dev.precedent.importing;

import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.learned.CalibrationFile;
import dev.precedent.knowledge.learned.Learned;
import dev.precedent.model.InputException;
import dev.precedent.store.Store;
import dev.precedent.workspace.DomainFiles;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * A folder in which {@code init} is writing. A locked file marks it, so that the next {@code init}
 * can clear away what a stopped one has left.
 */
final class UnfinishedDomain implements AutoCloseable {
  private static final String MARK = ".unfinished";

  private final Path folder;
  private final boolean existed;
  private final FileChannel mark;
  private boolean finished;

  /** Of two racing commands, one fails here. */
  UnfinishedDomain(Path folder) {
    this.folder = folder;
    existed = Files.exists(folder);
    try {
      Files.createDirectories(folder);
      mark =
          FileChannel.open(
              folder.resolve(MARK), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      boolean locked = isLocked(mark);
      if (locked || Files.exists(folder.resolve(Domain.FILE))) {
        if (!locked) {
          Files.delete(folder.resolve(MARK));
        }
        mark.close();
        throw occupied(folder, Domain.FILE);
      }
    } catch (IOException e) {
      throw InputException.of(folder, e);
    }
  }

  /** Deletes what a stopped command has left, unless the domain has been used since. */
  static void clear(Path folder) {
    if (!Files.exists(folder.resolve(MARK))) {
      return;
    }
    try (FileChannel mark = FileChannel.open(folder.resolve(MARK), StandardOpenOption.WRITE)) {
      if (!isLocked(mark) && !holdsAnything(folder)) {
        deleteFiles(folder);
      }
    } catch (IOException e) {
      throw InputException.of(folder, e);
    }
  }

  void finish() {
    finished = true;
  }

  @Override
  public void close() {
    try (mark) {
      if (!finished) {
        deleteFiles(folder);
      }
      Files.delete(folder.resolve(MARK));
      if (!finished && !existed) {
        Files.delete(folder);
      }
    } catch (IOException e) {
      throw InputException.of(folder, e);
    }
  }

  static InputException occupied(Path folder, String file) {
    return new InputException(
        folder
            + " already has a "
            + file
            + ". Add cases to it with import, or choose another folder.");
  }

  private static boolean holdsAnything(Path folder) {
    if (!Files.exists(folder.resolve(Domain.FILE))) {
      return false;
    }
    try (Store store =
        DomainFiles.existing(folder, DomainFiles.nameIn(folder), DomainFiles.configuredUrl())) {
      return store.read(tables -> tables.events().latest()) > 0;
    }
  }

  /** Takes the lock, unless another command has it. */
  private static boolean isLocked(FileChannel mark) throws IOException {
    try {
      return mark.tryLock() == null;
    } catch (OverlappingFileLockException byAnotherThread) {
      return true;
    }
  }

  private static void deleteFiles(Path folder) {
    DomainFiles.deleteLearned(folder);
    var unused = folder.resolve(Learned.FOLDER).toFile().delete(); // only if it is empty
    Stream.concat(
            Stream.of(Domain.FILE, CalibrationFile.FILE, ".partial").map(folder::resolve),
            Store.filesOf(folder.resolve(Store.FILE)).stream())
        .forEach(file -> FileUtils.deleteQuietly(file.toFile()));
  }
}
