package dev.precedent.importing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.precedent.Caller;
import dev.precedent.Cases;
import dev.precedent.ImportOptions;
import dev.precedent.ImportResult;
import dev.precedent.Reasoner;
import dev.precedent.formats.ExportFormat;
import dev.precedent.model.Case;
import dev.precedent.model.Value;
import dev.precedent.model.history.CaseState;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Machines;
import dev.precedent.testing.Output;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Next month's sheet, beside what people have done since. */
class MergeImportTest {
  private static final String HEADER = "id,flow,head,wear,fluid,power,seal\n";
  private static final String SHEET =
      HEADER
          + "a,100,50,low,water,40,single\n"
          + "b,400,50,low,water,120,single\n"
          + "c,50,190,high,oil,33.25,double\n";

  @TempDir Path path;
  private Folder folder;

  @BeforeEach
  void editOneCaseAndRetireAnother() {
    folder = Folder.pumps(path);
    try (Reasoner reasoner = folder.open()) {
      Cases cases = reasoner.as(Caller.named("ann")).cases();
      cases.edit("a", Map.of("power", 45));
      cases.retire("b");
    }
  }

  private ImportResult update(String sheet, ImportOptions options) {
    return folder.use(
        reasoner ->
            reasoner
                .as(Caller.named("bob"))
                .cases()
                .importFile(folder.file("next.csv", sheet), options));
  }

  private ImportResult update(String sheet) {
    return update(sheet, ImportOptions.DEFAULT.updating());
  }

  private Case stored(String id) {
    return folder.use(reasoner -> reasoner.cases().get(id));
  }

  @Test
  void onlyWhatTheFileChangedIsApplied() {
    assertThat(update(SHEET))
        .returns(3L, ImportResult::unchanged)
        .returns(List.of(), ImportResult::conflicts);
    String mended = SHEET.replace("a,100", "a,110");
    assertThat(update(mended).changes()).containsExactly("row 2, case a: flow 100 → 110");
    assertThat(update(mended).updated()).isZero();
    assertThat(update(mended, ImportOptions.DEFAULT).unchanged()).isEqualTo(3);
    assertThat(stored("a"))
        .returns(new Value.Real(110), each -> each.get("flow"))
        .returns(new Value.Real(45), each -> each.get("power"));
    assertThat(folder.cases()).extracting(Case::id).containsExactly("a", "c");
    List<CaseState> history = folder.use(reasoner -> reasoner.cases().history("a"));
    assertThat(history).extracting(CaseState::by).containsExactly("", "ann", "bob");
  }

  @Test
  void aConflictIsReportedUntilItIsSettled() {
    String both = SHEET.replace("water,40", "oil,42").replace("b,400", "b,410");
    for (int month = 0; month < 2; month++) {
      assertThat(update(both).conflicts())
          .extracting(ImportResult.Conflict::message)
          .containsExactly(
              "row 2, case a: power was 40 and is now 42 in the file, but was changed to 45 by"
                  + " ann.",
              "row 3, case b: the row has changed, but the case was retired by ann.");
    }
    assertThat(stored("a").get("fluid")).hasToString("oil");
    assertThat(stored("a").get("power")).isEqualTo(new Value.Real(45));
    assertThat(update(both, ImportOptions.DEFAULT.overwriting()).updated()).isEqualTo(2);
    assertThat(stored("a").get("power")).isEqualTo(new Value.Real(42));
  }

  @Test
  void aFileThatCatchesUpWithAnEditCanChangeThatValueAgain() {
    assertThat(update(SHEET.replace("water,40", "water,45")).updated()).isZero();
    assertThat(update(SHEET.replace("water,40", "water,50")).conflicts()).isEmpty();
    assertThat(stored("a").get("power")).isEqualTo(new Value.Real(50));
  }

  @Test
  void anOlderSheetAfterAnExportUndoesNoEdit() {
    update(Output.of("export", path).out());
    assertThat(update(SHEET))
        .returns(0L, ImportResult::updated)
        .returns(List.of(), ImportResult::conflicts);
    assertThat(stored("a").get("power")).isEqualTo(new Value.Real(45));
  }

  @Test
  void aShortRowIsRefusedUntilItIsMended() {
    ImportOptions skipping = ImportOptions.DEFAULT.skippingBadRows();
    String good = "d,1,1,low,oil,1,single\nf,2,1,low,oil,1,single\n";
    assertThat(
            update(update(HEADER + good + "e,1,2\n", skipping).refusedRows(), skipping).refused())
        .isOne();
  }

  @Test
  void aRenameIsNoChangeOfTheFile() {
    folder.use(reasoner -> reasoner.vocabulary().renameValues("fluid", List.of("water"), "aqua"));
    assertThat(update(SHEET.replace("water", "aqua")))
        .returns(0L, ImportResult::updated)
        .returns(List.of(), ImportResult::conflicts);
  }

  @Test
  void aDryRunTellsAllAndStoresNothing() {
    String yaml = folder.text("domain.yaml");
    List<Case> before = folder.cases();
    Path file =
        folder.file("next.csv", SHEET.replace("c,50", "c,55") + "d,1,1,low,brine,1,single\n");
    assertThat(Output.of("import", path, file, "--update", "--extend", "--dry-run").out())
        .contains("Would add 1 case, revise 1", "Added to fluid: brine", "flow 50 → 55");
    assertThat(folder.text("domain.yaml")).isEqualTo(yaml);
    assertThat(folder.cases()).isEqualTo(before);
  }

