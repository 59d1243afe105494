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
import dev.precedent.store.StagedRevision;
import dev.precedent.store.Store;
import dev.precedent.store.Tables;
import dev.precedent.workspace.Idempotency;
import dev.precedent.workspace.Workspace;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Function;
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
  void apply(Plan plan, long planned, String kind, Function<Tables, Batch> reply) {
    Store store = workspace.store();
    Vocabulary vocabulary = workspace.general().knowledge().authored().vocabulary();
    Set<String> touched = new HashSet<>(plan.retired());
    plan.written().forEach(each -> touched.add(each.value().id()));

    try (StagedRevision revision = store.stage(workspace.caller().name())) {
      requireCurrent(store.read(tables -> stillHolds(tables, touched, planned)));
      for (Plan.Written next : plan.written()) {
        Optional<Case> stored = store.read(tables -> tables.cases().current(next.value().id()));
        revision.put(withOrphans(next.value(), stored, vocabulary), next.origin());
      }
      plan.retired().forEach(revision::retire);
      long number = revision.number();
      revision.complete();
      String summary = kind + ", " + Spelling.count(plan.proposals().size(), "change");
      List<Plan.Written> added =
          plan.written().stream().filter(next -> next.origin().parents().isEmpty()).toList();
      store.write(
          tables -> {
            // To protect a case takes no revision, and so it does not wait for this one.
            requireCurrent(Collections.disjoint(touched, tables.usage().protectedCases()));
            revision.show(tables);
            for (Plan.Written next : added) {
              workspace.record(tables, "case.added", next.value().id(), next.origin().action());
            }
            tables.batches().add(new BatchTable.Batch(number, kind, null, null));
            workspace.record(tables, "maintenance.applied", "revision " + number, summary);
            return reply.apply(tables);
          });
    }
  }

  private static boolean stillHolds(Tables tables, Set<String> touched, long planned) {
    Set<String> changed = new HashSet<>();
    Set<String> gone = new HashSet<>();
    tables.cases().addedBetween(planned, Long.MAX_VALUE, each -> changed.add(each.id()));
    tables.cases().closedBetween(planned, Long.MAX_VALUE, each -> gone.add(each.id()));
    return changed.containsAll(gone)
        && !tables.cases().erasedSince(planned)
        && tables.batches().latest().filter(batch -> batch.revision() > planned).isEmpty()
        && Collections.disjoint(touched, changed);
  }

  private static void requireCurrent(boolean holds) {
    if (!holds) {
      throw new InputException(
          InputException.Kind.CONFLICT,
          "the cases changed while this was planned, so nothing was applied. Run it again.");
    }
  }

  public Undone undo(Idempotency idempotency) {
    return workspace.writeWithKnowledge(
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
                        .map(
                            back ->
                                DomainRenamer.scenarios(
                                    workspace.home().files(tables), vocabulary, back))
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
                  + ". Nothing was changed."
                  + (batch.after() == null
                      ? ""
                      : " To get the old names back, make the opposite change."));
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
      if (!workspace
          .home()
          .read(tables)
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
