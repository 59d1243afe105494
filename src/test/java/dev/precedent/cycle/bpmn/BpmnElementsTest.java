package dev.precedent.cycle.bpmn;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.Authoring;
import dev.precedent.model.Decision;
import dev.precedent.testing.Bpmn;
import dev.precedent.testing.Folder;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each element of BPMN's common executable set takes effect, or is refused. The manual has this
 * table.
 */
class BpmnElementsTest {
  /**
   * A name, a part of a process, and what comes of it: the ids of its steps that run, then the
   * status and what is waited for; or what the refusal says. [a] is a step that only marks its
   * place.
   */
  private static final String ELEMENTS =
      """
      flow ¦ [a] in>a a>out ¦ a: solved
      two flows into one step ¦ [a] [b] [c] <exclusiveGateway id='g'/> in>g g>a?confidence > 2; g>b a>c b>c c>out ¦ g b c: solved
      two flows out of one step ¦ [a] [b] [c] <parallelGateway id='j'/> in>a a>b a>c b>j c>j j>out ¦ a b j c j: solved
      condition on a task's flow ¦ [a] [b] in>a?solution.power > 100; in>b?solution.power <= 100; a>out b>out ¦ b: solved
      default flow of a task ¦ [a] [b] <businessRuleTask id='t' name='revise' default='t-b'/> in>t t>a?coverage > 1; t>b a>out b>out ¦ t b: solved
      no end event ¦ [a] in>a in>out?false; ¦ a: solved
      exclusive gateway ¦ [a] [b] <exclusiveGateway id='g'/> in>g g>a?${problem.flow > 1}; g>b?problem.flow > 2; a>out b>out ¦ g a: solved
      FEEL condition ¦ [a] [b] <exclusiveGateway id='g'/> in>g g>a?=solution.seal = "single" and problem.flow > limit; g>b a>out b>out ¦ g a: solved
      faulty FEEL ¦ [a] in>a?=statsu = "solved"; a>out ¦ does not compile
      misspelt value in FEEL ¦ [a] in>a?=solution.seal = "dubble"; a>out ¦ not one of its values
      assignment as a condition ¦ [a] in>a?status = "solved"; a>out ¦ Compare with ==
      two flows without a condition ¦ [a] [b] <exclusiveGateway id='g'/> in>g g>a g>b a>out b>out ¦ can do without a condition
      inclusive gateway ¦ [a] [b] [c] <inclusiveGateway id='g'/><inclusiveGateway id='j'/> in>g g>a?true; g>b?false; g>c?true; a>j b>j c>j j>out ¦ g a j c j: solved
      parallel gateway ¦ [a] [b] <parallelGateway id='g'/><parallelGateway id='j'/> in>g g>b g>a a>j b>j j>out ¦ g b j a j: solved
      condition on a parallel gateway ¦ [a] <parallelGateway id='g'/> in>g g>a?true; g>out ¦ takes every flow
      join that waits for ever ¦ [a] <exclusiveGateway id='g'/><parallelGateway id='j'/> in>g g>a?true; g>j a>j j>out ¦ g a j: abstained
      event-based gateway ¦ <eventBasedGateway id='g'/><receiveTask id='m' name='lab'/> TIMER(intermediateCatchEvent id='t') in>g g>m g>t m>out t>out ¦ g: needs-information lab t
      complex gateway ¦ <complexGateway id='g'/> in>g g>out ¦ Use an exclusive
      sub-process ¦ <subProcess id='s'><startEvent id='i'/> [a] i>a </subProcess> in>s s>out ¦ s i a: solved
      event sub-process ¦ <subProcess id='s' triggeredByEvent='true'><startEvent id='i'/></subProcess> in>out ¦ triggeredByEvent
      transaction ¦ <transaction id='s'/> in>s s>out ¦ Use a plain sub-process
      ad hoc sub-process ¦ <adHocSubProcess id='s'/> in>s s>out ¦ Use a plain sub-process
      call activity ¦ <callActivity id='s' calledElement='x'/> in>s s>out ¦ Draw its steps in a sub-process
      task ¦ <task id='t' name='Approve'/> in>t t>out ¦ is of no kind
      manual task ¦ <manualTask id='t'/> in>t t>out ¦ Use a user task
      service task ¦ <serviceTask id='t' name='weather'/> in>t t>out ¦ t: solved
      unknown service ¦ <serviceTask id='t' camunda:delegateExpression='${wether}'/> in>t t>out ¦ Did you mean "weather"?
      user task ¦ <userTask id='t' name='Sign'/> in>t t>out ¦ t: needs-review Sign
      user task before the answer ¦ <userTask id='t'/> in>t t>retrieve ¦ would answer anew
      receive task ¦ <receiveTask id='t' name='lab'/> in>t t>out ¦ t: needs-information lab
      send task ¦ <sendTask id='t' name='note'/> in>t t>out ¦ t: solved
      script task ¦ [a] <scriptTask id='t'><script>solution.power = 500.0;</script></scriptTask> in>t t>a?solution.power == 500; a>out ¦ t a: solved
      script that sets the status ¦ <scriptTask id='t'><script>status = "solved";</script></scriptTask> in>t t>out ¦ assigns to status
      script that sets a variable ¦ <scriptTask id='t'><script>x = 5;</script></scriptTask> in>t t>out ¦ assigns to x
      script with a wrong value ¦ <scriptTask id='t'><script>solution.seal = "dubble"</script></scriptTask> in>t t>out ¦ not one of its values
      script in another language ¦ <scriptTask id='t' scriptFormat='groovy'><script>1</script></scriptTask> in>t t>out ¦ is not run
      on-entry script ¦ <userTask id='t'><extensionElements><drools:onEntry-script/></extensionElements></userTask> in>t t>out ¦ Put the code in a script task
      listener ¦ <userTask id='t'><extensionElements><camunda:taskListener/></extensionElements></userTask> in>t t>out ¦ Put the code in a script task
      rule task without its model ¦ <businessRuleTask id='t' camunda:decisionRef='x'/> in>t t>out ¦ no model in rules/
      standard loop ¦ <userTask id='t'><standardLoopCharacteristics/></userTask> in>t t>out ¦ Draw the loop
      multi-instance user task ¦ <userTask id='t'><multiInstanceLoopCharacteristics><loopCardinality>2</loopCardinality></multiInstanceLoopCharacteristics></userTask> in>t t>out ¦ t: needs-review t (1 of 2) t (2 of 2)
      multi-instance service task ¦ <serviceTask id='t' name='weather'><multiInstanceLoopCharacteristics/></serviceTask> in>t t>out ¦ Only a user task can be repeated
      complex behaviour ¦ <userTask id='t'><multiInstanceLoopCharacteristics behavior='Complex'/></userTask> in>t t>out ¦ the attribute behavior
      rendering ¦ <userTask id='t'><rendering/></userTask> in>t t>out ¦ <rendering>
      message end event ¦ <endEvent id='e' name='note'><messageEventDefinition/></endEvent> in>e in>out?false; ¦ e: solved
      terminate end event ¦ <userTask id='t'/><endEvent id='e'><terminateEventDefinition/></endEvent> in>t in>e in>out?false; ¦ t e: solved
      error end event ¦ <endEvent id='e'><errorEventDefinition/></endEvent> in>e in>out?false; ¦ e: abstained
      error on a sub-process ¦ [a] <subProcess id='s'><startEvent id='i'/><endEvent id='e'><errorEventDefinition/></endEvent> i>e </subProcess><boundaryEvent id='b' attachedToRef='s'><errorEventDefinition/></boundaryEvent> in>s s>out b>a a>out ¦ s i e b a: solved
      error that cannot come ¦ <boundaryEvent id='b' attachedToRef='revise'><errorEventDefinition/></boundaryEvent> in>out b>out ¦ never gets an error
      message throw event ¦ <intermediateThrowEvent id='t' name='note'><messageEventDefinition/></intermediateThrowEvent> in>t t>out ¦ t: solved
      message catch event ¦ <intermediateCatchEvent id='t' name='lab'><messageEventDefinition/></intermediateCatchEvent> in>t t>out ¦ t: needs-information lab
      message on a boundary ¦ <userTask id='t'/><boundaryEvent id='b' name='stop' attachedToRef='t'><messageEventDefinition/></boundaryEvent> in>t t>out ¦ t: needs-review stop t
      timer ¦ TIMER(intermediateCatchEvent id='t') in>t t>out ¦ t: needs-information t
      timer on a task that does not wait ¦ TIMER(boundaryEvent id='b' attachedToRef='revise') in>out b>out ¦ can never occur
      faulty timer ¦ <intermediateCatchEvent id='t'><timerEventDefinition><timeDuration>4h</timeDuration></timerEventDefinition></intermediateCatchEvent> in>t t>out ¦ is no timer
      timer start event ¦ TIMER(startEvent id='t') in>out t>out ¦ A timer can be an intermediate event
      another message start event ¦ <startEvent id='t' name='order'><messageEventDefinition/></startEvent> in>out t>out ¦ only the message "outcome"
      link ¦ <intermediateThrowEvent id='a'><linkEventDefinition name='x'/></intermediateThrowEvent><intermediateCatchEvent id='b'><linkEventDefinition name='x'/></intermediateCatchEvent> in>a b>out ¦ a b: solved
      signal ¦ <endEvent id='e'><signalEventDefinition/></endEvent> in>e ¦ Use a message
      escalation ¦ <endEvent id='e'><escalationEventDefinition/></endEvent> in>e ¦ Use a message
      conditional event ¦ <intermediateCatchEvent id='t'><conditionalEventDefinition/></intermediateCatchEvent> in>t t>out ¦ Use a gateway
      compensation ¦ <endEvent id='e'><compensateEventDefinition/></endEvent> in>e ¦ undo the work
      cancel ¦ <endEvent id='e'><cancelEventDefinition/></endEvent> in>e ¦ undo the work
      multiple event ¦ <endEvent id='e' name='x'><messageEventDefinition/><terminateEventDefinition/></endEvent> in>e ¦ one trigger
      data object ¦ <dataObject id='d'/> in>out ¦ add an attribute
      data store ¦ <dataStoreReference id='d'/> in>out ¦ add an attribute
      property ¦ <property id='d'/> in>out ¦ add an attribute
      data input ¦ <userTask id='t'><ioSpecification><dataInput id='d' name='x'/></ioSpecification></userTask> in>t t>out ¦ the dataInput "x"
      data association ¦ <userTask id='t'><dataOutputAssociation/></userTask> in>t t>out ¦ <dataOutputAssociation>
      correlation ¦ <correlationSubscription/> in>out ¦ <correlationSubscription>
      annotation, association, group ¦ [a] <textAnnotation id='n'><text>x</text></textAnnotation><association id='l' sourceRef='a' targetRef='n'/><group id='r'/> in>a a>out ¦ a: solved
      step that is never reached ¦ [a] in>out a>out ¦ is never reached
      an element that nobody has thought of ¦ <teleport id='t'/> in>out ¦ <teleport>
      an attribute that nobody has thought of ¦ <userTask id='t' camunda:skipIf='x'/> in>t t>out ¦ the attribute skipIf
      """;

