package dev.precedent.cycle;

import dev.precedent.cycle.bpmn.Operation;
import dev.precedent.cycle.engine.Engine;
import dev.precedent.cycle.engine.ProcessRun;
import dev.precedent.cycle.engine.TaskHandler;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.Case;
import dev.precedent.model.Precedent;
import dev.precedent.model.RuleException;
import dev.precedent.model.Values;
import dev.precedent.retrieval.Match;
import dev.precedent.retrieval.Neighbour;
import dev.precedent.rules.ChangeRequest;
import dev.precedent.rules.Facts;
import dev.precedent.rules.drools.RuleBase;
import dev.precedent.rules.drools.RuleCache;
import dev.precedent.rules.drools.WhyNotTracer;
import dev.precedent.rules.facts.Finding;
import dev.precedent.similarity.Comparison;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;

/** One version of a domain's maintenance rules and process, compiled. Many threads may share it. */
public final class MaintenanceProcess {
  static final Map<String, Class<?>> VARIABLES =
      new TreeMap<>(
          Map.of(
              "given",
              Boolean.class,
              "apply",
              Boolean.class,
              "proposals",
              Integer.class,
              "refused",
              Integer.class));

  private final Knowledge knowledge;
  private final RuleBase rules;
  private final Engine engine;

  /** The work behind the process's service tasks, for one run. */
  public interface Tasks {
    /** The changes that a person or a method gives, in place of those of the rules. */
    Optional<List<ChangeRequest>> given();

    boolean wantsToApply();

    /** The cases that the rules may see. */
    Collection<Case> cases();

    /** The findings; those of a kind that no rule can match may be left out. */
    List<Finding> analyse(Predicate<Class<?>> wanted);

    /** Tries the changes in order, and tells how many are safe and how many were refused. */
    Vetted vet(List<ChangeRequest> requests);

    /** Stores those that are safe. */
    void apply();
  }

  /** How many changes are safe, and how many were refused. */
  public record Vetted(int proposals, int refused) {}

  /**
   * Compiles the rules and the process.
   *
   * @throws RuleException if either has a mistake
   */
  public MaintenanceProcess(Knowledge knowledge, WhyNotTracer tracer, RuleCache cache) {
    this.knowledge = knowledge;
    CompiledProcess compiled = CompiledProcess.of(knowledge, Knowledge.MAINTENANCE, tracer, cache);
    rules = compiled.rules();
    engine = compiled.engine();
  }

  /** Runs the process once. */
  public void run(Tasks tasks) {
    ProcessRun run =
        engine.newRun(
            new Maintaining(tasks),
            tasks.wantsToApply() ? ProcessRun.Mode.LIVE : ProcessRun.Mode.DRY);
    engine.start(run);
    if (run.waits()) {
      throw new RuleException(
          Knowledge.MAINTENANCE + ":1: maintenance cannot wait at a user task.");
    }
  }

  /**
   * What each of a problem's neighbours gives after the {@code adapt} rules; empty if one drops it.
   */
  public List<Values> adapted(Values problem, List<Neighbour> neighbours) {
    Domain domain = knowledge.domain();
    if (!rules.hasGroup("adapt")) {
      return neighbours.stream()
          .map(
              each ->
                  Values.of(
                      domain.vocabulary().solution(), attribute -> each.value(attribute.name())))
          .toList();
    }
    Values derived = domain.vocabulary().derive(problem);
    Comparison comparison = domain.similarity().against(derived);
    List<Match> matches = neighbours.stream().map(each -> each.explain(comparison)).toList();
    Facts facts = new Facts(rules, derived, Request.today());
    facts.put(domain.thresholds());
    facts.cite(matches, Precedent::basis, List.of());
    facts.fire("adapt");
    return matches.stream()
        .map(match -> facts.adapted(match.precedent()).orElse(Values.NONE))
        .toList();
  }

  private final class Maintaining implements TaskHandler {
    private final Tasks tasks;
    private final Facts facts = new Facts(rules, Values.NONE, Request.today());
    private Vetted vetted = new Vetted(0, 0);

    Maintaining(Tasks tasks) {
      this.tasks = tasks;
      facts.put(knowledge.domain().thresholds());
      facts.put(knowledge.domain().upkeep());
    }

    @Override
    public void serve(Operation operation) {
      switch (operation) {
        case ANALYSE ->
            facts.survey(tasks.cases(), tasks.analyse(type -> rules.sees("maintain", type)));
        case VET -> vetted = tasks.vet(tasks.given().orElseGet(facts::requests));
        case APPLY -> {
          if (!tasks.wantsToApply()) {
            throw new RuleException(
                Knowledge.MAINTENANCE + ":1: the process tries to apply a preview.");
          }
          tasks.apply();
        }
        default ->
            throw new RuleException(
                Knowledge.MAINTENANCE + ":1: maintenance cannot " + operation + ".");
      }
    }

    @Override
    public Facts facts() {
      return facts;
    }

    @Override
    public void fire(String group) {
      facts.fire(group);
    }

    @Override
    public Map<String, Object> variables() {
      return new TreeMap<>(
          Map.of(
              "given",
              tasks.given().isPresent(),
              "apply",
              tasks.wantsToApply(),
              "proposals",
              vetted.proposals,
              "refused",
              vetted.refused));
    }
  }
}
