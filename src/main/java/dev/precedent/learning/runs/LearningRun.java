package dev.precedent.learning.runs;

import com.fasterxml.jackson.databind.JsonNode;
import dev.precedent.model.InputException;
import dev.precedent.model.Json;
import dev.precedent.model.Limits;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * One learning, as a case for later ones. It holds no value of any case, so domains can share it.
 *
 * @param domain the name of the domain that learned
 * @param at when, in ISO 8601
 * @param profile what its cases were like
 * @param design what it chose
 * @param before the score of the authored knowledge on held-out cases; higher is better
 * @param after that of the design
 * @param tried how many designs it tried
 * @param telling the names of the attributes that weighed most
 */
public record LearningRun(
    String domain,
    String at,
    DataProfile profile,
    Chosen design,
    double before,
    double after,
    int tried,
    List<String> telling) {
  public LearningRun {
    if (Stream.of(domain, at, profile, design, telling).anyMatch(Objects::isNull)) {
      throw new InputException("a learning run needs its domain, at, profile, design and telling.");
    }
    Stream.concat(Stream.of(domain, at), telling.stream())
        .forEach(text -> Limits.requireLabel("a name in a learning run", String.valueOf(text)));
  }

  /**
   * What is known of some cases before anything is learned.
   *
   * @param attributes how many are compared
   * @param ordered the part of them that are numbers, dates or ordinals
   * @param content the part that are texts, series, vectors, graphs or images
   * @param missing the part of their values that is unknown
   * @param classes how many the solutions have; 1 without categories
   * @param commonest the part of the cases in the largest class
   * @param numbers how many numbers of the solution vary
   * @param plainError the error of the authored knowledge, as a part of that of guessing
   */
  public record DataProfile(
      int cases,
      int attributes,
      double ordered,
      double content,
      double missing,
      int classes,
      double commonest,
      int numbers,
      double plainError) {}

  /**
   * A design.
   *
   * @param similarity {@code forested} for the authored one, {@code weighted}, {@code topical},
   *     {@code keywords} or {@code bayesian}
   * @param embedding the smoothness of its embedding: {@code usual}, {@code smooth} or {@code
   *     sharp}; or {@code none}
   */
  public record Chosen(String similarity, String embedding, int k) {
    public Chosen {
      if (Stream.of(similarity, embedding).anyMatch(Objects::isNull)) {
        throw new InputException(
            "the design of a learning run needs its similarity and its embedding.");
      }
    }
  }

  /** Reads a JSON list of runs. */
  public static List<LearningRun> parse(String json) {
    JsonNode list = Json.read(json, JsonNode.class);
    if (!list.isArray() || !list.valueStream().allMatch(JsonNode::isObject)) {
      throw new InputException("this is no JSON list of learning runs.");
    }
    return list.valueStream().map(each -> Json.convert(each, LearningRun.class)).toList();
  }

  /** The name by which a report cites it. */
  public String label() {
    return domain + " of " + at.replaceFirst("T.*", "");
  }
}
