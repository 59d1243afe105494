package dev.precedent.knowledge.learned;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.precedent.knowledge.Digest;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.ErrorBudget;
import dev.precedent.knowledge.PinnedSettings;
import dev.precedent.knowledge.yaml.RecordFile;
import dev.precedent.model.InputException;
import dev.precedent.model.Json;
import dev.precedent.retrieval.PrecedentSelection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The main file of {@code learned/}. It names the others, whose names hold a hash of their content;
 * so replacing this one file replaces all of the learned knowledge in one step.
 *
 * @param format the file's format
 * @param basis what it was learned from
 * @param similarity what changes in the similarity
 * @param k how many precedents an answer rests on
 * @param vote how they are picked and weighed; null for the authored way
 * @param forest the file of the forest, if there is one
 * @param rules the file of the adaptation rules, if there is one
 * @param network the file of the network, if retrieval uses one
 * @param novelty the file of the model of what is familiar, if there is one
 * @param topics the file of the texts' topics, if any
 * @param neural the file of the neural networks, if there are any
 * @param items by set, list or text of the solution, what was learned of it
 * @param confidence the calibration, once it is measured
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Learned(
    int format,
    Basis basis,
    Tuning similarity,
    int k,
    @Nullable PrecedentSelection vote,
    @Nullable String forest,
    @Nullable String rules,
    @Nullable String network,
    @Nullable String novelty,
    @Nullable String topics,
    @Nullable String neural,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        Map<String, ItemModel> items,
    @Nullable Calibration confidence) {
  /** The folder, within a domain's. */
  public static final String FOLDER = "learned/";

  /** This file, within a domain's folder. */
  public static final String FILE = FOLDER + "learned.yaml";

  /** The format in which that file is written. */
  public static final int FORMAT = 2;

  /** The names of the other files. */
  public static final Pattern SIDE_FILE =
      Pattern.compile(
          "(forest|adapt|network|novelty|topics|neural)-[0-9a-f]{8}\\.(txt|drl|bif|json)");

  /** The line of the learned rules below which those for items and categories stand. */
  public static final String VALUE_RULES = "// Rules for items and categories.";

  private static final String HEADER =
      """
      # Written by "precedent learn", which replaces it. To keep a weight, a measure or a formula,
      # copy it to domain.yaml. Deleting this folder returns to the authored knowledge.
      """;

  /**
   * What learning started from, and how it did.
   *
   * @param domain the fingerprint of {@code domain.yaml}
   * @param rules the fingerprint of the authored rules
   * @param revision the revision of the case base
   * @param feedback how many preferences of reviewers there were
   * @param score the figure that it reached on held-out cases; higher is better
   * @param quick whether it is the quick learning of {@code init}
   * @param erased the revision of the latest erasure of a case that it had seen, or 0
   * @param outline that of {@code domain.yaml}; format 1 has none
   */
  public record Basis(
      String domain,
      String rules,
      long revision,
      int feedback,
      double score,
      @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean quick,
      @JsonInclude(JsonInclude.Include.NON_DEFAULT) long erased,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable DomainSummary outline) {}

  /** Adds a side file to some files by path, and tells its name. */
  public static String add(
      Map<String, String> files, String stem, String extension, String content) {
    String name = stem + "-" + hash(content) + "." + extension;
    files.put(FOLDER + name, content);
    return name;
  }

  /** Whether a side file still has the content that it was named after. */
  static boolean isNamed(String content, String name) {
    return name.contains(hash(content));
  }

  /** Version control may change the ends of lines. */
  private static String hash(String content) {
    return Digest.of(Map.of("", content.replace("\r\n", "\n").getBytes(UTF_8))).substring(0, 8);
  }

  /** Whether it changes how problems are answered, beyond their confidence. */
  public boolean changesAnswers() {
    return vote != null
        || rules != null
        || network != null
        || topics != null
        || neural != null
        || !items.isEmpty()
        || !similarity.equals(Tuning.NONE);
  }

  public String text() {
    return RecordFile.write(HEADER, this);
  }

  /** The same without its calibration. */
  public Learned uncalibrated() {
    return new Learned(
        format,
        basis,
        similarity,
        k,
        vote,
        forest,
        rules,
        network,
        novelty,
        topics,
        neural,
        items,
        null);
  }

  /**
   * The same once an author has set what it had chosen, so that its calibration no longer holds.
   */
  Learned yieldingTo(Domain authored, List<String> retuned) {
    PinnedSettings pins = authored.pins();
    // The forest, the networks and the virtual attributes would go on reading an attribute that is
    // switched off.
    // What init learned gives way to any setting, since nobody chose it.
    boolean blind =
        basis.quick()
            || retuned.stream()
                .anyMatch(
                    name ->
                        pins.weights().contains(name)
                            && authored.similarity().importance(name) == 0);
    Map<String, Tuning.Tuned> attributes = new LinkedHashMap<>();
    similarity
        .attributes()
        .forEach(
            (name, tuned) -> {
              if (!blind || authored.vocabulary().find(name).isPresent()) {
                attributes.put(
                    name,
                    tuned.with(
                        pins.weights().contains(name) ? null : tuned.weight(),
                        pins.measures().contains(name) ? null : tuned.measure()));
              }
            });
    return new Learned(
        format,
        basis,
        new Tuning(
            attributes, pins.settings().contains("aggregate") ? null : similarity.minkowski()),
        basis.quick() || pins.settings().contains("k") ? authored.k() : k,
        basis.quick() || pins.settings().contains("vote") ? null : vote,
        blind ? null : forest,
        blind ? null : rules,
        network,
        novelty,
        topics,
        blind ? null : neural,
        blind ? Map.of() : items,
        confidence == null ? null : confidence.lapsed());
  }

  /**
   * Whether the learning that wrote a main file came at or after a revision; so too if that cannot
   * be told.
   */
  public static boolean mayHaveSeen(byte[] file, long revision) {
    try {
      return parse(new String(file, UTF_8)).basis().revision() >= revision;
    } catch (InputException damaged) {
      return true;
    }
  }

  static Learned parse(String text) {
    Map<Object, Object> keys = RecordFile.read(text, "basis", "similarity");
    if (Objects.equals(keys.get("format"), 1)) {
      keys.computeIfPresent(
          "confidence", (key, old) -> Json.convert(old, FirstCalibration.class).migrated());
    } else if (!Objects.equals(keys.get("format"), FORMAT)) {
      throw new InputException("it is not in format 1 or " + FORMAT + ".");
    }
    return Json.convert(keys, Learned.class);
  }

  /**
   * A calibration in format 1. It was measured with no finding hidden, and holds for no other
   * problem.
   */
  @JsonIgnoreProperties({"coverage", "needs"})
  record FirstCalibration(
      double slope,
      double offset,
      int cases,
      double threshold,
      ErrorBudget budget,
      Map<String, Calibration.Margin> margins) {
    FirstCalibration {
      requireNonNull(budget);
      requireNonNull(margins);
    }

    Calibration migrated() {
      return new Calibration(
          new ConfidenceModel(
              Map.of(
                  ConfidenceModel.Sign.BASE,
                  List.of(offset, offset),
                  ConfidenceModel.Sign.VOTE,
                  List.of(slope, slope)),
              Map.of()),
          List.of(new Calibration.Level(Calibration.COMPLETE, threshold, margins)),
          List.of(),
          cases,
          budget,
          null);
    }
  }
}
