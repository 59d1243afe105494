package dev.precedent.formats;

import com.fasterxml.jackson.databind.JsonNode;
import dev.precedent.model.Constraints;
import dev.precedent.model.InputException;
import dev.precedent.model.Json;
import java.io.IOException;

/** Reads a case's constraints from one cell. */
public final class ConstraintText {
  private ConstraintText() {}

  /** They are a JSON list, or are parted by semicolons or line breaks outside quotes. */
  public static Constraints read(String cell) {

    if (cell.startsWith("[") || cell.startsWith("{")) {
      JsonNode list = list(cell);
      if (!list.isArray() || !list.valueStream().allMatch(JsonNode::isTextual)) {
        throw new InputException("constraints are a list of texts, such as [\"a + b <= 10\"].");
      }
      return Constraints.of(list.valueStream().map(JsonNode::textValue).toList());
    }
    return Constraints.of(Constraints.parts(cell, "\n"));
  }

  private static JsonNode list(String cell) {
    try {
      return Json.reader().readTree(cell);
    } catch (IOException notJson) {
      return Json.reader().createObjectNode();
    }
  }
}
