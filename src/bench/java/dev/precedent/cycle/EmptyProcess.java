package dev.precedent.cycle;

import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.Status;
import dev.precedent.model.Values;
import dev.precedent.rules.Facts;
import dev.precedent.rules.Inquest;
import dev.precedent.rules.RuleBase;
import java.util.List;
import java.util.Map;
import org.drools.kiesession.rulebase.KnowledgeBaseFactory;
import org.kie.api.KieBase;
import org.kie.api.runtime.KieSession;

/** The cycle's process with service tasks that do nothing, and rule sessions that hold no rules. */
public final class EmptyProcess implements Leg {
  private final KieBase noRules = KnowledgeBaseFactory.newKnowledgeBase();
  private final Engine engine;
  private final Variables variables;

  public EmptyProcess(Knowledge knowledge) {
    Assembly assembly = Assembly.of(knowledge, Knowledge.PROCESS, Inquest.NONE);
    RuleBase rules = assembly.rules();
    engine = assembly.engine();
    variables =
        new Variables(Status.SOLVED, 1, 1, 0, "", false, false, new Facts(rules, Values.NONE));
  }

  public List<String> run() {
    Run run = new Run(this, false);
    engine.start(run);
    return run.path();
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
