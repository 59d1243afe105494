package dev.precedent.inference;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.model.Numbers;
import dev.precedent.model.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Supplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/**
 * Random typed columns, each in a random usual spelling, are read back as the values that were
 * written.
 */
class RandomSpellingsTest {
  private static final int ROWS = 60;
  private static final List<String> MISSING =
      List.of("", "?", "NA", "n/a", "NULL", "NaN", "n.a.", "#N/A", "#DIV/0!");
  private static final List<String> DATES =
      List.of(
          "yyyy-MM-dd",
          "dd.MM.yyyy",
          "d/M/yyyy",
          "M/d/yy",
          "dd-MMM-yy",
          "MMMM d, yyyy",
          "dd.MM.yy",
          "yyyyMMdd",
          "yy-MM-dd",
          "dd-MM-yy");
  private static final List<String> TIMES =
      List.of(" HH:mm", " - HH:mm", "'T'HH:mm:ss", ", h:mm a", "_HH:mm", " 'at' H:mm");
  private static final List<List<String>> GRADES =
      List.of(
          List.of("none", "mild", "moderate", "severe"),
          List.of("<18", "18-39", "40-64", "65+"),
          List.of("Poor", "Fair", "Good"));

  /** A value as the store spells it, and as the file does. */
  private record Cell(String value, String text) {}

  private record Typed(String header, String type, Supplier<Cell> cells) {}

  @Property(tries = 60, seed = "22", shrinking = ShrinkingMode.OFF)
  void whatIsWrittenIsReadBack(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    boolean comma = random.nextBoolean();
    List<Typed> columns =
        new ArrayList<>(
            List.of(
                measurement(random, comma),
                temperature(random, comma),
                moment(random),
                duration(random),
                grade(random),
                code(random),
                tick(random)));
    Collections.shuffle(columns, random);
    String missing = pick(random, MISSING);
    String separator =
        comma ? pick(random, List.of(";", "\t")) : pick(random, List.of(",", ";", "\t"));
    StringBuilder file =
        new StringBuilder(
            columns.stream()
                .map(Typed::header)
                .collect(joining(separator, "", separator + "fault\n")));
    List<List<String>> expected = new ArrayList<>();
    for (int row = 0; row < ROWS; row++) {
      List<Cell> cells =
          columns.stream()
              .map(
                  column ->
                      !column.type.equals("boolean") && random.nextInt(15) == 0
                          ? new Cell("?", missing)
                          : column.cells.get())
              .toList();
      expected.add(cells.stream().map(Cell::value).toList());
      file.append(
          cells.stream()
              .map(cell -> '"' + cell.text + '"')
              .collect(
                  joining(
                      separator, "", separator + pick(random, List.of("belt", "fuse")) + "\n")));
    }
    Path path = Files.createTempFile("spellings", ".csv");
    try {
      DomainDraft draft =
          Inference.infer(
              InitOptions.of(Files.writeString(path, file), "fault").withSubject(""),
              Progress.NONE);

      assertThat(draft.findings())
          .as("%s", file)
          .extracting(each -> each.attribute().type().keyword())
          .startsWith(columns.stream().map(Typed::type).toArray(String[]::new));
      assertThat(
              draft.sample().stream()
                  .map(
                      each ->
                          draft.findings().stream()
                              .limit(columns.size())
                              .map(column -> each.get(column.attribute().name()).toString())
                              .toList()))
          .as("%s", file)
          .isEqualTo(expected);
    } finally {
      Files.delete(path);
    }
  }

  private static Typed measurement(Random random, boolean comma) {
    boolean grouped = random.nextBoolean();
    String unit = pick(random, List.of("", " mg/L", "%"));
    return new Typed(
        "level",
        "number",
        () -> {
          double value = (1 + random.nextInt(500_000)) / 100.0;
          String text =
              String.format(comma ? Locale.GERMANY : Locale.US, grouped ? "%,.2f" : "%.2f", value)
                  + unit;
          return switch (random.nextInt(10)) {
            case 0 ->
                new Cell(
                    ".." + Numbers.exact(value), pick(random, List.of("<", "≤ ", "<=")) + text);
            case 1 ->
                new Cell(
                    Numbers.exact(value), text + pick(random, List.of(" H", " L", "*", " (H)")));
            default -> new Cell(Numbers.exact(value), text);
          };
        });
  }

  private static Typed temperature(Random random, boolean comma) {
    return new Typed(
        "Temp (°C)",
        "number",
        () -> {
          double value = (350 + random.nextInt(60)) / 10.0;
          Locale locale = comma ? Locale.GERMANY : Locale.US;
          return new Cell(
              Numbers.exact(value),
              random.nextInt(3) == 0
                  ? String.format(
                      locale,
                      "%.2f%s",
                      value * 1.8 + 32,
                      pick(random, List.of(" °F", "°F", " F", " degF")))
                  : String.format(locale, "%.1f%s", value, pick(random, List.of("", " °C"))));
        });
  }

  private static Typed moment(Random random) {
    boolean timed = random.nextBoolean();
    DateTimeFormatter format =
        DateTimeFormatter.ofPattern(
            pick(random, DATES) + (timed ? pick(random, TIMES) : ""), Locale.US);
    return new Typed(
        "seen",
        timed ? "datetime" : "date",
        () -> {
          LocalDateTime value =
              LocalDateTime.of(2023, 1, 1, 0, 0).plusMinutes(random.nextInt(1_000_000));
          return new Cell(
              value.format(
                  timed ? DateTimeFormatter.ISO_LOCAL_DATE_TIME : DateTimeFormatter.ISO_LOCAL_DATE),
              value.format(format));
        });
  }

  private static Typed duration(Random random) {
    String format =
        pick(random, List.of("%d:%02d", "%02d:%02d:00", "%d h %d min", "%dh%02dm", "PT%dH%dM"));
    return new Typed(
        "stopped",
        "duration",
        () -> {
          int quarters = 1 + random.nextInt(300);
          return new Cell(
              Numbers.exact(quarters / 4.0), format.formatted(quarters / 4, quarters % 4 * 15));
        });
  }

  private static Typed grade(Random random) {
    List<String> scale = pick(random, GRADES);
    return new Typed("grade", "ordinal", () -> asWritten(pick(random, scale)));
  }

  private static Typed code(Random random) {
    List<String> codes =
        pick(
            random,
            List.of(
                List.of("01067", "80331", "20095"),
                List.of("345.10", "345.1", "250.00"),
                List.of("4010", "12", "7")));
    return new Typed(
        pick(random, List.of("zip", "ICD-9", "Fault code", "partNo")),
        "category",
        () -> asWritten(pick(random, codes)));
  }

  private static Typed tick(Random random) {
    String mark = pick(random, List.of("x", "X", "✓"));
    return new Typed(
        "leak",
        "boolean",
        () -> random.nextBoolean() ? new Cell("true", mark) : new Cell("false", ""));
  }

  private static Cell asWritten(String text) {
    return new Cell(text, text);
  }

  private static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
