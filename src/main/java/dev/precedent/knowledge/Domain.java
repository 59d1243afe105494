package dev.precedent.knowledge;

import dev.precedent.model.Vocabulary;
import dev.precedent.similarity.Similarity;

/**
 * What {@code domain.yaml} says.
 *
 * @param name the domain's name
 * @param vocabulary its attributes
 * @param similarity how cases are compared
 * @param k how many precedents an answer rests on
 * @param weighting how they share the vote
 * @param thresholds when to review, ask and abstain
 * @param files how its tables are written
 */
public record Domain(
    String name,
    Vocabulary vocabulary,
    Similarity similarity,
    int k,
    Weighting weighting,
    Thresholds thresholds,
    FileSettings files) {
  /** The file's name in a domain's folder. */
  public static final String FILE = "domain.yaml";

  /** The one format of that file. */
  public static final int FORMAT = 1;

  /** The number of precedents, unless the file sets another. */
  public static final int DEFAULT_K = 5;

  /** Reads the text of a {@code domain.yaml}; a fault is refused with its line. */
  public static Domain parse(String yaml, String defaultName) {
    return DomainParser.parse(Yaml.parse(yaml), defaultName);
  }
}
