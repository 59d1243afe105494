package dev.precedent.cli;

import dev.precedent.model.Note;
import picocli.CommandLine.Option;

/** Who gives a verdict, and why. */
public final class NoteFlags {
  @Option(
      names = "--by",
      paramLabel = "NAME",
      description = "Who says so; your login unless given.")
  String by = DomainCommand.login();

  @Option(
      names = "--reason",
      paramLabel = "TEXT",
      description = "Why. That of an outcome becomes the explanation of its case.")
  String reason = "";

  public Note note() {
    return new Note(by, reason);
  }
}