  @Test
  void refusedRowsGoToAFileThatImportsOnceMended() {
    Path file =
        folder.file("next.csv", HEADER + "d,1,1,low,oil,1,single\ne,lots,1,low,oil,1,single\n");
    JsonNode result = Output.of("import", path, file, "--skip-bad-rows", "--json").json();
    assertThat(List.of(result.get("added").asInt(), result.get("refused").asInt()))
        .containsExactly(1, 1);
    assertThat(folder.text("next.refused.csv")).contains("is not a number");
    Path mended =
        folder.file("next.refused.csv", folder.text("next.refused.csv").replace("e,lots", "e,7"));
    assertThat(Output.of("import", path, mended).status()).isZero();
    assertThat(stored("e").get("flow")).isEqualTo(new Value.Real(7));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aMendedRowWithoutAnIdIsPointedOut(boolean wholeSheet) {
    Folder machines = Machines.failing(path.resolve("machines"), 60);
    List<String> lines = new ArrayList<>(machines.text("cases.csv").lines().toList());
    lines.set(7, lines.get(7).replaceFirst("^[^,]*", "0.05"));
    lines.add("5,5,300,5,5,red,true,ok");
    Path file =
        machines.file(
            "next.csv",
            String.join(
                "\n", wholeSheet ? lines : List.of(lines.get(0), lines.get(7), lines.get(61))));
    assertThat(Output.of("import", machines.path(), file).err())
        .contains("looks like a revision of case case-7", "speed");
    assertThat(Output.of("import", machines.path(), file, "--lookalikes", "revise").out())
        .contains("Added 1 case, revised 1");
    assertThat(Output.of("import", machines.path(), file).out()).contains("Added 0 cases");
    assertThat(machines.cases()).hasSize(61);
  }

  @Test
  void theDomainRemembersHowItsFilesAreRead() {
    Path first =
        folder.file(
            "first.csv",
            "seen;dose;treatment;state\n"
                + "01/02/2024;1,250;rest;ok\n"
                + "03/04/2024;2,500;pills;ill\n"
                + "05/06/2024;3,750;rest;ok\n");
    Folder made = new Folder(path.resolve("made"));
    assertThat(
            Output.of(
                    "init",
                    made.path(),
                    "--from",
                    first,
                    "--solution",
                    "state",
                    "--skip",
                    "treatment",
                    "--decimal",
                    "comma",
                    "--dates",
                    "dmy")
                .status())
        .isZero();
    assertThat(
            Output.of(
                    "import",
                    made.path(),
                    folder.file(
                        "next.csv", "seen;dose;Treatment;state\n07/08/2024;1,500;rest;ok\n"))
                .status())
        .isZero();
    assertThat(made.cases().get(3).problem().known())
        .containsOnly(
            Map.entry("seen", new Value.Symbol("2024-08-07")),
            Map.entry("dose", new Value.Real(1.5)));
  }

  @Test
  void aRetiredCaseIsRestored() {
    assertThat(Output.of("cases", "restore", path, "b").out()).contains("Restored case b");
    assertThat(folder.cases()).hasSize(3);
  }

  @Test
  void aNewColumnDoesNotKeepTheGoodRowsOutAndASolutionFarOutsideIsPointedOut() {
    folder.with("domain.yaml", Folder.PUMPS.replace("unit: kW", "range: [0, 200]"));
    Path file = folder.file("more.csv", "id,flow,power,make\nd,10,9000,x\ne,fast,5,y\nf,30,6,y\n");

    ImportResult result =
        folder.use(
            reasoner ->
                reasoner
                    .cases()
                    .importFile(file, ImportOptions.DEFAULT.extending().skippingBadRows()));

    assertThat(result.added()).isEqualTo(2);
    assertThat(result.refusedRows()).contains("fast");
    assertThat(result.notes())
        .anyMatch(note -> note.startsWith("power: 1 cell far outside 0 to 200"));
  }

  @Test
  void anEditOfAnExportThatHadTheLatestCorrectionIsNoConflict() {
    try (Reasoner reasoner = folder.open()) {
      String id =
          reasoner
              .confirm(reasoner.solve(Map.of("flow", 120, "head", 50)).id(), Map.of("power", 51))
              .id();
      reasoner.cases().edit(id, Map.of("power", 52.25));
      StringWriter out = new StringWriter();
      reasoner.cases().export(out, ExportFormat.CSV);

      ImportResult result =
          reasoner
              .cases()
              .importFile(
                  folder.file("back.csv", out.toString().replace("52.25", "53")),
                  ImportOptions.DEFAULT.updating());

      assertThat(result.conflicts()).isEmpty();
      assertThat(reasoner.cases().get(id).solution().number("power")).hasValue(53);
    }
  }

  @Test
  void aKeyThatARecordLacksStaysAndNullClearsIt() {
    Path file =
        folder.file(
            "new.jsonl",
            "{\"id\": \"a\", \"flow\": 101}\n{\"id\": \"c\", \"flow\": 50, \"head\": null}\n");

    folder.use(reasoner -> reasoner.cases().importFile(file, ImportOptions.DEFAULT.updating()));

    assertThat(folder.cases())
        .extracting(each -> each.get("flow") + " " + each.get("head"))
        .startsWith("101 50", "50 ?");
  }
}
