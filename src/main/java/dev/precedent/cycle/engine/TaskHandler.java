package dev.precedent.cycle.engine;

import dev.precedent.cycle.bpmn.Operation;
import dev.precedent.rules.Facts;
import java.util.Map;

/** The work behind the tasks, from a start or a wait of the process to its next wait or its end. */
public interface TaskHandler {
  /** Runs a service task. */
  void serve(Operation operation);

  /** Runs a business rule task. */
  void fire(String group);

  /** What conditions and scripts can read, in a map to which a script may add its own. */
  Map<String, Object> variables();

  /** What a script edits. */
  Facts facts();
}
