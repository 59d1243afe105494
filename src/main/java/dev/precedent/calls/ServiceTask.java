package dev.precedent.calls;

import java.util.Map;

/**
 * A task of your own, which a service task of the process names. List the class in {@code
 * META-INF/services/dev.precedent.calls.ServiceTask}. One instance serves all threads.
 */
public interface ServiceTask {
  /** The name by which a process calls it. */
  String name();

  /**
   * Does the work, with no lock held, and gives the findings to add to the problem. If the program
   * is killed before they are stored, it is called again with the same {@link TaskCall#key}.
   *
   * @throws TaskException for an error that the process is to handle, and that no retry would mend
   * @throws Exception any other is tried again, and then is the error {@code failed}
   */
  Map<String, ?> run(TaskCall call) throws Exception;
}
