package dev.precedent.importing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.ImportOptions;
import dev.precedent.ImportResult;
import dev.precedent.Reasoner;
import dev.precedent.Retriever;
import dev.precedent.Search;
import dev.precedent.model.Case;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.store.Fingerprints;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImportTest {
  private static final String TWINS =
      "flow,fluid,seal\n1,oil,single\n1,oil,single\n2,acid,double\n";

  @TempDir Path path;
  private Folder folder;

  @BeforeEach
  void makeAnEmptyDomain() {
    folder = new Folder(path).with("domain.yaml", "# ours\n" + Folder.PUMPS);
  }

  @Test
  void identicalRowsAreAllKeptAndASecondImportAddsNothing() {
    assertThat(add(TWINS, ImportOptions.DEFAULT).added()).isEqualTo(3);
    assertThat(add(TWINS, ImportOptions.DEFAULT).unchanged()).isEqualTo(3);
    assertThat(add("seal,fluid,flow\nsingle,OIL,1.0\n", ImportOptions.DEFAULT).added()).isZero();
    assertThat(add(TWINS + "1,oil,single\n", ImportOptions.DEFAULT).added()).isEqualTo(1);
    assertThat(folder.cases())
        .extracting(Case::id)
        .containsExactly("case-1", "case-2", "case-3", "case-4");
  }

  @Test
  void aFingerprintIsTheOneThatEarlierReleasesStored() {
    Values problem =
        new Values(
            Map.of(
                "größe",
                new Value.Real(-1.5),
                "zero",
                new Value.Real(0),
                "tiny",
                new Value.Real(Double.MIN_VALUE * 4096),
                "flow",
                new Value.Real(12)));
    assertThat(
            Fingerprints.of(
                new Case("a", problem, new Values(Map.of("seal", new Value.Symbol("single"))))))
        .isEqualTo(1697848351525448455L);
  }

  @Test
  void rowsWithoutIdsAreRemarkedOnOnceThoughTheyAreReadAgain() {
    add(TWINS, ImportOptions.DEFAULT);
    ImportResult result =
        add(
            TWINS + "pending,water,single\n",
            ImportOptions.DEFAULT.withLookalikes(ImportOptions.Lookalikes.ADD));

    assertThat(List.of(result.added(), result.unchanged())).containsExactly(1L, 3L);
    assertThat(result.notes()).anyMatch(note -> note.startsWith("flow: 1 cell taken as unknown"));
  }

  @Test
  void aFileThatChangesWhileItIsReadIsRefused() throws IOException {
    add(TWINS, ImportOptions.DEFAULT);
    Path file = Files.writeString(path.resolve("moving.csv"), "flow,seal\n7,single\n");
    Path other = Files.writeString(path.resolve("other.csv"), "flow,seal\n8,double\n");
    ImportOptions options =
        ImportOptions.DEFAULT.reporting(
            (task, done, total) -> other.toFile().renameTo(file.toFile()));

    assertThatThrownBy(() -> folder.use(reasoner -> reasoner.cases().importFile(file, options)))
        .hasMessageContaining("changed while it was read");
    assertThat(folder.cases()).hasSize(3);
  }

  @Test
  void aSecondImportUndoesNoEditAndRevivesNoCase() {
    add(TWINS, ImportOptions.DEFAULT);
    folder.use(
        reasoner ->
            List.of(
                reasoner.cases().retire("case-1"),
                reasoner.cases().edit("case-3", Map.of("flow", 9))));
    List<Case> before = folder.cases();
    add(TWINS, ImportOptions.DEFAULT);
    assertThat(folder.cases()).isEqualTo(before);
  }

  @Test
  void aRowChangesAStoredCaseOnlyWhenAsked() {
    add("id,flow,seal\na,1,single\nb,2,single", ImportOptions.DEFAULT);
    Output.assertRefusal(() -> add("id,flow,seal\nc,3,single\na,5,single", ImportOptions.DEFAULT))
        .contains("row 3: case \"a\" is stored with other values", "--update");
    assertThat(folder.cases()).hasSize(2);
    assertThat(
            add("id,flow,seal\nc,3,single\na,5,single", ImportOptions.DEFAULT.updating()).updated())
        .isEqualTo(1);
    assertThat(folder.cases())
        .extracting(each -> each.id() + each.get("flow"))
        .containsExactly("a5", "b2", "c3");
  }

  @Test
  void anUpdateKeepsWhatTheFileHasNoColumnFor() {
    add("id,flow,head,wear,seal,explanation\na,1,2,low,single,why", ImportOptions.DEFAULT);
    add("id,flow,wear,seal\na,5,,single", ImportOptions.DEFAULT.updating());
    assertThat(folder.cases().get(0).problem()).hasToString("flow=5, head=2");
    assertThat(folder.cases().get(0).explanation()).isEqualTo("why");
    assertThat(add("id,flow,wear,seal\na,5,,single", ImportOptions.DEFAULT.updating()).unchanged())
        .isEqualTo(1);
  }

  @Test
  void aNewColumnDoesNotDoubleTheCases() {
    add(TWINS, ImportOptions.DEFAULT);
    assertThatThrownBy(
            () -> add("flow,fluid,seal,speed\n2,acid,double,7", ImportOptions.DEFAULT.extending()))
        .hasMessageContaining("is stored already, but for the new columns");
  }

  @Test
  void aMissingIdNeverTakesOneThatTheFileUses() {
    add("id,flow,seal\n,1,single\ncase-1,2,single", ImportOptions.DEFAULT);
    assertThat(folder.cases())
        .extracting(each -> each.id() + "=" + each.get("flow"))
        .containsExactly("case-1=2", "case-2=1");
  }

  @Test
  void aLateFaultLeavesNothingAndEveryBadCellIsListed() {
    Output.assertRefusal(
            () ->
                add(
                    "flow,seal\n" + "1,single\n".repeat(3000) + "x,single\n2,triple",
                    ImportOptions.DEFAULT))
        .contains(
            "row 3002, column \"flow\"",
            "row 3003, column \"seal\"",
            "--extend",
            "Nothing was imported");
    assertThat(folder.cases()).isEmpty();
  }

  @Test
  void extendingAddsValuesAndColumnsButKeepsCommentsAndRanges() {
    try (Reasoner reasoner = folder.open()) {
      Path file =
          folder.file(
              "f.csv",
              "flow,fluid,Speed [rpm],seal\n900,brine,1400,single\n2,Brine,2900,mag drive");
      Retriever madeBefore = reasoner.retriever(Search.DEFAULT.top(1));
      assertThat(reasoner.cases().importFile(file, ImportOptions.DEFAULT.extending()).notes())
          .anyMatch(note -> note.contains("flow: 1 cell outside the range of 0 to 500"));
      assertThat(madeBefore.retrieve(Map.of("fluid", "brine", "speed", 2900)).get(0).solution())
          .hasToString("seal=mag drive");
    }
    assertThat(folder.text("domain.yaml"))
        .startsWith("# ours")
        .contains(
            "[water, oil, acid, brine]",
            "range: [0, 500]",
            "speed: {type: number, unit: rpm, range: [1400, 2900]");
  }

  @Test
  void anExtensionPutsAGradeInItsPlace() {
    add("flow,wear,seal\n1,very high,single\n2,Very low,single", ImportOptions.DEFAULT.extending());

    assertThat(folder.text("domain.yaml"))
        .contains("[\"Very low\", low, medium, high, \"very high\"]");
  }

  @Test
  void aFailedExtensionLeavesTheVocabularyAlone() {
    assertThatThrownBy(
            () ->
                add(
                    "flow,fluid,wear,seal\n1,brine,pitted,single",
                    ImportOptions.DEFAULT.extending()))
        .hasMessageContaining("no value \"pitted\"");
    assertThat(folder.text("domain.yaml")).isEqualTo("# ours\n" + Folder.PUMPS);
  }

  private ImportResult add(String csv, ImportOptions options) {
    return folder.use(reasoner -> reasoner.cases().importFile(folder.file("f.csv", csv), options));
  }
}
