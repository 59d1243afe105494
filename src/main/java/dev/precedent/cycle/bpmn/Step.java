package dev.precedent.cycle.bpmn;

/**
 * An event, a task, a gateway or a sub-process.
 *
 * @param name its label, or else its id
 * @param parent the sub-process that holds it, or empty
 * @param attachedTo the step on whose boundary it is, or empty
 * @param interrupts whether it then ends that step
 */
public record Step(
    String id,
    String name,
    int line,
    String parent,
    Work work,
    String attachedTo,
    boolean interrupts) {
  public boolean isBoundary() {
    return !attachedTo.isEmpty();
  }

  /** Whether the process stops at it until something ends it. */
  public boolean waits() {
    return work instanceof Work.Review
        || work instanceof Work.Call
        || work instanceof Work.Receive
        || work instanceof Work.Delay
        || work instanceof Work.Race;
  }

  Step on(String other) {
    return new Step(id, name, line, parent, work, other, true);
  }
}
