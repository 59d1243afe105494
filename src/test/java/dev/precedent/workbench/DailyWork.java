package dev.precedent.workbench;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.Caller;
import dev.precedent.Reviews;
import dev.precedent.Sources;
import dev.precedent.model.Note;
import dev.precedent.model.Status;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Waiting;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** The main jobs of a day, each with its second pass. */
abstract class DailyWork extends ServedWorkbench {
  private static final Map<String, Object> LARGE = Map.of("flow", 400, "head", 50);

  @Test
  void aTechnicianOnAPhoneRecordsEachProblemOnceAndTheNextInheritsNothing() {
    signIn("/w/pumps/diagnose");
    browser
        .showing(390, "screen", "dark")
        .enter("Flow (m3/h)", 100)
        .sees("It rests on only 1 of 5 findings")
        .sees("Best next question");
    assertThat(browser.text(".glance")).contains("single");
    browser.reload().sees("It rests on only").press("Clear").sees("No findings yet");
    assertThat(browser.value("Flow (m3/h)")).isEmpty();

    browser
        .enter("Flow (m3/h)", 100)
        .enter("Head [m]", 50)
        .sees("Solved")
        .enter("Reference (optional)", "WO-Ärger-17")
        .settled()
        .doubleClick("Record the decision")
        .sees("Decision WO-Ärger-17");
    browser
        .back()
        .sees("These findings are recorded")
        .press("Record the decision")
        .sees("Decision WO-Ärger-17");
    assertThat(reasoner().decisions().latest(9)).hasSize(1);

    browser
        .press("Change the findings")
        .sees("Replace the earlier decision")
        .enter("Head [m]", 55)
        .press("Record the decision")
        .sees("follows");
    browser.back().sees("These findings are recorded").press("Record the decision").sees("follows");
    browser
        .press("Record what really held")
        .choose("Seal", "double")
        .press("Confirm the outcome")
        .sees("Another outcome");
    browser.press("Next problem").sees("No findings yet");
    assertThat(browser.value("Reference (optional)")).isEmpty();
    assertThat(reasoner().decisions().latest(9)).hasSize(2);

    reasoner().solve(LARGE, "WO-18");
    browser
        .open(otherAddress() + "/w/pumps/decisions")
        .sees("WO-18")
        .enter("Reference", "äRGER-1")
        .press("Find");
    Waiting.until(() -> browser.count("tbody tr"), rows -> rows == 2);
    assertThat(browser.text("tbody"))
        .containsSubsequence("Another outcome", "double", "The answer had been", "Superseded")
        .doesNotContain("Solved");
  }

  @Test
  void aReviewerClearsTheInboxWithKeysAloneBesideASecondOne() {
    signIn("/w/pumps/people");
    Stream.of("A", "B", "C", "D").forEach(key -> reasoner().solve(LARGE, key));
    browser
        .enter("Name", "night")
        .enter("Role", "Reviewer")
        .doubleClick("Make the token")
        .sees("shown this once")
        .settled();
    signIn(browser.text(".secret"), "/w/pumps/reviews");
    Reviews others = service.reasoner(Caller.named("day")).reviews();
    others.claim(others.byDeadline(2, 1).get(0).id());

    browser
        .open(otherAddress() + "/w/pumps/reviews")
        .sees("1–4 of 4")
        .type("jjk", Keys.ENTER)
        .sees("Decision A");
    browser.type("a", Keys.ENTER).sees("Accepted by night").type("n").sees("Decision B");
    browser
        .type("c", "90", Keys.TAB, Keys.TAB, Keys.TAB, "Too large", Keys.TAB, Keys.ENTER)
        .sees("Corrected by night");
    browser.type("n").sees("Decision D");
    others.reject(others.byDeadline(1, 1).get(0).id(), new Note("", "Seen first"));
    browser
        .type("a", Keys.ENTER)
        .sees("has ended meanwhile: rejected by day")
        .type("n")
        .sees("1–1 of 1");
    assertThat(browser.text("tbody")).contains("day");
  }

