package dev.precedent.knowledge;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;

/** Names files by their content. */
public final class Digest {
  private Digest() {}

  /** A hash of the paths and bytes, as sixteen hexadecimal digits. */
  public static String of(Map<String, byte[]> files) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      new TreeMap<>(files)
          .forEach(
              (path, content) -> {
                digest.update((path + "\0" + content.length + "\0").getBytes(UTF_8));
                digest.update(content);
              });
      return HexFormat.of().formatHex(digest.digest(), 0, 8);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
