<?xml version="1.0" encoding="UTF-8"?>
<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" xmlns:flowable="http://flowable.org/bpmn"
             xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" targetNamespace="urn:example:repair">
  <message id="reviewed" name="reviewed"/>

  <process id="repair" name="Plan a pump's repair" isExecutable="true">
    <startEvent id="reported" name="Fault reported"/>
    <!-- A job, so that Flowable repeats the call if it fails. Its key makes that safe. -->
    <serviceTask id="decide" name="Ask Precedent" flowable:async="true"
                 flowable:expression="${precedent.decide(execution)}">
      <extensionElements>
        <flowable:failedJobRetryTimeCycle>R20/PT5S</flowable:failedJobRetryTimeCycle>
      </extensionElements>
    </serviceTask>
    <exclusiveGateway id="doubtful" name="Needs review?" default="sure"/>
    <intermediateCatchEvent id="wait" name="Review has ended">
      <messageEventDefinition messageRef="reviewed"/>
    </intermediateCatchEvent>
    <serviceTask id="fetch" name="Fetch the decision" flowable:expression="${precedent.fetch(execution)}"/>
    <userTask id="plan" name="Plan the work"/>
    <endEvent id="planned" name="Planned"/>

    <sequenceFlow id="reported-decide" sourceRef="reported" targetRef="decide"/>
    <sequenceFlow id="decide-doubtful" sourceRef="decide" targetRef="doubtful"/>
    <sequenceFlow id="unsure" sourceRef="doubtful" targetRef="wait">
      <conditionExpression xsi:type="tFormalExpression">${status == 'needs-review'}</conditionExpression>
    </sequenceFlow>
    <sequenceFlow id="sure" sourceRef="doubtful" targetRef="plan"/>
    <sequenceFlow id="wait-fetch" sourceRef="wait" targetRef="fetch"/>
    <sequenceFlow id="fetch-doubtful" sourceRef="fetch" targetRef="doubtful"/>
    <sequenceFlow id="plan-planned" sourceRef="plan" targetRef="planned"/>
  </process>
</definitions>
