package dev.precedent.support;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HexFormat;
import java.util.Optional;

/** A random text that only the user who runs this process can read or replace. */
public final class UserSecret {
  private static final String FILE = "secret";
  private static final int LENGTH = 64;

  private UserSecret() {}

  /** That in the user's own folder for caches. */
  public static Optional<String> find() {
    String caches = System.getenv("XDG_CACHE_HOME");
    return in(
        (caches == null || caches.isEmpty()
                ? Path.of(System.getProperty("user.home"), ".cache")
                : Path.of(caches))
            .resolve("precedent"));
  }

  /** It is made if it is missing. Empty if it cannot be, or if anyone else could know it. */
  public static Optional<String> in(Path folder) {
    CacheFolder own = new CacheFolder(folder);
    Path file = own.file(FILE);
    try {
      if (folder.isAbsolute() && Files.notExists(file)) {
        own.made()
            .write(
                FILE,
                ByteBuffer.wrap(HexFormat.of().formatHex(Secrets.random()).getBytes(US_ASCII)));
      }
      return folder.isAbsolute() && isPrivate(file)
          ? Optional.of(Files.readString(file)).filter(secret -> secret.length() == LENGTH)
          : Optional.empty();
    } catch (IOException unusable) {
      return Optional.empty();
    }
  }

  /** On Windows a user's home is private. */
  private static boolean isPrivate(Path file) throws IOException {
    return CacheFolder.isOwn(file)
        && (!CacheFolder.isPosix(file)
            || PosixFilePermissions.toString(Files.getPosixFilePermissions(file))
                .endsWith("------"));
  }
}
