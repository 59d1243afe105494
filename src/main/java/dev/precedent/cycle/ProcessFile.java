package dev.precedent.cycle;

import dev.precedent.model.RuleException;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jbpm.bpmn2.xml.BPMNDISemanticModule;
import org.jbpm.bpmn2.xml.BPMNExtensionsSemanticModule;
import org.jbpm.bpmn2.xml.BPMNSemanticModule;
import org.jbpm.compiler.xml.XmlProcessReader;
import org.jbpm.compiler.xml.core.SemanticModules;
import org.jbpm.process.core.validation.ProcessValidationError;
import org.jbpm.ruleflow.core.RuleFlowProcess;
import org.jbpm.ruleflow.core.validation.RuleFlowProcessValidator;
import org.jbpm.workflow.core.node.RuleSetNode;
import org.kie.api.definition.process.Node;
import org.kie.api.definition.process.Process;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;

/** A BPMN file, read and validated, that can name the line of an element. */
final class ProcessFile {
  private static final Pattern GATEWAY =
      Pattern.compile("(<[\\w:]+Gateway)(?![^>]*gatewayDirection)(?=[^>]*\\sid=[\"']([^\"']+))");

  final String path;
  private final String xml;
  private final RuleFlowProcess process;

  ProcessFile(String path, String xml) {
    this.path = path;
    this.xml = xml;
    this.process = read(withDirections(xml));
    for (ProcessValidationError error :
        RuleFlowProcessValidator.getInstance().validateProcess(process)) {
      String message = error.getMessage();
      throw fault(
          nodes().stream()
              .map(Node::getUniqueId)
              .filter(id -> message.contains("[" + id + "]"))
              .findFirst()
              .orElse(process.getId()),
          message);
    }
  }

  RuleFlowProcess process() {
    return process;
  }

  List<Node> nodes() {
    return process.getNodesRecursively();
  }

  /** The groups that its business rule tasks run. */
  List<String> groups() {
    return nodes().stream()
        .filter(RuleSetNode.class::isInstance)
        .map(node -> ((RuleSetNode) node).getRuleType().getName())
        .toList();
  }

  /** A fault at the element with this id. */
  RuleException fault(String id, String message) {
    Matcher element = Pattern.compile("\\sid=[\"']" + Pattern.quote(id) + "[\"']").matcher(xml);
    long line = element.find() ? xml.substring(0, element.end()).lines().count() : 1;
    return new RuleException(path + ":" + line + ": " + message);
  }

  /** jBPM needs each gateway's direction, which most modellers leave to be seen from its flows. */
  private static String withDirections(String xml) {
    return GATEWAY
        .matcher(xml)
        .replaceAll(
            gateway -> {
              long outgoing =
                  Pattern.compile("sourceRef=[\"']" + Pattern.quote(gateway.group(2)) + "[\"']")
                      .matcher(xml)
                      .results()
                      .count();
              return "$1 gatewayDirection=\"" + (outgoing > 1 ? "Diverging" : "Converging") + "\"";
            });
  }

  private RuleFlowProcess read(String xml) {
    SemanticModules modules = new SemanticModules();
    modules.addSemanticModule(new BPMNSemanticModule());
    modules.addSemanticModule(new BPMNExtensionsSemanticModule());
    modules.addSemanticModule(new BPMNDISemanticModule());
    List<Process> processes;
    try {
      processes =
          new XmlProcessReader(modules, ProcessFile.class.getClassLoader())
              .read(new StringReader(xml));
    } catch (SAXException | IOException | RuntimeException e) {
      int line = e instanceof SAXParseException placed ? Math.max(1, placed.getLineNumber()) : 1;
      throw new RuleException(path + ":" + line + ": " + e.getMessage(), e);
    }
    if (processes.size() != 1) {
      throw new RuleException(
          path + ":1: the file must hold one BPMN 2.0 process, not " + processes.size() + ".");
    }
    return (RuleFlowProcess) processes.get(0);
  }
}