  static Stream<Arguments> elements() {
    return ELEMENTS.lines().map(line -> Arguments.of((Object[]) line.split(" ¦ ", -1)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("elements")
  void anElementTakesEffectOrIsRefusedAtItsLine(
      String name, String part, String expected, @TempDir Path path) {
    String xml =
        part.replaceAll("\\[(\\w)]", "<intermediateThrowEvent id='$1'/>")
            .replaceAll(
                "TIMER\\((\\w+)(.*?)\\)",
                "<$1$2><timerEventDefinition><timeDuration>P1D</timeDuration></timerEventDefinition></$1>");
    Folder folder =
        Folder.pumps(path)
            .with("domain.yaml", Folder.PUMPS + "retrieval: {k: 1}\nconstants: {limit: 30}")
            .with("cycle.bpmn", Bpmn.PLAIN.after(xml).toString());

    if (expected.matches("[a-z ]+: (solved|abstained|needs).*")) {
      Decision decision = folder.solve(Map.of("flow", 100, "head", 50));
      String ran = decision.path().stream().filter(id -> id.length() == 1).collect(joining(" "));
      String waits =
          decision.process().waits().stream().map(wait -> " " + wait.name()).collect(joining());
      assertThat(ran + ": " + decision.status() + waits).as(name).isEqualTo(expected);
      assertThat(folder.use(reasoner -> reasoner.decisions().replay(decision.id())).differences())
          .isEmpty();
    } else {
      assertThat(Authoring.in(path).check().problems())
          .as(name)
          .anyMatch(each -> each.line() > 3 && each.message().contains(expected));
    }
  }
}
