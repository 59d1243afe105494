package dev.precedent.knowledge.kinds;

import dev.precedent.knowledge.yaml.DomainText;
import dev.precedent.knowledge.yaml.MeasureParser;
import dev.precedent.knowledge.yaml.Yaml;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.similarity.Measure;
import dev.precedent.similarity.measures.Overlap;
import dev.precedent.similarity.measures.SetMatching;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;

/** The types {@code set} and {@code list}. */
record SetKind(Type.Tags type) implements Kind {

  private Measure partners(Yaml.Choice choice) {
    choice.parameters().allow("measure", "lead", "partner", "combine");
    BiFunction<String, String[], String> word =
        (key, words) ->
            choice
                .find(key)
                .map(given -> given.word(words))
                .orElse(words[0])
                .toUpperCase(Locale.ROOT);
    return new SetMatching(
        MeasureParser.measure(choice.parameters().require("measure"), type.member()),
        SetMatching.Lead.valueOf(word.apply("lead", new String[] {"query", "case", "longer"})),
        word.apply("partner", new String[] {"best", "worst"}).equals("WORST"),
        SetMatching.Combination.valueOf(
            word.apply("combine", new String[] {"mean", "max", "min"})));
  }

  @Override
  public List<String> declaration() {
    return List.of(
        type.member().open()
            ? "open: true"
            : "values: " + DomainText.list(type.member().symbols().names()));
  }

  @Override
  public Value read(CellText cell) {
    return cell.whole();
  }

  @Override
  public Measure usualMeasure() {
    return type.isOrdered() ? new Overlap.Subsequence() : new Overlap.Jaccard();
  }

  @Override
  public Measure measure(Yaml given) {
    Yaml.Choice choice =
        type.isOrdered()
            ? given.choice("subsequence", "best-match", "partners", "custom")
            : given.choice("jaccard", "containment", "best-match", "partners", "custom");
    return switch (choice.word()) {
      case "jaccard" -> choice.plain(new Overlap.Jaccard());
      case "containment" -> choice.plain(new Overlap.Containment());
      case "subsequence" -> choice.plain(new Overlap.Subsequence());
      case "partners" -> partners(choice);
      default ->
          new SetMatching(
              MeasureParser.measure(choice.parameters(), type.member()),
              SetMatching.Lead.QUERY,
              false,
              SetMatching.Combination.MEAN);
    };
  }

  @Override
  public Appearance appearance() {
    return new Appearance(
        List.class,
        Appearance.arrayOf(Kind.of(type.member()).appearance().schema()),
        "text",
        "item; item");
  }
}
