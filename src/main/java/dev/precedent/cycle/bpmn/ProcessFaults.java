package dev.precedent.cycle.bpmn;

import dev.precedent.knowledge.FaultCollector;
import dev.precedent.model.Fault;

/** Where the faults of one process file go, each with its line. */
public record ProcessFaults(String path, String xml, FaultCollector mistakes) {
  public Fault at(int line, String message) {
    return Fault.in(path, xml, line, message);
  }

  public void add(int line, String message) {
    mistakes.add(at(line, message));
  }

  public void warn(int line, String message) {
    mistakes.warn(at(line, message));
  }
}
