package dev.precedent;

import static java.util.stream.Collectors.joining;

import dev.precedent.knowledge.Knowledge;
import dev.precedent.learning.LearnOptions;
import dev.precedent.learning.runs.RunMemory;
import dev.precedent.maintenance.Batch;
import dev.precedent.maintenance.Maintainer;
import dev.precedent.model.Case;
import dev.precedent.model.Change;
import dev.precedent.model.InputException;
import dev.precedent.model.Progress;
import dev.precedent.model.Value;
import dev.precedent.model.words.Texts;
import dev.precedent.statistics.bayes.Bif;
import dev.precedent.statistics.bayes.CaseNetwork;
import dev.precedent.statistics.bayes.Network;
import dev.precedent.support.Lazy;
import dev.precedent.workspace.Workspace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The network of a domain's cases: the one that retrieval uses, or else an expert's {@code
 * network.bif}, or else one that is learned now and not kept. What it proposes goes through
 * maintenance, and can be undone.
 */
public final class Bayes {
  /** The least probability of a value that is filled in, unless another is given. */
  public static final double SURE = 0.9;

  /** The most cases that are proposed at once. */
  public static final int MOST_PROPOSED = 100;

  private static final int DRAWS = 5_000;

  private final Workspace workspace;
  private final Supplier<List<Case>> cases;
  private final Supplier<CaseNetwork> network;

  /**
   * The network as text.
   *
   * @param edges each as its parent's and its child's name
   * @param bif all of it, in the Bayesian Interchange Format
   */
  public record Described(List<List<String>> edges, String bif) {}

  Bayes(Workspace workspace) {
    this.workspace = workspace;
    Knowledge knowledge = workspace.general().knowledge();
    cases =
        new Lazy<>(() -> workspace.general().cases().unconstrained().latest(-1, Integer.MAX_VALUE));
    network =
        new Lazy<>(
            () ->
                knowledge
                    .domain()
                    .similarity()
                    .network()
                    .orElseGet(
                        () ->
                            knowledge.networkFor(
                                cases.get(),
                                workspace.store().read(RunMemory::of).telling(),
                                LearnOptions.DEFAULT.seed())));
  }

  public Network network() {
    return network.get().network();
  }

  public Described described() {
    return new Described(network().edges(), Bif.write(network()));
  }

  /**
   * Fills in each unknown value of the cases' problems whose likeliest value has some probability
   * at least.
   */
  public Batch fill(double least, Maintenance.Mode mode) {
    if (!(least > 0 && least <= 1)) {
      throw new InputException("the least probability must be above 0, and 1 at most.");
    }
    List<Change> changes = new ArrayList<>();
    for (Case each : cases.get()) {
      Map<String, CaseNetwork.Guess> guesses = network.get().guesses(each.problem());
      guesses.values().removeIf(guess -> guess.probability() < least);
      if (!guesses.isEmpty()) {
        Map<String, Value> values = new LinkedHashMap<>();
        guesses.forEach((name, guess) -> values.put(name, guess.value()));
        changes.add(
            new Change.Infer(each.id(), values)
                .because(
                    guesses.entrySet().stream()
                        .map(
                            guess ->
                                guess.getKey() + " " + Texts.score(guess.getValue().probability()))
                        .collect(joining(", ", "Probability: ", ""))));
      }
    }
    return new Maintainer(workspace, Progress.NONE)
        .change(changes, mode == Maintenance.Mode.APPLY, List.of("fill", least));
  }

  /**
   * So many likely cases that the base lacks, the likeliest first. The same cases give the same
   * list.
   */
  public List<Case> propose(int count) {
    if (count < 1 || count > MOST_PROPOSED) {
      throw new InputException("from 1 to " + MOST_PROPOSED + " cases can be proposed.");
    }
    return network.get().lacking(cases.get(), DRAWS, count, LearnOptions.DEFAULT.seed());
  }

  /** Adds some of those, by their places from 1, each marked as artificial. */
  public Batch accept(List<Integer> places) {
    if (places.isEmpty()) {
      throw new InputException("choose one proposed case or more.");
    }
    List<Case> proposed = propose(Math.max(1, Collections.max(places)));
    if (Collections.min(places) < 1 || Collections.max(places) > proposed.size()) {
      throw new InputException(
          "the proposed cases are numbered from 1 to " + proposed.size() + ".");
    }
    List<Change> changes =
        places.stream()
            .distinct()
            .map(place -> proposed.get(place - 1))
            .map(
                each ->
                    new Change.Invent(each.problem().with(each.solution().known()).known())
                        .because("The network finds it likely, and no case is like it"))
            .toList();
    return new Maintainer(workspace, Progress.NONE)
        .change(changes, true, List.of("accept", places));
  }
}
