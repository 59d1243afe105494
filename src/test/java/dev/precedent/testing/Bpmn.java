package dev.precedent.testing;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Builds a process around the usual tasks. A part is elements and flows: {@code a>b} is a flow, and
 * {@code a>b?CONDITION} one with a condition. {@code in} and {@code out} are the part's own ends.
 */
public record Bpmn(String declarations, String before, String after) {
  /** Never reviews, and retains what is confirmed. */
  public static final Bpmn PLAIN = new Bpmn("", "in>out", "in>out");

  private static final Pattern FLOW =
      Pattern.compile("(?<!\\S)([\\w-]+)>([\\w-]+)(?:\\?([^;\\n]*))?(?:;|(?=\\s|$))");

  /** With a part before the retrieval. */
  public Bpmn before(String part) {
    return new Bpmn(declarations, part, after);
  }

  /** With a part after the group revise. */
  public Bpmn after(String part) {
    return new Bpmn(declarations, before, part);
  }

  /** With some elements beside the process. */
  public Bpmn declaring(String elements) {
    return new Bpmn(elements, before, after);
  }

  @Override
  public String toString() {
    return """
    <definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" xmlns:drools="http://www.jboss.org/drools"
        xmlns:camunda="http://camunda.org/schema/1.0/bpmn" xmlns:zeebe="http://camunda.org/schema/zeebe/1.0" id="all">
    %s<process id="own" isExecutable="true">
    %s
    %s
    %s
    </process></definitions>
    """
        .formatted(
            declarations,
            flows(before, "start", "retrieve"),
            flows(after, "revise", "judged"),
            flows(
                """
                <startEvent id="start"/><serviceTask id="retrieve" name="retrieve"/><businessRuleTask id="adapt" name="adapt"/>
                <serviceTask id="combine" name="combine"/><businessRuleTask id="transform" name="transform"/>
                <businessRuleTask id="revise" name="revise"/><exclusiveGateway id="judged"/><endEvent id="end"/>
                <startEvent id="confirmed" name="outcome"><messageEventDefinition/></startEvent>
                <businessRuleTask id="retain" name="retain"/><exclusiveGateway id="kept"/><serviceTask id="store" name="store"/>
                retrieve>adapt adapt>combine combine>transform transform>revise confirmed>retain retain>kept store>end
                judged>end?verdict == "" || verdict == "reject"; judged>retain kept>store?retain; kept>end
                """,
                "",
                ""));
  }

  private static String flows(String part, String in, String out) {
    return FLOW.matcher(part)
        .replaceAll(
            flow -> {
              String from = flow.group(1).equals("in") ? in : flow.group(1);
              String to = flow.group(2).equals("out") ? out : flow.group(2);
              return Matcher.quoteReplacement(
                  "<sequenceFlow id=\"%s-%s\" sourceRef=\"%1$s\" targetRef=\"%2$s\">%s</sequenceFlow>"
                      .formatted(
                          from,
                          to,
                          flow.group(3) == null
                              ? ""
                              : "<conditionExpression><![CDATA["
                                  + flow.group(3)
                                  + "]]></conditionExpression>"));
            });
  }
}
