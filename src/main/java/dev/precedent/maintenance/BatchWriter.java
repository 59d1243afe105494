package dev.precedent.maintenance;

import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.yaml.DomainRenamer;
import dev.precedent.model.Case;
import dev.precedent.model.InputException;
import dev.precedent.model.Provenance;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.history.Origin;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import dev.precedent.store.BatchTable;
import dev.precedent.store.Revision;
import dev.precedent.store.Tables;
import dev.precedent.workspace.Idempotency;
import dev.precedent.workspace.Workspace;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Writes what maintenance planned as one revision, and takes it back. */
public final class BatchWriter {
  private final Workspace workspace;

  public BatchWriter(Workspace workspace) {
    this.workspace = workspace;
  }

  /**
   * Applies a plan that was made at some revision. Other cases may have come or changed since, but
   * none may have gone, nor any that it touches have changed.
   */
  void apply(Tables tables, Plan plan, long planned, String kind) {
    Vocabulary vocabulary = workspace.general().knowledge().authored().vocabulary();
    Set<String> guarded = tables.usage().protectedCases();
    Stream<String> touched =
        Stream.concat(
            plan.retired().stream(), plan.written().stream().map(each -> each.value().id()));
    Set<String> changed = new HashSet<>();
    Set<String> gone = new HashSet<>();
    tables.cases().addedBetween(planned, Long.MAX_VALUE, each -> changed.add(each.id()));
    tables.cases().closedBetween(planned, Long.MAX_VALUE, each -> gone.add(each.id()));
    if (!changed.containsAll(gone)
        || tables.cases().erasedSince(planned)
        || tables.batches().latest().filter(batch -> batch.revision() > planned).isPresent()
        || touched.anyMatch(id -> guarded.contains(id) || changed.contains(id))) {
      throw new InputException(
          InputException.Kind.CONFLICT,
          "the cases changed while this was planned, so nothing was applied. Run it again.");
    }
    try (Revision revision = tables.revise(workspace.caller().name())) {
      for (Plan.Written next : plan.written()) {
        revision.put(
            withOrphans(next.value(), tables.cases().current(next.value().id()), vocabulary),
            next.origin());
        if (next.origin().parents().isEmpty()) {
          workspace.record(tables, "case.added", next.value().id(), next.origin().action());
        }
      }
      plan.retired().forEach(revision::retire);
      tables.batches().add(new BatchTable.Batch(revision.number(), kind, null, null));
      workspace.record(
          tables,
          "maintenance.applied",
          "revision " + revision.number(),
          kind + ", " + Spelling.count(plan.proposals().size(), "change"));
    }
  }

  public Undone undo(Idempotency idempotency) {
    return workspace.writeWithFolder(
        tables -> {
          BatchTable.Batch batch =
              tables
                  .batches()
                  .latest()
                  .orElseThrow(
                      () ->
                          new InputException(
                              InputException.Kind.CONFLICT, "there is no maintenance to undo."));
          Map<String, Case> written = new LinkedHashMap<>();
          Map<String, Case> closed = new LinkedHashMap<>();
          tables
              .cases()
              .addedBetween(
                  batch.revision() - 1,
                  batch.revision(),
                  each -> written.put(each.id(), content(each)));
          tables
              .cases()
              .closedBetween(
                  batch.revision() - 1, batch.revision(), each -> closed.put(each.id(), each));
          Optional<Knowledge> earlier =
              Optional.ofNullable(batch.before()).map(tables.knowledge()::get);
          requireUntouched(batch, written, closed.keySet(), tables);
          try (Revision revision = tables.revise(workspace.caller().name())) {
            written.keySet().stream()
                .filter(id -> !closed.containsKey(id))
                .forEach(revision::retire);
            closed
                .values()
                .forEach(
                    each ->
                        revision.put(
                            each, new Origin("undo", "revision " + batch.revision(), null)));
            tables.batches().markUndone(batch, revision.number());
          }
          earlier.ifPresent(
              knowledge -> {
                Vocabulary vocabulary = workspace.general().knowledge().authored().vocabulary();
                workspace.rewrite(
                    tables,
                    knowledge,
                    tables
                        .batches()
                        .inverse(batch)
                        .map(back -> DomainRenamer.scenarios(workspace.folder(), vocabulary, back))
                        .orElse(Map.of()));
                tables.knowledge().use(knowledge, "undo");
              });
          workspace.record(
              tables, "maintenance.undone", "revision " + batch.revision(), batch.kind());
          return idempotency.keep(
              tables,
              new Undone(batch.kind(), batch.revision(), closed.size(), tables.cases().count()));
        });
  }

  private void requireUntouched(
      BatchTable.Batch batch, Map<String, Case> written, Set<String> closed, Tables tables) {
    Consumer<String> refuse =
        what -> {
          throw new InputException(
              InputException.Kind.CONFLICT,
              "cannot undo the "
                  + batch.kind()
                  + " of revision "
                  + batch.revision()
                  + ": "
                  + what
                  + ". Nothing was changed.");
        };
    Stream.concat(written.keySet().stream(), closed.stream())
        .filter(
            id ->
                !tables
                    .cases()
                    .current(id)
                    .map(BatchWriter::content)
                    .equals(Optional.ofNullable(written.get(id))))
        .findFirst()
        .ifPresent(id -> refuse.accept("case " + Spelling.quote(id) + " has changed since"));
    if (batch.after() == null) {
      tables.usage().protectedCases().stream()
          .filter(written::containsKey)
          .forEach(id -> refuse.accept("case " + Spelling.quote(id) + " is protected"));
    } else {
      // A case that came later has the new names, and would not fit the old vocabulary.
      tables
          .cases()
          .addedBetween(
              batch.revision(),
              Long.MAX_VALUE,
              each -> {
                if (!tables
                    .cases()
                    .at(each.id(), batch.revision())
                    .map(BatchWriter::content)
                    .equals(Optional.of(content(each)))) {
                  refuse.accept(
                      "case "
                          + Spelling.quote(each.id())
                          + " was stored since, under the new names");
                }
              });
      if (!Knowledge.read(workspace.folder())
          .text(Domain.FILE)
          .equals(tables.knowledge().get(batch.after()).text(Domain.FILE))) {
        refuse.accept(Domain.FILE + " has changed since");
      }
    }
  }

  private static Case content(Case state) {
    return state.at(0).from(Provenance.NONE);
  }

  /** A case keeps its values of attributes that the vocabulary no longer names. */
  private static Case withOrphans(Case next, Optional<Case> stored, Vocabulary vocabulary) {
    BinaryOperator<Values> carry =
        (now, before) -> {
          Map<String, Value> orphans = new LinkedHashMap<>(before.known());
          orphans.keySet().removeAll(vocabulary.names());
          return now.with(orphans);
        };
    return stored
        .map(
            old ->
                next.with(
                    carry.apply(next.problem(), old.problem()),
                    carry.apply(next.solution(), old.solution())))
        .orElse(next);
  }
}
