package dev.precedent.maintenance;

import dev.precedent.cycle.Maintainer;
import dev.precedent.model.Case;
import dev.precedent.rules.Wish;
import dev.precedent.rules.facts.Finding;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** One run of the maintenance process on a stock. */
public final class Round implements Maintainer.Tasks {
  private final Maintainer maintainer;
  private final Stock stock;
  private final Optional<List<Wish>> given;
  private final Optional<Consumer<Plan>> store;
  private Plan plan;
  private boolean applied;

  private Round(
      Maintainer maintainer,
      Stock stock,
      Optional<List<Wish>> given,
      Optional<Consumer<Plan>> store) {
    this.maintainer = maintainer;
    this.stock = stock;
    this.given = given;
    this.store = store;
    plan = new Plan(stock, List.of(), false);
  }

  /**
   * Runs the process.
   *
   * @param given the changes to try; without any, the rules propose them
   * @param store applies a plan; without it this is a preview
   */
  public static Round run(
      Maintainer maintainer,
      Stock stock,
      Optional<List<Wish>> given,
      Optional<Consumer<Plan>> store) {
    Round round = new Round(maintainer, stock, given, store);
    maintainer.run(round);
    return round;
  }

  public Plan plan() {
    return plan;
  }

  public boolean wasApplied() {
    return applied;
  }

  @Override
  public Optional<List<Wish>> given() {
    return given;
  }

  @Override
  public boolean wantsToApply() {
    return store.isPresent() && !applied;
  }

  @Override
  public Collection<Case> cases() {
    return stock.cases.values();
  }

  @Override
  public List<Finding> analyse(Predicate<Class<?>> wanted) {
    return Analysis.of(stock, maintainer, wanted).stream()
        .filter(each -> wanted.test(each.getClass()))
        .toList();
  }

  @Override
  public Maintainer.Vetted vet(List<Wish> wishes) {
    plan = new Plan(stock, wishes, store.isPresent());
    return new Maintainer.Vetted(plan.proposals().size(), plan.refused().size());
  }

  @Override
  public void apply() {
    store.orElseThrow().accept(plan);
    applied = true;
  }
}
