package dev.precedent.workbench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.model.Case;
import dev.precedent.model.Picture;
import dev.precedent.model.Status;
import dev.precedent.model.Value;
import dev.precedent.model.history.DecisionSummary;
import dev.precedent.testing.Needs;
import dev.precedent.testing.Output;
import dev.precedent.testing.Plant;
import dev.precedent.testing.Samples;
import dev.precedent.testing.Waiting;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;

/** The workbench in Chromium, against a real server. */
class WorkbenchTest extends ServedWorkbench {
  private static final String MARKUP = "<img src=x onerror=alert(1)></td></textarea>'&amp;";

  @Test
  void aReviewerTicksEditsAndReordersThePlan() {
    folder
        .with(
            "domain.yaml",
            "format: 1\n"
                + "name: pumps\n"
                + "problem: {flow: {type: number, range: [0, 9]}}\n"
                + "solution: {power: {type: number}, steps: {type: list, open: true}}\n")
        .with(
            "cases.csv",
            "id,flow,power,steps\n"
                + "a,1,80,open; fix; <b>close\n"
                + "b,1,80,open; fix; <b>close; test\n"
                + "c,1,80,open; fix; <b>close\n");
    signIn("/w/pumps/diagnose");
    browser
        .enter("Flow", 2)
        .sees("100.0% of the vote, from a b c")
        .press("Record the decision")
        .press("Correct it");
    IntFunction<WebElement> row =
        at -> browser.driver.findElements(By.cssSelector(".item-rows li")).get(at);
    row.apply(0).findElement(By.cssSelector("[type=checkbox]")).click();
    row.apply(1).findElement(By.tagName("textarea")).sendKeys(" it; well");
    row.apply(3).findElement(By.cssSelector("[type=checkbox]")).click();
    row.apply(3).findElement(By.cssSelector("[data-item=up]")).click();
    browser.press("Add an item").driver.switchTo().activeElement().sendKeys("sign");
    browser.enter("Reason", "Seen").press("Save the correction").sees("Given by a person");

    assertThat(((Value.Items) folder.cases().get(3).solution().get("steps")).items())
        .containsExactly("fix it; well", "test", "<b>close", "sign");
  }

  @Test
  void findingsAreCheckedAndASubjectIsShownAndErased() {
    folder
        .with(
            "domain.yaml",
            """
            format: 1
            name: pumps
            subject: asset
            problem:
              asset: {type: string}
              age:   {type: number, range: [0, 40], valid: [0, null], required: true}
              fluid: {type: category, values: [water, oil], inferred: true}
            solution:
              power: {type: number, step: 5}
            """)
        .with("cases.csv", "id,asset,age,fluid,power\na,<P&1>,5,oil,40\nb,P2,9,oil,47\n");
    signIn("/w/pumps/diagnose");
    browser
        .enter("Asset", "<P&1>")
        .sees("age is required")
        .enter("Age (required)", -3)
        .sees("Age: -3 is not valid");
    browser.enter("Age (required)", 7).sees("Solved").sees("Same asset");
    assertThat(browser.text(".solution .verdict")).isEqualTo("45");
    browser
        .press("A value that a list lacks")
        .enter("Finding", "Fluid")
        .enter("Its value, or several as a|b", "glycol")
        .sees("fluid = \"glycol\" is new")
        .press("Record the decision")
        .press("All of <P&1>")
        .sees("Every case and decision");
    assertThat(browser.count("#stored .timeline > li")).isEqualTo(2);
    assertThat(browser.violations()).isEmpty();
    browser.confirm("Erase all");
    browser.sees("Erased 1 state of its cases and 1 decision");
    assertThat(reasoner().cases().count()).isEqualTo(1);
  }

