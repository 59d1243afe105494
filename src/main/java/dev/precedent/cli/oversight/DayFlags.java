package dev.precedent.cli.oversight;

import picocli.CommandLine.Option;

/** Some days, by the date for which a decision holds. */
public final class DayFlags {
  @Option(
      names = "--from",
      paramLabel = "DATE",
      description = "Only the decisions of this day and later.")
  public String from = "";

  @Option(names = "--to", paramLabel = "DATE", description = "Only those of this day and earlier.")
  public String to = "";
}
