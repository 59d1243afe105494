package dev.precedent.server;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import dev.precedent.model.InputException;
import dev.precedent.model.Json;
import dev.precedent.model.Limits;
import dev.precedent.model.words.Spelling;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.stream.Stream;

/** Reads a request's JSON into its record, and says in the caller's terms what is wrong with it. */
final class Bodies {
  private static final ObjectReader READER =
      Json.reader()
          .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .without(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
          .with(DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS);

  private static final ClassValue<List<String>> REQUIRED =
      new ClassValue<>() {
        @Override
        protected List<String> computeValue(Class<?> type) {
          return Stream.of(type.getRecordComponents())
              .filter(part -> !Schemas.isNullable(part))
              .map(RecordComponent::getName)
              .toList();
        }
      };

  private Bodies() {}

  /** No body is one without any key. */
  static <T> T read(byte[] bytes, Class<T> type) {
    try {
      JsonNode tree = bytes.length == 0 ? READER.createObjectNode() : READER.readTree(bytes);
      if (!tree.isObject()) {
        throw new InputException("the body must be a JSON object.");
      }
      T body = READER.treeToValue(tree, type);
      for (String key : REQUIRED.get(type)) {
        if (!tree.hasNonNull(key)) {
          throw new InputException("the body needs " + Spelling.quote(key) + ".");
        }
      }
      for (JsonNode part : tree) {
        if (part.isArray() && part.valueStream().anyMatch(JsonNode::isNull)) {
          throw new InputException("a list in the body holds null.");
        }
      }
      return body;
    } catch (UnrecognizedPropertyException e) {
      List<String> known = e.getKnownPropertyIds().stream().map(String::valueOf).sorted().toList();
      throw new InputException(
          "unknown key "
              + Spelling.quote(e.getPropertyName())
              + "."
              + Spelling.suggest(e.getPropertyName(), known),
          e);
    } catch (ValueInstantiationException e) {
      throw new InputException(
          e.getCause() instanceof InputException why
              ? String.valueOf(why.getMessage())
              : "a value in the body is not as it should be.",
          e);
    } catch (MismatchedInputException e) {
      throw new InputException(mismatch(e), e);
    } catch (StreamConstraintsException e) {
      throw new InputException(
          "the body is nested more than "
              + Limits.NESTING
              + " deep, or has a number or a key that is too long.",
          e);
    } catch (JsonProcessingException e) {
      throw new InputException(
          "the body is not valid JSON: "
              + e.getOriginalMessage().replaceAll("(?s)(, from `| \\(start marker|\\R).*", "")
              + ".",
          e);
    } catch (IOException e) {
      throw new InputException("the body is not valid JSON in UTF-8.", e);
    }
  }

  private static String mismatch(MismatchedInputException e) {
    Class<?> wanted = requireNonNullElse(e.getTargetType(), Object.class);
    return e.getPath().isEmpty()
        ? "the body must be one JSON object, with each key once."
        : Spelling.quote(String.valueOf(e.getPath().get(0).getFieldName()))
            + (wanted.isEnum()
                ? " must be one of "
                    + Stream.of(wanted.getEnumConstants())
                        .map(String::valueOf)
                        .collect(joining(", "))
                    + "."
                : " has the wrong type. /openapi.json gives the right one.");
  }
}
