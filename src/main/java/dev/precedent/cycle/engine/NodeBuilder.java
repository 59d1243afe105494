package dev.precedent.cycle.engine;

import static java.util.Objects.requireNonNull;

import dev.precedent.cycle.bpmn.Flow;
import dev.precedent.cycle.bpmn.ProcessModel;
import dev.precedent.cycle.bpmn.Step;
import dev.precedent.cycle.bpmn.Work;
import dev.precedent.cycle.bpmn.Work.Gateway.Kind;
import dev.precedent.model.words.Spelling;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jbpm.bpmn2.xml.ProcessHandler;
import org.jbpm.process.core.context.variable.VariableScope;
import org.jbpm.process.core.event.EventTypeFilter;
import org.jbpm.process.core.impl.WorkImpl;
import org.jbpm.process.instance.impl.ReturnValueConstraintEvaluator;
import org.jbpm.ruleflow.core.Metadata;
import org.jbpm.ruleflow.core.RuleFlowProcess;
import org.jbpm.ruleflow.core.WorkflowElementIdentifierFactory;
import org.jbpm.workflow.core.Node;
import org.jbpm.workflow.core.NodeContainer;
import org.jbpm.workflow.core.impl.ConnectionImpl;
import org.jbpm.workflow.core.impl.DroolsConsequenceAction;
import org.jbpm.workflow.core.node.ActionNode;
import org.jbpm.workflow.core.node.BoundaryEventNode;
import org.jbpm.workflow.core.node.CompositeContextNode;
import org.jbpm.workflow.core.node.EndNode;
import org.jbpm.workflow.core.node.EventTrigger;
import org.jbpm.workflow.core.node.HumanTaskNode;
import org.jbpm.workflow.core.node.Join;
import org.jbpm.workflow.core.node.Split;
import org.jbpm.workflow.core.node.StartNode;
import org.jbpm.workflow.core.node.WorkItemNode;
import org.kie.kogito.internal.process.runtime.KogitoWorkflowProcess;
import org.kie.kogito.process.ProcessInstance;

/**
 * Makes jBPM's nodes for a process. jBPM takes one flow into a step and one out of it, so it gets
 * the gateways and ends that BPMN lets an author leave out. Their ids have a #.
 */
final class NodeBuilder {
  /** The names of the work items, which instances of format 1 hold too. */
  static final List<String> WORK = List.of("Human Task", "Service Task");

  /** What starts a run for a confirmed outcome. */
  static final String OUTCOME = "Message-outcome";

  private final ProcessModel model;
  private final Supplier<ProcessRun> current;
  private final Map<String, Node> entries = new HashMap<>();

  NodeBuilder(ProcessModel model, Supplier<ProcessRun> current) {
    this.model = model;
    this.current = current;
  }

  /** What makes the event on a boundary occur. */
  static String signalOf(Step event) {
    return "Boundary-" + event.id();
  }

  RuleFlowProcess build() {
    RuleFlowProcess process = new RuleFlowProcess();
    process.setId(model.id);
    process.setName(model.id);
    process.setPackageName("precedent");
    process.setType(KogitoWorkflowProcess.BPMN_TYPE);
    process.setAutoComplete(true);
    fill(process, "");
    return process;
  }

  private void fill(NodeContainer container, String parent) {
    List<Step> steps = model.steps().stream().filter(step -> step.parent().equals(parent)).toList();
    Map<Step, Node> exits = new LinkedHashMap<>();
    steps.forEach(step -> exits.put(step, place(container, step)));
    exits.forEach((step, exit) -> leave(container, step, exit));
    ProcessHandler.linkBoundaryEvents(container);
  }

  /** Adds a step with any join before it, and gives the node that its flows leave. */
  private Node place(NodeContainer container, Step step) {
    boolean joins = model.flows().stream().filter(flow -> flow.to().equals(step.id())).count() > 1;
    Kind kind = step.work() instanceof Work.Gateway gateway ? gateway.kind() : Kind.EXCLUSIVE;
    boolean isJoin = step.work() instanceof Work.Gateway && !branches(step);
    Node node = add(container, step.id(), isJoin ? join(kind) : nodeOf(step));
    entries.put(step.id(), node);
    if (joins && !isJoin) {
      Node join = add(container, step.id() + "#in", join(kind));
      connect(join, node, step.id() + "#in");
      entries.put(step.id(), join);
    }
    if (node instanceof CompositeContextNode sub) {
      fill(sub, step.id());
    }
    return node;
  }

  private boolean branches(Step step) {
    List<Flow> flows = model.leaving(step);
    return flows.size() > 1 || flows.stream().anyMatch(flow -> flow.condition().isPresent());
  }

  private Node nodeOf(Step step) {
    Work work = step.work();
    if (step.isBoundary()) {
      return boundary(step);
    } else if (work instanceof Work.Start start) {
      return start(start.outcome());
    } else if (work instanceof Work.End end) {
      return end(end.terminates());
    } else if (work instanceof Work.Gateway gateway) {
      return new Split(gateway.kind() == Kind.EXCLUSIVE ? Split.TYPE_XOR : Split.TYPE_OR);
    } else if (work instanceof Work.Sub) {
      CompositeContextNode sub = new CompositeContextNode();
      VariableScope scope = new VariableScope();
      sub.addContext(scope);
      sub.setDefaultContext(scope);
      sub.setAutoComplete(true);
      return sub;
    } else if (step.waits()
        || (work instanceof Work.Throw error && model.catcher(step, error.code()).isPresent())) {
      WorkItemNode item = work instanceof Work.Review ? new HumanTaskNode() : new WorkItemNode();
      item.setWork(new WorkImpl());
      item.getWork().setName(WORK.get(work instanceof Work.Review ? 0 : 1));
      return item;
    }
    return action(run -> run.perform(step));
  }

