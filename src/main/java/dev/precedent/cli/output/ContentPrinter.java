package dev.precedent.cli.output;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.precedent.model.AttributeScore;
import dev.precedent.model.Graph;
import dev.precedent.model.Pairing;
import dev.precedent.model.Picture;
import dev.precedent.model.Precedent;
import dev.precedent.model.Sequence;
import dev.precedent.model.Value;
import dev.precedent.model.words.Texts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Shows why a text, a series, a graph or a picture scored as it did. */
public final class ContentPrinter {
  /** So many precedents are shown; compare shows any other. */
  private static final int SHOWN = 3;

  private static final int PAIRS = 30;

  private ContentPrinter() {}

  public static void show(List<Precedent> precedents, Terminal terminal) {
    List<Precedent> shown =
        precedents.stream().filter(each -> !each.isErased()).limit(SHOWN).toList();
    for (String name :
        shown.stream().flatMap(each -> each.attributes().keySet().stream()).distinct().toList()) {
      Map<String, AttributeScore> scores = new LinkedHashMap<>();
      shown.forEach(each -> scores.put(each.id(), requireNonNull(each.attributes().get(name))));
      scores.values().removeIf(score -> !(score.stored() instanceof Value.Point));
      if (!scores.isEmpty()) {
        show(name, scores, terminal);
      }
    }
  }

  private static void show(String name, Map<String, AttributeScore> scores, Terminal terminal) {
    Map.Entry<String, AttributeScore> nearest = scores.entrySet().iterator().next();
    Value query = nearest.getValue().query();
    if (query instanceof Picture picture) {
      Map<String, Picture> pictures = new LinkedHashMap<>(Map.of("Problem", picture));
      scores.forEach(
          (id, score) ->
              pictures.put(
                  id + " (" + Texts.score(score.similarity()) + ")", (Picture) score.stored()));
      terminal.paragraph(name + ":");
      TextPlots.sideBySide(pictures, Terminal.width()).forEach(terminal::verbatim);
    } else if (query instanceof Sequence asked && nearest.getValue().curves()) {
      terminal.paragraph("%s: x the problem, o %s, # both".formatted(name, nearest.getKey()));
      TextPlots.overlaid(asked, (Sequence) nearest.getValue().stored(), Terminal.width())
          .forEach(terminal::verbatim);
    } else if (nearest.getValue().matches() != null) {
      terminal.list(
          query instanceof Graph
              ? name
                  + ": the problem's nodes, each with its match; ~ where their surroundings differ"
              : name + ": the matching words, and what each adds to the score",
          scores.entrySet().stream()
              .map(each -> each.getKey() + ": " + pairs(each.getValue()))
              .toList());
    }
  }

  private static String pairs(AttributeScore score) {
    List<Pairing> pairs = requireNonNullElse(score.matches(), List.of());
    return pairs.isEmpty()
        ? "none"
        : pairs.stream().limit(PAIRS).map(pair -> Texts.pairing(pair, score)).collect(joining(", "))
            + (pairs.size() > PAIRS ? " and " + (pairs.size() - PAIRS) + " more" : "");
  }
}
