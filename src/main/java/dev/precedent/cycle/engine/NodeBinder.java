package dev.precedent.cycle.engine;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.precedent.knowledge.FaultCollector;
import dev.precedent.model.RuleException;
import dev.precedent.model.words.Spelling;
import dev.precedent.rules.FactCatalog;
import dev.precedent.rules.drools.RuleBase;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jbpm.process.instance.impl.ReturnValueConstraintEvaluator;
import org.jbpm.workflow.core.Constraint;
import org.jbpm.workflow.core.impl.DroolsConsequenceAction;
import org.jbpm.workflow.core.node.ActionNode;
import org.jbpm.workflow.core.node.BoundaryEventNode;
import org.jbpm.workflow.core.node.CompositeNode;
import org.jbpm.workflow.core.node.EndNode;
import org.jbpm.workflow.core.node.HumanTaskNode;
import org.jbpm.workflow.core.node.Join;
import org.jbpm.workflow.core.node.RuleSetNode;
import org.jbpm.workflow.core.node.Split;
import org.jbpm.workflow.core.node.StartNode;
import org.jbpm.workflow.core.node.WorkItemNode;
import org.jbpm.workflow.instance.node.RuleSetNodeInstance;
import org.jbpm.workflow.instance.rule.RuleFlowGroupRuleType;
import org.jspecify.annotations.Nullable;
import org.kie.api.definition.process.Connection;
import org.kie.api.definition.process.Node;
import org.mvel2.MVEL;
import org.mvel2.ParserConfiguration;
import org.mvel2.ParserContext;

/**
 * Connects a process's nodes to the current run. jBPM leaves this to generated code: without it a
 * condition is ignored in silence, and a rule task fails.
 */
final class NodeBinder {
  private static final Pattern DURATION =
      Pattern.compile("P(?=.*\\d)(\\d+D)?(T(?=\\d)(\\d+H)?(\\d+M)?(\\d+(\\.\\d+)?S)?)?");

  private final ProcessFile file;
  private final RuleBase rules;
  private final Map<String, Class<?>> types;
  private final Supplier<ProcessRun> current;
  private final FaultCollector mistakes = new FaultCollector();

  NodeBinder(
      ProcessFile file, RuleBase rules, Map<String, Class<?>> types, Supplier<ProcessRun> current) {
    this.types = types;
    this.file = file;
    this.rules = rules;
    this.current = current;
  }

  /** Connects every node, or throws the faults of all. */
  void connect() {

    file.nodes().forEach(this::connect);
    mistakes.refuse(RuleException::new);
  }

  /** What a service task does. */
  Operation operation(WorkItemNode task) {
    return Operation.valueOf(operationName(task).toUpperCase(Locale.ROOT));
  }

  private void connect(Node node) {
    String id = node.getUniqueId();
    if (node instanceof RuleSetNode task && task.getRuleType().isRuleFlowGroup()) {
      String group = task.getRuleType().getName();
      List<String> near = Spelling.near(group, FactCatalog.GROUPS);
      if (!rules.hasGroup(group) && !near.isEmpty() && !near.contains(group)) {
        mistakes.add(
            file.fault(
                id,
                group,
                "no rule is in group "
                    + Spelling.quote(group)
                    + "."
                    + Spelling.suggest(group, near)));
      }
      task.setRuleType(new GroupTask(group));
    } else if (node instanceof BoundaryEventNode event) {
      requireDeadline(event);
    } else if (node instanceof Split gateway) {
      connect(gateway);
    } else if (node instanceof ActionNode task
        && "ScriptTask".equals(task.getMetaData("NodeType"))) {
      connect(task);
    } else if (node instanceof WorkItemNode task && !(node instanceof HumanTaskNode)) {
      String name = operationName(task);
      List<String> known = Operation.namesIn(file.path());
      if (!known.contains(name)) {
        mistakes.add(
            file.fault(
                id,
                "",
                "task %s must be a service task with one of this process's operations, not %s.%s"
                    .formatted(
                        Spelling.quote(id), Spelling.quote(name), Spelling.suggest(name, known))));
      }
    } else if (Stream.of(
            StartNode.class, EndNode.class, Join.class, HumanTaskNode.class, CompositeNode.class)
        .noneMatch(kind -> kind.isInstance(node))) {
      mistakes.add(
          file.fault(
              id,
              "",
              Spelling.quote(id)
                  + " is a kind of node that the cycle does not run. Use service, business rule,"
                  + " script and user tasks, their timers, gateways and sub-processes."));
    }
  }

