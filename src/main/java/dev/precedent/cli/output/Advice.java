package dev.precedent.cli.output;

import static java.util.stream.Collectors.joining;

import dev.precedent.model.InputException;
import dev.precedent.model.Remedy;
import java.util.List;
import java.util.stream.Stream;

/** Words remedies as the options and commands that carry them out. */
public final class Advice {
  private Advice() {}

  /** A refusal's cause, and then each remedy on a line of its own. */
  public static String of(Throwable failure) {
    return after(String.valueOf(failure.getMessage()), "\n", InputException.remediesOf(failure));
  }

  public static String after(String cause, String separator, List<Remedy> remedies) {
    return Stream.concat(Stream.of(cause), remedies.stream().map(Advice::of))
        .collect(joining(separator));
  }

  public static String of(Remedy remedy) {
    return wording(remedy.action())
        .formatted(
            remedy.column(),
            argument(remedy.column() + "=number"),
            argument(remedy.column() + "=number:UNIT"));
  }

  /** A text as one argument of a shell's command. */
  public static String argument(String text) {
    return text.matches("[\\w./=:,-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }

  private static String wording(Remedy.Action action) {
    return switch (action) {
      case EXTEND -> "To add new category values to domain.yaml, give --extend.";
      case NEW_COLUMN -> "To add a column to domain.yaml, give --extend.";
      case SKIP_COLUMN -> "To leave a column out, give --skip.";
      case SKIP_BAD_ROWS -> "To import the other rows, give --skip-bad-rows.";
      case UPDATE ->
          "To revise stored cases, give --update; to add the rows as new ones, --skip the id"
              + " column.";
      case ADD_COLUMN ->
          "To add a column to stored cases, export them, add it there, and import with --extend"
              + " --update. Give new cases ids.";
      case LOOKALIKES ->
          "To let such rows revise those cases, give --lookalikes revise; to store them as new"
              + " cases, --lookalikes add.";
      case REPEATED_IDS ->
          "Mend the id. If that column names a patient or a machine, give --subject to init. If it"
              + " does not name the cases either, give --ignore to init, or --skip to import.";
      case SEPARATOR -> "If the separator is unusual, give --separator.";
      case DECIMAL_MARK -> "For a file, you can give --decimal point or --decimal comma.";
      case DATE_ORDER -> "For a file, you can give --dates dmy, mdy or ymd.";
      case SHEET -> "Choose one with --sheet.";
      case UNKNOWN_OR_CATEGORY ->
          "For a text that means unknown, give --unknown TEXT; for a column that is not meant as"
              + " numbers, --category COLUMN.";
      case CATEGORY -> "If they differ, give --category %s.";
      case ESTIMATE -> "If the values of %s are amounts, give --task estimate.";
      case AMOUNTS -> "If the values of %s are amounts, give --as %2$s.";
      case UNIT -> "To name the unit of %s, give --as %3$s.";
      case SUBJECT -> "If %s is not the subject, give --subject COLUMN, or --subject '' for none.";
      case SERIES ->
          "If they are one trace or one embedding, give --as '%1$s=series' or --as '%1$s=vector'.";
      case ORDERED -> "If the order of %1$s counts, give --as '%1$s=list'.";
      case UNORDERED -> "If the order of %1$s does not count, give --as '%1$s=set'.";
      case PROJECT_DECIDES -> "Leave out --id, --subject, --task, --category and --as.";
      case NEW_CLASS -> "If it is a new class, give --new-class.";
      case OTHER_VERSION -> "Choose another version with --against.";
      case STORED_CASES -> "Give --stored-cases to leave them out.";
      case AUTHORED -> "Choose fewer, or leave out what was learned with --authored.";
      case INIT -> "Make one with: precedent init DIR --from FILE --solution COLUMN";
      case REPLACE_STORE ->
          "To let restore replace a store and keep a backup of it, give --replace.";
      case PULL -> "Bring that to the folder with \"precedent pull\", or publish with --overwrite.";
      case OVERWRITE ->
          "Merge those of the workbench into the folder by hand, and then run \"precedent publish"
              + " --overwrite\".";
    };
  }
}
