package dev.precedent.cycle;

import dev.precedent.cycle.bpmn.Operation;
import dev.precedent.cycle.engine.Engine;
import dev.precedent.cycle.engine.ProcessRun;
import dev.precedent.cycle.engine.ProcessVariables;
import dev.precedent.cycle.engine.TaskHandler;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.Status;
import dev.precedent.model.Values;
import dev.precedent.rules.Facts;
import dev.precedent.rules.drools.RuleBase;
import dev.precedent.rules.drools.RuleCache;
import dev.precedent.rules.drools.WhyNotTracer;
import java.util.List;
import java.util.Map;
import org.drools.kiesession.rulebase.KnowledgeBaseFactory;
import org.kie.api.KieBase;
import org.kie.api.runtime.KieSession;

/** The cycle's process with service tasks that do nothing, and rule sessions that hold no rules. */
public final class EmptyProcess implements TaskHandler {
  private final KieBase noRules = KnowledgeBaseFactory.newKnowledgeBase();
  private final Engine engine;
  private final ProcessVariables variables;

  public EmptyProcess(Knowledge knowledge) {
    CompiledProcess assembly =
        CompiledProcess.of(knowledge, Knowledge.PROCESS, WhyNotTracer.NONE, RuleCache.NONE);
    RuleBase rules = assembly.rules();
    engine = assembly.engine();
    variables =
        new ProcessVariables(
            Status.SOLVED,
            1,
            1,
            0,
            "",
            0,
            false,
            false,
            "",
            new Facts(rules, Values.NONE, Request.today()));
  }

  public List<String> run() {
    ProcessRun run = engine.newRun(this, ProcessRun.Mode.DRY);
    engine.start(run);
    return run.path();
  }

  @Override
  public Facts facts() {
    return variables.facts();
  }

  @Override
  public void serve(Operation operation) {}

  @Override
  public void fire(String group) {
    KieSession session = noRules.newKieSession();
    session.fireAllRules();
    session.dispose();
  }

  @Override
  public Map<String, Object> variables() {
    return variables.byName();
  }
}
