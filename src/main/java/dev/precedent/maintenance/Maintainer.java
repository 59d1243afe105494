package dev.precedent.maintenance;

import dev.precedent.knowledge.Upkeep;
import dev.precedent.model.Case;
import dev.precedent.model.Change;
import dev.precedent.model.InputException;
import dev.precedent.model.Progress;
import dev.precedent.model.words.Spelling;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.rules.ChangeRequest;
import dev.precedent.statistics.novelty.NovelGroup;
import dev.precedent.store.CaseUsageTable;
import dev.precedent.workspace.Idempotency;
import dev.precedent.workspace.IndexedPictures;
import dev.precedent.workspace.MemoryBudget;
import dev.precedent.workspace.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Runs the maintenance process on the stored cases. A batch that is not applied is a preview. */
public final class Maintainer {
  private static final int ATTEMPTS = 3;

  /**
   * About what the analysis holds of a case, with its neighbours and findings, and of each of its
   * values.
   */
  private static final int CASE_BYTES = 2_000;

  private static final int VALUE_BYTES = 60;

  private final Workspace workspace;
  private final Workspace.Edition edition;
  private final Progress progress;

  public Maintainer(Workspace workspace, Progress progress) {
    this.progress = progress;
    this.workspace = workspace;
    edition = workspace.general();
  }

  public Batch maintain(boolean applies) {
    return once(
        List.of("maintain"),
        applies,
        idempotency -> sweep("maintain", applies, working -> Optional.empty(), idempotency));
  }

  public Batch condense(Condensing method, boolean applies) {
    return once(
        List.of("condense", method),
        applies,
        idempotency ->
            sweep(
                "condense",
                applies,
                working -> Optional.of(method.requests(working, edition.maintainer())),
                idempotency));
  }

  public Health health() {
    return onAllCases(working -> Health.of(working, edition.maintainer()));
  }

  public List<NovelGroup> novelGroups() {
    return around(List.of()).novelGroupsWithAlike();
  }

  /** The request is what an idempotency key is held against. */
  public Batch change(List<Change> changes, boolean applies, List<?> request) {
    List<ChangeRequest> requests = changes.stream().map(ChangeRequest::of).toList();
    List<String> kinds = changes.stream().map(Change::operation).distinct().toList();
    String kind = kinds.size() == 1 ? kinds.get(0) : "change";
    return once(
        request,
        applies,
        idempotency ->
            run(
                kind,
                around(requests.stream().flatMap(each -> each.cases().stream()).toList()),
                Optional.of(requests),
                applies,
                idempotency));
  }

  /** Runs the rules on the cases around an outcome, and on those that are past a limit. */
  public Batch after(List<String> ids) {
    Upkeep upkeep = edition.domain().upkeep();
    List<String> overdue =
        workspace
            .store()
            .read(tables -> tables.usage().overdue(upkeep.maxCases(), upkeep.maxAge()));
    WorkingSet working = around(Stream.concat(overdue.stream(), ids.stream()).toList());
    return run(
        "maintenance after a retain", working, Optional.empty(), upkeep.apply(), Idempotency.NONE);
  }

  /** A preview stores nothing, and so uses no key. */
  private Batch once(List<?> request, boolean applies, Function<Idempotency, Batch> work) {
    return !applies
        ? work.apply(Idempotency.NONE)
        : workspace.once(
            request,
            Batch.class,
            idempotency ->
                idempotency.settle(
                    workspace.store(), planAnewIfOvertaken(() -> work.apply(idempotency))));
  }

  private static Batch planAnewIfOvertaken(Supplier<Batch> work) {
    for (int attempt = 1; ; attempt++) {
      try {
        return work.get();
      } catch (InputException e) {
        if (e.kind() != InputException.Kind.CONFLICT || attempt == ATTEMPTS) {
          throw e;
        }
      }
    }
  }

  private Batch sweep(
      String kind,
      boolean applies,
      Function<WorkingSet, Optional<List<ChangeRequest>>> given,
      Idempotency idempotency) {
    return onAllCases(working -> sweep(kind, applies, given, idempotency, working));
  }

  private Batch sweep(
      String kind,
      boolean applies,
      Function<WorkingSet, Optional<List<ChangeRequest>>> given,
      Idempotency idempotency,
      WorkingSet working) {
    Batch batch = run(kind, working, given.apply(working), applies, idempotency);
    Function<WorkingSet, Plan> planner =
        rest ->
            MaintenanceRun.run(edition.maintainer(), rest, given.apply(rest), Optional.empty())
                .plan();
    return batch.proposals().isEmpty() || applies
        ? batch
        : new Batch(
            false,
            batch.proposals(),
            batch.refused(),
            batch.casesBefore(),
            batch.casesAfter(),
            Effect.measure(working, edition.cycle().get(), planner).orElse(null));
  }

  private Batch run(
      String kind,
      WorkingSet working,
      Optional<List<ChangeRequest>> given,
      boolean applies,
      Idempotency idempotency) {
    long before = workspace.store().read(tables -> tables.cases().count());
    BiFunction<Plan, Boolean, Batch> batch =
        (plan, applied) ->
            new Batch(
                applied, plan.proposals(), plan.refused(), before, before + plan.growth(), null);
    Consumer<Plan> store =
        plan -> {
          progress.report("Storing", 0, -1);
          Batch applied = batch.apply(plan, true);
          new BatchWriter(workspace)
              .apply(plan, working.revision(), kind, tables -> idempotency.keep(tables, applied));
        };
    MaintenanceRun round =
        MaintenanceRun.run(
            edition.maintainer(), working, given, applies ? Optional.of(store) : Optional.empty());
    return batch.apply(round.plan(), round.wasApplied());
  }

  private <T> T onAllCases(Function<WorkingSet, T> work) {
    int size = edition.cases().size();
    return MemoryBudget.within(
        (long) size * (CASE_BYTES + VALUE_BYTES * edition.domain().vocabulary().names().size()),
        "to analyse " + Spelling.count(size, "case"),
        () -> work.apply(whole()));
  }

  private WorkingSet whole() {
    CaseBase base = edition.cases();
    IndexedPictures pictures = new IndexedPictures(edition);
    List<Case> cases = new ArrayList<>();
    workspace
        .store()
        .scan(
            tables -> {
              tables
                  .cases()
                  .allAt(
                      base.revision(),
                      each -> cases.add(pictures.share(edition.domain().vocabulary().fit(each))));
              return cases;
            });
    return new WorkingSet(
        edition.knowledge(),
        base,
        cases,
        true,
        new StoreArchive(workspace.store(), edition.domain().vocabulary(), CaseUsageTable::all),
        progress);
  }

  private WorkingSet around(List<String> ids) {
    CaseBase base = edition.cases();
    List<Case> cases =
        workspace
            .store()
            .read(
                tables ->
                    ids.stream()
                        .distinct()
                        .flatMap(id -> tables.cases().at(id, base.revision()).stream())
                        .map(edition.domain().vocabulary()::fit)
                        .toList());
    boolean capped = edition.domain().upkeep().maxCases() > 0;
    return new WorkingSet(
        edition.knowledge(),
        base,
        cases,
        false,
        new StoreArchive(
            workspace.store(), edition.domain().vocabulary(), lives -> lives.of(ids, capped)),
        progress);
  }
}
