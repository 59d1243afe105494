package dev.precedent.cycle.bpmn;

import dev.precedent.calls.CallMaker;
import dev.precedent.calls.ServiceTask;
import dev.precedent.calls.ServiceTasks;
import dev.precedent.cycle.bpmn.Code.Language;
import dev.precedent.formats.Element;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.InputException;
import dev.precedent.model.words.Spelling;
import dev.precedent.rules.FactCatalog;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Tells what an element does, in whichever way its modeller has spelt that. */
final class WorkReader {
  private static final Set<String> KIE_INPUTS =
      Set.of(
          "TaskName",
          "NodeName",
          "Skippable",
          "GroupId",
          "ActorId",
          "namespace",
          "model",
          "decision",
          "fileName");
  private static final Set<String> IDLE_INPUTS =
      Set.of("Comment", "Description", "Priority", "CreatedBy", "Content");

  private final Knowledge knowledge;
  private final Map<String, Element> byId;
  private final ProcessFaults faults;
  private final ReviewReader reviews;

  WorkReader(
      Knowledge knowledge, Element process, Map<String, Element> byId, ProcessFaults faults) {
    this.knowledge = knowledge;
    this.byId = byId;
    this.faults = faults;
    reviews = new ReviewReader(process, this, faults);
  }

  /** Empty for what is no step. One that is refused only passes on. */
  Optional<Work> read(Element element) {
    String tag = element.tag();
    Map<String, String> inputs = inputs(element);
    return Optional.ofNullable(
        switch (tag) {
          case "startEvent",
              "endEvent",
              "intermediateCatchEvent",
              "intermediateThrowEvent",
              "boundaryEvent" ->
              event(element);
          case "task", "serviceTask" -> service(element);
          case "sendTask" -> sending(element, element);
          case "receiveTask" -> new Work.Receive(messageOf(element, element));
          case "userTask" -> reviews.read(element, inputs);
          case "businessRuleTask" -> rules(element, inputs);
          case "scriptTask" -> script(element);
          case "subProcess" -> new Work.Sub();
          case "eventBasedGateway" -> new Work.Race();
          case "exclusiveGateway", "inclusiveGateway", "parallelGateway" ->
              new Work.Gateway(
                  Work.Gateway.Kind.valueOf(tag.replace("Gateway", "").toUpperCase(Locale.ROOT)));
          default ->
              tag.matches(".*(Task|Gateway|Activity|SubProcess)|transaction")
                  ? new Work.Pass()
                  : null;
        });
  }

  /** An expression or a script, in the language that its attribute names. */
  Code code(Element element, String language) {
    if (!language.matches("(?i)|.*(feel|mvel|juel|\\bjava\\b).*")) {
      faults.add(
          element.line(),
          "code in " + language + " is not run. Write it in MVEL, and take the language off.");
    }
    return Code.of(
        element.content(),
        language.matches("(?i).*feel.*") ? Language.FEEL : Language.MVEL,
        element.line());
  }

  /** The name of what an attribute or a text refers to; else that reference itself. */
  String nameOf(String reference) {
    Element named = byId.get(reference.replaceFirst(".*:", ""));
    return named == null || named.get("name").isEmpty() ? reference : named.get("name");
  }

  static Optional<Element> extension(Element element, String tag) {
    return element.first("extensionElements").flatMap(all -> all.first(tag));
  }

  private Work event(Element event) {
    List<Element> triggers =
        event.children().stream().filter(child -> child.tag().endsWith("EventDefinition")).toList();
    String tag = event.tag();
    if (triggers.size() > 1) {
      faults.add(event.line(), "an event can have one trigger. Draw an event for each.");
    } else if (triggers.isEmpty() && tag.matches("intermediateCatchEvent|boundaryEvent")) {
      faults.add(
          event.line(),
          "the event "
              + Spelling.quote(event.get("id"))
              + " waits for nothing. Make it a message or a timer.");
    }
    Element trigger = triggers.isEmpty() ? event : triggers.get(0);
    boolean catches = tag.matches("intermediateCatchEvent|boundaryEvent");
    if (tag.equals("startEvent")) {
      boolean message = trigger.tag().equals("messageEventDefinition");
      if (message && !messageOf(event, trigger).equalsIgnoreCase("outcome")) {
        faults.add(
            event.line(),
            "only the message \"outcome\" starts a run. For a new problem, use a start event"
                + " without a trigger.");
      }
      return new Work.Start(!triggers.isEmpty());
    }
    return switch (trigger.tag()) {
      case "messageEventDefinition" ->
          catches ? new Work.Receive(messageOf(event, trigger)) : sending(event, trigger);
      case "timerEventDefinition" -> timer(trigger);
      case "errorEventDefinition" ->
          catches ? new Work.Catch(errorOf(trigger)) : new Work.Throw(errorOf(trigger));
      case "terminateEventDefinition" -> new Work.End(true);
      default -> tag.equals("endEvent") ? new Work.End(false) : new Work.Pass();
    };
  }

  private Work timer(Element trigger) {
    Element when =
        trigger.children().stream()
            .filter(child -> child.tag().startsWith("time"))
            .findFirst()
            .orElse(trigger);
    Code code =
        Code.of(
            when.content()
                .replaceAll("[#$]\\{deadline}", knowledge.authored().deadline().toString()),
            Language.TEXT,
            when.line());
    try {
      if (code.language() == Language.TEXT) {
        var unused = Schedule.next(code.text(), 0, Instant.now());
      }
    } catch (InputException e) {
      faults.add(when.line(), String.valueOf(e.getMessage()));
    }
    return new Work.Delay(code);
  }

