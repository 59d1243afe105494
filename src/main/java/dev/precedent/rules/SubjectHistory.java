package dev.precedent.rules;

import dev.precedent.model.Case;
import dev.precedent.model.Numbers;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.codecs.Moments;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.rules.drools.FactModel;
import dev.precedent.rules.drools.RuleBase;
import dev.precedent.similarity.Similarity;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The earlier cases of a problem's patient or machine, as facts. */
public final class SubjectHistory {
  public static final String FACT = "EarlierCase";
  public static final String AGE = "daysAgo";

  private SubjectHistory() {}

  /** The attribute that dates a case. Of several, none can be told from a birthday. */
  public static Optional<Attribute> date(Vocabulary vocabulary) {
    List<Attribute> dates =
        vocabulary.given().stream()
            .filter(
                each ->
                    each.type() instanceof Type.Moment moment && moment.kind() != Moments.Kind.TIME)
            .toList();
    return dates.size() == 1 ? Optional.of(dates.get(0)) : Optional.empty();
  }

  /** The DRL that declares the fact; empty without a subject. */
  public static String declaration(Vocabulary vocabulary) {
    return vocabulary.subject().isEmpty()
        ? ""
        : """
        declare %s
          id : String
          problem : Problem
          solution : Solution
          %s
        end
        """
            .formatted(FACT, date(vocabulary).isPresent() ? AGE + " : Double = null;" : "");
  }

  /** A fact for each case but those that are dated after the problem. */
  static List<Object> facts(RuleBase rules, Values problem, List<Case> cases) {
    FactModel model = rules.facts();
    List<Object> facts = new ArrayList<>();
    for (Case each : cases) {
      Optional<Double> age =
          date(rules.vocabulary()).flatMap(date -> days(date, each.problem(), problem));
      Map<String, Object> fields =
          new HashMap<>(
              Map.of(
                  "id", each.id(),
                  "problem",
                      model.problem().of(rules.spelt(rules.vocabulary().derive(each.problem()))),
                  "solution", model.solution().of(each.solution())));
      age.ifPresent(days -> fields.put(AGE, days));
      if (age.orElse(0.0) >= 0) {
        facts.add(model.earlierCase().orElseThrow().with(fields::get));
      }
    }
    return facts;
  }

  private static Optional<Double> days(Attribute date, Values from, Values to) {
    Type.Ordered line = (Type.Ordered) date.type();
    if (!Similarity.tells(from.get(date.name()))
        || !(to.get(date.name()) instanceof Value.Point point)) {
      return Optional.empty();
    }
    // Of the days that a case allows, the latest before the problem makes it count the most.
    double now = line.position(point);
    return Optional.of(Numbers.significant(now - line.span(from.get(date.name())).clamp(now), 9));
  }
}
