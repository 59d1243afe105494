package dev.precedent.workbench;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.testing.Folder;
import dev.precedent.testing.Waiting;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

/** Attributes, weights and rules, edited in the browser. */
class AuthoringPagesTest extends ServedWorkbench {
  @Test
  void attributesAreAddedChangedAndRenamedAndTheCasesFollow() {
    signIn("/w/pumps/attributes");
    String earlier = reasoner().solve(Map.of("flow", 400, "head", 50, "fluid", "water")).id();
    browser
        .enter("Label", "Shaft play")
        .enter("It is", "One of some values in order")
        .press("Add it")
        .sees("List its values")
        .enter("Its values", "none, some, much")
        .enter("The stored cases get", "none")
        .press("Add it")
        .sees("3 cases changed")
        .press("Go on");
    browser
        .enter("Section of the form", "By hand")
        .tick("No answer without it")
        .press("Save and publish")
        .sees("ordinal, required");
    browser
        .press("Fluid")
        .enter("Change", "water")
        .enter("Into", "brine")
        .confirm("Rename or merge")
        .sees("2 cases changed");
    browser
        .press("Go on")
        .enter("Name in rules", "medium")
        .press("Rename it")
        .sees("3 cases changed");
    assertThat(reasoner().cases().get("a").problem().toString())
        .contains("medium=brine", "shaft_play=none");

    browser
        .open(address() + "/w/pumps/decisions/" + earlier)
        .sees("renamed or removed since")
        .press("Change the findings")
        .sees("Replace the earlier");
    assertThat(browser.count("[name='v.medium'][value=brine]:checked")).isOne();
    browser
        .open(address() + "/w/pumps/upload")
        .enter("Spreadsheet", new Folder(path).file("old.csv", "flow,fluid,power\n5,water,5\n"))
        .sees("it was renamed to medium")
        .enter("Attribute of fluid", "Medium")
        .sees("it became brine");
    assertThatThrownBy(() -> service.publisher().publish("ci"))
        .hasMessageContaining("edited in the workbench");

    browser
        .open(address() + "/w/pumps/attribute?name=power")
        .enter("Name in rules", "rating")
        .press("Rename it")
        .sees("Nothing was changed")
        .sees("rules/Large.drl:4");
    browser.press("Quality").confirm("Undo the latest").sees("Took back");
    browser
        .press("Diagnose")
        .sees("By hand")
        .sees("Shaft play (required)")
        .choose("Fluid", "brine");
    service.publisher().pull("");
    assertThat(folder.text("domain.yaml")).contains("table: {brine: {oil: 0.4}}");
    assertThat(folder.cases().get(0).problem().text("fluid")).contains("brine");
  }

  @Test
  void aWeightIsMovedAndShowsItsEffectAndIsPublished() {
    folder
        .with("rules/Large.drl", "")
        .with(
            "domain.yaml",
            "format: 1\n"
                + "name: pumps\n"
                + "problem:\n"
                + "  flow: {type: number, range: [0, 20], valid: [0, null]}\n"
                + "  age:\n"
                + "    type: number\n"
                + "    range: [0, 1]\n"
                + "    weight: 0 # not yet\n"
                + "solution: {seal: {type: category, values: [single, double]}}\n")
        .with(
            "cases.csv",
            "id,flow,age,seal\n"
                + IntStream.range(0, 20)
                    .mapToObj(
                        i ->
                            "c%d,%d,%d,%s\n"
                                .formatted(i, i, i % 2, i % 2 == 0 ? "single" : "double"))
                    .collect(joining()));
    signIn("/w/pumps/similarity");
    browser
        .sees("0.950")
        .sees("No weight is moved")
        .enter("Weight of Age", 4)
        .sees("Similarity with your weights")
        .sees("0.190");
    Waiting.until(() -> browser.text("#tried"), shown -> shown.contains("Right\n100.0%\nNow 0.0%"));
    assertThat(reasoner().dryRun(Map.of("flow", 4.9, "age", 0)).solution())
        .hasToString("seal=double");
    browser.press("Publish the weights").sees("80.0%");
    assertThat(reasoner().dryRun(Map.of("flow", 4.9, "age", 0)).solution())
        .hasToString("seal=single");
    assertThat(service.publisher().sources().text("domain.yaml"))
        .contains("    weight: 4 # not yet");

    browser.enter("Weight of Flow", 6).press("Publish the weights").sees("60.0%");
    assertThat(service.publisher().sources().text("domain.yaml"))
        .contains("valid: [0, null], weight: 6}");
    service
        .publisher()
        .sources()
        .amendAttributes(Map.of("age", Map.of("label", "Years")))
        .publish("");
    browser.press("Versions").sees("by the server").confirm("Go back one step");
    Waiting.until(
        () -> service.publisher().sources().text("domain.yaml"),
        yaml -> !yaml.contains("weight: 6"));
  }

  @Test
  void theEditorCompletesARuleAndATableIsEditedInAGrid() {
    signIn("/w/pumps/rules");
    browser
        .sees("No problem in 1 rule")
        .run(
            "const e = document.querySelector('.CodeMirror').CodeMirror; e.setCursor(3, 99);"
                + " e.focus()");
    for (String begun : List.of(" Prob", "( flu", " == \"o")) {
      browser.type(begun);
      Waiting.until(() -> browser.count(".CodeMirror-hint"), offered -> offered == 1);
      browser.type(Keys.ENTER);
    }
    browser.type(" )").sees("Problem( fluid == \"oil\" )");

    browser.enter("A new file", "doubt.drl.csv").press("Add").sees("Add a row below");
    browser
        .driver
        .findElement(By.cssSelector("[aria-label=A7]"))
        .sendKeys("1.5", Keys.TAB, "Look, <b>now");
    browser
        .sees("No problem in 2 rules")
        .reload()
        .sees("rules/doubt.drl.csv are back")
        .sees("No problem in 2 rules")
        .press("Publish")
        .sees("not yet in the domain's folder");
    assertThat(reasoner().dryRun(Map.of("flow", 400, "head", 50, "fluid", "water")).reasons())
        .containsExactly("Look, <b>now");
    assertThat(browser.text("#drafts")).isEmpty();
  }
}
