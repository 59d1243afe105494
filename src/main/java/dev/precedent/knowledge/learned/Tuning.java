package dev.precedent.knowledge.learned;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.precedent.expression.Expression;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.kinds.Kind;
import dev.precedent.knowledge.yaml.MeasureParser;
import dev.precedent.knowledge.yaml.Yaml;
import dev.precedent.model.InputException;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Formula;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.similarity.Aggregation;
import dev.precedent.similarity.Criterion;
import dev.precedent.similarity.Measure;
import dev.precedent.similarity.Similarity;
import dev.precedent.similarity.measures.Curve;
import dev.precedent.similarity.measures.Difference;
import dev.precedent.similarity.measures.OrderedMeasure;
import dev.precedent.similarity.measures.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A learned similarity: what it changes in the authored one.
 *
 * @param attributes by name, those that have something learned; virtual ones come last
 * @param minkowski the aggregation's p, where it is not the authored one
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Tuning(Map<String, Tuned> attributes, @Nullable Double minkowski) {
  /** Changes nothing. */
  public static final Tuning NONE = new Tuning(Map.of(), null);

  public Tuning {
    attributes = Collections.unmodifiableMap(new LinkedHashMap<>(attributes));
  }

  /**
   * One attribute, in the words of {@code domain.yaml}; what is null stays as it is authored.
   *
   * @param formula how a new virtual attribute is computed
   * @param axis or else, the terms of its sum
   * @param range a new attribute's range
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Tuned(
      @Nullable Double weight,
      @Nullable Local measure,
      @Nullable String formula,
      @Nullable Map<String, ProjectionAxis.Term> axis,
      @Nullable List<Double> range) {
    /** Changes nothing. */
    public static final Tuned NONE = new Tuned(null, null, null, null, null);

    public Tuned with(@Nullable Double newWeight, @Nullable Local newMeasure) {
      return new Tuned(newWeight, newMeasure, formula, axis, range);
    }
  }

  /**
   * A learned measure: one of a linear curve's width, an exponential's half, a table, and any
   * measure as an author writes it.
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Local(
      @Nullable Double linear,
      @Nullable Double exponential,
      @Nullable Map<String, Map<String, Double>> table,
      @Nullable String written) {
    public static Local linear(double width) {
      return new Local(width, null, null, null);
    }

    public static Local exponential(double half) {
      return new Local(null, half, null, null);
    }

    public static Local table(Map<String, Map<String, Double>> cells) {
      return new Local(null, null, cells, null);
    }

    public static Local written(String yaml) {
      return new Local(null, null, null, yaml);
    }

    /** The measure for a type. */
    public Measure on(Type type) {
      if (written != null) {
        return MeasureParser.measure(Yaml.parse("measure: " + written).require("measure"), type);
      } else if (table == null && type instanceof Type.Ordered line) {
        double scale = requireNonNullElse(linear, requireNonNullElse(exponential, 0.0));
        return new OrderedMeasure(
            line,
            Difference.symmetric(
                linear != null
                    ? new Curve.Linear(inRange(scale, Double.MIN_VALUE, Double.MAX_VALUE))
                    : new Curve.Exponential(inRange(scale, Double.MIN_VALUE, Double.MAX_VALUE))));
      }
      Map<Value, Map<Value, Double>> cells = new HashMap<>();
      requireNonNullElse(table, Map.<String, Map<String, Double>>of())
          .forEach(
              (query, row) ->
                  row.forEach(
                      (stored, score) ->
                          cells
                              .computeIfAbsent(
                                  type.point(new Value.Symbol(query)), key -> new HashMap<>())
                              .put(type.point(new Value.Symbol(stored)), inRange(score, 0, 1))));
      return new Table(cells, Kind.of(type).usualMeasure());
    }
  }

  /** The authored vocabulary with the learned virtual attributes. */
  public Vocabulary extend(Vocabulary authored) {
    List<Attribute> problem = new ArrayList<>(authored.problem());
    attributes.forEach(
        (name, tuned) -> {
          if (authored.find(name).isEmpty()) {
            List<Double> ends = requireNonNullElse(tuned.range, List.of());
            if (ends.size() != 2 || (tuned.formula == null && tuned.axis == null)) {
              throw new InputException(name + " is not an attribute.");
            }
            Type type = new Type.Numeric(new Type.Range(ends.get(0), ends.get(1)));
            Formula formula =
                tuned.axis != null
                    ? new ProjectionAxis(tuned.axis, authored)
                    : Expression.parse(requireNonNull(tuned.formula), type, authored::require);
            formula.inputs().forEach(authored::require);
            problem.add(new Attribute(name, type, name, "", formula));
          }
        });
    return authored.asking(problem);
  }

  /** The authored domain, with this vocabulary and similarity. */
  public Domain applyTo(Domain authored) {
    Vocabulary vocabulary = extend(authored.vocabulary());
    Similarity similarity = authored.similarity();
    Stream<Criterion> added =
        vocabulary.problem().stream()
            .skip(authored.vocabulary().problem().size())
            .map(
                each ->
                    new Criterion(each, 1, Criterion.UNKNOWN, Kind.of(each.type()).usualMeasure()));
    return authored.comparing(
        vocabulary,
        new Similarity(
                Stream.concat(similarity.declared().stream(), added).map(this::tune).toList(),
                similarity.groups(),
                minkowski == null
                    ? similarity.aggregation()
                    : new Aggregation.Minkowski(inRange(minkowski, 0.1, 1000)))
            .using(similarity.tactics()),
        authored.k());
  }

  private Criterion tune(Criterion authored) {
    Tuned tuned = attributes.getOrDefault(authored.name(), Tuned.NONE);
    return new Criterion(
        authored.attribute(),
        inRange(requireNonNullElse(tuned.weight, authored.weight()), 0, Similarity.MAX_WEIGHT),
        authored.unknown(),
        tuned.measure == null ? authored.measure() : tuned.measure.on(authored.attribute().type()));
  }

  private static double inRange(double number, double least, double most) {
    if (!(number >= least && number <= most)) {
      throw new InputException(number + " is out of range.");
    }
    return number;
  }
}
