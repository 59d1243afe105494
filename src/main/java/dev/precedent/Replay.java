package dev.precedent;

import dev.precedent.model.Decision;
import java.util.List;

/**
 * What came of making a stored decision again.
 *
 * @param same whether it gives the answer that was first given
 * @param differences the keys of the decision that differ
 * @param notes what it lacked, such as a case that has been erased
 * @param decision the decision as it was made now; it is not stored
 */
public record Replay(
    boolean same, List<String> differences, List<String> notes, Decision decision) {}
