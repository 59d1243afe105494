package dev.precedent.retrieval;

import static java.util.Objects.requireNonNull;

import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.similarity.Criterion;
import dev.precedent.similarity.Similarity;
import dev.precedent.similarity.measures.OrderedMeasure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The columns of a vocabulary: the problem's, virtual ones included, then the solution's. */
final class ColumnLayout {
  final Vocabulary vocabulary;
  final List<Column> columns = new ArrayList<>();

  /** How many numbers, and how many codes, a row has. */
  final int numbers;

  final int codes;
  private final Map<String, Column> byName = new HashMap<>();

  ColumnLayout(Vocabulary vocabulary, Similarity similarity) {
    Map<String, Double> logs = new HashMap<>();
    for (Criterion criterion : similarity.criteria()) {
      if (criterion.measure() instanceof OrderedMeasure along) {
        logs.put(criterion.name(), along.logFrom());
      }
    }
    this.vocabulary = vocabulary;
    int numberSlots = 0;
    int codeSlots = 0;
    for (String name : vocabulary.names()) {
      Attribute attribute = vocabulary.require(name);
      Column.Kind kind = Column.Kind.of(attribute.type());
      int slot =
          kind == Column.Kind.NUMBER
              ? numberSlots++
              : kind == Column.Kind.OBJECT ? -1 : codeSlots++;
      Column column =
          new Column(attribute, columns.size(), kind, slot, logs.getOrDefault(name, 0.0));
      columns.add(column);
      byName.put(name, column);
    }
    numbers = numberSlots;
    codes = codeSlots;
  }

  Column column(String name) {
    return requireNonNull(byName.get(name), name);
  }
}
