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
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The JSON of a stored decision, which leaves out the fields that are usually empty. */
public final class DecisionJson {
  private static final JsonNode EMPTY_DECISION =
      Json.read(
          """
          {"intervals": {}, "rules": [], "reasons": [], "warnings": [], "questions": [], "context": "",
           "process": {}, "businessKey": "", "follows": "", "outcomes": []}
          """,
          JsonNode.class);
  private static final JsonNode EMPTY_PRECEDENT =
      Json.read("{\"solution\": {}, \"attributes\": {}}", JsonNode.class);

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
    eachEmptyField(tree, (node, field) -> node.putIfAbsent(field.getKey(), field.getValue()));
    ((ObjectNode) tree).putIfAbsent("date", dayOf(tree));
    try {
      return Json.reader().treeToValue(tree, Decision.class);
    } catch (JsonProcessingException e) {
      throw new InputException("not a decision: " + e.getOriginalMessage(), e);
    }
  }

  static String write(Decision decision) {
    JsonNode tree = Json.convert(decision, JsonNode.class);
    eachEmptyField(
        tree,
        (node, field) -> {
          if (field.getValue().equals(node.get(field.getKey()))) {
            node.remove(field.getKey());
          }
        });
    if (dayOf(tree).equals(tree.get("date"))) {
      ((ObjectNode) tree).remove("date");
    }
    return Json.write(tree);
  }

  /** The day on which it was made, which is usually its date. */
  private static JsonNode dayOf(JsonNode decision) {
    return TextNode.valueOf(decision.path("created").asText().replaceFirst("T.*", ""));
  }

  private static void eachEmptyField(
      JsonNode decision, BiConsumer<ObjectNode, Map.Entry<String, JsonNode>> action) {
    EMPTY_DECISION.properties().forEach(field -> action.accept((ObjectNode) decision, field));
    for (JsonNode precedent : decision.path("precedents")) {
      EMPTY_PRECEDENT.properties().forEach(field -> action.accept((ObjectNode) precedent, field));
    }
  }
}
