package dev.precedent.cycle.bpmn;

import dev.precedent.formats.Element;
import dev.precedent.model.words.Spelling;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The BPMN that Precedent runs: each element with its attributes and children. Whatever is not
 * listed here is refused, so nothing that an author draws is passed over in silence.
 */
final class SupportedElements {
  private static final String NODES =
      " startEvent endEvent intermediateCatchEvent intermediateThrowEvent boundaryEvent task"
          + " serviceTask sendTask receiveTask userTask scriptTask businessRuleTask subProcess"
          + " exclusiveGateway inclusiveGateway parallelGateway eventBasedGateway sequenceFlow"
          + " laneSet textAnnotation association group";
  private static final String CALLING =
      " @operationRef @topic @type @delegateExpression @class @serviceoperation @serviceinterface"
          + " @serviceimplementation taskDefinition";
  private static final String TASK =
      " @default @implementation ioSpecification dataInputAssociation";

  /**
   * An attribute has an @ before its name. Those of Camunda's and KIE's modellers are among them.
   */
  private static final Map<String, Set<String>> PARTS =
      table(
          "process @isExecutable @processType @isClosed @packageName @version @versionTag"
              + " @historyTimeToLive @isStartableInTasklist"
              + NODES,
          "subProcess @default" + NODES,
          "laneSet lane",
          "childLaneSet lane",
          "lane flowNodeRef childLaneSet",
          "sequenceFlow @sourceRef @targetRef @isImmediate @priority conditionExpression",
          "conditionExpression @type @language",
          "startEvent @isInterrupting messageEventDefinition",
          "endEvent terminateEventDefinition messageEventDefinition errorEventDefinition"
              + " taskDefinition",
          "intermediateCatchEvent messageEventDefinition timerEventDefinition linkEventDefinition",
          "intermediateThrowEvent messageEventDefinition linkEventDefinition taskDefinition",
          "boundaryEvent @attachedToRef @cancelActivity @boundaryca @dockerinfo"
              + " messageEventDefinition timerEventDefinition errorEventDefinition",
          "messageEventDefinition @messageRef @msgref" + CALLING,
          "errorEventDefinition @errorRef @erefname",
          "linkEventDefinition source target",
          "timerEventDefinition timeDuration timeDate timeCycle",
          "timeDuration @type",
          "timeDate @type",
          "timeCycle @type",
          "task @taskName" + TASK,
          "serviceTask" + CALLING + TASK,
          "sendTask @messageRef" + CALLING + TASK,
          "receiveTask @messageRef" + TASK,
          "scriptTask @scriptFormat @default script",
          "businessRuleTask @ruleFlowGroup @decisionRef @decisionRefBinding @mapDecisionResult"
              + " calledDecision"
              + TASK,
          "userTask @candidateGroups @candidateUsers @assignee assignmentDefinition userTask"
              + " potentialOwner humanPerformer performer multiInstanceLoopCharacteristics"
              + TASK,
          "potentialOwner resourceAssignmentExpression resourceRef",
          "humanPerformer resourceAssignmentExpression resourceRef",
          "performer resourceAssignmentExpression resourceRef",
          "resourceAssignmentExpression formalExpression",
          "formalExpression @type",
          "assignmentDefinition @candidateGroups @candidateUsers @assignee",
          "multiInstanceLoopCharacteristics @isSequential @collection @elementVariable"
              + " loopCardinality completionCondition loopCharacteristics",
          "loopCharacteristics @inputCollection @inputElement",
          "loopCardinality @type @language",
          "completionCondition @type @language",
          "taskDefinition @type",
          "calledDecision @decisionId @bindingType",
          "exclusiveGateway @gatewayDirection @default @dg",
          "inclusiveGateway @gatewayDirection @default @dg",
          "parallelGateway @gatewayDirection",
          "eventBasedGateway @gatewayDirection");

  /** What is only drawn or declared, or is read as a whole elsewhere. */
  private static final Set<String> UNREAD =
      words(
          "documentation incoming outgoing textAnnotation association group metaData"
              + " signavioMetaData properties versionTag ioSpecification dataInputAssociation @id"
              + " @name @diagramRelationId @modelerTemplate @modelerTemplateVersion"
              + " @modelerTemplateIcon @asyncBefore @asyncAfter @async @exclusive @jobPriority");

  private static final Set<String> DECLARED =
      words(
          "itemDefinition message interface error signal escalation resource category collaboration"
              + " relationship documentation extensionElements BPMNDiagram process");

  /** Attributes that are taken with BPMN's own default. */
  private static final Set<String> DEFAULTS =
      words(
          "startQuantity=1 completionQuantity=1 isForCompensation=false triggeredByEvent=false"
              + " adHoc=false instantiate=false parallelMultiple=false eventGatewayType=Exclusive"
              + " behavior=All");

