package dev.precedent.knowledge;

import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Formula;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.retrieval.Filter;
import dev.precedent.similarity.measures.Equality;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A layer over a domain's general knowledge, with all that it inherits: for a group, or for one
 * person or machine in it.
 *
 * @param layers its name, after those of the contexts that it extends; empty for the general layer
 * @param weights other weights, by the name of an attribute or a group
 * @param values by attribute, the only values that a problem may give or an answer may have
 * @param cases the condition that a visible case meets
 */
public record Context(
    List<String> layers,
    Map<String, Double> weights,
    Map<String, Value> values,
    @Nullable Formula cases) {
  /** No layer over the general knowledge. */
  public static final Context GENERAL = new Context(List.of(), Map.of(), Map.of(), null);

  /** Its name; empty for the general layer. */
  public String name() {
    return layers.isEmpty() ? "" : layers.get(layers.size() - 1);
  }

  /** Says which of some values, if any, this context does not allow. */
  public Optional<String> objection(Values given, Vocabulary vocabulary) {
    return values.entrySet().stream()
        .filter(entry -> !allows(vocabulary.require(entry.getKey()), given.get(entry.getKey())))
        .findFirst()
        .map(
            entry ->
                "%s = %s is not allowed in context %s, which takes %s"
                    .formatted(
                        entry.getKey(), given.get(entry.getKey()), name(), entry.getValue()));
  }

  /** A filter that also hides the cases that fail the condition, or have a category not allowed. */
  public Filter narrow(Filter filter, Vocabulary vocabulary) {
    List<Attribute> limited =
        layers.isEmpty()
            ? List.of()
            : vocabulary.categories().stream()
                .filter(each -> values.containsKey(each.name()))
                .toList();
    Filter narrowed = cases == null ? filter : filter.meeting(cases);
    return limited.isEmpty()
        ? narrowed
        : narrowed.and(
            row ->
                new Value.Flag(
                    limited.stream().allMatch(each -> allows(each, row.apply(each.name())))));
  }

  /** Whether a value is unknown, or has a point that is allowed. */
  boolean allows(Attribute attribute, Value value) {
    Value allowed = values.get(attribute.name());
    if (allowed == null
        || !value.isKnown()
        || value instanceof Value.Any
        || allowed instanceof Value.Any) {
      return true;
    } else if (value instanceof Value.OneOf set) {
      return set.points().stream().anyMatch(point -> allows(attribute, point));
    } else if (attribute.type() instanceof Type.Ordered line && !(line instanceof Type.Ordinal)) {
      return line.span(value).low() <= line.span(allowed).high()
          && line.span(value).high() >= line.span(allowed).low();
    }
    return (allowed instanceof Value.OneOf set ? set.points() : List.of(allowed))
        .stream()
            .anyMatch(
                point -> new Equality(attribute.type().takesAnyText()).score(point, value) == 1);
  }
}
