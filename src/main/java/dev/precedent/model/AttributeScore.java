package dev.precedent.model;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one attribute of a case compares with the query's.
 *
 * @param query the query's value
 * @param stored the case's value
 * @param similarity their similarity, from 0 to 1
 * @param weight the attribute's weight
 * @param probability if a network gave the similarity: the chance of the query's value, given the
 *     rest of the case
 * @param matches for a text, the words that add most to the score; for a graph, the matched nodes
 * @param curves whether the values are series, which can be drawn; a vector cannot
 */
public record AttributeScore(
    Value query,
    @JsonProperty("case") Value stored,
    double similarity,
    double weight,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Double probability,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable List<Pairing> matches,
    @JsonIgnore boolean curves) {
  /** A picture is cited by its preview. */
  public AttributeScore {
    query = Picture.small(query);
    stored = Picture.small(stored);
  }
}
