package dev.precedent;

import dev.precedent.knowledge.Upkeep;
import dev.precedent.maintenance.Batch;
import dev.precedent.maintenance.Condensing;
import dev.precedent.maintenance.Effect;
import dev.precedent.maintenance.Health;
import dev.precedent.maintenance.Plan;
import dev.precedent.maintenance.Round;
import dev.precedent.maintenance.Stock;
import dev.precedent.model.Case;
import dev.precedent.model.Change;
import dev.precedent.model.InputException;
import dev.precedent.novelty.NovelGroup;
import dev.precedent.retrieval.CaseBase;
import dev.precedent.rules.Wish;
import dev.precedent.store.LifeTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Keeps a domain's cases few and sound. Every change goes through the maintenance process, which
 * refuses what is unsafe; a batch is one transaction, and {@link #undo} takes it back.
 */
public final class Maintenance {
  private final Workspace workspace;
  private final Workspace.Edition edition;

  /** What to do with a batch. */
  public enum Mode {
    /** Plan it, measure its effect on held-out answers, and store nothing. */
    PREVIEW,
    /** Plan it and store it, without measuring. */
    APPLY
  }

  Maintenance(Workspace workspace) {
    this.workspace = workspace;
    edition = workspace.general();
  }

  /** Finds the facts about all cases, and lets the {@code maintain} rules propose changes. */
  public Batch maintain(Mode mode) {
    return once(
        List.of("maintain"),
        mode,
        receipt -> sweep("maintain", mode, stock -> Optional.empty(), receipt));
  }

  /** Retires the cases that a method can spare. */
  public Batch condense(Condensing method, Mode mode) {
    return once(
        List.of("condense", method),
        mode,
        receipt ->
            sweep(
                "condense",
                mode,
                stock -> Optional.of(method.wishes(stock, edition.maintainer())),
                receipt));
  }

  /**
   * Tries some changes, in order. Those that are refused are listed, and do not stop the others.
   */
  public Batch change(List<Change> changes, Mode mode) {
    return change(
        changes,
        mode,
        changes.stream()
            .map(
                each ->
                    List.of(
                        each.operation(),
                        each.cases(),
                        each.widened(),
                        each.values(),
                        each.reason()))
            .toList());
  }

  /** The request is what an idempotency key is held against. */
  Batch change(List<Change> changes, Mode mode, List<?> request) {
    List<Wish> wishes = changes.stream().map(Wish::of).toList();
    List<String> kinds = changes.stream().map(Change::operation).distinct().toList();
    String kind = kinds.size() == 1 ? kinds.get(0) : "change";
    return once(
        request,
        mode,
        receipt ->
            run(
                kind,
                around(wishes.stream().flatMap(wish -> wish.cases().stream()).toList()),
                Optional.of(wishes),
                mode,
                receipt));
  }

  /**
   * Takes back the latest batch that is not yet undone, a change of the vocabulary included.
   *
   * @throws InputException if there is none, or one of its cases has changed since
   */
  public Undone undo() {
    return workspace.once(List.of("undo"), Undone.class, new Batches(workspace)::undo);
  }

  /** Size, classes, conflicts, redundancy, competence and values outside their ranges. */
  public Health health() {
    return Health.of(whole(), edition.maintainer());
  }

  List<NovelGroup> novelGroups() {
    return around(List.of()).novelGroups();
  }

  /** Runs the rules on the cases around an outcome, and on those that are past a limit. */
  Batch after(List<String> ids) {
    Upkeep upkeep = edition.domain.upkeep();
    List<String> overdue =
        workspace.store.read(tables -> tables.lives().overdue(upkeep.maxCases(), upkeep.maxAge()));
    Stock stock = around(Stream.concat(overdue.stream(), ids.stream()).toList());
    return run(
        "maintenance after a retain",
        stock,
        Optional.empty(),
        upkeep.apply() ? Mode.APPLY : Mode.PREVIEW,
        Receipt.NONE);
  }

  /** A preview stores nothing, and so uses no key. */
  private Batch once(List<?> request, Mode mode, Function<Receipt, Batch> work) {
    return mode == Mode.PREVIEW
        ? work.apply(Receipt.NONE)
        : workspace.once(
            request, Batch.class, receipt -> receipt.settle(workspace.store, work.apply(receipt)));
  }

  private Batch sweep(
      String kind, Mode mode, Function<Stock, Optional<List<Wish>>> given, Receipt receipt) {
    Stock stock = whole();
    Batch batch = run(kind, stock, given.apply(stock), mode, receipt);
    Function<Stock, Plan> planner =
        rest -> Round.run(edition.maintainer(), rest, given.apply(rest), Optional.empty()).plan();
    return batch.proposals().isEmpty() || mode == Mode.APPLY
        ? batch
        : new Batch(
            false,
            batch.proposals(),
            batch.refused(),
            batch.casesBefore(),
            batch.casesAfter(),
            Effect.measure(stock, edition.cycle().get(), planner).orElse(null));
  }

  private Batch run(
      String kind, Stock stock, Optional<List<Wish>> given, Mode mode, Receipt receipt) {
    long before = workspace.store.read(tables -> tables.cases().count());
    BiFunction<Plan, Boolean, Batch> batch =
        (plan, applied) ->
            new Batch(
                applied, plan.proposals(), plan.refused(), before, before + plan.growth(), null);
    Consumer<Plan> store =
        plan ->
            workspace.store.write(
                tables -> {
                  new Batches(workspace).apply(tables, plan, stock.revision(), kind);
                  return receipt.keep(tables, batch.apply(plan, true));
                });
    Round round =
        Round.run(
            edition.maintainer(),
            stock,
            given,
            Optional.of(store).filter(any -> mode == Mode.APPLY));
    return batch.apply(round.plan(), round.wasApplied());
  }

  private Stock whole() {
    CaseBase base = edition.cases();
    List<Case> cases = new ArrayList<>();
    workspace.store.scan(
        tables -> {
          tables
              .cases()
              .allAt(base.revision(), each -> cases.add(edition.domain.vocabulary().fit(each)));
          return cases;
        });
    return new Stock(
        edition.knowledge,
        base,
        cases,
        true,
        new StoreArchive(workspace.store, edition.domain.vocabulary(), LifeTable::all));
  }

  private Stock around(List<String> ids) {
    CaseBase base = edition.cases();
    List<Case> cases =
        workspace.store.read(
            tables ->
                ids.stream()
                    .distinct()
                    .flatMap(id -> tables.cases().at(id, base.revision()).stream())
                    .map(edition.domain.vocabulary()::fit)
                    .toList());
    boolean capped = edition.domain.upkeep().maxCases() > 0;
    return new Stock(
        edition.knowledge,
        base,
        cases,
        false,
        new StoreArchive(
            workspace.store, edition.domain.vocabulary(), lives -> lives.of(ids, capped)));
  }
}
