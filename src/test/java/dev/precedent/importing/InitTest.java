package dev.precedent.importing;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.InitResult;
import dev.precedent.Reasoner;
import dev.precedent.inference.InitOptions;
import dev.precedent.model.Case;
import dev.precedent.model.InputException;
import dev.precedent.model.Status;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Output;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InitTest {
  @TempDir Path path;

  @Test
  void typesNamesAndUnitsComeFromTheFile() {
    InitResult result =
        init(
            """
            Torque [Nm];class;Load;zip;smoker;fit;Note;Failed
            1,5;A;10 %;01234;yes;TRUE;none;0
            2,25;b;55 %;99999;no;false;NA;1
            ?;B;?;01234;no;false;worn;1
            4;b;20 %;99999;yes;true;none;0
            """,
            "failed");
    assertThat(result.attributes())
        .extracting(column -> column.name() + ": " + column.type() + " " + column.values())
        .containsExactly(
            "torque: number 1.5 to 4 Nm",
            "class_: category A, b",
            "Load: number 10 to 55 %",
            "zip: category 01234, 99999",
            "smoker: category no, yes",
            "fit: boolean yes or no",
            "Note: category none, worn",
            "Failed: category 0, 1");
    assertThat(domain().solve(Map.of("torque [nm]", 1.5, "class", "a", "smoker", true)).solution())
        .hasToString("Failed=0");
  }

  @Test
  void idLikeConstantAndLeakingColumnsAreStoredButNotCompared() {
    Random random = new Random(1);
    String rows =
        IntStream.range(0, 200)
            .mapToObj(
                i -> {
                  int kind = random.nextInt(3);
                  return "%d,p%d,7,code%d,%d,k%d\n"
                      .formatted(
                          i + 1, random.nextInt(), kind, kind * 10 + random.nextInt(14), kind);
                })
            .collect(joining());
    InitResult result = init("n,name,ward,billing,sign,kind\n" + rows, "kind");
    assertThat(result.attributes())
        .extracting(column -> column.leftOut().replaceAll(":.*", ""))
        .containsExactly(
            "it is id-like", "it is id-like", "it is constant", "it leaks the answer", "", "");
    assertThat(domain().cases().get(0).problem().known()).hasSize(5);
    assertThat(
            domain()
                .solve(Map.of("name", "new", "billing", "other", "sign", 3))
                .precedents()
                .get(0)
                .attributes())
        .containsOnlyKeys("sign");
    assertThat(domain().text("domain.yaml"))
        .doesNotContain(domain().cases().get(0).get("name").toString());
  }

  @Test
  void aClassThatIsMostlyMissedSendsAnswersToReview() {
    String rows =
        IntStream.range(0, 200)
            .mapToObj(i -> (i * 3.5) + "," + (i % 20 == 0 ? "sick" : "well") + "\n")
            .collect(joining());
    assertThat(init("x,state\n" + rows, "state").notes())
        .anyMatch(note -> note.contains("misses most cases of class sick"));
    assertThat(domain().solve(Map.of("x", 35)).status()).isEqualTo(Status.NEEDS_REVIEW);
  }

  @Test
  void hostileHeadersAndValuesStayText() {
    String header = "x\"\" : Double end rule \"\"r\"\" # {a: b}";
    init("\"" + header + "\",then\n\"}\n- a\",\"it's: #1\"\nb,\"[no]\"\n", "then");
    assertThat(domain().solve(Map.of(header.replace("\"\"", "\""), "}\n- a")).solution())
        .hasToString("then_=it's: #1");
  }

  @Test
  void optionsSettleWhatTheFileLeavesOpen() {
    Path file =
        new Folder(path)
            .file("f.csv", "id,ref,gene,size,grade\n1,r1,AA,1,1\n1,r2,Aa,-,2\n2,r3,aa,3,3\n");
    InitOptions options =
        InitOptions.of(file, "grade")
            .withId("ref")
            .ignoring("id")
            .withCategories("gene")
            .withUnknown("-")
            .withTask(InitOptions.Task.CLASSIFY);
    assertThat(Reasoner.init(domain().path(), options).attributes())
        .extracting(InitResult.Column::values)
        .containsExactly("any text", "AA, Aa, aa", "1 to 3", "1, 2, 3");
    assertThat(domain().cases()).extracting(Case::id).containsExactly("r1", "r2", "r3");
    assertThat(domain().use(reasoner -> reasoner.cases().importFile(file)).unchanged())
        .isEqualTo(3);
  }

  @Test
  void aFaultyRowCanBeLeftOutButAnOpenDateCannot() {
    Folder files = new Folder(path);
    InitOptions options =
        InitOptions.of(files.file("f.csv", "x,y\n1,a\n2,b\nthree,a\n4,b,c\n5,a\n"), "y");
    Output.assertRefusal(() -> Reasoner.init(domain().path(), options)).contains("--skip-bad-rows");
    Output.assertRefusal(
            () ->
                Reasoner.init(
                    domain().path(),
                    InitOptions.of(files.file("d.csv", "x,y\n01/02/2024,a\n03/03/2024,b\n"), "y")
                        .skippingBadRows()))
        .contains("--dates");

    InitResult result = Reasoner.init(domain().path(), options.skippingBadRows());

    assertThat(result.cases()).isEqualTo(3);
    assertThat(result.notes()).contains("2 rows left out as faulty: row 4, row 5.");
  }

  @Test
  void regionsAndSeveralSolutionsAreInferredFromJsonLines() {
    InitResult result =
        init(
            """
            {"id": "a", "problem": {"flow": 120, "fluid": "oil"}, "solution": {"power": 30.5, "seal": "x"}, "explanation": "why"}
            {"id": "g", "problem": {"flow": {"min": 0, "max": 200}, "fluid": {"oneOf": ["oil", "water"]}}, "solution": {"power": 45, "seal": "y"}}
            """,
            "power",
            "seal");
    assertThat(result.attributes())
        .extracting(InitResult.Column::values)
        .containsExactly("0 to 200", "oil, water", "30.5 to 45", "x, y");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "x,diagnosis/1,a # diagnsis # Did you mean \"diagnosis\"?",
        "x,y/1,a/2,a/three,b # y # row 4, column \"x\": \"three\" is not a number",
        "x,y/1 kg,a/2 kg,a/3 bar,b # y # cannot be converted to kg",
        "x,y # y # a header but no case",
        "x,X,y/1,2,a # y # both called",
        "x,y/1,/2, # y # is empty",
        "id,x,y/1,1,a/1,2,b # y # repeats the id"
      })
  void aFailedInitLeavesNothing(String csv, String solution, String message) {
    assertThatThrownBy(() -> init(csv.replace('/', '\n'), solution))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
    assertThat(domain().path()).doesNotExist();
  }

  @Test
  void anExistingDomainIsNeverOverwritten() {
    init("x,y\n1,a\n2,b", "y");
    assertThatThrownBy(() -> init("z,y\n1,a", "y"))
        .hasMessageContaining("already has a domain.yaml");
    assertThat(domain().cases()).hasSize(2);
  }

  @Test
  void theOrderOfColumnsChangesNoAnswer() {
    Random random = new Random(2);
    List<List<String>> rows = new ArrayList<>(List.of(List.of("a", "b", "c", "d", "y")));
    for (int i = 0; i < 150; i++) {
      rows.add(random.ints(5, 0, 8).mapToObj(digit -> "0." + digit).toList());
    }
    List<List<String>> answers = new ArrayList<>();
    for (List<Integer> order : List.of(List.of(0, 1, 2, 3, 4), List.of(3, 4, 1, 0, 2))) {
      Folder folder = new Folder(path.resolve("d" + order.get(0)));
      String csv =
          rows.stream()
              .map(row -> order.stream().map(row::get).collect(joining(",")))
              .collect(joining("\n"));
      Reasoner.init(folder.path(), InitOptions.of(new Folder(path).file("f.csv", csv), "y"));
      answers.add(
          folder
              .use(
                  reasoner ->
                      reasoner.retrieve(Map.of("a", 0.1, "b", 0.2, "c", 0.3, "d", 0.6), 150))
              .stream()
              .map(p -> p.id() + " " + p.similarity())
              .toList());
    }
    assertThat(answers.get(0)).hasSize(150).isEqualTo(answers.get(1));
  }

  private Folder domain() {
    return new Folder(path.resolve("domain"));
  }

  private InitResult init(String text, String... solutions) {
    return Reasoner.init(
        domain().path(), InitOptions.of(new Folder(path).file("file", text), solutions));
  }

  @Test
  void whatAStoppedInitLeftIsClearedButADomainInUseIsNot() {
    Folder folder =
        new Folder(path.resolve("left"))
            .with(".unfinished", "")
            .with("domain.yaml", Folder.PUMPS)
            .with("calibration.yaml", "")
            .with("notes.txt", "mine");
    InitOptions options =
        InitOptions.of(new Folder(path).file("few.csv", "size,kind\n1,a\n2,b\n3,a\n"), "kind");

    assertThat(Reasoner.init(folder.path(), options).cases()).isEqualTo(3);
    assertThat(folder.path().resolve(".unfinished")).doesNotExist();
    assertThat(folder.text("notes.txt")).isEqualTo("mine");
    assertThatThrownBy(() -> Reasoner.init(folder.with(".unfinished", "").path(), options))
        .hasMessageContaining("already has");
    assertThat(folder.cases()).hasSize(3);
  }
}
