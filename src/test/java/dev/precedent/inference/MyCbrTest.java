package dev.precedent.inference;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.precedent.InitResult;
import dev.precedent.Internals;
import dev.precedent.Reasoner;
import dev.precedent.formats.ExportFormat;
import dev.precedent.formats.Inputs;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.Progress;
import dev.precedent.model.Values;
import dev.precedent.similarity.Comparison;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Needs;
import dev.precedent.testing.Output;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MyCbrTest {
  private static final String SYMBOLS =
      "<symbol value='top'/><symbol value='a'/><symbol value='b'/><symbol value='R&D'/>";
  private static final String NODES =
      "<node name='a' sim='1' parent='top'/><node name='top' sim='0.4' parent='x'/><node name='b'"
          + " sim='1' parent='top'/></fct>";

  @TempDir Path path;

  @Test
  void theUsedCarsKeepTheirScoresWeightsAndCases() {
    InitResult result =
        Reasoner.init(path, InitOptions.of(Needs.data("cbr/mycbr/used_cars_flat.prj"), "car code"));
    Domain domain = new Folder(path).use(Internals::domain);

    assertThat(result.cases()).isEqualTo(956);
    assertThat(result.notes()).anyMatch(note -> note.contains("a query leaves unknown"));
    assertThat(domain.similarity().importance("Manufacturer")).isCloseTo(7.0 / 41, within(1e-12));
    assertThat(domain.similarity().importance("ZIP")).isZero();
    assertThat(
            Stream.of(
                    "Speed 200 150",
                    "Speed 200 250",
                    "Price 20000 30000",
                    "Color red dark_red",
                    "Color dark_red red",
                    "Color orange dark_red",
                    "Color orange yellow",
                    "Manufacturer mercedes-benz audi",
                    "Manufacturer vw bmw",
                    "Gas diesel ?")
                .map(pair -> pair.split(" ", -1))
                .map(pair -> Comparison.round(score(domain, pair[0], pair[1], pair[2]))))
        .containsExactly(
            0.75, 0.975, Comparison.round(1 - 10000.0 / 99999), 1.0, 1.0, 0.5, 0.0, 0.5, 0.0, 0.0);
  }

  @Test
  void theOtherRealProjectsComeOverWhole() {
    InitResult cars =
        Reasoner.init(
            path.resolve("a"),
            InitOptions.of(Needs.data("cbr/mycbr/car_mycbr_project.prj"), "price"));
    Reasoner.init(
        path.resolve("b"), InitOptions.of(Needs.data("cbr/mycbr/trigramTest.prj"), "Price"));

    assertThat(cars.notes()).anyMatch(note -> note.contains("equal_weight_gsf"));
    try (Reasoner reasoner = Reasoner.open(path.resolve("a"))) {
      assertThat(reasoner.cases().get("car175").problem().toString())
          .contains("color=black", "id=194", "model=520i");
      assertThat(score(Internals.domain(reasoner), "color", "orange; white", "dark_red; black"))
          .isEqualTo(0.5);
      StringWriter export = new StringWriter();
      reasoner.cases().export(export, ExportFormat.JSONL);
      assertThat(
              reasoner
                  .cases()
                  .importFile(new Folder(path).file("all.jsonl", export.toString()))
                  .unchanged())
          .isEqualTo(956);
      assertThat(
              reasoner
                  .cases()
                  .importFile(Needs.data("cbr/mycbr/car_mycbr_project.prj"))
                  .unchanged())
          .isEqualTo(956);
    }
    assertThat(
            score(
                new Folder(path.resolve("b")).use(Internals::domain),
                "used_cars_flat_Class0",
                "RECEIVE",
                "RECEIVER"))
        .isCloseTo(5.0 / 6, within(1e-9));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          Integer | type='Integer' ltype='CONSTANT' lparam='0.3' rtype='POLYNOMIAL_WITH' rparam='2'/> | 50 | 40 | 0.3
          Integer | type='Integer' ltype='CONSTANT' lparam='0.3' rtype='POLYNOMIAL_WITH' rparam='2'/> | 50 | 70 | 0.64
          Float   | type='Float' ltype='STEP_AT' lparam='-10' rtype='STEP_AT' rparam='500'/>          | 50 | 40 | 1
          Float   | type='Float' ltype='STEP_AT' lparam='-10' rtype='STEP_AT' rparam='500'/>          | 50 | 51 | 0
          Double  | type='Double' ltype='SMOOTH_STEP_AT' lparam='-10' rtype='SMOOTH_STEP_AT' rparam='0'/> | 50 | 39 | 0.2689414214
          Double  | type='Double' ltype='SMOOTH_STEP_AT' lparam='-10' rtype='SMOOTH_STEP_AT' rparam='0'/> | 50 | 51 | 0.2689414214
          Integer | type='AdvancedInteger'><point x='100' y='0.8'/></fct>                 | 0 | 50 | 0.9
          Float   | type='AdvancedFloat'><point x='100' y='0.8'/></fct>                   | 0 | 50 | 0.5
          Symbol  | type='Symbol' symm='true'><qsym name='R&D'><csym name='a' sim='0.7'/></qsym></fct> | a | R&D | 0.7
          Symbol  | type='Symbol' symm='false'><qsym name='b'><csym name='a' sim='0.7'/></qsym></fct>  | a | b | 0
          Boolean | type='Symbol'><qsym name='true'><csym name='false' sim='0.2'/></qsym></fct> | yes | no | 0.2
          Symbol  | type='OrderedSymbol'><intfct ltype='POLYNOMIAL_WITH' lparam='1' rtype='POLYNOMIAL_WITH' rparam='1'/><order name='a' index='1'/><order name='b' index='2'/><order name='top' index='4'/></fct> | a | b | 0.6666666667
          Symbol  | type='Taxonomy' top='x' sim='0.1' qconfig='INNER_NODES_AVERAGE' cconfig='INNER_NODES_PESSIMISTIC'>NODES | top | a | 0.7
          Symbol  | type='Taxonomy' top='x' sim='0.1' qconfig='INNER_NODES_AVERAGE' cconfig='INNER_NODES_PESSIMISTIC'>NODES | a | top | 0.4
          Symbol  | type='Taxonomy' top='x' sim='0.1' qconfig='INNER_NODES_ANY' cconfig='INNER_NODES_ANY'>NODES | a | R&D | 0.1
          String  | type='String' config='EQUALITY'/>     | Pump | pump | 0
          String  | type='String' config='LEVENSHTEIN'/>  | Pump | pump | 0.75
          String  | type='String' config='NGRAM' n='2'/>  | Pump | pump | 0.5
          Symbol' mult='true | type='Symbol' mt='PARTNER_QUERY' r='REUSE' t='AVG'/> | a;b | a | 0.5
          Symbol' mult='true | type='Symbol' mt='PARTNER_CASE' r='REUSE' t='AVG'/>  | a;b | a | 1
          Symbol' mult='true | type='Symbol' mt='PARTNER_MAX' r='REUSE' t='MIN'/>   | a | a;b | 0
          Symbol' mult='true | type='Symbol' mt='WORST_MATCH'/>                     | a;b | a;b | 0
          """)
  void aLocalScoreEqualsMyCbrsFormula(
      String type, String function, String query, String stored, double expected)
      throws IOException {
    DomainDraft draft =
        draft(model(type, function.replace(">NODES", ">" + NODES), "WEIGHTED_SUM"), "");

    assertThat(score(Domain.parse(draft.yaml("d", Optional.empty()), "d"), "x", query, stored))
        .isCloseTo(expected, within(1e-9));
    assertThat(draft.report().notes()).noneMatch(note -> note.startsWith("x:"));
  }

  @Test
  void whatIsNotExactIsListed() throws IOException {
    String cases =
        """
        <instances name='C'><instance id='in'><att name='x' value='170'/><att name='y' value='true'/></instance>
        <instance id='out'><att name='x' value='_unknown_'/></instance></instances><cb name='all'><case name='in'/></cb>
        """;
    DomainDraft draft =
        draft(
            model(
                "Integer",
                "type='Integer' ltype='CONSTANT' lparam='1.0' rtype='CONSTANT' rparam='1.0'/>",
                "EUCLIDEAN"),
            cases);

    assertThat(String.join("\n", draft.report().notes()))
        .contains(
            "x: some cases have 170",
            "x: its function scores every pair 1",
            "in no case base: out",
            "divides by the weights of inactive");
    assertThat(draft.aggregate()).isEqualTo("root-mean-square");
    assertThat(draft.sample()).hasSize(1);
    assertThatThrownBy(() -> draft(model("String", "/>", "SIM_DEF"), ""))
        .hasMessageContaining("\"SIM_DEF\" needs more");
  }

  @Test
  void aDateComesOverInEitherSpelling() throws IOException {
    String cases =
        "<instances name='C'><instance id='a'><att name='x'"
            + " value='03.02.2001'/></instance><instance id='b'><att name='x' value='Sat Feb 03"
            + " 00:00:00 CET 2001'/></instance></instances>";

    assertThat(draft(model("Date' format='dd.MM.yyyy", "/>", "MINIMUM"), cases).sample())
        .extracting(each -> each.get("x").toString())
        .containsExactly("2001-02-03", "2001-02-03");
  }

  @Test
  void externalEntitiesAndEndlessZipsAreRefusedByName() throws IOException {
    String entity =
        "<!DOCTYPE p [<!ENTITY e SYSTEM '"
            + new Folder(path).file("own.txt", "private").toUri()
            + "'>]><Project>&e;</Project>";
    Path bomb = path.resolve("bomb.prj");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(bomb))) {
      zip.setLevel(1);
      zip.putNextEntry(new ZipEntry("bomb.myCBR"));
      for (int megabytes = 0; megabytes < 110; megabytes++) {
        zip.write(new byte[1 << 20]);
      }
    }

    assertThatThrownBy(() -> draft(entity, ""))
        .hasMessageContaining("\"p.myCBR\" has a DOCTYPE")
        .hasMessageNotContaining("private");
    assertThatThrownBy(() -> draft("<Project><model>", ""))
        .hasMessageContaining("not well-formed XML");
    assertThat(Output.of("init", path.resolve("d"), "--from", bomb, "--solution", "y").err())
        .contains("\"bomb.myCBR\" expands past the limit");
    assertThat(path.resolve("d")).doesNotExist();
  }

  private static String model(String type, String function, String amalgam) {
    return """
    <Project><model><concept name='C'>
      <desc name='x' type='%s' min='0' max='100'>%s<fct name='f' %s</desc><desc name='y' type='Boolean'/>
      <amalgam name='g' type='%s' active='true'>
        <entry name='x' active='true' fct='f' weight='2.0'/><entry name='y' active='false' fct='f' weight='1.0'/>
      </amalgam>
    </concept></model></Project>
    """
        .formatted(type, type.startsWith("Symbol") ? SYMBOLS : "", function, amalgam);
  }

  private DomainDraft draft(String model, String cases) throws IOException {
    Path file = path.resolve("p.prj");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
      zip.putNextEntry(new ZipEntry("p.myCBR"));
      zip.write(model.getBytes(UTF_8));
      zip.putNextEntry(new ZipEntry("p.myCB"));
      zip.write(("<Project>" + cases + "</Project>").getBytes(UTF_8));
    }
    return Inference.infer(InitOptions.of(file, "y"), Progress.NONE);
  }

  private static double score(Domain domain, String attribute, String query, String stored) {
    Function<String, Values> problem = text -> new Inputs(domain).problem(Map.of(attribute, text));
    return domain.similarity().against(problem.apply(query)).score(problem.apply(stored));
  }
}
