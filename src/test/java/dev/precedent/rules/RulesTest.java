package dev.precedent.rules;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.Authoring;
import dev.precedent.Reasoner;
import dev.precedent.cycle.Cycle;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.KnowledgeFiles;
import dev.precedent.model.Decision;
import dev.precedent.model.Fault;
import dev.precedent.model.Firing;
import dev.precedent.model.Precedent;
import dev.precedent.model.Question;
import dev.precedent.model.Status;
import dev.precedent.model.Value;
import dev.precedent.model.words.Names;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Output;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RulesTest {
  private static final Map<String, Object> PROBLEM =
      Map.of("flow", 200, "head", 50, "fluid", "water");

  @TempDir Path path;

  @Test
  void adaptTransformAndReviseEachDoTheirPart() {
    Decision decision =
        Folder.pumps(path)
            .with("domain.yaml", Folder.PUMPS + "retrieval: {k: 1}")
            .rule(
                "Power grows",
                "adapt",
                "Problem( flow != null, $flow : flow ) Precedent( problem.flow > 0, $past :"
                    + " problem, $s : solution )",
                "$s.setPower( $s.getPower() * $flow / $past.getFlow() );")
            .rule(
                "Acid",
                "transform",
                "Problem( fluid == \"acid\" ) $s : Solution( seal != \"double\" )",
                "modify( $s ) { setSeal( \"double\" ) }")
            .rule(
                "Large",
                "revise",
                "Solution( power > 75 )",
                "insert( new Review( \"Motor above 75 kW\" ) );")
            .solve(Map.of("flow", 200, "head", 50, "fluid", "acid"));
    assertThat(decision.solution()).hasToString("power=80, seal=double");
    assertThat(decision.status()).isEqualTo(Status.NEEDS_REVIEW);
    assertThat(decision.reasons()).containsExactly("Motor above 75 kW");
    assertThat(decision.precedents().get(0).solution()).hasToString("power=40, seal=single");
    assertThat(decision.precedents().get(0).adapted()).hasToString("power=80, seal=single");
    assertThat(decision.candidates().get(0).solution()).hasToString("seal=single");
    assertThat(decision.rules())
        .containsExactly(
            new Firing(
                "Power grows",
                "rules/Power grows.drl",
                "adapt",
                List.of(new Firing.Change("power", new Value.Real(40), new Value.Real(80), "a")),
                List.of()),
            new Firing(
                "Acid",
                "rules/Acid.drl",
                "transform",
                List.of(
                    new Firing.Change(
                        "seal", new Value.Symbol("single"), new Value.Symbol("double"), null)),
                List.of()),
            new Firing(
                "Large",
                "rules/Large.drl",
                "revise",
                List.of(),
                List.of("Review: Motor above 75 kW")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "$s.setPower( 7.0 );",
        "modify( $s ) { setPower( 7.0 ) }",
        "$s.setPower( 7.0 ); update( $s );",
        "modify( $p ) { setSolution( new Solution( 7.0, \"single\" ) ) }"
      })
  void anAdaptationIsRecordedHoweverItIsWritten(String consequence) {
    Decision decision =
        Folder.pumps(path)
            .rule(
                "Seven",
                "adapt",
                "$p : Precedent( rank == 1, solution.power != 7, $s : solution )",
                consequence)
            .solve(PROBLEM);
    assertThat(decision.rules().get(0).changes())
        .containsExactly(new Firing.Change("power", new Value.Real(40), new Value.Real(7), "a"));
    assertThat(decision.precedents().get(0).adapted()).hasToString("power=7, seal=single");
  }

  @Test
  void modifyOnAPrecedentsSolutionScalesItOnce() {
    Decision decision =
        Folder.pumps(path)
            .rule(
                "Double",
                "adapt",
                "Precedent( $s : solution )",
                "modify( $s ) { setPower( $s.getPower() * 2 ) }")
            .solve(PROBLEM);
    assertThat(decision.precedents())
        .extracting(p -> p.adapted().number("power").orElseThrow())
        .containsExactly(80.0, 240.0, 66.5);
  }

  @Test
  void adaptationNeverTouchesTheStoredCase() {
    try (Reasoner reasoner =
        Folder.pumps(path)
            .rule(
                "More", "adapt", "Precedent( $s : solution )", "$s.setPower( $s.getPower() + 1 );")
            .open()) {
      assertThat(reasoner.solve(PROBLEM).precedents())
          .isEqualTo(reasoner.solve(PROBLEM).precedents());
    }
  }

  @Test
  void unknownIsNullRatherThanZeroOrFalse() {
    Decision decision =
        Folder.pumps(path)
            .rule("Low", "revise", "Problem( head < 60 )", "")
            .rule("Cold", "revise", "Problem( hot == false )", "")
            .rule("Unknown", "revise", "Problem( head == null, hot == null, duty == null )", "")
            .solve(Map.of("flow", 100));
    assertThat(decision.rules()).extracting(Firing::name).containsExactly("Unknown");
  }

  @Test
  void rulesSeeVirtualAndUnweightedAttributesAndARegionsBestPoint() {
    Decision decision =
        Folder.pumps(path)
            .with("cases.csv", "id,flow,head,hot,power,seal\ng,0..150,*,no,10,single\n")
            .rule(
                "Sees",
                "adapt",
                "Problem( duty == 10000, hot == true ) Precedent( problem.flow == 150, problem.head"
                    + " == 50, problem.hot == false )",
                "")
            .solve(Map.of("flow", 200, "head", 50, "hot", "yes"));
    assertThat(decision.rules()).extracting(Firing::name).containsExactly("Sees");
    assertThat(decision.precedents().get(0).attributes()).containsOnlyKeys("flow", "head", "duty");
  }

  @Test
  void aRuleCanMakeTheSolutionWhenNoCaseServes() {
    Decision decision =
        new Folder(path)
            .with("domain.yaml", Folder.PUMPS)
            .rule(
                "Formula",
                "transform",
                "Problem( $duty : duty ) not Solution()",
                "Solution s = new Solution(); s.setPower( $duty / 250 ); insert( s );")
            .solve(PROBLEM);
    assertThat(decision.status()).isEqualTo(Status.SOLVED);
    assertThat(decision.solution()).hasToString("power=40");
    assertThat(decision.confidence()).isZero();
  }

  @Test
  void aDeletedPrecedentHasNoVote() {
    Decision decision =
        Folder.pumps(path)
            .rule(
                "No singles",
                "adapt",
                "$p : Precedent( solution.seal == \"single\" )",
                "delete( $p );")
            .solve(Map.of("flow", 60, "fluid", "oil"));
    assertThat(decision.precedents()).extracting(Precedent::id).containsExactly("c");
    assertThat(decision.rules())
        .flatExtracting(Firing::actions)
        .containsExactlyInAnyOrder("Dropped precedent a", "Dropped precedent b");
  }

  @Test
  void anAuthorsOwnFactsReachLaterGroups() {
    Decision decision =
        Folder.pumps(path)
            .with("rules/types.drl", "package com.example.other;\ndeclare Risk level : int end")
            .rule("Mark", "adapt", "Problem()", "insert( new Risk( 3 ) );")
            .rule(
                "Act",
                "revise",
                "Risk( level == 3 ) $a : Assessment( confidence > 0, novelty < 1, coverage > 0 )",
                "insert( new Review( \"Über \" + ( $a.getCoverage() > 0 ) ) );")
            .solve(PROBLEM);
    assertThat(decision.reasons()).containsExactly("Über true");
  }

  @Test
  void abstainWinsOverAskAndAskOverReview() {
    Folder folder =
        Folder.pumps(path)
            .rule("Review", "revise", "", "insert( new Review( \"r\" ) );")
            .rule("Ask", "revise", "", "insert( new Ask( \"wear\" ) );");
    Decision asks = folder.solve(PROBLEM);
    assertThat(asks.status()).isEqualTo(Status.NEEDS_INFORMATION);
    assertThat(asks.questions())
        .filteredOn(Question::required)
        .extracting(Question::attribute)
        .containsExactly("wear");
    Decision abstains =
        folder.rule("Abstain", "revise", "", "insert( new Abstain( \"a\" ) );").solve(PROBLEM);
    assertThat(abstains.status()).isEqualTo(Status.ABSTAINED);
    assertThat(abstains.reasons()).containsExactly("a");
    assertThat(List.of(asks, abstains))
        .allMatch(decision -> decision.solution() == null && !decision.candidates().isEmpty());
  }

  @Test
  void aFileNamedLikeABuiltInOneReplacesIt() {
    assertThat(Folder.pumps(path).solve(Map.of("wear", "low")).status())
        .isEqualTo(Status.NEEDS_INFORMATION);
    assertThat(
            Folder.pumps(path)
                .with(
                    "rules/revise.drl",
                    "rule \"Mine\" ruleflow-group \"revise\" when Problem( hot == true ) then end")
                .solve(Map.of("wear", "low"))
                .status())
        .isEqualTo(Status.SOLVED);
  }

  @Test
  void aVeryWideProblemStillHasNullsForUnknowns() {
    String attributes =
        IntStream.range(0, 300)
            .mapToObj(i -> "  a" + i + ": {type: number, range: [0, 1]}\n")
            .collect(joining());
    Decision decision =
        new Folder(path)
            .with(
                "domain.yaml",
                "format: 1\nproblem:\n" + attributes + "solution: {y: {type: number}}")
            .rule("Wide", "transform", "Problem( a7 == 1, a299 == null )", "")
            .solve(Map.of("a7", 1));
    assertThat(decision.rules()).extracting(Firing::name).contains("Wide");
  }

  /** Every name that a header may keep has to work in a condition and in a consequence. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "Age TSH T3 X_Minimum xCoord x Type größe 温度 Month Year Number Double String Object Process"
            + " System Problem Solution Review Math Character Set Array Thread Runtime List Map"
            + " class_ a_b",
        "id rank similarity problem solution date duration time unit type value name size length"
            + " count status rule query from over window matches memberOf excludes before after"
            + " during starts meets str",
        "result action global salience enabled exists collect init reverse function declare entry"
            + " group modify insert update delete drools record"
      })
  void aHeaderBecomesANameThatRulesCanUse(String headers) {
    List<String> names = Stream.of(headers.split(" ", -1)).map(Names::from).toList();
    Folder folder =
        new Folder(path)
            .with(
                "domain.yaml",
                names.stream()
                    .map(name -> name + ": {type: number, range: [0, 9]}")
                    .collect(
                        joining(
                            ", ", "format: 1\nproblem: {", "}\nsolution: {out: {type: number}}")))
            .with(
                "cases.csv", String.join(",", names) + ",out\n" + "4,".repeat(names.size()) + "0");
    for (String name : names) {
      folder.rule(
          "Uses " + name,
          "adapt",
          "$p : Problem( %s > 4, $v : %1$s ) Precedent( problem.%1$s == 4, $s : solution )"
              .formatted(name),
          "$s.setOut( $s.getOut() + $v + $p.get%s() );".formatted(Names.capitalized(name)));
    }

    Decision decision =
        folder.solve(names.stream().collect(Collectors.toMap(name -> name, name -> 5)));

    assertThat(decision.solution()).hasToString("out=" + 10 * names.size());
  }

  @Test
  void aBuiltInRuleIsSwitchedOffByNameAndCheckListsWhatIsOff() {
    String rule = "Ask when the problem says too little";
    Folder folder =
        Folder.pumps(path).with("domain.yaml", Folder.PUMPS + "rules: {off: [" + rule + "]}");
    assertThat(folder.solve(Map.of("wear", "low")).rules()).map(Firing::name).doesNotContain(rule);
    assertThat(Authoring.in(path).check().off()).containsExactly(rule);
    assertThat(Output.of("check", path, "--strict").out())
        .contains("are off", rule, "0 problems and 0 warnings");

    folder.with("rules/revise.drl", "// none");
    assertThat(Authoring.in(path).check().problems())
        .singleElement()
        .asString()
        .contains("13 built-in safety rules");
    folder.with(
        "rules/revise.drl", "rule \"Mine\" ruleflow-group \"revise\" when Problem() then end");
    assertThat(Authoring.in(path).check().warnings())
        .singleElement()
        .asString()
        .contains("13 built-in safety rules");
    assertThat(Authoring.in(path).check().off()).hasSize(14);
    folder.with("domain.yaml", Folder.PUMPS + "rules: {off: [Review a weak vot]}");
    assertThat(Authoring.in(path).check().problems())
        .singleElement()
        .asString()
        .contains("Did you mean \"Review a weak vote\"?");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a.dsl",
        "a.dslr",
        "a.dmn",
        "a.dmn.xml",
        "a.bpmn",
        "a.gdst",
        "a.pmml",
        "A.java",
        "a"
      })
  void aStrayFileAmongTheRulesIsRefused(String name) {
    Folder.pumps(path).with("rules/" + name, "junk").with("rules/README.md", "notes");

    assertThat(Authoring.in(path).check().problems())
        .map(Fault::file)
        .containsExactly("rules/" + name);
  }

  @Test
  void aVersionThatIsStoredRunsOnThoughCheckNowRefusesIt() {
    Folder.pumps(path).rule("Halts", "transform", "Problem()", "drools.halt();");
    Map<String, byte[]> files = KnowledgeFiles.read(path);

    assertThat(new Cycle(Knowledge.stored(files, "pumps")).process().steps()).isNotEmpty();
    assertThatThrownBy(() -> new Cycle(Knowledge.read(path))).hasMessageContaining("drools.halt");
  }
}
