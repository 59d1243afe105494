package dev.precedent.model.history;

import java.util.Map;

/**
 * What putting a backup in the place of a store did.
 *
 * @param rows how many each table got
 * @param aside the file that has what the store held before
 * @param erasuresUndone how many erasures were made since the backup. What they erased is back, if
 *     the backup had it
 */
public record Restoration(Map<String, Long> rows, String aside, int erasuresUndone) {}
