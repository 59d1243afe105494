package dev.precedent.cli;

import dev.precedent.formats.ReadOptions;
import dev.precedent.model.InputException;
import dev.precedent.model.Numbers;
import dev.precedent.model.codecs.Moments;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that settle an ambiguous file. */
final class ReadFlags {
  @Option(
      names = "--separator",
      paramLabel = "CHAR",
      order = 50,
      description = "What separates cells, if it is not found; tab for a tab.")
  @Nullable String separator;

  @Option(
      names = "--decimal",
      paramLabel = "point|comma",
      order = 51,
      description = "The decimal mark, for numbers such as 1,234.")
  Numbers.@Nullable Mark decimal;

  @Option(
      names = "--dates",
      paramLabel = "dmy|mdy|ymd",
      order = 51,
      description = "The order, for dates such as 01/02/2024.")
  Moments.@Nullable Order dates;

  @Option(
      names = "--sheet",
      paramLabel = "NAME",
      order = 52,
      description = "The sheet of a workbook.")
  @Nullable String sheet;

  @Option(
      names = "--skip",
      paramLabel = "COLUMN",
      order = 53,
      description = "A column that is not read at all.")
  List<String> skip = new ArrayList<>();

  @Option(
      names = "--column",
      paramLabel = "HEADER=NAME",
      order = 54,
      description = "Read a column under another header, which may give a unit: 'T=temp [°F]'.")
  List<String> columns = new ArrayList<>();

  ReadOptions options() {
    Character character = null;
    if (separator != null) {
      String text = separator.equalsIgnoreCase("tab") || separator.equals("\\t") ? "\t" : separator;
      if (text.length() != 1) {
        throw new InputException("--separator takes one character, or tab.");
      }
      character = text.charAt(0);
    }
    return new ReadOptions(
        character, decimal, dates, sheet, skip, DomainCommand.assignments(columns));
  }
}
