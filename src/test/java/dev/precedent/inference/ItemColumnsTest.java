package dev.precedent.inference;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.InitResult;
import dev.precedent.Reasoner;
import dev.precedent.formats.ExportFormat;
import dev.precedent.model.Case;
import dev.precedent.model.Json;
import dev.precedent.testing.Folder;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ItemColumnsTest {
  @TempDir Path path;

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '`',
      value = {
        "codes ¦ 486; 753.0 / 486 / 753.0; V72.5 / 753.0 ¦ set ¦ 486; 753.0",
        "codes ¦ flu, cold / flu / cold / cold, asthma / asthma ¦ set ¦ cold; flu",
        "kind ¦ fracture, left / fracture, right / sprain, left / burn ¦ category ¦ fracture, left",
        "work ¦ stop; open; fix; close / stop; open; clean; close / stop; fix; close ¦ list ¦ stop;"
            + " open; fix; close",
        "steps ¦ stop → fix / open → clean / stop ¦ list ¦ stop; fix",
        "steps ¦ 1. stop, then wait~2. fix / 1. open~2. fix ¦ list ¦ stop, then wait; fix",
        "steps ¦ Step 1: stop Step 2: fix~it / 1. open 2. fix ¦ list ¦ stop; fix it",
        "codes ¦ [753.1, 486] / [486] / [1.5, 2, 3] ¦ list ¦ 753.1; 486",
        "work ¦ [{'id': 's1', 'instruction': 'stop'}] / ['fix'] ¦ list ¦ stop [id=s1]",
        "work ¦ ['stop', 'fix'] / ['fix'] / [] ¦ list ¦ stop; fix",
        "work ¦ [{'step': 'stop', 'minutes': 5}, 'fix'] / ['fix'] ¦ list ¦ stop [minutes=5]; fix"
      })
  void initFindsTheItemsOfASolution(String header, String cells, String type, String first) {
    String[] all = cells.replace('~', '\n').split(" / ", -1);
    Path file =
        new Folder(path)
            .file(
                "in.csv",
                IntStream.range(0, all.length)
                    .mapToObj(i -> i * 7 % 5 + ".5,\"" + all[i] + '"')
                    .collect(joining("\n", "size," + header + "\n", "\n")));
    InitResult made = Reasoner.init(path.resolve("made"), InitOptions.of(file, header));

    assertThat(made.attributes().get(1).type()).isEqualTo(type);
    assertThat(new Folder(path.resolve("made")).cases().get(0).solution().get(header))
        .hasToString(first);
  }

  @ParameterizedTest
  @EnumSource(ExportFormat.class)
  void anExportImportsAsTheSamePlans(ExportFormat format) {
    List<String> pieces =
        List.of(
            "a", "B", "a; b", "x, y", "1. ", "[", "]", "|", "\"", "'", "\n", "*", "?", "NA", "=1",
            "→", " [k=1]", "{", "486", "753.0", " ", "é");
    Random random = new Random(1);
    Supplier<List<String>> plan =
        () ->
            Stream.generate(
                    () ->
                        random
                            .ints(1 + random.nextInt(3), 0, pieces.size())
                            .mapToObj(pieces::get)
                            .collect(joining()))
                .limit(random.nextInt(4))
                .toList();
    String yaml =
        "format: 1\n"
            + "problem: {size: {type: number, range: [0, 9]}}\n"
            + "solution: {steps: {type: list, open: true}, tools: {type: set, open: true}}\n";
    Folder first =
        new Folder(path.resolve("first"))
            .with("domain.yaml", yaml)
            .with(
                "cases.jsonl",
                IntStream.range(0, 400)
                    .mapToObj(
                        i ->
                            Json.write(
                                Map.of(
                                    "id",
                                    "c" + i,
                                    "size",
                                    i,
                                    "steps",
                                    plan.get(),
                                    "tools",
                                    plan.get())))
                    .collect(joining("\n")));
    StringWriter exported = new StringWriter();
    first.use(reasoner -> reasoner.cases().export(exported, format));
    Folder second =
        new Folder(path.resolve("second"))
            .with("domain.yaml", yaml)
            .with("cases." + format.name().toLowerCase(Locale.ROOT), exported.toString());

    assertThat(second.cases())
        .map(Case::solution)
        .hasSize(400)
        .isEqualTo(first.cases().stream().map(Case::solution).toList());
  }
}
