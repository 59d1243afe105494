package dev.precedent.formats;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import dev.precedent.model.ContentType;
import dev.precedent.model.InputException;
import dev.precedent.model.Json;
import dev.precedent.model.Limits;
import dev.precedent.model.Numbers;
import dev.precedent.model.Picture;
import dev.precedent.model.Value;
import dev.precedent.model.codecs.Conventions;
import dev.precedent.model.codecs.ValueJson;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.words.Spelling;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/** Reads a series, a vector, a graph or a picture: from a cell, or from the file that it names. */
public final class ContentCells {
  private static final Pattern JSON = Pattern.compile("\\{\\s*[\"']");

  private ContentCells() {}

  static Value read(
      Attribute attribute,
      ContentType type,
      String cell,
      Conventions conventions,
      Attachments files) {
    return Attachments.isNamedBy(cell, type)
        ? inFile(attribute, type, cell, files.read(cell))
        : inline(attribute, type, cell, conventions);
  }

  /**
   * What a program gives: a file's path or bytes, or arrays, lists and maps in the shape of JSON.
   */
  static Value given(Attribute attribute, ContentType type, Object object) {
    if (object instanceof Path file) {
      try {
        return inFile(attribute, type, file.toString(), Attachments.read(file));
      } catch (IOException e) {
        throw InputException.of(file, e);
      }
    }
    return object instanceof byte[] bytes
        ? inFile(attribute, type, "", bytes)
        : inline(attribute, type, Json.write(object), Conventions.PLAIN);
  }

  /** The value in a file's bytes; a fault names the file. */
  private static Value inFile(Attribute attribute, ContentType type, String name, byte[] bytes) {
    try {
      if (bytes.length > Limits.CONTENT_BYTES) {
        throw Limits.tooMuchContent();
      } else if (type instanceof ContentType.Image) {
        return Picture.of(bytes);
      }
      try (BufferedReader reader = Source.of(name, bytes).reader()) {
        return inline(attribute, type, Spelling.clean(IOUtils.toString(reader)), Conventions.PLAIN);
      }
    } catch (InputException e) {
      throw name.isEmpty()
          ? e
          : new InputException(Spelling.quote(name) + ": " + e.getMessage(), e);
    } catch (IOException e) {
      throw InputException.of(name, e);
    }
  }

  /** The series or the graph that a cell holds or names, if it is one. */
  public static Optional<Value> peek(String cell, Attachments files) {
    for (ContentType type :
        List.of(new ContentType.Series(null, null), new ContentType.Structure())) {
      try {
        return Optional.of(
            read(
                new Attribute("", type),
                type,
                cell,
                Conventions.marked(Numbers.Mark.POINT),
                files));
      } catch (InputException other) {
        // It may be of the next type.
      }
    }
    return Optional.empty();
  }

  private static Value inline(
      Attribute attribute, ContentType type, String text, Conventions conventions) {
    if (JSON.matcher(text).lookingAt()) {
      return type.fit(ValueJson.read(json(text)));
    }
    return type.point(
        type instanceof ContentType.Sequential
            ? NumberList.read(attribute, text, conventions)
            : new Value.Symbol(text));
  }

  /** Python prints a dictionary with single quotes. */
  private static JsonNode json(String text) {
    try {
      return Json.reader()
          .withFeatures(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_TRAILING_COMMA)
          .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .readTree(text);
    } catch (JsonProcessingException e) {
      throw new InputException("not valid JSON: " + e.getOriginalMessage(), e);
    }
  }
}
