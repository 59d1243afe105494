package dev.precedent.cycle.bpmn;

import static java.util.Objects.requireNonNull;

import dev.precedent.formats.Element;
import dev.precedent.knowledge.FaultCollector;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.Fault;
import dev.precedent.model.RuleException;
import dev.precedent.model.words.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Reads a BPMN file. What it cannot run is reported, and left out. */
public final class ProcessReader {
  private final ProcessFaults faults;
  private final Map<String, Element> byId = new HashMap<>();
  private final Map<String, Step> steps = new LinkedHashMap<>();
  private final List<Flow> flows = new ArrayList<>();

  private ProcessReader(ProcessFaults faults) {
    this.faults = faults;
  }

  /** Empty if the file holds no process whose steps and flows fit together. */
  public static Optional<ProcessModel> read(
      Knowledge knowledge, String path, FaultCollector mistakes) {
    ProcessFaults faults = new ProcessFaults(path, knowledge.text(path), mistakes);
    Optional<ProcessModel> model =
        mistakes.attempt(() -> new ProcessReader(faults).read(knowledge));
    if (!knowledge.isBuiltIn(path)) {
      model.ifPresent(each -> new FlowLint(each, faults).check());
    }
    return model;
  }

  private ProcessModel read(Knowledge knowledge) {
    Element definitions = Element.parse(faults.path(), faults.xml());
    List<Element> all = definitions.all("process");
    List<Element> run =
        all.size() > 1 ? all.stream().filter(each -> each.is("isExecutable")).toList() : all;
    if (run.size() != 1) {
      throw new RuleException(
          faults.at(
              definitions.line(),
              "the file must hold one executable BPMN 2.0 process, not " + run.size() + "."));
    }
    Element process = run.get(0);
    List<Fault> broken = new ArrayList<>();
    definitions.children().stream()
        .filter(each -> !each.tag().equals("BPMNDiagram"))
        .flatMap(Element::tree)
        .forEach(
            each -> {
              if (!each.get("id").isEmpty() && byId.put(each.get("id"), each) != null) {
                broken.add(
                    faults.at(
                        each.line(),
                        "the id " + Spelling.quote(each.get("id")) + " stands twice."));
              }
            });
    new SupportedElements(faults).checkFile(definitions, process);
    gather(process, "", new WorkReader(knowledge, process, byId, faults));
    process.tree().forEach(each -> findDangling(each, broken));
    if (!broken.isEmpty()) {
      throw new RuleException(broken);
    }
    link(process);
    List.copyOf(steps.values()).stream()
        .filter(step -> step.work() instanceof Work.Race)
        .forEach(this::attachEvents);
    return new ProcessModel(
        faults.path(), faults.xml(), process.get("id"), process.line(), steps, flows);
  }

  private void gather(Element container, String parent, WorkReader reader) {
    for (Element each : container.children()) {
      String id = each.get("id");
      if (each.tag().equals("sequenceFlow")) {
        Element source = byId.getOrDefault(each.get("sourceRef"), each);
        boolean isDefault = !id.isEmpty() && source.get("default").equals(id);
        flows.add(
            new Flow(
                id,
                each.get("sourceRef"),
                each.get("targetRef"),
                each.line(),
                each.first("conditionExpression")
                    .filter(code -> !code.content().isEmpty() && !isDefault)
                    .map(code -> reader.code(code, code.get("language"))),
                isDefault));
      }
      reader
          .read(each)
          .ifPresent(
              work -> {
                steps.put(
                    id,
                    new Step(
                        id,
                        each.get("name").isEmpty() ? id : each.get("name").replaceAll("\\s+", " "),
                        each.line(),
                        parent,
                        work,
                        each.get("attachedToRef"),
                        work instanceof Work.Catch || !each.get("cancelActivity").equals("false")));
                if (work instanceof Work.Sub) {
                  gather(each, id, reader);
                }
              });
    }
  }

  private void findDangling(Element element, List<Fault> broken) {
    if (!element.tag().matches("sequenceFlow|boundaryEvent")
        && !steps.containsKey(element.get("id"))) {
      return;
    } else if (!element.get("id").matches("[^#\\s]+")) {
      broken.add(
          faults.at(element.line(), "<" + element.tag() + "> needs an id, without spaces or #."));
    }
    List<String> references =
        element.tag().equals("sequenceFlow")
            ? List.of("sourceRef", "targetRef")
            : element.tag().equals("boundaryEvent") ? List.of("attachedToRef") : List.of();
    references.stream()
        .map(element::get)
        .filter(id -> !steps.containsKey(id))
        .forEach(
            id ->
                broken.add(
                    faults.at(
                        element.line(),
                        "no element has the id "
                            + Spelling.quote(id)
                            + "."
                            + Spelling.suggest(id, steps.keySet()))));
    String usual = element.get("default");
    if (!usual.isEmpty()
        && flows.stream()
            .noneMatch(flow -> flow.id().equals(usual) && flow.from().equals(element.get("id")))) {
      broken.add(
          faults.at(
              element.line(),
              "its default, " + Spelling.quote(usual) + ", is no flow that leaves it."));
    }
    Step from = steps.get(element.get("sourceRef"));
    Step to = steps.get(element.get("targetRef"));
    if (from != null
        && to != null
        && (!from.parent().equals(to.parent())
            || to.isBoundary()
            || to.work() instanceof Work.Start
            || from.work() instanceof Work.End)) {
      broken.add(
          faults.at(
              element.line(),
              "a flow cannot cross the border of a sub-process, enter a start or a boundary event,"
                  + " or leave an end event."));
    }
  }

  /** A link is a flow that is not drawn. */
  private void link(Element process) {
    Function<String, List<Element>> links =
        tag ->
            process
                .tree()
                .filter(
                    each -> each.tag().equals(tag) && each.first("linkEventDefinition").isPresent())
                .toList();
    Function<Element, String> name =
        event ->
            event
                .first("linkEventDefinition")
                .map(link -> link.get("name"))
                .filter(text -> !text.isEmpty())
                .orElse(event.get("name"));
    for (Element from : links.apply("intermediateThrowEvent")) {
      List<Element> targets =
          links.apply("intermediateCatchEvent").stream()
              .filter(
                  to ->
                      name.apply(to).equals(name.apply(from))
                          && parentOf(to).equals(parentOf(from)))
              .toList();
      if (targets.size() == 1) {
        flows.add(
            new Flow(
                from.get("id") + "#link",
                from.get("id"),
                targets.get(0).get("id"),
                from.line(),
                Optional.empty(),
                false));
      } else {
        faults.add(
            from.line(),
            "the link "
                + Spelling.quote(name.apply(from))
                + " needs one catching event of its name, not "
                + targets.size()
                + ".");
      }
    }
  }

  private String parentOf(Element element) {
    return Optional.ofNullable(steps.get(element.get("id"))).map(Step::parent).orElse("");
  }

  private void attachEvents(Step gateway) {
    for (Flow flow : flows.stream().filter(each -> each.from().equals(gateway.id())).toList()) {
      Step event = requireNonNull(steps.get(flow.to()));
      if ((event.work() instanceof Work.Receive || event.work() instanceof Work.Delay)
          && flow.condition().isEmpty()
          && flows.stream().filter(each -> each.to().equals(event.id())).count() == 1) {
        steps.put(event.id(), event.on(gateway.id()));
        flows.remove(flow);
      } else {
        faults.add(
            flow.line(),
            "an event-based gateway leads, without a condition, to messages and timers that nothing"
                + " else leads to.");
      }
    }
  }
}
