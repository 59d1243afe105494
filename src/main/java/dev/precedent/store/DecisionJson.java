package dev.precedent.store;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.filter.FilteringParserDelegate;
import com.fasterxml.jackson.core.filter.TokenFilter;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.precedent.model.Decision;
import dev.precedent.model.InputException;
import dev.precedent.model.Json;
import dev.precedent.model.Precedent;
import dev.precedent.model.Values;
import dev.precedent.model.process.ProcessState;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The JSON of a stored decision, which leaves out the fields that are usually empty. */
public final class DecisionJson {
  private static final Map<String, Object> EMPTY_DECISION =
      Map.of(
          "intervals",
          Map.of(),
          "rules",
          List.of(),
          "reasons",
          List.of(),
          "warnings",
          List.of(),
          "questions",
          List.of(),
          "context",
          "",
          "process",
          ProcessState.NONE,
          "businessKey",
          "",
          "follows",
          "",
          "outcomes",
          List.of());
  private static final Map<String, Object> EMPTY_PRECEDENT =
      Map.of("solution", Values.NONE, "attributes", Map.of());
  private static final JsonNode DECISION_DEFAULTS = Json.convert(EMPTY_DECISION, JsonNode.class);
  private static final JsonNode PRECEDENT_DEFAULTS = Json.convert(EMPTY_PRECEDENT, JsonNode.class);

  private static final Function<Object, String> WRITER =
      Json.leavingOut(DecisionJson::usual, Decision.class, Precedent.class);

  private static final TokenFilter BRIEF =
      new TokenFilter() {
        @Override
        public @Nullable TokenFilter includeProperty(String name) {
          return name.equals("precedents") ? null : TokenFilter.INCLUDE_ALL;
        }
      };

  private DecisionJson() {}

  public static Decision read(String body) {
    return read(Json.read(body, JsonNode.class));
  }

  /** The same without its precedents, which are most of the text. */
  public static Decision readBriefly(String body) {
    try (JsonParser parser =
        new FilteringParserDelegate(
            Json.reader().createParser(body),
            BRIEF,
            TokenFilter.Inclusion.INCLUDE_ALL_AND_PATH,
            true)) {
      ObjectNode tree = Json.reader().readTree(parser);
      tree.putArray("precedents");
      return read(tree);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Decision read(JsonNode tree) {
    fill(tree, DECISION_DEFAULTS);
    tree.path("precedents").forEach(precedent -> fill(precedent, PRECEDENT_DEFAULTS));
    ((ObjectNode) tree).putIfAbsent("date", TextNode.valueOf(dayOf(tree.path("created").asText())));
    try {
      return Json.reader().treeToValue(tree, Decision.class);
    } catch (JsonProcessingException e) {
      throw new InputException("not a decision: " + e.getOriginalMessage(), e);
    }
  }

  static String write(Decision decision) {
    return WRITER.apply(decision);
  }

  /** The value at which a field is left out; null if there is none. */
  private static @Nullable Object usual(Object record, String field) {
    if (record instanceof Decision decision) {
      return field.equals("date") ? dayOf(decision.created()) : EMPTY_DECISION.get(field);
    }
    return EMPTY_PRECEDENT.get(field);
  }

  /** The day on which it was made, which is usually its date. */
  private static String dayOf(String created) {
    return StringUtils.substringBefore(created, 'T');
  }

  private static void fill(JsonNode record, JsonNode defaults) {
    defaults
        .properties()
        .forEach(field -> ((ObjectNode) record).putIfAbsent(field.getKey(), field.getValue()));
  }
}
