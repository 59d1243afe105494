package dev.precedent.support;

import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** The one spelling of a time in the store and in output: ISO 8601, UTC, to the second. */
public final class Timestamps {
  private Timestamps() {}

  public static String now() {
    return Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
  }
}
