package dev.precedent.cli.output;

import dev.precedent.model.words.WordedTable;
import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Prints for people, within the terminal's width. A user's text can never steer the terminal. */
public final class Terminal {
  private static final int USUAL_WIDTH = 100;
  private static final Pattern CONTROL =
      Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202A-\\u202E\\u2066-\\u2069]");

  private final PrintWriter out;
  private boolean begun;

  public Terminal(PrintWriter out) {
    this.out = out;
  }

  public static int width() {
    String columns = Objects.toString(System.getenv("COLUMNS"), "");
    return columns.matches("[1-9]\\d{1,3}") ? Math.max(40, Integer.parseInt(columns)) : USUAL_WIDTH;
  }

  @SuppressWarnings("SystemConsoleNull")
  public // Java 22 to 24 always have one, which costs only a bar
  static boolean isInteractive() {
    return System.console() != null;
  }

  public static String printable(String text) {
    return CONTROL.matcher(text).replaceAll(" ");
  }

  public void line(String text) {
    wrapped("", "", text);
  }

  /** A line that is not wrapped, since a tool may read it. */
  public void verbatim(String text) {
    out.println(printable(text.replace("\t", "    ")));
    begun = true;
  }

  /** A line whose text wraps under itself, after a lead. */
  public void hanging(String lead, String text) {
    if (text.isEmpty() || lead.length() > width() / 2) {
      verbatim((lead + text).stripTrailing());
    } else {
      wrapped(lead, " ".repeat(lead.length()), text);
    }
  }

  /** A line after an empty one. */
  public void paragraph(String text) {
    gap();
    line(text);
  }

  /** A heading and its items; nothing if there are none. */
  public void list(String heading, List<String> items) {
    if (!items.isEmpty()) {
      paragraph(heading);
      items.forEach(item -> wrapped("  - ", "    ", item));
    }
  }

  /** Commands to paste, which are therefore not wrapped. */
  public void commands(String heading, List<String> commands) {
    paragraph(heading);
    commands.forEach(command -> out.println("  " + printable(command)));
  }

  public void table(TextTable table) {
    gap();
    table.render(width()).forEach(out::println);
    begun = true;
  }

  /** A title, and the first rows below it. */
  public void table(WordedTable worded, int rows) {
    TextTable table =
        new TextTable(worded.headings().stream().map(String::strip).toList())
            .alignRight(
                IntStream.range(0, worded.headings().size())
                    .filter(i -> worded.headings().get(i).endsWith(" "))
                    .toArray());
    worded.rows().forEach(table::row);
    paragraph(worded.title());
    table(table.first(rows));
  }

  public void tableOr(TextTable table, String ifEmpty) {
    if (table.isEmpty()) {
      paragraph(ifEmpty);
    } else {
      table(table);
    }
  }

  private void gap() {
    if (begun) {
      out.println();
    }
  }

  private void wrapped(String first, String rest, String text) {
    String indent = first;
    for (String line : Widths.wrap(printable(text), width() - first.length())) {
      out.println(indent + line);
      indent = rest;
    }
    begun = true;
  }
}