  private void requireDeadline(BoundaryEventNode event) {
    String duration = Objects.toString(event.getMetaData("TimeDuration"), "");
    boolean onReview =
        file.nodes().stream()
            .anyMatch(
                node ->
                    node instanceof HumanTaskNode
                        && node.getUniqueId().equals(event.getAttachedToNodeId()));
    if (!onReview || !DURATION.matcher(duration).matches()) {
      mistakes.add(
          file.fault(
              event.getUniqueId(),
              "",
              "a boundary event must be a timer on a user task, with a duration such as PT4H, P2D"
                  + " or #{deadline}."));
    }
  }

  private static String operationName(WorkItemNode task) {
    return Objects.toString(task.getWork().getParameter("Operation"), "");
  }

  private void connect(Split gateway) {
    if (gateway.getType() != Split.TYPE_XOR && gateway.getType() != Split.TYPE_OR) {
      return;
    }
    for (Connection flow : gateway.getDefaultOutgoingConnections()) {
      Collection<Constraint> written =
          requireNonNullElse(gateway.getConstraints(flow), List.<Constraint>of());
      for (Constraint condition : new ArrayList<>(written)) {
        if (condition != null && !condition.isDefault()) {
          Supplier<@Nullable Object> compiled =
              compile(flow.getUniqueId(), condition.getConstraint(), true);
          ReturnValueConstraintEvaluator evaluator = new ReturnValueConstraintEvaluator();
          evaluator.setName(condition.getName());
          evaluator.setConstraint(condition.getConstraint());
          evaluator.setPriority(condition.getPriority());
          evaluator.setEvaluator(context -> Objects.equals(compiled.get(), true));
          gateway.setConstraint(flow, evaluator);
        }
      }
    }
  }

  private void connect(ActionNode task) {
    Supplier<@Nullable Object> script =
        compile(
            task.getUniqueId(),
            ((DroolsConsequenceAction) task.getAction()).getConsequence(),
            false);
    org.jbpm.process.instance.impl.Action action =
        context -> {
          current.get().step(task.getUniqueId());
          var unused = script.get();
        };
    task.getAction().setMetaData("Action", action);
  }

  private Supplier<@Nullable Object> compile(String id, String code, boolean condition) {
    ParserConfiguration configuration = new ParserConfiguration();
    configuration.setClassLoader(rules.problemClass().getClassLoader());
    ParserContext context = new ParserContext(configuration);
    context.setStrongTyping(true);

    types.forEach(context::addInput);
    String start = code.strip().replaceFirst("(?s)[<>&\"'\\n].*", "");
    Serializable compiled;
    try {
      compiled = MVEL.compileExpression(code.strip(), context);
    } catch (RuntimeException e) {
      mistakes.add(
          file.fault(
              id,
              start,
              "%s does not compile: %s It can read %s."
                  .formatted(
                      Spelling.quote(code.strip()),
                      firstLine(e),
                      String.join(", ", types.keySet()))));
      return () -> null;
    }
    if (condition && file.own) {
      rules.check(
          code, ProcessVariables.WORDS, message -> file.fault(id, start, message), mistakes);
    }
    return () -> {
      AtomicReference<@Nullable Object> result = new AtomicReference<>();
      ProcessRun run = current.get();
      run.attempt(() -> result.set(execute(id, compiled, run, condition)));
      return result.get();
    };
  }

  private @Nullable Object execute(
      String id, Serializable compiled, ProcessRun run, boolean condition) {
    Map<String, Object> variables = run.tasks.variables();
    Object result;
    try {
      result = MVEL.executeExpression(compiled, variables);
    } catch (RuntimeException e) {
      throw file.failure(id, Spelling.quote(id) + " failed: " + firstLine(e));
    }
    if (!condition && !run.tasks.variables().toString().equals(read(variables).toString())) {
      throw file.failure(
          id,
          "the script "
              + Spelling.quote(id)
              + " changes a value, which has no effect. Only rules can edit the answer.");
    } else if (condition && !(result instanceof Boolean)) {
      throw file.failure(
          id,
          "the condition of " + Spelling.quote(id) + " gave " + result + ", not true or false.");
    }
    return result;
  }

  /** The given variables, without any that a script added. */
  private Map<String, Object> read(Map<String, Object> variables) {
    variables.keySet().retainAll(types.keySet());
    return variables;
  }

  private static String firstLine(RuntimeException e) {
    return String.valueOf(e.getMessage())
        .lines()
        .limit(2)
        .filter(line -> !line.startsWith("[Near"))
        .collect(joining(" "));
  }

  private final class GroupTask extends RuleFlowGroupRuleType {
    GroupTask(String group) {
      super(group);
    }

    @Override
    public void evaluate(RuleSetNodeInstance task) {
      ProcessRun run = current.get();
      run.step(name.equals("adapt") || name.equals("transform") ? Operation.COMBINE.step : name);
      if (run.attempt(() -> run.tasks.fire(name))) {
        task.removeEventListeners();
        task.triggerCompleted();
      }
    }
  }
}
