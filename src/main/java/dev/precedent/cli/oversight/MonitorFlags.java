package dev.precedent.cli.oversight;

import dev.precedent.monitoring.MonitorOptions;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Which decisions to report on, and how to group them. */
final class MonitorFlags {
  @Mixin DayFlags days;

  @Option(
      names = "--period",
      paramLabel = "PERIOD",
      description = "day, week, month, quarter or year; one that suits the days unless given.")
  String period = "";

  @Option(
      names = "--by",
      paramLabel = "NAME",
      description = "Give the figures by this attribute too, such as the site.")
  String by = "";

  MonitorOptions options() {
    return MonitorOptions.parse(days.from, days.to, period, by);
  }
}
