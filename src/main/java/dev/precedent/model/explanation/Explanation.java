package dev.precedent.model.explanation;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.precedent.model.Decision;
import java.util.List;

/**
 * A decision, with what a rule's author asks of it.
 *
 * @param decision the decision; in JSON its keys stand beside the others
 * @param overwrites the values that more than one rule wrote
 * @param unfired why rules did not fire
 * @param unexamined how many more of the authors' rules did not fire
 */
public record Explanation(
    @JsonUnwrapped Decision decision,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Overwrite> overwrites,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Unfired> unfired,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) int unexamined) {}
