package dev.precedent.maintenance;

import dev.precedent.cycle.MaintenanceProcess;
import dev.precedent.model.Case;
import dev.precedent.rules.ChangeRequest;
import dev.precedent.rules.facts.Finding;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** One run of the maintenance process on a working set. */
final class MaintenanceRun implements MaintenanceProcess.Tasks {
  private final MaintenanceProcess maintainer;
  private final WorkingSet working;
  private final Optional<List<ChangeRequest>> given;
  private final Optional<Consumer<Plan>> store;
  private Plan plan;
  private boolean applied;

  private MaintenanceRun(
      MaintenanceProcess maintainer,
      WorkingSet working,
      Optional<List<ChangeRequest>> given,
      Optional<Consumer<Plan>> store) {
    this.maintainer = maintainer;
    this.working = working;
    this.given = given;
    this.store = store;
    plan = new Plan(working, List.of(), false);
  }

  /**
   * Runs the process.
   *
   * @param given the changes to try; without any, the rules propose them
   * @param store applies a plan; without it this is a preview
   */
  static MaintenanceRun run(
      MaintenanceProcess maintainer,
      WorkingSet working,
      Optional<List<ChangeRequest>> given,
      Optional<Consumer<Plan>> store) {
    MaintenanceRun round = new MaintenanceRun(maintainer, working, given, store);
    maintainer.run(round);
    return round;
  }

  Plan plan() {
    return plan;
  }

  boolean wasApplied() {
    return applied;
  }

  @Override
  public Optional<List<ChangeRequest>> given() {
    return given;
  }

  @Override
  public boolean wantsToApply() {
    return store.isPresent() && !applied;
  }

  @Override
  public Collection<Case> cases() {
    return working.cases.values();
  }

  @Override
  public List<Finding> analyse(Predicate<Class<?>> wanted) {
    return CaseAnalysis.of(working, maintainer, wanted).stream()
        .filter(each -> wanted.test(each.getClass()))
        .toList();
  }

  @Override
  public MaintenanceProcess.Vetted vet(List<ChangeRequest> requests) {
    working.progress.report("Checking the changes", 0, -1);
    plan = new Plan(working, requests, store.isPresent());
    return new MaintenanceProcess.Vetted(plan.proposals().size(), plan.refused().size());
  }

  @Override
  public void apply() {
    store.orElseThrow().accept(plan);
    applied = true;
  }
}
