package dev.precedent.support;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.LinkOption;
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

  /** No file is deleted without this ending, wherever a link may lead. */
  private static final String ENDING = ".cached";

  /** To close any channel of a file frees the whole process's lock on it, so threads queue here. */
  private static final Set<Path> BUSY = ConcurrentHashMap.newKeySet();

  public boolean exists() {
    return Files.isDirectory(path);
  }

  public boolean has(String name) {
    return Files.exists(file(name));
  }

  public Path file(String name) {
    return path.resolve(name + ENDING);
  }

  /** Whether a file is that of the user who runs this process, as far as that can be told. */
  public static boolean isOwn(Path file) {
    String user = System.getProperty("user.name");
    try {
      // A user without a name, as in some containers, can read no private file but their own.
      return user.equals("?") || !isPosix(file) || Files.getOwner(file).getName().equals(user);
    } catch (IOException unknown) {
      return false;
    }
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
            FileChannel.open(
                lock,
                StandardOpenOption.CREATE,
                StandardOpenOption.WRITE,
                LinkOption.NOFOLLOW_LINKS);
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
          .filter(name -> name.endsWith(ENDING))
          .map(name -> name.substring(0, name.length() - ENDING.length()))
          .collect(Collectors.toSet());
    }
  }

  /** Deletes all files but some. */
  public void keepOnly(Set<String> kept) throws IOException {
    for (String name : names()) {
      if (!kept.contains(name)) {
        Files.deleteIfExists(file(name));
      }
    }
  }

  /** A reader finds either the earlier file of this name, or all of the new one. */
  public void write(String name, ByteBuffer bytes) throws IOException {
    Path draft = Files.createTempFile(path, "draft", ENDING);
    try {
      try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
        fill(channel, bytes);
      }
      Files.move(draft, file(name), StandardCopyOption.ATOMIC_MOVE);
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
    if (!isPosix(path)) {
      return ByteBuffer.wrap(Files.readAllBytes(file(name)));
    }
    try (FileChannel channel = FileChannel.open(file(name))) {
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

  static boolean isPosix(Path file) {
    return file.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  private FileAttribute<?>[] only(String rights) {
    return isPosix(path)
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(rights))
        }
        : new FileAttribute<?>[0];
  }
}
