package dev.precedent.model;

import java.util.Base64;

/**
 * A process instance that waits at a human task, in the engine's own format.
 *
 * @param encoded its bytes in Base64
 */
public record WaitingInstance(String encoded) {
  public static WaitingInstance of(byte[] bytes) {
    return new WaitingInstance(Base64.getEncoder().encodeToString(bytes));
  }

  public byte[] bytes() {
    return Base64.getDecoder().decode(encoded);
  }
}
