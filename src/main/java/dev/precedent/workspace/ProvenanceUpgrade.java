package dev.precedent.workspace;

import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.Outcome;
import dev.precedent.model.Provenance;
import dev.precedent.model.Values;
import dev.precedent.model.history.Origin;
import dev.precedent.store.Citations;
import dev.precedent.store.Revision;
import dev.precedent.store.Store;
import dev.precedent.store.Tables;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Gives the cases that format 1 retained their provenance, from their decisions. */
final class ProvenanceUpgrade {
  private final CycleCache cycles = new CycleCache();
  private final Map<String, Knowledge> versions = new HashMap<>();

  private ProvenanceUpgrade() {}

  static void complete(Store store) {
    if (!store.read(tables -> tables.cases().untraced().isEmpty())) {
      store.write(new ProvenanceUpgrade()::complete);
    }
  }

  /** Each correction is a revision of its own, which keeps the later after the earlier. */
  private List<String> complete(Tables tables) {
    List<String> ids = tables.cases().untraced();
    List<Case> traced = new ArrayList<>();
    for (String id : ids) {
      Case stored = tables.cases().require(id);
      tables.cases().markTraced(id);
      if (stored.provenance().equals(Provenance.NONE)) {
        tables
            .decisions()
            .find(id)
            .ifPresent(decision -> traced.add(stored.from(ofRetained(tables, decision, stored))));
      }
    }
    write(tables, traced.stream().filter(each -> !each.provenance().isCorrected()).toList());
    traced.stream()
        .filter(each -> each.provenance().isCorrected())
        .forEach(each -> write(tables, List.of(each)));
    return ids;
  }

  private static void write(Tables tables, List<Case> cases) {
    try (Revision revision = tables.revise("")) {
      cases.forEach(each -> revision.put(each, new Origin("upgrade", "", each.id())));
    }
  }

  private Provenance ofRetained(Tables tables, Decision stored, Case retained) {
    UnaryOperator<Values> renaming = tables.batches().translationFrom(stored.revision());
    Optional<Outcome> outcome = stored.outcome();
    Provenance plain =
        Provenance.of(
            Provenances.kind(stored, renaming, retained),
            outcome.map(Outcome::by).orElse(""),
            outcome.map(Outcome::at).orElse(stored.created()));
    if (!Provenances.isShaped(stored)) {
      return plain;
    }
    Knowledge then = versions.computeIfAbsent(stored.knowledge(), tables.knowledge()::get);
    Values solution =
        Stream.concat(stored.proposal().stream(), outcome.map(Outcome::solution).stream())
            .filter(each -> renaming.apply(each).equals(retained.solution()))
            .findFirst()
            .orElse(retained.solution());
    return cycles
        .of(then)
        .get()
        .trace(
            Provenances.none(then),
            Citations.restore(stored, then.domain(), tables.cases()),
            new Case(stored.id(), stored.problem(), solution).from(plain))
        .mapping(renaming);
  }
}
