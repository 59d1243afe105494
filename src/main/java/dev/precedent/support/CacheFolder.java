package dev.precedent.support;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.apache.commons.io.function.IORunnable;

/**
 * A folder of files that can be made again, which only their owner may read. A file is never
 * changed in place, so it can be mapped into memory. Processes take turns to change the folder.
 */
public record CacheFolder(Path path) {
  private static final String LOCK = "lock";

  /** To close any channel of a file frees the whole process's lock on it, so threads queue here. */
  private static final Set<Path> BUSY = ConcurrentHashMap.newKeySet();

  public boolean exists() {
    return Files.isDirectory(path);
  }

  /** Makes it, unless it is there. */
  public CacheFolder made() throws IOException {
    Files.createDirectories(path, only("rwx------"));
    return this;
  }

  /** Does some work in its turn, and tells whether that came in time. */
  public boolean change(Duration patience, IORunnable work) throws IOException {
    Path lock = made().path.toRealPath().resolve(LOCK);
    for (long start = System.nanoTime(); !attempt(lock, work); LockSupport.parkNanos(20_000_000)) {
      if (System.nanoTime() - start >= patience.toNanos()) {
        return false;
      }
    }
    return true;
  }

  private static boolean attempt(Path lock, IORunnable work) throws IOException {
    if (!BUSY.add(lock)) {
      return false;
    }
    try (FileChannel channel =
            FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        FileLock turn = channel.tryLock()) {
      if (turn != null) {
        work.run();
      }
      return turn != null;
    } finally {
      BUSY.remove(lock);
    }
  }

  public Set<String> names() throws IOException {
    try (Stream<Path> files = Files.list(path)) {
      return files
          .map(file -> String.valueOf(file.getFileName()))
          .filter(name -> !name.equals(LOCK))
          .collect(Collectors.toSet());
    }
  }

  /** Deletes all files but some. */
  public void keepOnly(Set<String> kept) throws IOException {
    for (String name : names()) {
      if (!kept.contains(name)) {
        Files.deleteIfExists(path.resolve(name));
      }
    }
  }

  /** A reader finds either the earlier file of this name, or all of the new one. */
  public void write(String name, ByteBuffer bytes) throws IOException {
    Path draft = Files.createTempFile(path, "draft", "");
    try {
      try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
        fill(channel, bytes);
      }
      Files.move(draft, path.resolve(name), StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** Writes a file that carries its own checksum. */
  public void writeSealed(String name, ByteBuffer bytes) throws IOException {
    write(
        name,
        ByteBuffer.allocate(Long.BYTES + bytes.limit())
            .putLong(checksum(bytes))
            .put(bytes.duplicate())
            .flip());
  }

  /** Reads such a file, and throws if it is damaged. */
  public ByteBuffer readSealed(String name) throws IOException {
    ByteBuffer file = read(name);
    if (file.limit() <= Long.BYTES || file.getLong() != checksum(file.slice())) {
      throw new IOException(name + " is damaged");
    }
    return file.slice();
  }

  /** What tells some bytes from a damaged copy. */
  public static long checksum(ByteBuffer bytes) {
    CRC32C sum = new CRC32C();
    sum.update(bytes.duplicate());
    return sum.getValue();
  }

  /**
   * A file's bytes, off the heap. Windows would refuse to delete a mapped file, so there it is
   * read.
   */
  public ByteBuffer read(String name) throws IOException {
    if (!isPosix()) {
      return ByteBuffer.wrap(Files.readAllBytes(path.resolve(name)));
    }
    try (FileChannel channel = FileChannel.open(path.resolve(name))) {
      if (channel.size() > Integer.MAX_VALUE) {
        throw new IOException(name + " is too long.");
      }
      return channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size());
    }
  }

  /**
   * Moves bytes off the heap, into a file that has no name and ends with their last use. Empty if
   * the disk will not take them.
   */
  public Optional<ByteBuffer> park(ByteBuffer bytes) {
    try (FileChannel channel =
        FileChannel.open(
            Files.createTempFile(made().path, "precedent", ""),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE)) {
      fill(channel, bytes);
      return Optional.of(channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size()));
    } catch (IOException theyStayOnTheHeap) {
      return Optional.empty();
    }
  }

  private static void fill(FileChannel channel, ByteBuffer bytes) throws IOException {
    for (ByteBuffer rest = bytes.duplicate(); rest.hasRemaining(); ) {
      channel.write(rest);
    }
  }

  private boolean isPosix() {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  private FileAttribute<?>[] only(String rights) {
    return isPosix()
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(rights))
        }
        : new FileAttribute<?>[0];
  }
}
