package dev.precedent.knowledge.yaml;

import dev.precedent.knowledge.kinds.Kind;
import dev.precedent.model.ContentType;
import dev.precedent.model.Type;
import dev.precedent.model.codecs.Moments;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Spelling;
import dev.precedent.similarity.Aggregation;
import dev.precedent.similarity.Criterion;
import dev.precedent.similarity.Group;
import dev.precedent.similarity.Measure;
import dev.precedent.similarity.Similarity;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads the weights, measures, groups and aggregation of {@code domain.yaml}. */
final class SimilarityParser {
  private SimilarityParser() {}

  static Similarity parse(Yaml problem, Yaml retrieval, Vocabulary vocabulary) {
    List<Criterion> criteria = new ArrayList<>();
    problem
        .entries()
        .forEach(
            (name, entry) -> {
              if (!isSubject(name, vocabulary)) {
                criterion(vocabulary.require(name), entry).ifPresent(criteria::add);
              } else if (entry.find("weight").isPresent() && weight(entry) > 0) {
                throw entry.fault(
                    name + " is the subject, which is never compared. Delete its weight.");
              }
            });
    List<Group> groups = new ArrayList<>();
    retrieval
        .find("groups")
        .ifPresent(
            all ->
                all.entries()
                    .forEach((name, entry) -> groups.add(group(name, entry, vocabulary, groups))));
    Aggregation aggregation = aggregation(retrieval);
    return problem.at("", () -> new Similarity(criteria, groups, aggregation));
  }

  /** None for an attribute that has no weight, and nothing to tell a near value from a far one. */
  private static Optional<Criterion> criterion(Attribute attribute, Yaml entry) {
    Type type = attribute.type();
    double weight = weight(entry);
    double unknown = entry.find("unknown").map(Yaml::fraction).orElse(Criterion.UNKNOWN);
    Optional<Measure> measure =
        entry.find("measure").map(given -> MeasureParser.measure(given, type));
    boolean timeOfDay = type instanceof Type.Moment moment && moment.kind() == Moments.Kind.TIME;
    boolean unbounded =
        (type instanceof Type.Ordered line && line.range() == null && !timeOfDay)
            || (type instanceof ContentType.Series series && series.range() == null);
    if (measure.isEmpty() && unbounded) {
      if (weight > 0) {
        throw entry.fault(attribute.name() + " needs \"range\".");
      }
      return Optional.empty();
    }
    return Optional.of(
        new Criterion(
            attribute, weight, unknown, measure.orElseGet(() -> Kind.of(type).usualMeasure())));
  }

  private static Group group(String name, Yaml entry, Vocabulary vocabulary, List<Group> earlier) {
    entry.allow("attributes", "weight", "aggregate");
    if (vocabulary.find(name).isPresent()
        || earlier.stream().anyMatch(other -> other.name().equalsIgnoreCase(name))) {
      throw entry.fault(Spelling.quote(name) + " already names an attribute or a group.");
    }
    Set<String> members = new LinkedHashSet<>();
    for (Yaml item : entry.require("attributes").items()) {
      String text = item.text();
      Attribute member = item.at("", () -> vocabulary.require(text));
      if (vocabulary.inSolution(member)) {
        throw item.fault(member.name() + " is part of the solution.");
      } else if (isSubject(member.name(), vocabulary)) {
        throw item.fault(member.name() + " is the subject, which is never compared.");
      } else if (!members.add(member.name())
          || earlier.stream().anyMatch(other -> other.members().contains(member.name()))) {
        throw item.fault(member.name() + " is already in a group.");
      }
    }
    if (members.isEmpty()) {
      throw entry.fault("the group " + name + " has no attribute.");
    }
    return new Group(name, weight(entry), aggregation(entry), Collections.unmodifiableSet(members));
  }

  private static double weight(Yaml entry) {
    return entry.find("weight").map(weight -> weight.number(0, Similarity.MAX_WEIGHT)).orElse(1.0);
  }

  private static Aggregation aggregation(Yaml entry) {
    return entry.find("aggregate").map(MeasureParser::aggregation).orElseGet(Aggregation.Mean::new);
  }

  private static boolean isSubject(String name, Vocabulary vocabulary) {
    return vocabulary.subject().filter(subject -> subject.name().equals(name)).isPresent();
  }
}
