package dev.precedent.cycle.engine;

import dev.precedent.knowledge.FaultCollector;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.model.Fault;
import dev.precedent.model.RuleException;
import dev.precedent.model.words.Spelling;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jbpm.bpmn2.xml.BPMNDISemanticModule;
import org.jbpm.bpmn2.xml.BPMNExtensionsSemanticModule;
import org.jbpm.bpmn2.xml.BPMNSemanticModule;
import org.jbpm.compiler.xml.XmlProcessReader;
import org.jbpm.compiler.xml.core.SemanticModules;
import org.jbpm.process.core.validation.ProcessValidationError;
import org.jbpm.ruleflow.core.RuleFlowProcess;
import org.jbpm.ruleflow.core.validation.RuleFlowProcessValidator;
import org.kie.api.definition.process.Node;
import org.kie.api.definition.process.Process;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;

/** A BPMN file, read and validated, that can name the line of an element. */
public final class ProcessFile {
  private static final Pattern GATEWAY =
      Pattern.compile("(<[\\w:]+Gateway)(?![^>]*gatewayDirection)(?=[^>]*\\sid=[\"']([^\"']+))");

  private static final Pattern GROUP = Pattern.compile("ruleFlowGroup=[\"']([^\"']+)");
  private static final Pattern REFERENCE =
      Pattern.compile("\\s(?:sourceRef|targetRef|default)=[\"']([^\"']+)");
  private static final Pattern ID = Pattern.compile("\\sid=[\"']([^\"']+)");

  /** Stands, in a timer, for the deadline of {@code domain.yaml}. */
  private static final String DEADLINE = "#{deadline}";

  private final String path;

  /** Whether an author wrote it. */
  final boolean own;

  private final String xml;
  private final RuleFlowProcess process;

  public ProcessFile(Knowledge knowledge, String path) {
    this.path = path;
    own = !knowledge.isBuiltIn(path);
    // A comment may hold elements that are switched off.
    xml = withoutComments(knowledge.text(path));
    FaultCollector mistakes = new FaultCollector();
    findDangling(mistakes);
    mistakes.refuse(RuleException::new);
    process =
        read(withDirections(xml).replace(DEADLINE, knowledge.authored().deadline().toString()));
    for (ProcessValidationError error :
        RuleFlowProcessValidator.getInstance().validateProcess(process)) {
      String message = error.getMessage();
      mistakes.add(
          fault(
              nodes().stream()
                  .map(Node::getUniqueId)
                  .filter(id -> message.contains("[" + id + "]"))
                  .findFirst()
                  .orElse(process.getId()),
              "",
              message));
    }
    mistakes.refuse(RuleException::new);
  }

  public String path() {
    return path;
  }

  /** The groups that a file's business rule tasks run, even if it is otherwise at fault. */
  public static List<String> groupsIn(String xml) {
    return GROUP.matcher(withoutComments(xml)).results().map(found -> found.group(1)).toList();
  }

  RuleFlowProcess process() {
    return process;
  }

  List<Node> nodes() {
    return process.getNodesRecursively();
  }

  /** A failure at the element with this id. */
  RuleException failure(String id, String message) {
    return new RuleException(fault(id, "", message));
  }

  /** A fault where a text first stands, from the element with this id on; else at that element. */
  Fault fault(String id, String text, String message) {
    int element =
        ID.matcher(xml)
            .results()
            .filter(found -> found.group(1).equals(id))
            .mapToInt(MatchResult::end)
            .findFirst()
            .orElse(0);
    return at(Math.max(element, xml.indexOf(text, element)), message);
  }

  private Fault at(int offset, String message) {
    return Fault.in(path, xml, (int) (xml.substring(0, offset) + ".").lines().count(), message);
  }

  /** jBPM stops at the first of these, and does not say where it is. */
  private void findDangling(FaultCollector mistakes) {
    List<String> ids = ID.matcher(xml).results().map(found -> found.group(1)).toList();
    REFERENCE
        .matcher(xml)
        .results()
        .filter(found -> !ids.contains(found.group(1)))
        .forEach(
            found ->
                mistakes.add(
                    at(
                        found.end(),
                        "no element has the id "
                            + Spelling.quote(found.group(1))
                            + "."
                            + Spelling.suggest(found.group(1), ids))));
  }

  private static String withoutComments(String xml) {
    return Pattern.compile("(?s)<!--.*?-->")
        .matcher(xml)
        .replaceAll(comment -> comment.group().replaceAll("[^\\r\\n]", ""));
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
      throw new RuleException(Fault.in(path, xml, line, String.valueOf(e.getMessage())));
    }
    if (processes.size() != 1) {
      throw new RuleException(
          Fault.of(path, "the file must hold one BPMN 2.0 process, not " + processes.size() + "."));
    }
    return (RuleFlowProcess) processes.get(0);
  }
}