  @Test
  void anUploadIsDiagnosedAndCorrectedAndTheCorrectionComesBack() {
    signIn("/w/pumps/upload");
    browser
        .enter(
            "Spreadsheet",
            folder.file(
                "bad.csv",
                "Site list\n\nid;flow;head;power;seal\nd;390;60;110;single\ne;fast;60;9;dubble\n"))
        .sees("1 row cannot be imported");
    assertThat(browser.text("#preview .card:last-child table"))
        .contains("5\tcolumn \"flow\": \"fast\" is not a number", "Did you mean \"double\"?");
    assertThat(browser.text("#preview")).doesNotContain("--");
    browser
        .enter(
            "Spreadsheet",
            folder.file("good.csv", "id;flow;head;power;seal\nd;390;60;110,5;single\n"))
        .sees("Import 1 case");
    assertThat(reasoner().cases().count()).isEqualTo(3);
    browser.press("Import 1 case").sees("Imported").press("Diagnose").sees("No findings yet");

    browser.enter("Flow (m3/h)", "much").sees("Flow: \"much\" is not a number.");
    browser
        .enter("Flow (m3/h)", 385)
        .enter("Head [m]", 62)
        .choose("Hot", "No")
        .sees("A large motor")
        .sees("Best next question");
    Waiting.until(
        () -> browser.text(".comparison"),
        table -> table.contains("Hot\tno") && table.contains("≠ 390"));
    assertThat(browser.text(".comparison thead")).contains("Best for the runner-up");
    assertThat(reasoner().decisions().latest(9)).isEmpty();
    browser.press("d").sees("History").driver.navigate().back();
    browser.sees("A large motor");
    browser
        .enter("Reference (optional)", "WO-1")
        .press("Record the decision")
        .sees("Decision WO-1");
    DecisionSummary made = reasoner().decisions().latest(9).get(0);
    assertThat(made.problem())
        .hasToString(
            reasoner().dryRun(Map.of("flow", 385, "head", 62, "hot", false)).problem().toString());

    browser.press("Reviews").sees("A large motor").press("Claim").sees("Claimed by you");
    browser.press("Worse").sees("Noted.");
    assertThat(reasoner().decisions().evidence(reasoner().decisions().get(made.id())).order())
        .hasSize(4)
        .endsWith("d");
    browser
        .press("Correct it")
        .choose("Seal", "double")
        .press("Release")
        .sees("Not claimed")
        .press("Accept the answer")
        .sees("You have typed a correction")
        .press("Save the correction")
        .sees("Give the reason too");
    browser
        .enter("Reason", "It leaked")
        .press("Save the correction")
        .sees("Corrected by admin")
        .sees("Kept as case");
    browser.press("Path in the process").sees("Store the case");
    Waiting.until(() -> browser.count(".ran[data-bpmn-id=review]"), marked -> marked > 0);
    assertThat(browser.count(".ran[data-bpmn-id=rejected]")).isZero();

    browser
        .press("Diagnose")
        .sees("No findings yet")
        .enter("Flow (m3/h)", 385)
        .enter("Head [m]", 62);
    Waiting.until(
        () -> browser.text(".comparison"),
        table -> table.contains("Similarity\t\t1.000") && table.contains("Head [m]\t62"));
    assertThat(browser.text(".comparison thead th:nth-of-type(2)"))
        .isEqualTo(made.id() + "\nCorrected by admin");
    assertThat(browser.text(".solution")).contains("double");
    browser
        .press(made.id())
        .sees("From decision")
        .enter("Power (kW)", 90)
        .press("Save")
        .sees("→ 90 kW");
  }

  @Test
  void aRuleIsBrokenAndMendedAndPublishedAndBroughtToTheFolder() {
    folder.with(
        "tests/large.yaml",
        "name: Large\nproblem: {flow: 400, head: 50}\nexpect: {status: needs-review}\n");
    signIn("/w/pumps/rules");
    browser.sees("No problem in 1 rule");
    assertThat(browser.count(".cm-keyword")).isPositive();
    edit(0, "power", "powr");
    Waiting.until(
        () -> browser.text(".CodeMirror .at-line"),
        note -> note.contains("Did you mean \"power\"?"));
    browser.press("Publish").sees("Nothing was published");

    edit(0, "powr > 75", "power > 175");
    browser.sees("No problem in 1 rule").press("Run tests").sees("0 passed, 1 failed");
    assertThat(browser.count(".at-line")).isZero();
    browser.press("See impact").sees("Large: 0 fixed");
    browser.run(
        "[...document.querySelectorAll('.file')].find(each =>"
            + " each.innerText.includes('tests/')).open = true");
    Waiting.until(() -> browser.count(".CodeMirror"), editors -> editors == 2);
    edit(1, "needs-review", "solved");
    browser.sees("tests/large.yaml.").press("Publish").sees("not yet in the domain's folder");

    assertThat(reasoner().dryRun(Map.of("flow", 400, "head", 50)).status())
        .isEqualTo(Status.SOLVED);
    assertThatThrownBy(() -> service.publisher().publish("ci"))
        .hasMessageContaining("edited in the workbench");
    browser.press("Write to the folder").sees("The folder now has");
    assertThat(folder.text("tests/large.yaml")).contains("solved").doesNotContain("\r");
    assertThat(service.publisher().differences()).isEmpty();
  }

