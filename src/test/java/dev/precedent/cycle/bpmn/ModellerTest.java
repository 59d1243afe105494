package dev.precedent.cycle.bpmn;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.Authoring;
import dev.precedent.Reasoner;
import dev.precedent.authoring.CheckReport;
import dev.precedent.model.Decision;
import dev.precedent.model.Note;
import dev.precedent.testing.Browser;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Needs;
import dev.precedent.testing.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Processes as bpmn-js saves them, in Chromium. */
class ModellerTest {
  private static final String SAVE =
      """
      const [xml, camunda, edit, done] = arguments;
      const modeller = new BpmnJS({container: document.body, moddleExtensions: {camunda: JSON.parse(camunda)}});
      modeller.importXML(xml)
        .then(({warnings}) => {
          if (warnings.length > 0) throw warnings[0];
          new Function('modeling', 'find', 'moddle', edit)(modeller.get('modeling'), id => modeller.get('elementRegistry').get(id), modeller.get('moddle'));
          return modeller.saveXML({format: true});
        })
        .then(saved => done(saved.xml), error => done('failed: ' + error.message));
      """;
  private static final Map<String, Object> PROBLEM = Map.of("flow", 100, "head", 50);
  private static final Folder BUILT_IN = new Folder(Path.of("src/main/resources/processes"));
  private static Browser browser;

  @TempDir Path path;

  @BeforeAll
  static void load() throws IOException {
    String modeller = Files.readString(Needs.npm("bpmn-js/dist/bpmn-modeler.production.min.js"));
    browser = new Browser().open("about:blank");
    browser.run("(0, eval)(arguments[0])", modeller);
  }

  @AfterAll
  static void close() {
    if (browser != null) {
      browser.close();
    }
  }

  @Test
  void theBuiltInProcessesSurviveARoundTrip() throws IOException {
    Folder folder =
        Folder.pumps(path).with("domain.yaml", Folder.PUMPS + "revise: {reviewUncalibrated: true}");
    List<String> before =
        folder.use(
            reasoner -> reasoner.reviews().accept(reasoner.solve(PROBLEM).id(), Note.NONE).path());
    for (String name : List.of("cycle.bpmn", "maintain.bpmn")) {
      folder.with(name, saved(BUILT_IN.text(name), ""));
    }

    CheckReport report = Authoring.in(path).check();
    assertThat(report.problems()).isEmpty();
    assertThat(report.warnings()).isEmpty();
    assertThat(
            folder
                .use(reasoner -> reasoner.reviews().accept(reasoner.solve(PROBLEM).id(), Note.NONE))
                .path())
        .isEqualTo(before);
    assertThat(Output.of("maintain", path).status()).isZero();
  }

  @Test
  void theExampleSurvivesOneToo() throws IOException {
    Folder folder = new Folder(path).copyOf(Path.of("examples/warranty"));
    folder.with("cycle.bpmn", saved(folder.text("cycle.bpmn"), ""));

    assertThat(Output.of("test", path).out()).contains("6 passed, 0 failed");
  }

  @Test
  void whatIsDrawnInItWithAPoolLanesANoteAndCamundasAttributesRuns() throws IOException {
    String edit =
        """
        const pool = modeling.createShape({type: 'bpmn:Participant', isExpanded: true}, {x: 600, y: 300}, find('cycle'));
        modeling.updateProperties(modeling.addLane(pool, 'top'), {name: 'nobody'});
        modeling.updateProperties(find('review'), {'camunda:candidateGroups': 'service', 'camunda:asyncBefore': true, 'camunda:formKey': 'x'});
        modeling.appendShape(find('review'), {type: 'bpmn:TextAnnotation'}, {x: 900, y: 100});
        modeling.removeElements([find('review-judged')]);
        const second = modeling.appendShape(find('review'), {type: 'bpmn:UserTask'}, {x: find('review').x, y: find('review').y + 60});
        modeling.updateProperties(second, {name: 'Sign', 'camunda:assignee': 'two'});
        modeling.connect(second, find('judged'));
        """;
    Folder folder =
        Folder.pumps(path)
            .with("domain.yaml", Folder.PUMPS + "revise: {reviewUncalibrated: true}")
            .with("cycle.bpmn", saved(BUILT_IN.text("cycle.bpmn"), edit));
    assertThat(folder.text("cycle.bpmn")).contains("participant", "laneSet", "textAnnotation");

    try (Reasoner reasoner = folder.open()) {
      Decision first = reasoner.solve(PROBLEM);
      Decision second = reasoner.reviews().accept(first.id(), new Note("one", ""));

      assertThat(Stream.of(first, second).map(each -> each.process().waits().get(0).described()))
          .containsExactly(
              "the review \"Review the answer\", by service", "the review \"Sign\", by two");
      assertThat(Authoring.in(path).check().warnings())
          .satisfiesExactly(
              unused -> assertThat(unused.message()).contains("formKey"),
              open -> assertThat(open.message()).contains("\"verify\" has no group"));
    }
  }

  private static String saved(String xml, String edit) throws IOException {
    String saved =
        (String)
            browser.driver.executeAsyncScript(
                SAVE,
                xml,
                Files.readString(Needs.npm("camunda-bpmn-moddle/resources/camunda.json")),
                edit);
    assertThat(saved).startsWith("<?xml").isNotEqualTo(xml);
    return saved;
  }
}
