package dev.precedent.model;

import org.jspecify.annotations.Nullable;

/**
 * Where one state of a case came from.
 *
 * @param action {@code import}, {@code edit}, {@code accept}, {@code correct} or {@code confirm}
 * @param source the file and row of an import, or empty
 * @param decision the decision whose outcome the case records, if any
 */
public record Origin(String action, String source, @Nullable String decision) {}
