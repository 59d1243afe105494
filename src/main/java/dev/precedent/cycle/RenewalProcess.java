package dev.precedent.cycle;

import dev.precedent.cycle.bpmn.Operation;
import dev.precedent.cycle.bpmn.ProcessReader;
import dev.precedent.cycle.engine.Engine;
import dev.precedent.cycle.engine.Expressions;
import dev.precedent.cycle.engine.JbpmProcess;
import dev.precedent.cycle.engine.ProcessRun;
import dev.precedent.cycle.engine.TaskHandler;
import dev.precedent.knowledge.FaultCollector;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.RuleException;
import dev.precedent.model.Values;
import dev.precedent.model.process.Wait;
import dev.precedent.rules.Facts;
import dev.precedent.rules.drools.RuleBase;
import dev.precedent.store.WaitingInstance;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** One version of a domain's renewal process, compiled. */
public final class RenewalProcess {
  private static final Map<String, Class<?>> VARIABLES =
      Map.of(
          "automatic",
          Boolean.class,
          "sound",
          Boolean.class,
          "outcomes",
          Integer.class,
          "fixed",
          Integer.class,
          "broken",
          Integer.class,
          "changed",
          Integer.class,
          "verdict",
          String.class);

  private final Engine engine;
  private final Facts facts;

  /** The work behind the process's service tasks, for one run. */
  public interface Tasks {
    void serve(Operation operation);

    Variables variables();
  }

  /**
   * What a condition can read.
   *
   * @param automatic whether a rule began it, and {@code domain.yaml} lets that publish
   * @param sound whether the comparison shows the candidate to be no worse, and to keep its promise
   * @param verdict the latest approver's: {@code accept}, {@code reject} or empty
   */
  public record Variables(
      boolean automatic,
      boolean sound,
      int outcomes,
      int fixed,
      int broken,
      int changed,
      String verdict) {}

  /** The approvals that a run has stopped for, with its instance; neither once it has ended. */
  public record Stop(List<Wait> waits, Optional<WaitingInstance> instance) {}

  RenewalProcess(Knowledge knowledge, RuleBase rules) {
    FaultCollector mistakes = new FaultCollector();
    Optional<Supplier<Engine>> compiled = compile(knowledge, rules, mistakes);
    mistakes.refuse(RuleException::new);
    engine = compiled.orElseThrow().get();
    facts = new Facts(rules, Values.NONE, Request.today());
  }

  /** Finds its mistakes, and gives what builds its engine. */
  static Optional<Supplier<Engine>> compile(
      Knowledge knowledge, RuleBase rules, FaultCollector mistakes) {
    return ProcessReader.read(knowledge, Knowledge.RENEWAL, mistakes)
        .map(
            model -> {
              Expressions expressions =
                  new Expressions(model, knowledge, rules, VARIABLES, mistakes);
              return () -> new Engine(new JbpmProcess(model), expressions);
            });
  }

  public Stop start(Tasks tasks) {
    return run(tasks, engine::start);
  }

  /** Gives an approver's verdict to the task that waits for it. */
  public Stop judge(Tasks tasks, WaitingInstance waiting, String task) {
    return run(
        tasks, run -> engine.judge(run, waiting, task, tasks.variables().verdict.equals("reject")));
  }

  private Stop run(Tasks tasks, Consumer<ProcessRun> drive) {
    ProcessRun run =
        engine.newRun(
            new TaskHandler() {
              @Override
              public void serve(Operation operation) {
                tasks.serve(operation);
              }

              @Override
              public void fire(String group) {
                throw new RuleException(Knowledge.RENEWAL + ":1: a renewal cannot run rules.");
              }

              @Override
              public Map<String, Object> variables() {
                Variables now = tasks.variables();
                return new HashMap<>(
                    Map.of(
                        "automatic",
                        now.automatic,
                        "sound",
                        now.sound,
                        "outcomes",
                        now.outcomes,
                        "fixed",
                        now.fixed,
                        "broken",
                        now.broken,
                        "changed",
                        now.changed,
                        "verdict",
                        now.verdict));
              }

              @Override
              public Facts facts() {
                return facts;
              }
            },
            ProcessRun.Mode.LIVE);
    drive.accept(run);
    return new Stop(run.awaited(), run.instance());
  }
}
