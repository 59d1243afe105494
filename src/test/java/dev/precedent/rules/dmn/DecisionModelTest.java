package dev.precedent.rules.dmn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.Authoring;
import dev.precedent.model.Decision;
import dev.precedent.model.Firing;
import dev.precedent.model.Note;
import dev.precedent.model.RuleException;
import dev.precedent.model.Status;
import dev.precedent.testing.Bpmn;
import dev.precedent.testing.Folder;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DecisionModelTest {
  private static final Map<String, Object> PROBLEM =
      Map.of("flow", 100, "head", 50, "fluid", "acid");

  /** As KIE's modeller writes one: with inputs, variables and requirements. */
  private static final String KIE =
      """
      <inputData id="i" name="Flow"><variable name="Flow" typeRef="number"/></inputData>
      <inputData id="s" name="solution"><variable name="solution"/></inputData>
      <decision id="f" name="Load factor"><variable name="Load factor" typeRef="number"/>
        <informationRequirement><requiredInput href="#i"/></informationRequirement>
        <literalExpression><text>Flow / 50</text></literalExpression></decision>
      <decision id="p" name="power"><variable name="power" typeRef="number"/>
        <informationRequirement><requiredDecision href="#f"/></informationRequirement>
        <informationRequirement><requiredInput href="#s"/></informationRequirement>
        <literalExpression><text>solution.power * Load factor</text></literalExpression></decision>
      """;

  /** As Camunda's does: with none of those. */
  private static final String CAMUNDA =
      """
      <decision id="sealing" name="Sealing"><decisionTable id="t" hitPolicy="FIRST">
        <input id="a"><inputExpression id="ae" typeRef="string"><text>fluid</text></inputExpression></input>
        <input id="b"><inputExpression id="be" typeRef="double"><text>power</text></inputExpression></input>
        <output id="o" name="seal" typeRef="string"/><output id="r" name="review" typeRef="string"/>
        <rule id="r1"><inputEntry><text>"oil"</text></inputEntry><inputEntry><text></text></inputEntry>
          <outputEntry><text>"single"</text></outputEntry><outputEntry><text></text></outputEntry></rule>
        <rule id="r2"><inputEntry><text>"acid"</text></inputEntry><inputEntry><text>&gt; limit</text></inputEntry>
          <outputEntry><text>"double"</text></outputEntry><outputEntry><text>"Acid at power"</text></outputEntry></rule>
      </decisionTable></decision>
      """;

  @TempDir Path path;

  @Test
  void aModelThatNoTaskNamesDecidesBeforeTheTransformRulesAndIsInTheTrace() {
    Folder folder =
        folder(KIE)
            .rule(
                "Heavy",
                "revise",
                "DmnDecision( name == \"Load factor\", value == 2.0 )",
                "insert( new Review( \"Heavy\" ) );");
    Decision decision = folder.solve(PROBLEM);

    assertThat(decision.solution().number("power")).hasValue(80);
    assertThat(decision.rules()).map(Firing::name).containsExactly("Load factor", "power", "Heavy");
    assertThat(folder.use(reasoner -> reasoner.decisions().replay(decision.id())).differences())
        .isEmpty();
    folder.use(reasoner -> reasoner.reviews().accept(decision.id(), Note.NONE));
    assertThat(folder.solve(PROBLEM).solution().number("power")).as("it acts once").hasValue(80);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<businessRuleTask id='d' camunda:decisionRef='sealing'/>",
        "<businessRuleTask id='d'><extensionElements><zeebe:calledDecision"
            + " decisionId='sealing'/></extensionElements></businessRuleTask>",
        "<businessRuleTask id='d' name='Sealing'/>",
        "<businessRuleTask id='d'><ioSpecification><dataInput id='m'"
            + " name='model'/></ioSpecification><dataInputAssociation><targetRef>m</targetRef><assignment><from>Pumps</from></assignment></dataInputAssociation></businessRuleTask>"
      })
  void aTaskRunsATableWhoseOutputsSetAttributesAndAskForReviews(String task) {
    Folder folder =
        folder(CAMUNDA).with("cycle.bpmn", Bpmn.PLAIN.after(task + " in>d d>out").toString());
    Decision decision = folder.solve(PROBLEM);

    assertThat(decision.solution()).hasToString("power=40, seal=double");
    assertThat(decision.reasons()).containsExactly("Acid at power");
    assertThat(decision.rules())
        .singleElement()
        .satisfies(firing -> assertThat(firing.actions().get(0)).endsWith("by row 2"));
    assertThat(folder.solve(Map.of("flow", 100, "head", 50)).rules().get(0).actions())
        .containsExactly("Decided nothing, since no row matches");
  }

  @ParameterizedTest
  @CsvSource({
    "power, '', power",
    "first, '<variable name=\"power\"/>', solution.power",
    "first, '<variable name=\"load\"/>', load",
    "first, '', first"
  })
  void aDecisionSeesTheOneThatItRequiresUnderAnyOfItsNames(
      String id, String variable, String input) {
    String first =
        "<decision id='%s' name='%1$s'>%s<literalExpression><text>flow * 2</text></literalExpression></decision>"
            .formatted(id, variable);
    String second =
        CAMUNDA
            .replace(
                "<decisionTable",
                "<informationRequirement><requiredDecision href='#"
                    + id
                    + "'/></informationRequirement><decisionTable")
            .replace(">power<", ">" + input + "<")
            .replace("&gt; limit", "200");

    assertThat(folder(second + first).solve(PROBLEM).solution().text("seal")).hasValue("double");
  }

  @Test
  void aDecisionOnTheConfidenceIsMadeOnceThatIsKnown() {
    Folder folder =
        folder(
            "<decision id='r' name='review'><literalExpression><text>if confidence &lt;= 1 then"
                + " \"Unsure\" else null</text></literalExpression></decision>");

    assertThat(folder.solve(PROBLEM).reasons()).contains("Unsure");
  }

  @Test
  void aDateMayBeWrittenAsCamundaDoes() {
    Folder folder =
        folder(
            CAMUNDA
                .replace("typeRef=\"double\"><text>power", "typeRef=\"date\"><text>decisionDate")
                .replace("&gt; limit", "&gt; date and time(\"2020-01-01T00:00:00\")"));

    assertThat(folder.solve(PROBLEM).solution().text("seal")).hasValue("double");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '`',
      value = {
        "power ¦ &gt; 2,600 ¦ no separator of thousands",
        "power ¦ 20-30 ¦ Write a range",
        "power ¦ [30..20] ¦ lower end",
        "hot ¦ \"true\" ¦ without quotes",
        "fluid ¦ &gt;= \"oil\" ¦ by the alphabet",
        "decisionDate ¦ &lt; \"2021-01-01\" ¦ is a date",
        "decisionDate ¦ &gt;= 2026-01-01 ¦ is a date",
        "power ¦ fluid = \"Acid\" ¦ is no value of fluid",
        "power ¦ \"a\" + flow = \"\" ¦ string( flow )"
      })
  void aCellThatCouldNeverMatchIsRefused(String input, String cell, String message) {
    folder(CAMUNDA.replace(">power<", ">" + input + "<").replace("&gt; limit", cell));

    assertThat(Authoring.in(path).check().problems())
        .anyMatch(each -> each.message().contains(message));
  }

  @Test
  void aRangeAcrossTheLimitOfATableIsNotAnsweredInSilence() {
    Decision decision =
        folder(CAMUNDA.replace(">power<", ">head<").replace("\"Acid at power\"", ""))
            .solve(Map.of("flow", 100, "head", "29..60", "fluid", "acid"));

    assertThat(decision.status()).isNotEqualTo(Status.SOLVED);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '`',
      value = {
        "\"oil\" ¦ \"oyl\" ¦ 6: \"oyl\" is no value of fluid",
        "\"double\"</ ¦ \"dubble\"</ ¦ 9: \"dubble\" is no value of seal",
        ">fluid< ¦ >fluids< ¦ fluids",
        ">fluid< ¦ >problem.fluids< ¦ 3: the problem has no attribute",
        "&gt; limit ¦ &gt; ( ¦ rules/a.dmn:8",
        "</decision> ¦ </decisio> ¦ rules/a.dmn:10",
        "name=\"seal\" typeRef=\"string\"/><output id=\"r\" name=\"review\" ¦ name=\"sael\""
            + " typeRef=\"string\"/><output id=\"r\" name=\"note\" ¦ 2: nothing uses the decision",
        "name=\"seal\" ¦ name=\"sael\" ¦ Did you mean \"seal\"?"
      })
  void aFaultIsFoundAtItsLine(String right, String wrong, String message) {
    folder(CAMUNDA.replace(right, wrong));

    assertThat(Authoring.in(path).check().problems())
        .anyMatch(each -> each.toString().contains(message));
  }

  @Test
  void rowsThatBreakTheHitPolicyFailTheDecision() {
    Folder folder = folder(CAMUNDA.replace("FIRST", "UNIQUE").replace("\"oil\"", "\"acid\""));

    assertThatThrownBy(() -> folder.solve(PROBLEM))
        .isInstanceOf(RuleException.class)
        .hasMessageContaining("rules/a.dmn");
  }

  private Folder folder(String decisions) {
    return Folder.pumps(path)
        .with("domain.yaml", Folder.PUMPS + "retrieval: {k: 1}\nconstants: {limit: 30}")
        .with(
            "rules/a.dmn",
            "<definitions xmlns=\"https://www.omg.org/spec/DMN/20191111/MODEL/\" id=\"all\""
                + " name=\"Pumps\" namespace=\"urn:pumps\">\n"
                + decisions
                + "</definitions>");
  }
}