  @Test
  void anAlarmIsShownAndARenewalIsComparedBlindlyApprovedAndTakenBack() {
    folder = Plant.learned(path.resolve("plant"), "");
    folder.use(reasoner -> new Plant().run(reasoner, 60, Plant::inverted));
    signIn("/w/plant/monitor");
    browser
        .sees("An alarm has held since")
        .enter("Split by", "Site")
        .press("Show")
        .sees("By site")
        .press("Try a renewal")
        .sees("What would change");
    browser
        .open(address() + "/w/plant/monitor")
        .enter("The other", "The candidate of renewal 1")
        .press("Begin")
        .sees("0 of 30")
        .press("Judge 30 problems");
    browser.sees("First set").press("Neither").sees("29 problems left");
    browser
        .open(address() + "/w/plant/renewals/1")
        .enter("Reason", MARKUP)
        .press("Approve")
        .sees("is published")
        .sees(MARKUP);
    assertThat(reasoner().alarms()).isEmpty();
    browser.press("Go back to the earlier version").sees("was undone");
  }

  @Test
  void markupInACaseStaysTextInEveryView() {
    String cell = '"' + MARKUP + '"';
    folder
        .with(
            "domain.yaml",
            "format: 1\nname: pumps\nproblem:\n  note: {type: string, label: %1$s}\n  size: {type: number, range: [0, 9], unit: %1$s}\nsolution:\n  fault: {type: category, values: [%1$s, other]}\nrevise: {reviewUncalibrated: true}"
                .formatted(cell))
        .with("rules/Large.drl", "")
        .with(
            "cases.csv",
            "id,note,size,fault,explanation\n%1$s,%1$s,1,%1$s,%1$s\nb,plain,8,other,\nc,plain,7,other,\n"
                .formatted(cell));
    signIn("/w/pumps/diagnose");
    String id = reasoner().solve(Map.of("note", MARKUP, "size", 1), MARKUP).id();
    service.jobs().evaluate();
    for (String view :
        List.of(
            "diagnose?from=" + id,
            "decisions",
            "decisions/" + id,
            "reviews",
            "cases",
            "patterns",
            "similarity",
            "quality",
            "case?id=" + URLEncoder.encode(MARKUP, UTF_8))) {
      browser.open(address() + "/w/pumps/" + view).sees(MARKUP);
      assertThat(browser.count("img")).as(view).isZero();
    }
    browser.enter("Notes", MARKUP + "!").press("Save").sees("Notes: " + MARKUP + "!");
    assertThat(reasoner().cases().get(MARKUP).problem().text("note")).contains(MARKUP);
    reasoner().cases().edit(MARKUP, Map.of("size", "0..9"));
    browser
        .open(address() + "/w/pumps/case?id=" + URLEncoder.encode(MARKUP, UTF_8))
        .enter("Constraints, one on each line", "size * size <= -1")
        .press("Save")
        .sees("the region is empty");
    String constraint = "size <= 3 and note != \"" + MARKUP + "!\"";
    browser
        .enter("Constraints, one on each line", constraint)
        .press("Save")
        .sees("Constraints: " + constraint);
    browser
        .open(
            address()
                + "/w/pumps/decisions/"
                + reasoner().solve(Map.of("note", MARKUP, "size", 4)).id())
        .sees("best of 0")
        .sees(constraint);
    assertThat(browser.count("img")).isZero();
  }

  @Test
  void aColumnsReadingIsShownAndChangedBeforeAnythingIsStored() throws IOException {
    signIn("/w/pumps/new");
    browser
        .enter(
            "Spreadsheet",
            Files.writeString(
                path.resolve("codes.csv"), "mark,y\n" + "007,a\n012,b\n130,a\n".repeat(5)))
        .sees("Some have a leading zero")
        .sees("category: 007, 012, 130")
        .enter("Type of mark", "They are amounts")
        .sees("number: 7 to 130")
        .press("Create the domain")
        .sees("has 15 cases")
        .sees("7 to 130");

    browser
        .open(browser.driver.getCurrentUrl().replace("/new", "/upload"))
        .enter(
            "Spreadsheet",
            Files.writeString(
                path.resolve("more.csv"), "Q [L/min],head,power,seal\n1000,33,7,single\n"))
        .sees("no attribute")
        .enter("Attribute of Q [L/min]", "Flow")
        .sees("converted from L/min")
        .press("Import 1 case")
        .sees("Imported");
  }

  @Test
  void aNewDomainIsEvaluatedAndLearnsAndIsCondensed() throws IOException {
    signIn("/w/pumps/new");
    browser
        .enter(
            "Spreadsheet",
            Files.write(
                path.resolve("heart.csv"),
                Files.readAllLines(Needs.data("heart-c/heart-c.csv")).subList(0, 101)))
        .sees("100 rows")
        .enter("Name", "heart")
        .press("Create the domain");
    browser
        .press("Diagnose with it")
        .sees("Thalach")
        .press("Quality")
        .press("Evaluate")
        .sees("Confusion matrix");
    Waiting.until(
        () -> browser.run("return Object.keys(Chart.instances).length"), Long.valueOf(3)::equals);
    browser
        .press("Learn")
        .sees("held-out cases")
        .sees("Review load in this evaluation")
        .sees("Review load when it was learned");
    assertThat(browser.violations()).isEmpty();
    browser
        .enter("Method", "Retire noisy")
        .press("Preview")
        .sees("from 100 cases")
        .press("Apply")
        .sees("Applied:")
        .confirm("Undo the latest");
    browser.sees("The domain has 100 cases");

    browser.press("Patterns").sees("cases like").press("Propose cases").sees("Accept 1");

    browser
        .press("Cases")
        .sees("1–25 of 100")
        .enter("Filter by", "Age")
        .enter("Value", "65..")
        .press("Search")
        .sees("1–14 of 14");
  }