  private String errorOf(Element trigger) {
    Element error = byId.get(trigger.get("errorRef"));
    return error == null ? "" : error.get("errorCode");
  }

  private String messageOf(Element step, Element trigger) {
    String name =
        trigger.get("messageRef").isEmpty() ? step.get("name") : nameOf(trigger.get("messageRef"));
    if (name.isEmpty()) {
      faults.add(
          step.line(), "the message of " + Spelling.quote(step.get("id")) + " needs a name.");
    }
    return name;
  }

  /** A message is an event of the decision, unless something is named to deliver it. */
  private Work sending(Element step, Element trigger) {
    String call = implementation(trigger).or(() -> implementation(step)).orElse("");
    return call.isEmpty() ? new Work.Send(messageOf(step, trigger)) : operation(step, call);
  }

  private Work service(Element task) {
    Optional<String> named = implementation(task);
    if (named.isEmpty() && task.tag().equals("task")) {
      faults.add(
          task.line(),
          "the task "
              + Spelling.quote(task.get("id"))
              + " is of no kind, and would do nothing. Make it a service, user, business rule,"
              + " script, send or receive task.");
      return new Work.Pass();
    }
    return operation(task, named.orElse(task.get("name")));
  }

  private Optional<String> implementation(Element task) {
    return Stream.of(
            task.get("operationRef").isEmpty() ? "" : nameOf(task.get("operationRef")),
            task.get("serviceoperation"),
            task.get("taskName"),
            task.get("topic"),
            Code.of(task.get("delegateExpression"), Language.TEXT, 0).text(),
            task.get("class"),
            extension(task, "taskDefinition").map(each -> each.get("type")).orElse(""))
        .filter(name -> !name.isEmpty())
        .findFirst();
  }

  private Work operation(Element task, String name) {
    List<String> builtIn = Operation.namesIn(faults.path());
    if (builtIn.contains(Spelling.fold(name))) {
      return new Work.Serve(Operation.valueOf(name.toUpperCase(Locale.ROOT)));
    }
    String call = ServiceTasks.find(name).map(ServiceTask::name).orElse(name);
    List<String> own =
        Stream.concat(
                knowledge.authored().rules().calls().keySet().stream(),
                ServiceTasks.names().stream())
            .toList();
    if (!own.contains(call)) {
      faults.add(
          task.line(),
          "the task %s names %s, which is no operation, no handler on the class path, and not under \"calls\" in domain.yaml.%s"
              .formatted(
                  Spelling.quote(task.get("id")),
                  Spelling.quote(name),
                  Spelling.suggest(name, Stream.concat(builtIn.stream(), own.stream()).toList())));
    }
    return new Work.Call(call, CallMaker.longest(knowledge.authored().rules().limitsOf(call)));
  }

  private Work rules(Element task, Map<String, String> inputs) {
    String file = inputs.getOrDefault("fileName", "").replaceFirst(".*/", "");
    return Stream.of(
            task.get("decisionRef"),
            extension(task, "calledDecision").map(each -> each.get("decisionId")).orElse(""),
            inputs.getOrDefault("decision", ""),
            inputs.getOrDefault("model", file))
        .filter(name -> !name.isEmpty())
        .findFirst()
        .map(name -> new Work.Rules(name, true))
        .orElseGet(
            () ->
                task.get("ruleFlowGroup").isEmpty()
                    ? new Work.Rules(
                        FactCatalog.GROUPS.contains(Spelling.fold(task.get("name")))
                            ? Spelling.fold(task.get("name"))
                            : task.get("name"),
                        false)
                    : new Work.Rules(task.get("ruleFlowGroup"), false));
  }

  private Work script(Element task) {
    Code code = code(task.first("script").orElse(task), task.get("scriptFormat"));
    if (code.text().isEmpty() || code.language() == Language.FEEL) {
      faults.add(
          task.line(),
          "the script task "
              + Spelling.quote(task.get("id"))
              + " needs a script in MVEL, such as solution.power = 5.0;");
      return new Work.Pass();
    }
    return new Work.Script(code);
  }

  /** KIE's modeller writes a task's settings as inputs, each with a constant assigned to it. */
  private Map<String, String> inputs(Element task) {
    Map<String, String> inputs = new HashMap<>();
    String instead =
        " is not supported. A task works on the problem and the solution as a whole. Take it out.";
    for (Element association : task.all("dataInputAssociation")) {
      String name = nameOf(association.first("targetRef").map(Element::content).orElse(""));
      Optional<Element> from = association.first("assignment").flatMap(each -> each.first("from"));
      if (from.isPresent() && KIE_INPUTS.contains(name)) {
        inputs.put(name, from.get().content());
      } else if (from.isPresent() && IDLE_INPUTS.contains(name)) {
        faults.warn(association.line(), "the input " + name + " has no effect here.");
      } else {
        faults.add(
            association.line(), "the data input of " + Spelling.quote(task.get("id")) + instead);
      }
    }
    task.all("ioSpecification").stream()
        .flatMap(all -> all.children().stream())
        .filter(
            each ->
                each.tag().equals("dataOutput")
                    || (each.tag().equals("dataInput")
                        && !KIE_INPUTS.contains(each.get("name"))
                        && !IDLE_INPUTS.contains(each.get("name"))))
        .forEach(
            each ->
                faults.add(
                    each.line(),
                    "the " + each.tag() + " " + Spelling.quote(each.get("name")) + instead));
    return inputs;
  }
}
