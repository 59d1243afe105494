package dev.precedent;

import dev.precedent.model.Remedy;
import dev.precedent.model.Values;
import java.util.List;
import java.util.Optional;

/**
 * One row of a file of problems.
 *
 * @param row its row number
 * @param problem the problem
 * @param error why the row cannot be answered, if it cannot
 * @param remedies what may help against that
 */
public record ProblemRow(long row, Values problem, Optional<String> error, List<Remedy> remedies) {}
