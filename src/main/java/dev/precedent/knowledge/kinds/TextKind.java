package dev.precedent.knowledge.kinds;

import dev.precedent.knowledge.yaml.Yaml;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.similarity.Measure;
import dev.precedent.similarity.measures.TextMeasure;
import dev.precedent.similarity.text.Meaning;
import dev.precedent.similarity.text.TermAnalyzer;
import dev.precedent.similarity.text.TextQuery;
import java.util.List;

/** The type {@code text}. */
record TextKind(Type.Prose type) implements Kind {
  static Type declare(Declaration entry) {
    return new Type.Prose(
        entry
            .allow("language")
            .entry()
            .find("language")
            .map(given -> given.word(TermAnalyzer.LANGUAGES.toArray(String[]::new)))
            .orElse(Type.Prose.ENGLISH));
  }

  @Override
  public List<String> declaration() {
    return type.language().equals(Type.Prose.ENGLISH)
        ? List.of()
        : List.of("language: " + type.language());
  }

  @Override
  public Value read(CellText cell) {
    return cell.whole();
  }

  @Override
  public Measure usualMeasure() {
    return new TextMeasure(
        TermAnalyzer.of(type.language(), true, TextMeasure.GRAMS, false),
        TextQuery.Scoring.TF_IDF,
        0);
  }

  @Override
  public Measure measure(Yaml given) {
    Yaml.Choice choice = given.choice("tf-idf", "bm25", "meaning");
    boolean alone = choice.word().equals("meaning");
    choice
        .given()
        .ifPresent(
            each -> each.allow(alone ? new String[0] : new String[] {"words", "grams", "meaning"}));
    double meaning = alone ? 1 : choice.find("meaning").map(part -> part.number(0, 1)).orElse(0.0);
    if (meaning > 0 && !type.language().equals(Type.Prose.ENGLISH)) {
      throw given.fault("the sentence model knows only English.");
    } else if (meaning > 0 && !Meaning.isAvailable()) {
      throw given.fault(
          "meaning needs the sentence model and ONNX Runtime, which are missing or do not run on"
              + " this machine.");
    }
    boolean words = choice.find("words").map(Yaml::truth).orElse(true);
    int grams = choice.find("grams").map(length -> length.whole(0, 10)).orElse(TextMeasure.GRAMS);
    if (!words && grams == 0) {
      throw given.fault("with neither words nor grams there is nothing to compare.");
    }
    return new TextMeasure(
        TermAnalyzer.of(type.language(), words, grams, meaning > 0),
        choice.word().equals("bm25") ? TextQuery.Scoring.BM25 : TextQuery.Scoring.TF_IDF,
        meaning);
  }

  @Override
  public Appearance appearance() {
    return new Appearance(String.class, Appearance.STRING);
  }
}