  @Test
  void aDraftOutlivesAReloadALostReplyAndARivalAndAWrongRuleIsTakenBack() {
    signIn("/w/pumps/rules");
    browser.sees("No problem in 1 rule");
    edit(0, "power > 75", "power > 175");
    restart();
    browser
        .open(address() + "/w/pumps/rules")
        .sees("Your edits of rules/Large.drl are back")
        .sees("Edited: rules/Large.drl");

    browser.run(
        "document.addEventListener('htmx:beforeOnLoad', event => event.detail.path === undefined &&"
            + " event.detail.xhr.getResponseHeader('HX-Redirect') && !window.lost && (window.lost ="
            + " true) && event.preventDefault())");
    browser.press("Publish");
    Waiting.until(() -> browser.run("return window.lost === true"), Boolean.TRUE::equals);
    assertThat(reasoner().dryRun(LARGE).status()).isEqualTo(Status.SOLVED);
    edit(0, "power > 175", "power > 185");
    browser
        .settled()
        .run(
            "document.addEventListener('htmx:beforeSend', ({detail}) =>"
                + " detail.elt.matches('.primary') &&"
                + " document.querySelector('.CodeMirror').CodeMirror.replaceRange('// typed"
                + " meanwhile\\n"
                + "', {line: 0, ch: 0}))");
    browser
        .press("Publish")
        .sees("not yet in the domain's folder")
        .sees("are back")
        .sees("typed meanwhile")
        .sees("Edited: rules/Large.drl");
    Sources published = service.publisher().sources();
    assertThat(published.text("rules/Large.drl")).contains("185").doesNotContain("meanwhile");

    published
        .amend(Map.of("rules/Large.drl", published.text("rules/Large.drl").replace("185", "195")))
        .publish("rival");
    browser
        .press("Publish")
        .sees("has been published anew")
        .sees("-Solution( power > 195 )")
        .confirm("Discard my text")
        .sees("power > 195")
        .sees("Nothing is edited");

    browser
        .press("Write to the folder")
        .sees("The folder now has")
        .open(otherAddress() + "/w/pumps/versions")
        .sees("by rival")
        .press("What changed")
        .sees("+Solution( power > 195 )");
    browser.confirm("Go back one step");
    Waiting.until(() -> browser.count(".timeline > li"), steps -> steps == 5);
    browser
        .open(address() + "/w/pumps/versions")
        .press("Write to the folder")
        .sees("The folder now has");
    assertThat(folder.text("rules/Large.drl")).contains("185");
  }

  @Test
  void aDomainThatIsStartedIsServedByEveryNodeAndAfterARestart() {
    signIn("/w/pumps/new");
    browser
        .enter(
            "Spreadsheet",
            new Folder(path)
                .file(
                    "valves.csv",
                    "no,leak,fault\n"
                        + IntStream.range(0, 12)
                            .mapToObj(i -> "v" + i + (i % 2 == 0 ? ",some,seal\n" : ",none,stem\n"))
                            .collect(joining())))
        .enter("The column that names each case", "no")
        .press("Create the domain")
        .press("Diagnose with it")
        .choose("Leak", "some")
        .sees("seal");
    Waiting.until(
        () -> browser.open(otherAddress() + "/health").text("body"),
        page -> page.contains("valves"));
    signIn(token, "/w/valves/cases");
    browser.open(otherAddress() + "/w/valves/cases").sees("v11");

    restart();
    for (URI node : List.of(address(), otherAddress())) {
      browser.open(node + "/w/valves/diagnose").choose("Leak", "none").sees("stem");
    }
    browser.open(address() + "/w/pumps/data").confirm("Take off the list");
    Waiting.until(service::begunBeside, List::isEmpty);
    restart();
    browser.open(address() + "/w/valves/diagnose").sees("No such domain");
  }
}
