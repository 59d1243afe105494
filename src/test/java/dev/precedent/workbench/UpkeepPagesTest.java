package dev.precedent.workbench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.Reasoner;
import dev.precedent.hosting.EmptyServer;
import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.Numbers;
import dev.precedent.model.WaitingReview;
import dev.precedent.testing.Bpmn;
import dev.precedent.testing.Folder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

/** Looking after cases, people and connections in the browser. */
class UpkeepPagesTest extends ServedWorkbench {
  @Test
  void aSheetWithANewValueAnotherIdColumnAndABadCellIsImportedAsFarAsItIsGood() {
    signIn("/w/pumps/upload");
    browser
        .enter(
            "Spreadsheet",
            new Folder(path)
                .file(
                    "month.csv",
                    "Order,flow,fluid,power,seal\n"
                        + "d,10,glycol,5,single\n"
                        + "e,fast,oil,5,single\n"
                        + "f,20,oil,6,dubble\n"
                        + "g,30,oil,7,double\n"))
        .sees("The column Order")
        .enter("Attribute of Order", "The case's id")
        .sees("Import 1 good row")
        .tick("Fluid: glycol")
        .press("Accept the ticked ones")
        .sees("Import 2 good rows");
    assertThat(browser.text("#preview"))
        .contains("Seal: dubble")
        .doesNotContain("--", "precedent ");
    assertThat(browser.violations()).isEmpty();
    browser.doubleClick("Import 2 good rows").sees("Imported");
    assertThat(reasoner().cases().list(3, 9)).map(Case::id).containsExactly("d", "g");
    assertThat(service.publisher().sources().text("domain.yaml"))
        .contains("glycol")
        .doesNotContain("dubble");
    String link = browser.driver.findElement(By.cssSelector("a[download]")).getDomAttribute("href");
    assertThat(
            new String(Base64.getDecoder().decode(link.substring(link.indexOf(',') + 1)), UTF_8)
                .lines())
        .hasSize(3);
  }

  @Test
  void aRetiredCaseIsFoundAgainWithOneLineForEachChangeAndThenErased() {
    signIn("/w/pumps/case?id=b");
    browser
        .enter("Power (kW)", 110)
        .press("Save")
        .sees("→ 110")
        .confirm("Retire")
        .sees("Bring it back");
    browser
        .press("Cases")
        .sees("1–2 of 2")
        .enter("Show", "Retired cases")
        .press("Search")
        .sees("1–1 of 1")
        .press("b")
        .press("Bring it back")
        .sees("Restore by admin");
    assertThat(browser.count(".timeline > li")).isEqualTo(4);
    assertThat(browser.text(".timeline"))
        .containsSubsequence(
            "Restore by admin", "Retired by admin", "Edit by admin", "120 → 110", "Import");
    assertThat(reasoner().cases().retired()).isEmpty();
    browser
        .press("Erase…")
        .confirm("Erase it")
        .sees("Erased 3 states")
        .press("Audit")
        .sees("Case erased");
  }

  @Test
  void peopleGetGroupsWhoseInboxesHoldTheirOwnReviews() {
    folder.with(
        "cycle.bpmn",
        Bpmn.PLAIN
            .after("<userTask id='a' camunda:candidateGroups='${problem.fluid}'/> in>a a>out")
            .toString());
    signIn("/w/pumps/people");
    Stream.of("oil", "oil", "water", "acid")
        .forEach(fluid -> reasoner().solve(Map.of("flow", 100, "head", 50, "fluid", fluid)));
    browser.confirm("Revoke admin").sees("only administrator");
    String fitter =
        browser
            .enter("Name", "fitter")
            .enter("Role", "Reviewer")
            .enter("Groups", "oil")
            .press("Make the token")
            .sees("shown this once")
            .text(".secret");
    browser
        .enter("Groups of fitter", "Oil, water")
        .press("Save the groups of fitter")
        .sees("fitter is now in Oil, water");

    browser
        .press("Connections")
        .enter("Name", "erp")
        .enter("Address", "nowhere")
        .press("Add the webhook")
        .sees("like https://HOST/PATH")
        .enter("Address", address() + "/none")
        .enter("Events that begin with", "alarm.")
        .press("Add the webhook")
        .sees("whsec_")
        .confirm("Remove erp")
        .sees("None yet. A webhook");
    browser.press("Data").enter("Decisions", 400).confirm("Save the periods").sees("Saved");
    assertThat(service.housekeeping().periods().decisions()).isEqualTo(400);

    signIn(fitter, "/w/pumps/reviews");
    browser.sees("1–3 of 3").press("Oil · 2").sees("1–2 of 2");
    assertThat(browser.text("header")).doesNotContain("Admin");
  }

