package dev.precedent.maintenance;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.precedent.cycle.MaintenanceProcess;
import dev.precedent.model.Case;
import dev.precedent.model.Change;
import dev.precedent.rules.ChangeRequest;
import dev.precedent.rules.facts.Finding;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** The ways to find cases that the base can do without. */
public enum Condensing {
  /** Keeps the cases that best stand in for the others, under the domain's own vote. */
  PROTOTYPES("The prototypes answer for it"),
  /** Goes through the cases in a random order, and keeps each that those so far get wrong. */
  IB2("The cases kept before it give its solution"),
  /** The same, but keeps only the cases that earn a good record. */
  IB3("It was not needed, or did not earn a good record"),
  /** Drops each case that its three nearest outvote (Wilson 1972). */
  NOISE("Its three nearest cases outvote it"),
  /** Drops auxiliary, then support and spanning cases, while every problem is still solved. */
  COMPETENCE("Other cases solve all that it solves");

  private final String reason;

  Condensing(String reason) {
    this.reason = reason;
  }

  /** The retirements that this method asks for. */
  List<ChangeRequest> requests(WorkingSet working, MaintenanceProcess maintainer) {
    List<Case> cases = working.solved();
    Stream<String> spare =
        switch (this) {
          case PROTOTYPES -> allBut(cases, Prototypes.select(working));
          case IB2 -> allBut(cases, IncrementalCondenser.ib2(working));
          case IB3 -> allBut(cases, IncrementalCondenser.ib3(working));
          case NOISE -> working.neighbourhoods().outvoted(3).stream().map(Finding::id);
          case COMPETENCE ->
              CompetenceModel.of(working.neighbourhoods(), maintainer).dispensable().stream()
                  .map(place -> cases.get(place).id());
        };
    return spare
        .map(
            id -> new ChangeRequest(new Change.Retire(id).because(reason), List.of(id), toString()))
        .toList();
  }

  private static Stream<String> allBut(List<Case> cases, Set<String> kept) {
    return cases.stream().map(Case::id).filter(id -> !kept.contains(id));
  }

  @JsonValue
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
