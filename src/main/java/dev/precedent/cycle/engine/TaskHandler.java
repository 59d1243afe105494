package dev.precedent.cycle.engine;

import java.util.Map;

/**
 * The work behind the tasks, for one stretch of the process between a start or wait and the next.
 */
public interface TaskHandler {
  /** Runs a service task. */
  void serve(Operation operation);

  /** Runs a business rule task. */
  void fire(String group);

  /** What conditions and scripts can read, in a map to which a script may add its own. */
  Map<String, Object> variables();
}
