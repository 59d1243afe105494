package dev.precedent.model.explanation;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.precedent.model.Value;
import dev.precedent.model.words.Spelling;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What speaks for one item of a solution, or for one wording of a text.
 *
 * @param value the item, as the solution has it
 * @param support the part of the vote whose precedents have it, once they are adapted
 * @param precedents the ids of those precedents
 * @param chance that it belongs in the solution, where that was learned; else null
 * @param doubtful whether it was a close call
 * @param substituted whether it has the problem's value in place of a precedent's own
 * @param rule the rule that put it in, or took it out; or empty
 * @param fields those of the item
 */
public record ItemEvidence(
    String value,
    double support,
    List<String> precedents,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Double chance,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean doubtful,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean substituted,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY) String rule,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        Map<String, Value> fields) {

  /** What there is to say of it beside its support, in a few words; or empty. */
  public String remark() {
    return Stream.of(
            doubtful ? "doubtful" : "",
            substituted ? "substituted" : "",
            rule.isEmpty() ? "" : "rule " + Spelling.quote(rule))
        .filter(each -> !each.isEmpty())
        .collect(joining(", "));
  }

  /** The same, without one of its precedents. */
  public ItemEvidence without(String id) {
    return new ItemEvidence(
        value,
        support,
        precedents.stream().filter(each -> !each.equals(id)).toList(),
        chance,
        doubtful,
        substituted,
        rule,
        fields);
  }
}
