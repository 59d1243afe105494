package dev.precedent.retrieval;

import static java.util.Objects.requireNonNull;

import dev.precedent.model.Json;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Formula;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.similarity.Measure;
import dev.precedent.similarity.Similarity;
import dev.precedent.similarity.ValueCodec;
import dev.precedent.similarity.measures.OrderedMeasure;
import dev.precedent.similarity.measures.TextMeasure;
import dev.precedent.similarity.text.TermAnalyzer;
import dev.precedent.statistics.bayes.CaseNetwork;
import dev.precedent.support.Secrets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The columns of a vocabulary: the problem's, virtual ones included, then the solution's. */
final class ColumnLayout {
  final Vocabulary vocabulary;
  final List<Column> columns = new ArrayList<>();

  /** How many numbers, and how many codes, a row has. */
  final int numbers;

  final int codes;

  /** About what a row takes without its objects. */
  final int rowBytes;

  /** The columns that the domain compares as texts, each with its analysis. */
  final List<Map.Entry<Column, TermAnalyzer>> texts = new ArrayList<>();

  /** That of Bayesian retrieval. */
  final Optional<CaseNetwork> network;

  private final Map<String, Column> byName = new HashMap<>();

  ColumnLayout(Vocabulary vocabulary, Similarity similarity) {
    Map<String, Measure> measures = new HashMap<>();
    similarity.criteria().forEach(each -> measures.put(each.name(), each.measure()));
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
      Measure measure = measures.get(name);
      Column column =
          new Column(
              attribute,
              columns.size(),
              kind,
              slot,
              measure instanceof OrderedMeasure along ? along.logFrom() : 0,
              new ValueCodec(measure));
      if (measure instanceof TextMeasure text) {
        texts.add(Map.entry(column, text.analysis()));
      }
      columns.add(column);
      byName.put(name, column);
    }
    numbers = numberSlots;
    codes = codeSlots;
    network = similarity.network();
    rowBytes =
        50
            + Double.BYTES * numbers
            + Integer.BYTES * codes
            + 3 * network.map(CaseNetwork::slots).orElse(0);
  }

  /** Equal for two layouts that make the same blocks of any stored cases. */
  String key() {
    List<Object> parts =
        new ArrayList<>(
            List.of(vocabulary.problem().size(), network.map(CaseNetwork::key).orElse("")));
    for (Column column : columns) {
      Attribute attribute = column.attribute();
      Formula formula = attribute.formula();
      parts.add(
          List.of(
              attribute.name(),
              attribute.type().toString(),
              vocabulary.listed(attribute.name()),
              attribute.measuredIn(),
              formula == null ? "" : formula.text(),
              column.codec().key()));
    }
    return Secrets.hash(Json.write(parts));
  }

  Column column(String name) {
    return requireNonNull(byName.get(name), name);
  }
}
