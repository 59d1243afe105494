package dev.precedent.knowledge.kinds;

import dev.precedent.knowledge.yaml.Yaml;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.similarity.Measure;
import dev.precedent.similarity.measures.TextMeasure;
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
        TermAnalyzer.of(type.language(), true, TextMeasure.GRAMS), TextQuery.Scoring.TF_IDF);
  }

  @Override
  public Measure measure(Yaml given) {
    Yaml.Choice choice = given.choice("tf-idf", "bm25");
    choice.given().ifPresent(each -> each.allow("words", "grams"));
    boolean words = choice.find("words").map(Yaml::truth).orElse(true);
    int grams = choice.find("grams").map(length -> length.whole(0, 10)).orElse(TextMeasure.GRAMS);
    if (!words && grams == 0) {
      throw given.fault("with neither words nor grams there is nothing to compare.");
    }
    return new TextMeasure(
        TermAnalyzer.of(type.language(), words, grams),
        choice.word().equals("bm25") ? TextQuery.Scoring.BM25 : TextQuery.Scoring.TF_IDF);
  }

  @Override
  public Appearance appearance() {
    return new Appearance(String.class, Appearance.STRING);
  }
}
