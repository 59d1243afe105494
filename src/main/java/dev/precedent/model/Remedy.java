package dev.precedent.model;

/**
 * What a user can do about a refusal or a note. Each door words it in its own terms; {@code
 * toString} is for none in particular.
 *
 * @param column the column that it is about, or empty
 */
public record Remedy(Action action, String column) {
  /** The things that can be done. */
  public enum Action {
    EXTEND("Extend the vocabulary to add the new values."),
    NEW_COLUMN("Extend the vocabulary to add a column."),
    SKIP_COLUMN("A column can be left out."),
    SKIP_BAD_ROWS("The other rows can be imported without these."),
    UPDATE(
        "Let the rows revise the stored cases, or leave the id column out to add them as new"
            + " ones."),
    ADD_COLUMN(
        "To add a column to stored cases, export them, add it there, and import that as an update"
            + " which extends the vocabulary. Give new cases ids."),
    LOOKALIKES("Say whether such rows revise those cases, or are new ones."),
    REPEATED_IDS(
        "Mend the id. If that column names a patient or a machine, make it the subject. If it does"
            + " not name the cases either, leave it out."),
    SEPARATOR("If the separator is unusual, choose it."),
    DECIMAL_MARK("A file's decimal mark can be chosen."),
    DATE_ORDER("A file's order of day and month can be chosen."),
    SHEET("Choose one."),
    UNKNOWN_OR_CATEGORY("A text can be declared to mean unknown, and a column to be a category."),
    CATEGORY("If they differ, declare %s a category."),
    ESTIMATE("If the values of %s are amounts, set the task to estimate."),
    AMOUNTS("If the values of %s are amounts, declare it a number."),
    UNIT("The unit of %s can be given."),
    SUBJECT("If %s is not the subject, name another, or none."),
    SERIES("If %s is one trace or one embedding, declare it a series or a vector."),
    ORDERED("If the order of %s counts, declare it a list."),
    UNORDERED("If the order of %s does not count, declare it a set."),
    PROJECT_DECIDES("Leave out the options that name them."),
    NEW_CLASS("If it is a new class, add it with the verdict."),
    OTHER_VERSION("Choose another version to compare with."),
    STORED_CASES("Let the scenario use the stored cases."),
    AUTHORED("Choose fewer, or evaluate the authored knowledge."),
    INIT("Make one from a file of cases."),
    REPLACE_STORE("A restore can replace a store, and keep a backup of it."),
    PULL("Pull those edits into the folder, or overwrite them."),
    OVERWRITE(
        "Merge the edits of the workbench into the folder by hand, and then publish it over them.");

    private final String advice;

    Action(String advice) {
      this.advice = advice;
    }
  }

  /** One that is about no particular column. */
  public Remedy(Action action) {
    this(action, "");
  }

  @Override
  public String toString() {
    return action.advice.formatted(column);
  }
}
