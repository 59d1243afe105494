package dev.precedent.cycle.bpmn;

import dev.precedent.knowledge.Knowledge;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What a service task can do. */
public enum Operation {
  RETRIEVE("retrieve"),
  COMBINE("reuse"),
  STORE("retain"),
  ESCALATE("escalate"),
  ANALYSE("maintain"),
  VET("maintain"),
  APPLY("maintain"),
  LEARN("renew"),
  COMPARE("renew"),
  PUBLISH("renew");

  /** The phase of the cycle that it belongs to. */
  public final String step;

  Operation(String step) {
    this.step = step;
  }

  /** Those that a process may use. */
  static List<String> namesIn(String process) {
    return Stream.of(values())
        .filter(each -> each.process().equals(process))
        .map(Operation::toString)
        .toList();
  }

  private String process() {
    return switch (step) {
      case "maintain" -> Knowledge.MAINTENANCE;
      case "renew" -> Knowledge.RENEWAL;
      default -> Knowledge.PROCESS;
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
