package dev.precedent.workbench;

/** What the workbench answers. */
public sealed interface Reply permits Reply.Html, Reply.Redirect, Download {
  /**
   * A whole page, or a part for the place that asked.
   *
   * @param markup its HTML
   * @param styled whether its script sets style attributes, as the diagram's library does
   */
  record Html(String markup, boolean styled) implements Reply {
    public Html(String markup) {
      this(markup, false);
    }
  }

  /** Another address for the browser to open. */
  record Redirect(String address) implements Reply {}
}