  @Test
  void justTheTickedProblemsAreNamedAndTheNextOneGetsThatAnswer() {
    Random random = new Random(1);
    folder
        .with("rules/Large.drl", "")
        .with(
            "domain.yaml",
            "format: 1\n"
                + "name: pumps\n"
                + "problem:\n"
                + "  flow: {type: number, range: [0, 100]}\n"
                + "  heat: {type: number, range: [0, 100]}\n"
                + "solution: {fault: {type: category, values: [worn, clogged]}}\n")
        .with(
            "cases.csv",
            "flow,heat,fault\n"
                + IntStream.range(0, 80)
                    .mapToObj(
                        i ->
                            (20 + 50 * (i % 2) + 3 * random.nextGaussian())
                                + ","
                                + (30 + 3 * random.nextGaussian())
                                + (i % 2 == 0 ? ",worn\n" : ",clogged\n"))
                    .collect(joining()))
        .use(Reasoner::learn);
    signIn("/w/pumps/diagnose");
    IntFunction<String> hot =
        heat -> reasoner().solve(Map.of("flow", 20, "heat", heat), "H" + heat).id();
    List<String> ticked = IntStream.of(70, 73, 73, 78).mapToObj(hot).toList();
    String unticked = hot.apply(80);
    browser.press("Patterns").sees("5 problems alike");
    assertThat(browser.violations()).isEmpty();
    String unseen = hot.apply(75);
    browser.driver.findElement(By.cssSelector("[aria-label='Name H80']")).click();
    browser
        .enter("Class", "overheated")
        .confirm("Name the ticked ones")
        .sees("Confirmed 4 problems as overheated");

    assertThat(reasoner().cases().list(80, 9)).map(Case::id).isSubsetOf(ticked).isNotEmpty();
    assertThat(reasoner().reviews().list())
        .map(WaitingReview::id)
        .containsExactly(unticked, unseen);
    Decision next = reasoner().dryRun(Map.of("flow", 21, "heat", 75));
    assertThat(next.solution()).hasToString("fault=overheated");
    assertThat(next.unusual()).isEmpty();
  }

  @Test
  void anEmptyServerLeadsFromAWideSheetToItsFirstAnswer() throws IOException {
    Path home = Files.createDirectory(path.resolve("home"));
    folder = new Folder(EmptyServer.orDomain(home));
    List<String> columns =
        Stream.of("Pump", "Valve", "Motor", "Shaft", "Tank")
            .flatMap(
                part -> IntStream.range(0, 20).mapToObj(i -> part + " probe " + (char) ('a' + i)))
            .toList();
    Random random = new Random(1);
    signIn("");
    browser
        .sees("Start a new domain")
        .enter(
            "Spreadsheet",
            new Folder(path)
                .file(
                    "2027 plant.csv",
                    String.join(",", columns)
                        + ",fault\n"
                        + IntStream.range(0, 20)
                            .mapToObj(
                                i ->
                                    random
                                            .doubles(100)
                                            .mapToObj(
                                                noise -> Numbers.rounded(noise + 0.6 * (i % 2)))
                                            .collect(joining(","))
                                        + (i % 2 == 0 ? ",worn\n" : ",loose\n"))
                            .collect(joining())))
        .press("Create the domain")
        .press("Diagnose with it")
        .sees("0 of 20 entered");
    browser
        .type("/", "tank PROBE s")
        .sees("1 of 100 fields")
        .type(Keys.ENTER, "0.1")
        .sees("1 of 20 entered")
        .sees("It rests on only 1 of 100");

    folder = new Folder(EmptyServer.orDomain(home));
    restart();
    browser
        .open(address())
        .sees("Pump probe a")
        .open(address() + "/w/_start/new")
        .sees("Pump probe a");
  }
}
