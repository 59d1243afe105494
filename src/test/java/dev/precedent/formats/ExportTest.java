package dev.precedent.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.yaml.DomainText;
import dev.precedent.model.Case;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.testing.Folder;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ExportTest {
  private static final List<String> AWKWARD =
      List.of(
          "=1+1",
          "'=x",
          "+a",
          "-b",
          "@c",
          "a,b",
          "a\"b",
          "a\nb",
          "a|b",
          "*",
          "NA",
          "?",
          "1..2",
          "007",
          "é😀",
          "#REF!",
          "{\"any\":true}",
          "Total",
          "-1");
  private static final String DOMAIN =
      """
      format: 1
      problem:
        n: {type: number, range: [0, 1], column: "=n"}
        listed: {type: category, values: %s}
        free: {type: category, open: true}
        flag: {type: boolean}
      solution:
        out: {type: number}
      """
          .formatted(DomainText.list(AWKWARD));

  @TempDir Path path;

  @ParameterizedTest
  @EnumSource
  void randomCasesComeBackTheSame(ExportFormat format) {
    Random random = new Random(1);
    List<Case> cases = IntStream.range(0, 400).mapToObj(i -> randomCase(random, i)).toList();
    StringWriter out = new StringWriter();
    cases.forEach(CaseWriter.of(format, Domain.parse(DOMAIN, "d"), out));
    Folder folder =
        new Folder(path)
            .with("domain.yaml", DOMAIN)
            .with("cases." + format.name().toLowerCase(Locale.ROOT), out.toString());
    assertThat(folder.cases())
        .zipSatisfy(cases, (read, written) -> assertThat(read).isEqualTo(written));
  }

  @Test
  void noCellOfACsvExportBeginsAFormula() {
    StringWriter out = new StringWriter();
    CaseWriter.of(ExportFormat.CSV, Domain.parse(DOMAIN, "d"), out)
        .accept(
            new Case(
                "@id",
                new Values(Map.of("n", new Value.Real(-2), "free", new Value.Symbol("=1+1"))),
                Values.NONE,
                "-x",
                0));
    assertThat(out).hasToString("id,'=n,listed,free,flag,out,explanation\n'@id,-2,,'=1+1,,,'-x\n");
  }

  private static Case randomCase(Random random, int number) {
    Supplier<String> text = () -> AWKWARD.get(random.nextInt(AWKWARD.size()));
    Supplier<Value> real =
        () ->
            new Value.Real(
                random.nextBoolean()
                    ? random.nextInt(9999) / 1000.0
                    : random.nextGaussian() * Math.pow(10, random.nextInt(60) - 30));
    Supplier<Value> symbol = () -> new Value.Symbol(text.get());
    Map<String, Value> problem = new LinkedHashMap<>();
    problem.put(
        "n",
        random.nextInt(5) == 0
            ? Value.between(random.nextBoolean() ? -1.234 : Double.NEGATIVE_INFINITY, 5.678)
            : anyKind(random, real));
    problem.put("listed", anyKind(random, symbol));
    problem.put("free", anyKind(random, symbol));
    problem.put("flag", new Value.Flag(random.nextBoolean()));
    return new Case(
        text.get() + number,
        new Values(problem),
        new Values(Map.of("out", real.get())),
        random.nextBoolean() ? "" : text.get(),
        1);
  }

  private static Value anyKind(Random random, Supplier<Value> point) {
    return switch (random.nextInt(6)) {
      case 0 -> Value.UNKNOWN;
      case 1 -> Value.ANY;
      case 2 -> Value.oneOf(List.of(point.get(), point.get()));
      default -> point.get();
    };
  }
}
