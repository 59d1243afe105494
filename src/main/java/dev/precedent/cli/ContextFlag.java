package dev.precedent.cli;

import dev.precedent.Reasoner;
import picocli.CommandLine.Option;

/** The option that chooses a context. */
final class ContextFlag {
  @Option(
      names = "--context",
      paramLabel = "NAME",
      order = 30,
      description = "Work in a context of domain.yaml.")
  String name = "";

  Reasoner of(Reasoner reasoner) {
    return reasoner.in(name);
  }
}
