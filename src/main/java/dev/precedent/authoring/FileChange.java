package dev.precedent.authoring;

import java.util.List;

/**
 * One file that differs.
 *
 * @param change whether it was added, removed or changed, in that word
 * @param diff its lines as a unified diff; a workbook's are its rows. Empty for a file that learn
 *     wrote beside its main one
 */
public record FileChange(String file, String change, List<String> diff) {}