  /** What only another engine's screens or scheduler would use. */
  private static final Map<String, String> IDLE =
      hints(
          "@formKey @formRef @formRefBinding formData formDefinition @priority priorityDefinition"
              + " @taskPriority @candidateStarterGroups @candidateStarterUsers",
          "",
          "@dueDate @followUpDate taskSchedule",
          " For a deadline, put a timer on the task's boundary.",
          "@retries failedJobRetryTimeCycle",
          " Give a call its retries under \"calls\" in domain.yaml.",
          "@resultVariable",
          " A decision sets the attribute of its name, and a condition can read"
              + " decisions[\"NAME\"].");

  private static final Map<String, String> INSTEAD =
      hints(
          "callActivity globalTask",
          "Draw its steps in a sub-process.",
          "manualTask",
          "Use a user task for a review, or a receive task to wait for findings.",
          "transaction adHocSubProcess @triggeredByEvent",
          "Use a plain sub-process, with events on its boundary.",
          "complexGateway",
          "Use an exclusive, inclusive or parallel gateway.",
          "standardLoopCharacteristics",
          "Draw the loop with a gateway.",
          "multiInstanceLoopCharacteristics",
          "Only a user task can be repeated. Draw a loop with a gateway.",
          "loopDataInputRef inputDataItem",
          "Give a loopCardinality, or a collection.",
          "dataObject dataObjectReference dataStore dataStoreReference property dataInput"
              + " dataOutput dataOutputAssociation ioMapping inputOutput",
          "A process works on the problem and the solution. For another value, add an attribute"
              + " with weight 0; for a note, use a text annotation.",
          "signalEventDefinition escalationEventDefinition",
          "Use a message, an error, or a service task with the operation escalate.",
          "conditionalEventDefinition",
          "Use a gateway with a condition.",
          "compensateEventDefinition cancelEventDefinition @isForCompensation",
          "Catch an error on a boundary, and undo the work on that path.",
          "timerEventDefinition",
          "A timer can be an intermediate event, or stand on a boundary.",
          "onEntry-script onExit-script executionListener taskListener executionListeners"
              + " taskListeners script @expression",
          "Put the code in a script task, or in a task of your own.");

  private final ProcessFaults faults;

  SupportedElements(ProcessFaults faults) {
    this.faults = faults;
  }

  void checkFile(Element definitions, Element process) {
    definitions.children().stream()
        .filter(each -> !DECLARED.contains(each.tag()))
        .forEach(each -> refuse(each, each.tag(), definitions));
    check(process, process);
  }

  private void check(Element element, Element owner) {
    Set<String> allowed = PARTS.getOrDefault(element.tag(), Set.of());
    Element named =
        element.get("id").isEmpty() || element.tag().endsWith("Definition") ? owner : element;
    new TreeMap<>(element.attributes())
        .forEach(
            (name, value) -> {
              if (!value.isEmpty()
                  && !allowed.contains("@" + name)
                  && !UNREAD.contains("@" + name)
                  && !DEFAULTS.contains(name + "=" + value)) {
                refuse(element, "@" + name, named);
              }
            });
    for (Element child : childrenOf(element)) {
      if (child.tag().equals("metaData") && child.get("name").equals("customSLADueDate")) {
        refuse(child, "@dueDate", named);
      } else if (allowed.contains(child.tag()) && !UNREAD.contains(child.tag())) {
        check(child, named);
      } else if (!UNREAD.contains(child.tag())) {
        refuse(child, child.tag(), named);
      }
    }
  }

  /** Its children, with those of its extensions. */
  static List<Element> childrenOf(Element element) {
    return element.children().stream()
        .flatMap(
            child ->
                child.tag().equals("extensionElements")
                    ? child.children().stream()
                    : Stream.of(child))
        .toList();
  }

  private void refuse(Element place, String part, Element owner) {
    String what =
        (part.startsWith("@") ? "the attribute " + part.substring(1) : "<" + part + ">")
            + " in "
            + owner.tag()
            + " "
            + Spelling.quote(owner.get("id"));
    if (IDLE.containsKey(part)) {
      faults.warn(place.line(), what + " has no effect here." + IDLE.get(part));
    } else {
      faults.add(
          place.line(),
          what
              + " is not supported. "
              + INSTEAD.getOrDefault(
                  part, "Take it out. The manual's page on processes lists what is."));
    }
  }

  private static Map<String, Set<String>> table(String... rows) {
    return Stream.of(rows)
        .collect(
            Collectors.toMap(
                row -> row.substring(0, row.indexOf(' ')),
                row -> words(row.substring(row.indexOf(' ') + 1))));
  }

  private static Map<String, String> hints(String... pairs) {
    Map<String, String> hints = new HashMap<>();
    for (int i = 0; i < pairs.length; i += 2) {
      for (String part : words(pairs[i])) {
        hints.put(part, pairs[i + 1]);
      }
    }
    return hints;
  }

  private static Set<String> words(String text) {
    return Set.copyOf(List.of(text.split(" ", -1)));
  }
}
