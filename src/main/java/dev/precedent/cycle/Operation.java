package dev.precedent.cycle;

import java.util.Locale;

/** What a service task can do. */
enum Operation {
  RETRIEVE("retrieve"),
  COMBINE("reuse"),
  STORE("retain"),
  ANALYSE("maintain"),
  VET("maintain"),
  APPLY("maintain");

  /** The phase of the cycle that it belongs to. */
  final String step;

  Operation(String step) {
    this.step = step;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
