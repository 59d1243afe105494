package dev.precedent.inference;

import dev.precedent.formats.CaseReader;
import dev.precedent.formats.Entry;
import dev.precedent.formats.Faults;
import dev.precedent.formats.Remarks;
import dev.precedent.formats.Sheet;
import dev.precedent.knowledge.FileSettings;
import dev.precedent.model.Case;
import dev.precedent.model.Progress;
import dev.precedent.model.Remedy;
import dev.precedent.model.Sequence;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;

/** One pass over a file's cases: it checks every cell, and keeps the ranges and a seeded sample. */
final class Sample {
  private static final int CASES = 20_000;
  private static final int CELLS = 1_000_000;

  final List<Case> cases = new ArrayList<>();
  long rows;
  final List<String> remarks;
  final List<String> skipped = new ArrayList<>();
  private final Map<String, Type.Range> ranges = new HashMap<>();
  private final Map<String, Value> firstValues = new HashMap<>();
  private final Set<String> varying = new HashSet<>();
  private final Random random = new Random(1);
  private final Vocabulary vocabulary;
  private final int size;

  /**
   * Reads all cases. If any is at fault it refuses the file, with this advice, unless such rows are
   * to be left out.
   */
  static Sample checked(
      Sheet sheet,
      Vocabulary vocabulary,
      FileSettings settings,
      InitOptions options,
      Progress progress,
      String... advice) {
    Faults faults = new Faults(sheet.name());
    Remarks skipped = new Remarks();
    Sample sample =
        new Sample(
            new CaseReader(sheet, vocabulary, settings, options.read()),
            vocabulary,
            entry -> {
              entry.faults().forEach(faults::add);
              faults.advise(entry.remedies());
              skipped.row("left out as faulty", entry.row());
            },
            progress);
    // An open mark or order is no fault of a row, and to leave out all rows that have it would bias
    // the rest.
    boolean ambiguous =
        faults.remedies().stream()
            .map(Remedy::action)
            .anyMatch(Set.of(Remedy.Action.DECIMAL_MARK, Remedy.Action.DATE_ORDER)::contains);
    if (!options.skipBadRows() || ambiguous || sample.rows == 0) {
      if (!ambiguous && sample.rows > 0) {
        faults.advise(Remedy.Action.SKIP_BAD_ROWS);
      }
      faults.throwIfAny(advice);
    }
    sample.skipped.addAll(skipped.lines());
    return sample;
  }

  /** Reads the sound rows, and passes on the others. */
  Sample(CaseReader reader, Vocabulary vocabulary, Consumer<Entry> faulty, Progress progress) {
    this.vocabulary = vocabulary;
    size = Math.min(CASES, CELLS / vocabulary.names().size());
    reader.cases(
        entry -> {
          if (entry.faults().isEmpty()) {
            add(entry.value().withId(Case.numbered(++rows)));
          } else {
            faulty.accept(entry);
          }
          progress.report("Checking", rows, -1);
        });
    remarks = reader.remarks();
  }

  Optional<Type.Range> range(String attribute) {
    return Optional.ofNullable(ranges.get(attribute));
  }

  /**
   * The sample's positions of an ordered attribute, from the least up. A span counts by its finite
   * ends.
   */
  double[] positions(Attribute attribute) {
    Type.Ordered line = (Type.Ordered) attribute.type();
    return cases.stream()
        .map(each -> each.get(attribute.name()))
        .filter(Value::isKnown)
        .map(line::span)
        .flatMapToDouble(
            span ->
                span.width() == 0
                    ? DoubleStream.of(span.low())
                    : DoubleStream.of(span.low(), span.high()))
        .filter(Double::isFinite)
        .sorted()
        .toArray();
  }

  boolean hasNegatives() {
    return ranges.entrySet().stream()
        .anyMatch(
            each -> each.getValue().low() < 0 && vocabulary.require(each.getKey()).isNumber());
  }

  boolean isEmpty(String attribute) {
    return !firstValues.containsKey(attribute);
  }

  boolean varies(String attribute) {
    return varying.contains(attribute);
  }

  private void add(Case value) {
    value.problem().known().forEach(this::note);
    value.solution().known().forEach(this::note);
    // Vitter's algorithm R: every row is equally likely to be kept.
    if (cases.size() < size) {
      cases.add(value);
    } else {
      long place = random.nextLong(rows);
      if (place < size) {
        cases.set((int) place, value);
      }
    }
  }

  private void note(String attribute, Value value) {
    if (!firstValues.computeIfAbsent(attribute, key -> value).equals(value)) {
      varying.add(attribute);
    }
    if (vocabulary.require(attribute).type() instanceof Type.Ordered line) {
      Type.Range span = line.span(value);
      widen(attribute, span.low());
      widen(attribute, span.high());
    } else if (value instanceof Sequence series) {
      widen(attribute, series.getMin());
      widen(attribute, series.getMax());
    }
  }

  private void widen(String attribute, double number) {
    if (Double.isInfinite(number)) {
      return;
    }
    ranges.merge(
        attribute,
        new Type.Range(number, number),
        (old, point) -> new Type.Range(Math.min(old.low(), number), Math.max(old.high(), number)));
  }
}
