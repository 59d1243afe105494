package dev.precedent.knowledge.kinds;

import dev.precedent.knowledge.yaml.Yaml;
import dev.precedent.model.Graph;
import dev.precedent.model.Value;
import dev.precedent.similarity.Measure;
import dev.precedent.similarity.measures.GraphMeasure;
import java.util.List;
import java.util.Map;

/** The type {@code graph}. */
record GraphKind() implements Kind {

  @Override
  public List<String> declaration() {
    return List.of();
  }

  @Override
  public Value read(CellText cell) {
    return cell.content().get();
  }

  @Override
  public Measure usualMeasure() {
    return new GraphMeasure.WeisfeilerLehman(GraphMeasure.ROUNDS);
  }

  @Override
  public Measure measure(Yaml given) {
    Yaml.Choice choice = given.choice("weisfeiler-lehman", "edit-distance");
    return choice.word().equals("edit-distance")
        ? choice.plain(new GraphMeasure.Edits())
        : new GraphMeasure.WeisfeilerLehman(
            choice.given().map(rounds -> rounds.whole(0, 10)).orElse(GraphMeasure.ROUNDS));
  }

  @Override
  public Appearance appearance() {
    return new Appearance(Graph.class, Map.of("type", "object", "required", List.of("nodes")));
  }
}
