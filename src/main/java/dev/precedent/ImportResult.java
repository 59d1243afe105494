package dev.precedent;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.precedent.model.Remedy;
import dev.precedent.model.words.Spelling;
import java.util.List;
import java.util.stream.Stream;

/**
 * What an import did, or would do.
 *
 * @param added how many cases are new
 * @param updated how many stored cases it revised
 * @param unchanged how many rows changed nothing
 * @param notes what the user should know about the file
 * @param changes what it changed in stored cases, for the first thousand
 * @param conflicts where the file and a person have both changed a case, and the person's word
 *     stays
 * @param refused how many bad rows were passed over
 * @param refusedRows those rows as CSV, each with why; empty without any
 * @param remedies what may help against those
 */
public record ImportResult(
    long added,
    long updated,
    long unchanged,
    List<String> notes,
    @JsonSetter(nulls = Nulls.AS_EMPTY) List<String> changes,
    @JsonSetter(nulls = Nulls.AS_EMPTY) List<Conflict> conflicts,
    long refused,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        String refusedRows,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        List<Remedy> remedies) {

  /**
   * One value that both have changed, or a case that was retired.
   *
   * @param row the file's row
   * @param id the case
   * @param attribute the attribute, {@code explanation} or {@code constraints}; empty if the case
   *     is retired
   * @param by who changed it in the store, or empty
   * @param message all of that, with the values
   */
  public record Conflict(long row, String id, String attribute, String by, String message) {}

  /** With notes before its own. */
  public ImportResult noting(List<String> more) {
    return new ImportResult(
        added,
        updated,
        unchanged,
        Stream.concat(more.stream(), notes.stream()).toList(),
        changes,
        conflicts,
        refused,
        refusedRows,
        remedies);
  }

  /**
   * What may be kept to answer a repeat of the request, which is no value of a case. A note has
   * those in quotes.
   */
  public ImportResult withoutValues() {
    return new ImportResult(
        added,
        updated,
        unchanged,
        notes.stream().filter(note -> !note.contains("\"")).toList(),
        List.of(),
        conflicts.stream()
            .map(each -> new Conflict(each.row, each.id, each.attribute, each.by, ""))
            .toList(),
        refused,
        "",
        remedies);
  }

  /** For the audit log. */
  public String counts() {
    return added
        + " added, "
        + updated
        + " updated"
        + (refused == 0 ? "" : ", " + refused + " refused")
        + (conflicts.isEmpty() ? "" : ", " + Spelling.count(conflicts.size(), "conflict"));
  }
}
