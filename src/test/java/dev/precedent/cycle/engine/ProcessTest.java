package dev.precedent.cycle.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.Reasoner;
import dev.precedent.model.Decision;
import dev.precedent.model.Note;
import dev.precedent.model.RuleException;
import dev.precedent.model.Status;
import dev.precedent.testing.Folder;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.SchemaFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProcessTest {
  private static final String BUILT_IN =
      new Folder(Path.of("src/main/resources/processes")).text("cycle.bpmn");
  private static final Map<String, Object> PROBLEM = Map.of("flow", 100, "head", 50);

  @TempDir Path path;

  @Test
  void theProcessIsValidBpmnWithEveryElementDrawn() throws Exception {
    SchemaFactory.newInstance(XMLConstants.W3C_XML_SCHEMA_NS_URI)
        .newSchema(getClass().getResource("/META-INF/BPMN20.xsd"))
        .newValidator()
        .validate(new StreamSource(new StringReader(BUILT_IN)));
    List<String> ids =
        Pattern.compile("<\\w+(?:Task|Gateway|Event|Flow) id=\"([^\"]+)\"")
            .matcher(BUILT_IN)
            .results()
            .map(found -> found.group(1))
            .toList();
    assertThat(ids).hasSize(52).allMatch(id -> BUILT_IN.contains("bpmnElement=\"" + id + "\""));
  }

  @Test
  void aSureAnswerEndsAtOnce() {
    Decision decision = Folder.pumps(path).solve(PROBLEM);
    assertThat(decision.steps()).containsExactly("retrieve", "reuse", "revise");
    assertThat(decision.path()).endsWith("doubtful", "answered");
  }

  @Test
  void eachGatewayTakesBothBranches() {
    Folder folder =
        Folder.pumps(path)
            .with("domain.yaml", Folder.PUMPS + "revise: {reviewUncalibrated: true}")
            .rule(
                "Only errors",
                "retain",
                "Confirmed( right == true ) StoredCase( problem.duty == 5000 )",
                "insert( new Discard( \"Known\" ) );");
    try (Reasoner reasoner = folder.open()) {
      assertThat(reasoner.solve(PROBLEM).path()).endsWith("doubtful", "review");
      assertThat(reasoner.reviews().reject(reasoner.solve(PROBLEM).id(), Note.NONE).path())
          .endsWith("review", "judged", "rejected");
      Decision accepted = reasoner.reviews().accept(reasoner.solve(PROBLEM).id(), Note.NONE);
      assertThat(accepted.path()).endsWith("judged", "known", "retain", "kept", "discarded");
      assertThat(accepted.outcome().orElseThrow().discarded()).isEqualTo("Known");
      assertThat(reasoner.cases().count()).isEqualTo(3);
      assertThat(
              reasoner
                  .reviews()
                  .correct(reasoner.solve(PROBLEM).id(), Map.of("power", 1), Note.NONE)
                  .path())
          .endsWith("kept", "store", "retained");
      assertThat(reasoner.cases().count()).isEqualTo(4);
    }
  }

  @Test
  void aDomainsOwnProcessReplacesTheBuiltInOne() {
    Folder folder =
        Folder.pumps(path)
            .with(
                "cycle.bpmn",
                BUILT_IN.replace(
                    "status == \"needs-review\"",
                    "return solution.power > 100 &amp;&amp; problem.flow > 0;"));
    assertThat(folder.solve(PROBLEM).status()).isEqualTo(Status.SOLVED);
    Decision large = folder.solve(Map.of("flow", 400, "head", 50));
    assertThat(large.status()).isEqualTo(Status.NEEDS_REVIEW);
    assertThat(large.reasons()).containsExactly("The process asks for a review");
  }

  @Test
  void anOwnProcessCanAddARuleGroupAScriptAndASecondReview() {
    String bpmn =
        insert(
            insert(
                insert(
                    BUILT_IN,
                    "revise",
                    "<businessRuleTask id=\"new\" drools:ruleFlowGroup=\"triage\"/>",
                    "triaging"),
                "retrieve",
                "<scriptTask id=\"new\"><script>coverage + 1</script></scriptTask>",
                "audit"),
            "review",
            "<userTask id=\"new\" name=\"Second\"/>",
            "second");
    try (Reasoner reasoner =
        Folder.pumps(path)
            .with("cycle.bpmn", bpmn)
            .rule("Triage", "triage", "Solution()", "insert( new Review( \"t\" ) );")
            .open()) {
      Decision decision = reasoner.solve(PROBLEM);
      assertThat(decision.steps())
          .containsExactly("retrieve", "audit", "reuse", "revise", "triage", "review");
      assertThat(
              reasoner
                  .reviews()
                  .correct(decision.id(), Map.of("power", 9), new Note("first", ""))
                  .status())
          .isEqualTo(Status.NEEDS_REVIEW);
      assertThat(reasoner.cases().find(decision.id())).isEmpty();
      assertThat(reasoner.reviews().accept(decision.id(), new Note("second", "")).status())
          .isEqualTo(Status.SOLVED);
      assertThat(reasoner.cases().find(decision.id()).orElseThrow().solution())
          .hasToString("power=9, seal=single");
    }
  }

  @Test
  void aProcessAsAModellerSavesItRuns() {
    String prefixed =
        BUILT_IN
            .replaceAll("<(/?)(?![a-z]+:|\\?)(\\w)", "<$1bpmn:$2")
            .replace("xmlns=", "xmlns:bpmn=")
            .replace("\"tFormalExpression\"", "\"bpmn:tFormalExpression\"")
            .replaceAll(" gatewayDirection=\"\\w+\"", "");
    Folder folder =
        Folder.pumps(path)
            .with("cycle.bpmn", prefixed)
            .with("domain.yaml", Folder.PUMPS + "revise: {reviewUncalibrated: true}");
    String id = folder.solve(PROBLEM).id();
    assertThat(folder.use(reasoner -> reasoner.reviews().accept(id, Note.NONE)).path())
        .endsWith("retained");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      value = {
        "status == # statsu == # does not compile",
        "status == \"needs-review\" # status # not true or false",
        "name=\"combine\" # name=\"combin\" # Did you mean \"combine\"?",
        "name=\"combine\" # name=\"store\" # nobody has confirmed",
        "</process> # </proces> # must be terminated",
        "targetRef=\"answered\" # targetRef=\"nowhere\" # nowhere"
      })
  void aFaultyProcessIsNamed(String right, String wrong, String message) {
    assertThatThrownBy(
            () ->
                Folder.pumps(path)
                    .with("cycle.bpmn", BUILT_IN.replace(right, wrong))
                    .solve(PROBLEM))
        .isInstanceOf(RuleException.class)
        .hasMessageStartingWith("cycle.bpmn:")
        .hasMessageContaining(message);
  }

  @Test
  void aLoopingProcessIsStopped() {
    String looping =
        insert(
                BUILT_IN,
                "problem",
                "<exclusiveGateway id=\"new\" gatewayDirection=\"Converging\"/>",
                "again")
            .replaceAll("(?s)<endEvent id=\"answered\".*?</endEvent>", "")
            .replace("targetRef=\"answered\"", "targetRef=\"again\"");
    assertThatThrownBy(() -> Folder.pumps(path).with("cycle.bpmn", looping).solve(PROBLEM))
        .isInstanceOf(RuleException.class)
        .hasMessageContaining("loops");
  }

  /** Puts a node after another. */
  private static String insert(String bpmn, String after, String element, String id) {
    return bpmn.replace("sourceRef=\"" + after + "\"", "sourceRef=\"" + id + "\"")
        .replace(
            "</process>",
            element.replace("\"new\"", '"' + id + '"')
                + "<sequenceFlow id=\"to-%s\" sourceRef=\"%s\" targetRef=\"%1$s\"/></process>"
                    .formatted(id, after));
  }
}
