package dev.precedent.workbench;

import static j2html.TagCreator.details;
import static j2html.TagCreator.each;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.img;
import static j2html.TagCreator.li;
import static j2html.TagCreator.mark;
import static j2html.TagCreator.small;
import static j2html.TagCreator.summary;
import static j2html.TagCreator.text;
import static j2html.TagCreator.ul;
import static java.util.Objects.requireNonNullElse;

import dev.precedent.model.AttributeScore;
import dev.precedent.model.ContentType;
import dev.precedent.model.Graph;
import dev.precedent.model.Pairing;
import dev.precedent.model.Picture;
import dev.precedent.model.Sequence;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.words.Spelling;
import dev.precedent.model.words.Texts;
import j2html.tags.DomContent;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Texts, series, graphs and pictures on a page, alone or against the problem's. */
final class ContentView {
  /** A word that adds less than this to the score is not marked. */
  private static final double TELLING = 0.02;

  private static final int THUMBNAIL = 64;
  private static final Pattern WORD_EDGE =
      Pattern.compile(
          "(?<=[\\p{L}\\d])(?![\\p{L}\\d'’.]?[\\p{L}\\d])|(?<![\\p{L}\\d][\\p{L}\\d'’.]?)(?=[\\p{L}\\d])");

  private ContentView() {}

  /** Any value of an attribute. */
  static DomContent alone(Value value, Type type) {
    if (value instanceof Picture picture) {
      return picture(picture.preview());
    } else if (value instanceof Graph graph) {
      return each(Drawings.graph(graph, Map.of()), small(graph.brief()));
    }
    return value instanceof Sequence series && type instanceof ContentType.Series
        ? Drawings.curves(List.of(series))
        : text(ValueLabels.bare(value));
  }

  /** The same, small enough for a row of a long list. */
  static DomContent inList(Value value, Type type) {
    return value instanceof Picture picture
        ? picture(
            picture.derived(
                ContentView.class,
                Picture.class,
                () -> Picture.of(picture.pixels().fitted(THUMBNAIL))))
        : value instanceof Graph ? text(ValueLabels.bare(value)) : alone(value, type);
  }

  /** A case's value with the reason for its score; empty for a type that needs none. */
  static Optional<DomContent> explained(AttributeScore score, Type type) {
    List<Pairing> pairs = requireNonNullElse(score.matches(), List.of());
    DomContent shown;
    if (!(score.stored() instanceof Value.Point) || type.isPlain()) {
      return Optional.empty();
    } else if (score.stored() instanceof Graph graph) {
      shown =
          each(
              Drawings.graph(
                  graph, pairs.stream().collect(Collectors.toMap(Pairing::stored, Pairing::score))),
              matches(Spelling.count(pairs.size(), "matched node"), score));
    } else if (score.curves()
        && score.query() instanceof Sequence asked
        && score.stored() instanceof Sequence held) {
      shown = Drawings.curves(List.of(asked, held));
    } else if (type instanceof Type.Prose) {
      shown =
          each(
              marked(score.stored().toString(), pairs),
              iff(!pairs.isEmpty(), matches("Matching words", score)));
    } else {
      shown = alone(score.stored(), type);
    }
    return Optional.of(each(shown, small("Scores " + Texts.score(score.similarity()))));
  }

  private static DomContent picture(Picture picture) {
    return img().withSrc(picture.toString()).withAlt("The picture").withClass("picture");
  }

  private static DomContent matches(String title, AttributeScore score) {
    return details(
            summary(title),
            ul(each(
                    requireNonNullElse(score.matches(), List.of()),
                    pair -> li(Texts.pairing(pair, score))))
                .withClass("bare"))
        .withClass("matches");
  }

  private static DomContent marked(String words, List<Pairing> pairs) {
    Set<String> telling =
        pairs.stream()
            .filter(pair -> pair.score() >= TELLING)
            .map(pair -> Spelling.fold(pair.stored()))
            .collect(Collectors.toSet());
    return each(
        WORD_EDGE
            .splitAsStream(words)
            .map(
                piece ->
                    !piece.isBlank() && telling.contains(Spelling.fold(piece))
                        ? mark(piece)
                        : text(piece)));
  }
}
