package dev.precedent.cli;

import dev.precedent.Reasoner;
import java.util.Map;
import picocli.CommandLine.Option;

/** Lets a verdict name a class that is not listed. */
final class NewClassFlag {
  @Option(names = "--new-class", description = "Add a class that is not yet listed to domain.yaml.")
  boolean wanted;

  Reasoner prepare(Reasoner reasoner, String decision, Map<String, ?> solution) {
    return wanted ? reasoner.withNewClasses(decision, solution) : reasoner;
  }
}
