package dev.precedent.model;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A case that was retrieved for a problem.
 *
 * @param id the case's id; empty if it has since been erased
 * @param revision the revision that wrote the cited state of the case
 * @param standsFor how many cases it stands for, and so how many times it votes
 * @param sameSubject whether it is a case of the problem's own patient or machine
 * @param similarity from 0 to 1, where 1 is identical; never a probability
 * @param proximity from 0 to 1, how often the learned forest puts it with the problem; null without
 *     one
 * @param affinity from 0 to 1, how near the learned embedding puts it to the problem; null without
 *     one
 * @param share its part of the vote; null outside a decision
 * @param solution the case's own solution
 * @param provenance how that came about
 * @param adapted its basis after the {@code adapt} rules; null outside a decision
 * @param explanation the case's free text, or empty
 * @param bestPoint where a generalized case comes nearest to the problem; null for any other
 * @param approximate whether a better case, or a better point of this one, may have been missed
 * @param attributes the score of each attribute that was compared
 * @param groups the partial similarity of each named group of them
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Precedent(
    String id,
    long revision,
    @JsonInclude(value = JsonInclude.Include.CUSTOM, valueFilter = Case.One.class) int standsFor,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean sameSubject,
    double similarity,
    @Nullable Double proximity,
    @Nullable Double affinity,
    @Nullable Double share,
    Values solution,
    @JsonInclude(value = JsonInclude.Include.CUSTOM, valueFilter = Provenance.Usual.class)
        Provenance provenance,
    @Nullable Values adapted,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) String explanation,
    @Nullable BestPoint bestPoint,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean approximate,
    Map<String, AttributeScore> attributes,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, GroupScore> groups) {

  public Precedent {
    provenance = requireNonNullElse(provenance, Provenance.NONE);
  }

  /** What adaptation starts from. */
  public Values basis() {
    return provenance.basisOf(solution);
  }

  /** What is left of a precedent whose case is erased: its scores, under an id that no case has. */
  public Precedent erased() {
    return new Precedent(
        "",
        0,
        1,
        false,
        similarity,
        proximity,
        affinity,
        share,
        Values.NONE,
        Provenance.NONE,
        Values.NONE,
        "This case was erased.",
        null,
        approximate,
        Map.of(),
        Map.of());
  }

  @JsonIgnore
  public boolean isErased() {
    return id.isEmpty();
  }

  /** An attribute's value at its best point; unknown unless the case leaves that attribute open. */
  public Value at(String attribute) {
    return bestPoint == null ? Value.UNKNOWN : bestPoint.values().get(attribute);
  }

  /** This precedent with its part in a decision. */
  public Precedent voting(double newShare, Values newAdapted) {
    return new Precedent(
        id,
        revision,
        standsFor,
        sameSubject,
        similarity,
        proximity,
        affinity,
        newShare,
        solution,
        provenance,
        newAdapted,
        explanation,
        bestPoint,
        approximate,
        attributes,
        groups);
  }

  /** This precedent with what the search knows of it. */
  public Precedent found(@Nullable BestPoint newPoint, boolean unsure) {
    return new Precedent(
        id,
        revision,
        standsFor,
        sameSubject,
        similarity,
        proximity,
        affinity,
        share,
        solution,
        provenance,
        adapted,
        explanation,
        newPoint,
        unsure,
        attributes,
        groups);
  }

  /** This precedent with what the learned models say of it. */
  public Precedent near(@Nullable Double newProximity, @Nullable Double newAffinity) {
    return new Precedent(
        id,
        revision,
        standsFor,
        sameSubject,
        similarity,
        newProximity,
        newAffinity,
        share,
        solution,
        provenance,
        adapted,
        explanation,
        bestPoint,
        approximate,
        attributes,
        groups);
  }
}