  @Test
  void aReportIsOneFileThatDrawsItsPlots() {
    Path report = path.resolve("report.html");
    assertThat(
            Output.of("evaluate", folder.path(), "--report", folder.path().resolve("cases.csv"))
                .status())
        .isEqualTo(2);
    assertThat(Output.of("evaluate", folder.path(), "--folds", "loo", "--report", report).status())
        .isZero();
    browser.open(report.toUri()).sees("Evaluation of pumps").sees("Mean error of Power (kW)");
    assertThat(
            browser.run(
                "return [Object.keys(Chart.instances).length,"
                    + " performance.getEntriesByType('resource').length]"))
        .isEqualTo(List.of(3L, 0L));
  }

  @Test
  void aNoteATraceAGraphAndAPictureAreEnteredAndShownBesideTheirPrecedents() {
    Picture photo = Samples.disc(300, 0.5);
    folder = Samples.folder(path.resolve("mixed"), 12).with("photo.png", photo.bytes());
    signIn("/w/mixed/diagnose");
    browser.sees("No findings yet");
    BiConsumer<String, Object> enter =
        (selector, value) ->
            browser.driver.findElement(By.cssSelector(selector)).sendKeys(value.toString());
    enter.accept("[name='v.note']", "<b>seal</b> leaks");
    enter.accept("[data-fills='v.trace']", folder.file("trace.csv", "mm\r\n0\r\n1.5\r\n0\r\n"));
    enter.accept("[name='v.piping']", "{\"nodes\": [\"pump\"]}");
    enter.accept("[data-fills='v.photo']", folder.path().resolve("photo.png"));

    Waiting.until(() -> browser.count(".comparison img"), pictures -> pictures > 5);
    assertThat(browser.text(".comparison")).contains("<b>seal</b> leaks", "1 matched node");
    assertThat(browser.count(".comparison mark")).isPositive();
    assertThat(browser.count(".comparison polyline.second")).isGreaterThan(4);
    browser.press("Record the decision").sees("Decision ");
    DecisionSummary made = reasoner().decisions().latest(1).get(0);
    assertThat(reasoner().decisions().get(made.id()).problem().get("photo")).isEqualTo(photo);
    assertThat(made.problem().get("photo")).isEqualTo(photo.preview());

    Case before = reasoner().cases().get("c0");
    browser.open(address() + "/w/mixed/case?id=c0").enter("Hours", 7).press("Save").sees("→ 7");
    assertThat(reasoner().cases().get("c0").problem())
        .isEqualTo(before.problem().with(Map.of("hours", new Value.Real(7))));
  }

  @Test
  void aNewClassIsAddedAndAMatterKeepsOneCase() {
    signIn("/w/pumps/diagnose");
    for (int flow : List.of(100, 110)) {
      browser
          .press("Diagnose")
          .sees("No findings yet")
          .enter("Flow (m3/h)", flow)
          .enter("Head [m]", 50)
          .sees("Solved")
          .enter("Reference (optional)", "WO-1")
          .press("Record the decision")
          .sees("Decision WO-1")
          .press("Record what really held");
      if (flow == 110) {
        browser.enter("Or add a new Seal to the list", "triple");
      }
      browser.press("Confirm the outcome").sees("Kept as case");
    }
    browser.sees("has another case").press("Supersede the other case of this matter");
    Waiting.until(() -> reasoner().cases().count(), count -> count == 4);
    assertThat(reasoner().cases().list(3, 1).get(0).solution().text("seal")).contains("triple");
  }

  @Test
  void anUploadRevisesCasesAndLeavesBadRowsToMend() {
    signIn("/w/pumps/upload");
    browser
        .enter(
            "Spreadsheet",
            folder.file(
                "month.csv", "id,flow,head,power,seal\na,100,50,44,single\nd,fast,1,1,single\n"))
        .sees("cannot be imported")
        .tick("Let a row revise the stored case with its id")
        .press("Import 1 good row")
        .sees("Imported");
    assertThat(reasoner().cases().get("a").solution().number("power")).hasValue(44);
    assertThat(reasoner().cases().count()).isEqualTo(3);
    assertThat(browser.count("a[download='refused.csv']")).isEqualTo(1);
  }
}