  private void leave(NodeContainer container, Step step, Node node) {
    List<Flow> flows = model.leaving(step);
    if (branches(step)) {
      Split split =
          node instanceof Split own
              ? own
              : add(container, step.id() + "#out", new Split(Split.TYPE_OR));
      if (!split.equals(node)) {
        connect(node, split, step.id() + "#out");
      }
      branch(container, step, split, flows);
    } else if (!flows.isEmpty()) {
      connect(node, entryOf(flows.get(0)), flows.get(0).id());
    } else if (!(node instanceof EndNode)) {
      connect(node, add(container, step.id() + "#end", end(false)), step.id() + "#end");
    }
  }

  /** A parallel split is an inclusive one too, since only that takes its flows in their order. */
  private void branch(NodeContainer container, Step step, Split split, List<Flow> flows) {
    Predicate<Flow> isUsual =
        flow ->
            flow.isDefault() || (split.getType() == Split.TYPE_XOR && flow.condition().isEmpty());
    for (Flow flow : flows) {
      constrain(
          split,
          entryOf(flow),
          flow.id(),
          isUsual.test(flow),
          () -> flow.condition().map(code -> current.get().test(code)).orElse(true));
    }
    if (flows.stream().noneMatch(isUsual)
        && flows.stream().allMatch(flow -> flow.condition().isPresent())) {
      Node none =
          add(
              container,
              step.id() + "#none",
              action(
                  run -> {
                    throw model.failure(
                        step.line(),
                        "no flow from "
                            + Spelling.quote(step.id())
                            + " has a condition that holds. Give it a default flow.");
                  }));
      constrain(split, none, step.id() + "#none", true, () -> true);
      connect(none, add(container, step.id() + "#end", end(false)), step.id() + "#end");
    }
  }

  private static void constrain(
      Split split, Node to, String id, boolean usual, Supplier<Boolean> test) {
    ReturnValueConstraintEvaluator constraint = new ReturnValueConstraintEvaluator();
    constraint.setName(id);
    constraint.setPriority(split.getDefaultOutgoingConnections().size());
    constraint.setDefault(usual);
    constraint.setEvaluator(context -> test.get());
    split.setConstraint(connect(split, to, id), constraint);
    if (usual) {
      split.setMetaData("Default", id);
    }
  }

  private Node action(Consumer<ProcessRun> work) {
    org.jbpm.process.instance.impl.Action action =
        context -> {
          ProcessRun run = current.get();
          if (!run.attempt(() -> work.accept(run)) || run.error().isPresent()) {
            ((org.jbpm.process.instance.ProcessInstance) context.getProcessInstance())
                .setState(ProcessInstance.STATE_ABORTED);
          }
        };
    ActionNode node = new ActionNode();
    node.setAction(new DroolsConsequenceAction("java", ""));
    node.getAction().setMetaData(Metadata.ACTION, action);
    return node;
  }

  private static Node boundary(Step event) {
    BoundaryEventNode node = new BoundaryEventNode();
    node.setAttachedToNodeId(event.attachedTo());
    node.setMetaData(Metadata.ATTACHED_TO, event.attachedTo());
    node.setMetaData(Metadata.CANCEL_ACTIVITY, event.interrupts());
    node.setMetaData(Metadata.SIGNAL_NAME, signalOf(event));
    node.addEventFilter(filter(signalOf(event)));
    return node;
  }

  private static Node start(boolean outcome) {
    StartNode start = new StartNode();
    if (outcome) {
      EventTrigger trigger = new EventTrigger();
      trigger.addEventFilter(filter(OUTCOME));
      start.addTrigger(trigger);
    }
    return start;
  }

  private static EventTypeFilter filter(String type) {
    EventTypeFilter filter = new EventTypeFilter();
    filter.setType(type);
    return filter;
  }

  private static Node end(boolean terminates) {
    EndNode end = new EndNode();
    end.setTerminate(terminates);
    return end;
  }

  private static Node join(Kind kind) {
    Join join = new Join();
    join.setType(
        switch (kind) {
          case EXCLUSIVE -> Join.TYPE_XOR;
          case INCLUSIVE -> Join.TYPE_OR;
          case PARALLEL -> Join.TYPE_AND;
        });
    return join;
  }

  private Node entryOf(Flow flow) {
    return requireNonNull(entries.get(flow.to()));
  }

  private static <T extends Node> T add(NodeContainer container, String id, T node) {
    node.setId(WorkflowElementIdentifierFactory.fromExternalFormat(id));
    node.setName(id);
    node.setMetaData(Metadata.UNIQUE_ID, id);
    container.addNode(node);
    return node;
  }

  private static ConnectionImpl connect(Node from, Node to, String id) {
    ConnectionImpl connection =
        new ConnectionImpl(from, Node.CONNECTION_DEFAULT_TYPE, to, Node.CONNECTION_DEFAULT_TYPE);
    connection.setMetaData(Metadata.UNIQUE_ID, id);
    return connection;
  }
}
