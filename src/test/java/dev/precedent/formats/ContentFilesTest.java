package dev.precedent.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.precedent.ImportOptions;
import dev.precedent.InitResult;
import dev.precedent.Reasoner;
import dev.precedent.Upload;
import dev.precedent.inference.InitOptions;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.InputException;
import dev.precedent.model.Json;
import dev.precedent.model.Limits;
import dev.precedent.model.Picture;
import dev.precedent.model.Raster;
import dev.precedent.model.Sequence;
import dev.precedent.model.Value;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Output;
import dev.precedent.testing.Samples;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import javax.imageio.ImageIO;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ContentFilesTest {
  private static final Inputs INPUTS = new Inputs(Domain.parse(Samples.DOMAIN, "d"));

  @TempDir Path path;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[1.5, -2, 1.234]",
        "1.5,-2,1.234",
        "1.5 -2 1.234",
        "1,5; -2; 1,234",
        "1,5 -2 1,234",
        "(1.5, -2.0, 1234e-3,)",
        "array([ 1.5  , -2.   ,\n 1.234])",
        "[ 1.5   -2.     1.234]",
        "{1.5,-2,1.234}",
        "1.5\n-2\n1.234\n",
        "[np.float64(1.5), np.float64(-2.0), np.float64(1.234)]",
        "# acc\n1.5e+00\n-2\n1.234",
        "Wert\n1,5\n-2\n1,234",
        ",0\n0,1.5\n1,-2\n2,1.234",
        "s;mm\n0,1;1,5\n0,2;-2\n0,3;1,234",
        "Run of 2024-01-31\r\r\"mm\"\r\"1.5\"\r-2\r1.234",
        "Speed [m/s]\r\n1.5\r\n-2\r\n1.234"
      })
  void aListReadsTheSameHoweverItIsSpelt(String cell) {
    assertThat(read("trace", cell)).isEqualTo(new Sequence(1.5, -2, 1.234));
  }

  @Test
  void theLongestSeriesReadsBackFromItsOwnText() {
    Sequence longest = Samples.wave(new Random(1), Limits.SEQUENCE);

    assertThat(read("trace", longest.toString())).isEqualTo(longest);
    assertThat(read("embedding", "0\n1.5\n2.5\n3.5")).isEqualTo(new Sequence(1.5, 2.5, 3.5));
  }

  @Test
  void aListStaysASeriesAsTheSolutionAndBehindAFilesName() {
    Folder folder =
        new Folder(path)
            .with("a.csv", "1\n2\n3\n4\n5\n6\n7\n8")
            .with("g.json", "{'nodes': ['pump']}");
    Path file =
        folder.file("in.csv", "trace,plant,x,plan\na.csv,g.json,1,[3 1 3]\na.csv,g.json,2,[1 2 3]");

    assertThat(Reasoner.init(path.resolve("d"), InitOptions.of(file, "plan")).attributes())
        .extracting(InitResult.Column::type)
        .containsExactly("series", "graph", "number", "series");
    assertThat(new Folder(path.resolve("d")).cases().get(0).get("plan"))
        .isEqualTo(new Sequence(3, 1, 3));
  }

  @Test
  void aProgramGivesArraysMapsBytesOrPaths() {
    Picture picture = Samples.disc(8, 0.5);
    Path file = new Folder(path).with("p.png", picture.bytes()).path().resolve("p.png");

    assertThat(List.of(new double[] {1, 2}, new float[] {1, 2}, List.of(1, 2)))
        .allSatisfy(each -> assertThat(read("trace", each)).isEqualTo(new Sequence(1, 2)));
    assertThat(List.of(file, picture.bytes(), picture.toString()))
        .allSatisfy(each -> assertThat(read("photo", each)).isEqualTo(picture));
    assertThat(
            read(
                "piping",
                Map.of(
                    "nodes",
                    List.of(Map.of("id", 1, "kind", "pump"), Map.of("id", 2)),
                    "links",
                    List.of(Map.of("source", 2, "target", 1, "kind", "hose")))))
        .hasToString("{\"nodes\":{\"1\":\"pump\",\"2\":\"\"},\"edges\":[[\"1\",\"2\",\"hose\"]]}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          trace     | 1,,3                                       | number 2 of the series is missing
          trace     | [1, NaN]                                   | number 2 of the series: "NaN" is not a number
          trace     | [[1, 2], [3]]                              | a list within a list
          trace     | [1e200]                                    | too great
          embedding | [1, 2]                                     | ragged: it has 2 numbers, and its length is 3
          piping    | {"nodes": {"a": "x"}, "edges": [["a", "b"]]} | dangles: there is no node "b"
          piping    | {"nodes": [{"id": 1}, {"id": 1}]}          | listed twice
          piping    | {"nodes": {"a": "x"}, "edge": []}          | no key "edge"
          piping    | a-b                                        | is no graph
          photo     | data:image/png;base64,R0lGODlh             | neither PNG nor JPEG
          photo     | photo.png                                  | no file is read here
          """)
  void aBadValueIsRefusedByName(String attribute, String cell, String message) {
    assertThatThrownBy(() -> read(attribute, cell))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith(attribute)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"x,y\n512,498\n510,500\n511,499", "0 1.5\n1 2.5\n5 2", "0;1;5\n1;2;5\n2;2;5"})
  void channelsAndUnevenTimesAreNotTakenForOneSeries(String table) {
    assertThatThrownBy(() -> read("trace", table)).hasMessageContaining("several columns");
  }

  @ParameterizedTest
  @ValueSource(strings = {"NaN\n1\n2", "mm\nN/A\n1", "#DIV/0!\n1"})
  void aMissingFirstReadingIsNoHeader(String column) {
    assertThatThrownBy(() -> read("trace", column)).hasMessageContaining("number 1 of the series");
  }

  @Test
  void aPictureThatIsCutShortOrHugeIsRefused() throws IOException {
    byte[] png = Samples.disc(64, 0.5).bytes();
    byte[] jpeg = encoded(noise(64, 64, BufferedImage.TYPE_INT_RGB), "jpeg");
    ByteBuffer huge = ByteBuffer.wrap(png.clone()).putInt(16, 15_000).putInt(20, 15_000);
    CRC32 checksum = new CRC32();
    checksum.update(huge.array(), 12, 17);
    huge.putInt(29, (int) checksum.getValue());

    assertThatThrownBy(() -> Picture.of(Arrays.copyOf(png, png.length / 2)))
        .hasMessageContaining("PNG picture is damaged");
    assertThatThrownBy(() -> Picture.of(Arrays.copyOf(jpeg, jpeg.length * 2 / 3)))
        .hasMessageContaining("JPEG picture is damaged");
    assertThatThrownBy(() -> Picture.of(huge.array()))
        .hasMessageContaining("15000 by 15000 pixels");
    assertThatThrownBy(() -> read("photo", Arrays.copyOf(png, 11 << 20)))
        .hasMessageContaining("limit of 10 MB");
  }

  @Test
  void aPictureLooksTheSameHoweverItIsSaved() throws IOException {
    Map<Integer, Double> greys = new HashMap<>();
    for (int type :
        List.of(
            BufferedImage.TYPE_BYTE_GRAY,
            BufferedImage.TYPE_USHORT_GRAY,
            BufferedImage.TYPE_INT_RGB)) {
      BufferedImage image = new BufferedImage(1, 1, type);
      image
          .getRaster()
          .setPixel(
              0,
              0,
              IntStream.generate(() -> type == BufferedImage.TYPE_USHORT_GRAY ? 51 * 257 : 51)
                  .limit(3)
                  .toArray());
      greys.put(type, Picture.of(encoded(image, "png")).pixels().grey(0, 0));
    }

    assertThat(greys.values()).allSatisfy(grey -> assertThat(grey).isCloseTo(0.2, within(1e-9)));
    assertThat(
            Picture.of(encoded(new BufferedImage(1, 1, BufferedImage.TYPE_INT_ARGB), "png"))
                .pixels()
                .grey(0, 0))
        .isEqualTo(1);
  }

  @Test
  void aPhotoFromACameraOnItsSideIsUpright() throws IOException {
    BufferedImage image = new BufferedImage(32, 16, BufferedImage.TYPE_INT_RGB);
    IntStream.range(0, 64).forEach(i -> image.setRGB(i % 8, i / 8, 0xFFFFFF));
    byte[] jpeg = encoded(image, "jpeg");
    byte[] turnRight =
        HexFormat.of()
            .parseHex(
                "ffe10022457869660000"
                    + "4d4d002a000000080001"
                    + "011200030000000100060000"
                    + "00000000");

    Raster upright = Picture.of(ArrayUtils.insert(2, jpeg, turnRight)).pixels();

    assertThat(List.of(upright.width(), upright.height())).containsExactly(16, 32);
    assertThat(upright.grey(13, 2)).isGreaterThan(0.9);
  }

  @Test
  void soIsAPngWithAnOrientation() throws IOException {
    BufferedImage image = new BufferedImage(32, 16, BufferedImage.TYPE_INT_RGB);
    image.setRGB(0, 0, 0xFFFFFF);
    byte[] exif =
        HexFormat.of()
            .parseHex(
                "65584966" + "4d4d002a000000080001" + "011200030000000100060000" + "00000000");
    CRC32 sum = new CRC32();
    sum.update(exif);
    byte[] chunk =
        ByteBuffer.allocate(exif.length + 8)
            .putInt(exif.length - 4)
            .put(exif)
            .putInt((int) sum.getValue())
            .array();
    int afterHeader = 33;

    Raster upright =
        Picture.of(ArrayUtils.insert(afterHeader, encoded(image, "png"), chunk)).pixels();

    assertThat(List.of(upright.width(), upright.height())).containsExactly(16, 32);
    assertThat(upright.grey(15, 0)).isEqualTo(1);
  }

  @Test
  void aCaseNamesFilesInItsOwnFolderAndNoOthers() throws IOException {
    byte[] png = Samples.disc(8, 0.5).bytes();
    Folder folder =
        new Folder(path)
            .with("d/domain.yaml", Samples.DOMAIN)
            .with("in/pictures/a.png", png)
            .with("secret.png", png)
            .with("in/bad.png", "text");
    Files.createSymbolicLink(path.resolve("in/link.png"), path.resolve("secret.png"));
    Function<String, Output> importing =
        name ->
            Output.of(
                "import",
                path.resolve("d"),
                folder.file("in/cases.csv", "photo,fault\n" + name + ",leak"));

    assertThat(
            List.of(
                "../secret.png",
                "..\\secret.png",
                "../absent.png",
                "link.png",
                path.resolve("secret.png").toString()))
        .allSatisfy(
            name ->
                assertThat(importing.apply(name).err())
                    .contains("row 2", "lies outside the folder"));
    assertThat(importing.apply("bad.png").err())
        .contains("\"bad.png\": the file is neither PNG nor JPEG");
    assertThat(importing.apply("absent.png").err()).contains("\"absent.png\": no such file");
    assertThat(importing.apply("pictures\\a.png").status()).isZero();
    assertThatThrownBy(
            () ->
                new Folder(path.resolve("d"))
                    .use(
                        reasoner ->
                            reasoner
                                .cases()
                                .importUpload(
                                    new Upload(
                                        "u.csv",
                                        ("photo,fault\n" + path.resolve("secret.png") + ",leak")
                                            .getBytes(UTF_8)),
                                    ImportOptions.DEFAULT)))
        .hasMessageContaining("no file is read here");
  }

  @Test
  void numberedColumnsAreOneSeriesInAnyOrderAndARaggedRowIsRefused() {
    Folder folder = new Folder(path);
    Output made =
        Output.of(
            "init",
            path.resolve("d"),
            "--from",
            folder.file("a.csv", "t1,t2,t10,kind\n1.5,2,3,a\n4,5,6,b"),
            "--solution",
            "kind",
            "--as",
            "t=series");
    Function<String, Output> importing =
        text -> Output.of("import", path.resolve("d"), folder.file("b.csv", text), "--json");

    assertThat(folder.text("d/domain.yaml"))
        .as(made.err())
        .contains("t: {type: series, length: 3, range: [1.5, 6], column: \"t*\"}");
    assertThat(
            importing
                .apply("Readings\n\nkind;T10;T2;T1\na;3;2;1,5")
                .json()
                .get("unchanged")
                .asInt())
        .isEqualTo(1);
    assertThat(importing.apply("t1,t2,t10,kind\n1,2,,a").err())
        .contains("row 2", "ragged: it has 2 numbers");
    assertThat(importing.apply("t1,t2,t10,kind\n1,,3,a").err())
        .contains("number 2 of the series is missing");
  }

  @Test
  void initTellsEachKindFromNamesAndCodes() {
    Folder folder = new Folder(path).with("a.png", Samples.disc(8, 0.5).bytes());
    String rows =
        Samples.cases(new Random(1), 30).stream()
            .map(
                each ->
                    Json.write(
                        each.problem()
                            .with(each.solution().known())
                            .with(
                                Map.of(
                                    "file", new Value.Symbol("a.png"),
                                    "elsewhere", new Value.Symbol("b.png"),
                                    "codes", new Sequence(101, each.id().length()),
                                    "owner",
                                        new Value.Symbol(
                                            "Works Number "
                                                + each.id().toUpperCase(Locale.ROOT)
                                                + " North")))))
            .collect(joining("\n"));

    InitResult result =
        Reasoner.init(path.resolve("d"), InitOptions.of(folder.file("in.jsonl", rows), "fault"));

    assertThat(result.attributes())
        .extracting(column -> column.name() + " " + column.type())
        .contains(
            "note text",
            "trace series",
            "embedding vector",
            "piping graph",
            "photo image",
            "file image",
            "elsewhere category",
            "codes set",
            "owner category");
    assertThat(result.notes())
        .anyMatch(
            note -> note.startsWith("elsewhere names pictures that are not in the file's folder"));
  }

  private static Value read(String attribute, Object given) {
    return INPUTS.problem(Map.of(attribute, given)).get(attribute);
  }

  private static BufferedImage noise(int width, int height, int type) {
    BufferedImage image = new BufferedImage(width, height, type);
    image.setRGB(
        0, 0, width, height, new Random(1).ints((long) width * height).toArray(), 0, width);
    return image;
  }

  private static byte[] encoded(BufferedImage image, String format) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    ImageIO.write(image, format, bytes);
    return bytes.toByteArray();
  }
}
