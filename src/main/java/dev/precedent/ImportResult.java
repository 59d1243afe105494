package dev.precedent;

import java.util.List;

/**
 * What an import did.
 *
 * @param added how many cases are new
 * @param updated how many stored cases it revised
 * @param unchanged how many rows had been stored before
 * @param notes what the user should know about the file
 */
public record ImportResult(long added, long updated, long unchanged, List<String> notes) {
  /** For the audit log. */
  String counts() {
    return added + " added, " + updated + " updated";
  }
}
