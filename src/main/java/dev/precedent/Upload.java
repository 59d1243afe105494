package dev.precedent;

import dev.precedent.formats.CaseReader;
import dev.precedent.formats.ReadOptions;
import dev.precedent.formats.Row;
import dev.precedent.formats.Sheet;
import dev.precedent.formats.Sheets;
import dev.precedent.formats.Source;
import dev.precedent.inference.Addition;
import dev.precedent.inference.Extension;
import dev.precedent.inference.InitOptions;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.Limits;
import dev.precedent.model.Progress;
import dev.precedent.workspace.Resources;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A file of cases that came as bytes. */
public final class Upload {
  final byte[] content;
  private final String name;

  /** Its header and first rows, as text. */
  public record Glimpse(List<String> header, List<List<String>> rows, long count) {}

  /**
   * How a domain reads one column.
   *
   * @param meaning the attribute with its type and unit, or what else it is
   * @param values its first cells as they are read, or why they are not
   */
  public record Reading(String header, String meaning, List<String> values) {}

  /** The name is kept as the cases' origin. The bytes are not copied, and are not to be changed. */
  public Upload(String name, byte[] content) {
    Limits.requireLabel("a file's name", name);
    this.name = name;
    this.content = content;
  }

  public String name() {
    return name;
  }

  /** Reads it as for a domain, or for none yet. */
  public Glimpse glimpse(Optional<Reasoner> domain, ReadOptions options, int rows) {
    Sheet sheet =
        domain.isPresent()
            ? Sheets.open(source(), options, Internals.domain(domain.get()))
            : Sheets.open(source(), options, header -> false);
    List<List<String>> first = new ArrayList<>();
    AtomicLong count = new AtomicLong();
    List<Integer> columns = IntStream.range(0, sheet.header().size()).boxed().toList();
    sheet.forEach(
        row -> {
          if (count.incrementAndGet() <= rows) {
            first.add(columns.stream().map(row::cell).toList());
          }
        });
    return new Glimpse(columns.stream().map(sheet::label).toList(), first, count.get());
  }

  /** How a domain would read each column, with the first few values. */
  public List<Reading> readings(Reasoner reasoner, ReadOptions options, int rows) {
    Domain domain = Internals.domain(reasoner);
    Sheet sheet = Sheets.open(source(), options, domain);
    CaseReader reader = new CaseReader(sheet, domain.vocabulary(), domain.files(), options);
    List<Row> first = new ArrayList<>();
    sheet.forEach(
        row -> {
          if (first.size() < rows && row.fault().isEmpty()) {
            first.add(row);
          }
        });
    return IntStream.range(0, sheet.header().size())
        .mapToObj(
            column ->
                new Reading(
                    sheet.label(column),
                    reader.describe(column),
                    first.stream().map(row -> reader.reading(row, column)).toList()))
        .toList();
  }

  /** Its values and columns that a domain's vocabulary lacks. */
  public List<Addition> additions(Reasoner reasoner, ReadOptions options) {
    return Extension.offered(
        Internals.knowledge(reasoner),
        Sheets.open(source(), options, Internals.domain(reasoner)),
        options);
  }

  /** How a new domain would read it. The function is given the file. */
  public InitResult previewInit(Function<Path, InitOptions> options) {
    return asFile(file -> Reasoner.previewInit(options.apply(file), Progress.NONE));
  }

  <T> T asFile(Function<Path, T> work) {
    String file = name.replaceAll("[^\\w.-]|^\\.", "_").replaceFirst(".*(.{100})$", "$1");
    return Resources.withFiles(
        "upload", Map.of(file, content), scratch -> work.apply(scratch.resolve(file)));
  }

  Source source() {
    return Source.of(name, content);
  }
}
