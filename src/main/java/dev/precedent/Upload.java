package dev.precedent;

import dev.precedent.formats.ReadOptions;
import dev.precedent.formats.Sheet;
import dev.precedent.formats.Sheets;
import dev.precedent.formats.Source;
import dev.precedent.model.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** A file of cases that came as bytes. */
public final class Upload {
  final byte[] content;
  private final String name;

  /** Its header and first rows, as text. */
  public record Glimpse(List<String> header, List<List<String>> rows, long count) {}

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

  Source source() {
    return Source.of(name, content);
  }
}
