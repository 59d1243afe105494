package dev.precedent.maintenance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.precedent.Maintenance;
import dev.precedent.Reasoner;
import dev.precedent.model.Candidate;
import dev.precedent.model.Case;
import dev.precedent.model.Change;
import dev.precedent.model.Decision;
import dev.precedent.model.Outcome;
import dev.precedent.model.Precedent;
import dev.precedent.model.Value;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Output;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MaintenanceTest {
  private static final String YAML =
      """
      format: 1
      problem:
        fever: {type: boolean}
        cough: {type: boolean}
        ache: {type: boolean}
        rash: {type: boolean}
        age: {type: number, range: [0, 100]}
      solution:
        illness: {type: category, values: [flu, measles, cold]}
      """;
  private static final String FLU = "a,yes,yes,,,,flu\nb,yes,,yes,,,flu\n";

  @TempDir Path path;

  @Test
  void aRulesCrossIsPreviewedAppliedTracedAndUndone() {
    Folder folder = crossing(FLU + "c,no,yes,,,,cold");
    String before = exported();
    JsonNode preview = Output.of("maintain", path, "--json").json();
    assertThat(preview.get("proposals"))
        .singleElement()
        .asString()
        .contains("\"operation\":\"cross\",\"rule\":\"Ours\"", "\"reason\":\"Ours\"");
    assertThat(exported()).isEqualTo(before);

    assertThat(Output.of("maintain", path, "--apply").out()).contains("from 3 cases to 2", "undo");
    Case merged = folder.cases().get(1);
    assertThat(merged.problem()).hasToString("fever=true, cough=*, ache=*");
    assertThat(merged.standsFor()).isEqualTo(2);
    assertThat(
            folder.use(reasoner -> reasoner.cases().history(merged.id())).get(0).origin().parents())
        .containsExactlyInAnyOrder("a", "b");

    assertThat(Output.of("undo", path).status()).isZero();
    assertThat(exported()).isEqualTo(before);
    assertThat(Output.of("undo", path).err()).contains("no maintenance to undo");
  }

  @Test
  void aCrossThatWouldCoverAnotherSolutionIsRefusedAndIsNoFailure() {
    crossing(FLU + "m,yes,,,yes,,measles");
    JsonNode batch = Output.of("maintain", path, "--apply", "--json").json();
    assertThat(batch.get("proposals")).isEmpty();
    assertThat(batch.at("/refused/0/reason").asText()).contains("conflict with case m");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "generalize a cough; fever=true, cough=*",
        "generalize c age=20..60; fever=false, cough=*, age=20..60",
        "specialize c cough=yes; fever=false, cough=true, age=30",
        "specialize a age=5; fever=true, cough=true, age=5",
        "modify c age=31; fever=false, cough=*, age=31",
        "alter c age cough=no; fever=false, cough=false, age=*",
        "join a b; fever=true, cough=true, ache=true",
        "add rash=yes illness=measles; rash=true"
      })
  void eachOperationIsACommand(String command, String problem) {
    Folder folder = cases(FLU + "c,no,*,,,30,cold");
    assertThat(change(command).status()).isZero();
    assertThat(folder.cases()).extracting(each -> each.problem().toString()).contains(problem);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "cross a c; different solutions",
        "cross a a; two different cases",
        "cross a d; No attribute would be left",
        "join a d; differ in fever",
        "generalize c age=40..60; does not hold",
        "specialize a fever=no; does not lie within",
        "modify a illness=cold; only the problem",
        "add fever=no cough=no age=30 illness=flu; conflict with case c",
        "generalize b ache; is protected",
        "retire b; is protected",
        "modify z age=1; no current case"
      })
  void anUnsafeOrSenselessChangeIsRefusedWithItsReason(String command, String reason) {
    cases(FLU + "c,no,*,,,30,cold\nd,no,no,,,80,flu");
    assertThat(change("protect b").status()).isZero();
    String before = exported();
    Output output = change(command);
    assertThat(output.status()).isEqualTo(2);
    assertThat(output.err()).contains(reason);
    assertThat(exported()).isEqualTo(before);
  }

  @Test
  void theLastCaseOfASolutionStays() {
    Folder folder =
        cases(FLU + "c,no,yes,,,,cold")
            .rule("All go", "maintain", "$c : StoredCase()", "insert( new Retire( $c ) );");
    Batch batch = folder.use(reasoner -> reasoner.maintenance().maintain(Maintenance.Mode.APPLY));
    assertThat(batch.refused()).hasSize(2).allMatch(each -> each.reason().contains("the last"));
    assertThat(folder.cases())
        .extracting(each -> each.solution().toString())
        .containsExactlyInAnyOrder("illness=flu", "illness=cold");
  }

  @Test
  void mergedDuplicatesKeepTheirVoteThroughExportAndImport() {
    Folder folder = cases("a,yes,,,,30,flu\nb,yes,,,,30,flu\nc,yes,,,,30,flu\nd,yes,,,,50,cold");
    Map<String, Object> problem = Map.of("fever", true, "age", 40);
    List<Candidate> before = folder.solve(problem).candidates();
    folder.use(reasoner -> reasoner.maintenance().maintain(Maintenance.Mode.APPLY));
    assertThat(folder.cases()).hasSize(2);
    assertThat(folder.solve(problem).candidates()).isEqualTo(before);
    for (String format : List.of("csv", "jsonl")) {
      Folder copy =
          new Folder(path.resolve(format))
              .with("domain.yaml", YAML)
              .with("cases." + format, Output.of("export", path, "--format", format).out());
      assertThat(copy.solve(problem).precedents())
          .extracting(Precedent::standsFor)
          .containsExactly(3, 1);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aGeneralizedCaseThatWasWrongIsSpecializedOnlyIfTheDomainSaysSo(boolean apply) {
    Folder folder =
        cases("g,yes,*,*,*,*,flu").with("domain.yaml", YAML + "maintain: {apply: " + apply + "}");
    try (Reasoner reasoner = folder.open()) {
      Decision wrong = reasoner.solve(Map.of("fever", true, "rash", true));
      Outcome outcome =
          reasoner.confirm(wrong.id(), Map.of("illness", "measles")).outcome().orElseThrow();
      assertThat(outcome.maintenance())
          .singleElement()
          .asString()
          .startsWith((apply ? "Applied" : "Proposed") + ": specialize g");
      assertThat(reasoner.cases().find("g").orElseThrow().get("rash"))
          .isEqualTo(apply ? new Value.Flag(false) : Value.ANY);
      assertThat(reasoner.maintenance().maintain(Maintenance.Mode.APPLY).proposals())
          .hasSize(apply ? 0 : 1);
      assertThat(reasoner.maintenance().health().conflicts()).isEmpty();
    }
  }

  @Test
  void specializingKeepsTheCasesThatWereMerged() {
    try (Reasoner reasoner =
        cases("a,yes,,,,20,flu\nb,yes,,,,30,flu")
            .with("domain.yaml", YAML + "maintain: {apply: true}")
            .open()) {
      reasoner.maintenance().change(List.of(new Change.Cross("a", "b")), Maintenance.Mode.APPLY);
      reasoner.confirm(
          reasoner.solve(Map.of("fever", true, "age", 80)).id(), Map.of("illness", "cold"));
      assertThat(reasoner.cases().find("merged-1").orElseThrow().get("age")).hasToString("..55");
    }
  }

  @Test
  void rulesThatUndoEachOtherComeToRest() {
    Folder folder =
        cases("a,yes,yes,,,,flu")
            .rule(
                "Widen",
                "maintain",
                "$c : StoredCase( problem.cough == true )",
                "insert( new Generalize( $c, \"cough\" ) );")
            .rule(
                "Narrow",
                "maintain",
                "$c : StoredCase( regions > 0 )",
                "insert( new Specialize( $c, \"cough\", true ) );");
    try (Reasoner reasoner = folder.open()) {
      assertThat(reasoner.maintenance().maintain(Maintenance.Mode.APPLY).proposals()).hasSize(1);
      reasoner.maintenance().undo();
      assertThat(reasoner.maintenance().maintain(Maintenance.Mode.APPLY).proposals()).hasSize(1);
      Batch next = reasoner.maintenance().maintain(Maintenance.Mode.APPLY);
      assertThat(next.applied()).isFalse();
      assertThat(next.refused().get(0).reason()).contains("earlier state");
    }
  }

  @Test
  void aRuleAddsItsCaseOnce() {
    cases(FLU)
        .rule(
            "Textbook",
            "maintain",
            "",
            "insert( new Add( java.util.Map.of( \"rash\", true, \"illness\", \"measles\" ) ) );");
    assertThat(Output.of("maintain", path, "--apply").out()).contains("add → added-1");
    assertThat(Output.of("maintain", path, "--apply").out())
        .contains("Nothing to change", "says that already");
  }

  @Test
  void closeMeasurementsAreNeverCrossedIntoAny() {
    Folder folder = cases("a,yes,yes,yes,yes,30,flu\nb,yes,yes,yes,yes,32,flu");
    folder.use(reasoner -> reasoner.maintenance().maintain(Maintenance.Mode.APPLY));
    assertThat(folder.cases())
        .singleElement()
        .extracting(each -> each.get("age"))
        .hasToString("30..32");
  }

  @Test
  void undoRefusesToOverwriteALaterEdit() {
    try (Reasoner reasoner = cases(FLU).open()) {
      reasoner
          .maintenance()
          .change(List.of(new Change.Generalize("a", "cough")), Maintenance.Mode.APPLY);
      reasoner.cases().protect("a", true);
      assertThatThrownBy(() -> reasoner.maintenance().undo()).hasMessageContaining("is protected");
      reasoner.cases().edit("a", Map.of("age", 4));
      assertThatThrownBy(() -> reasoner.maintenance().undo())
          .hasMessageContaining("case \"a\" has changed since");
    }
  }

  @Test
  void usesAndHitsAreFactsAndASecondConfirmationCountsOnce() {
    Folder folder =
        cases(FLU)
            .rule(
                "Used",
                "maintain",
                "CaseUsage( id == \"a\", $u : uses, $j : judged, $h : hits )",
                "insert( new Retire( \"a\" ).because( $u + \"/\" + $j + \"/\" + $h ) );");
    try (Reasoner reasoner = folder.open()) {
      List<String> ids =
          Stream.generate(() -> reasoner.solve(Map.of("fever", true, "cough", true)).id())
              .limit(3)
              .toList();
      reasoner.confirm(ids.get(0), Map.of());
      reasoner.confirm(ids.get(1), Map.of());
      reasoner.confirm(ids.get(1), Map.of("illness", "cold"));
      assertThat(
              reasoner.maintenance().maintain(Maintenance.Mode.PREVIEW).proposals().get(0).reason())
          .isEqualTo("3/2/1");
    }
  }

  @Test
  void aChangeOutsideTheMaintainGroupIsAFault() {
    cases(FLU).rule("Early", "revise", "Problem()", "insert( new Retire( \"a\" ) );");
    assertThat(Output.of("solve", path, "fever=yes", "cough=yes").err())
        .contains("rules/Early.drl", "Move the rule to \"maintain\"");
  }

  @Test
  void theHealthReportNamesConflictsAndDrift() {
    Health health =
        cases(
                "a,yes,,,,130,flu\n"
                    + "b,yes,,,,130,cold\n"
                    + "c,yes,,,,130,flu\n"
                    + "g,no,*,,,*,cold\n"
                    + "h,no,yes,,,7,cold")
            .use(reasoner -> reasoner.maintenance().health());
    assertThat(health.conflicts()).containsExactly(List.of("a", "b"));
    assertThat(List.of(health.duplicates(), health.subsumed(), health.generalized()))
        .containsOnly(1L);
    assertThat(health.outOfRange()).extracting(Health.Drift::cases).containsExactly(3);
    assertThat(Output.of("health", path).out()).contains("0 to 100", "cold");
  }

  private Folder crossing(String rows) {
    return cases(rows)
        .rule(
            "Ours",
            "maintain",
            "$a : StoredCase( solution.illness == \"flu\" ) $b : StoredCase( this != $a,"
                + " solution.illness == \"flu\" )",
            "insert( new Cross( $a, $b ) );");
  }

  private Folder cases(String rows) {
    return new Folder(path)
        .with("domain.yaml", YAML)
        .with("cases.csv", "id,fever,cough,ache,rash,age,illness\n" + rows);
  }

  private Output change(String command) {
    List<Object> words = new ArrayList<>(List.of(("cases " + command).split(" ", -1)));
    words.add(2, path);
    return Output.of(words.toArray());
  }

  private String exported() {
    return Output.of("export", path, "--format", "jsonl").out();
  }
}
