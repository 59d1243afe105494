package dev.precedent.support;

import static java.util.stream.Collectors.joining;

import java.security.SecureRandom;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/** Makes secrets, and the hashes by which they are known again. */
public final class Secrets {
  private static final int BYTES = 32;

  private Secrets() {}

  public static byte[] random() {
    byte[] bytes = new byte[BYTES];
    new SecureRandom().nextBytes(bytes);
    return bytes;
  }

  /** SHA-256 of some texts, which cannot run into each other. */
  public static String hash(String... parts) {
    return DigestUtils.sha256Hex(
        Stream.of(parts).map(part -> part.length() + ":" + part).collect(joining()));
  }
}
