package dev.precedent.workbench;

import static j2html.TagCreator.each;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.small;
import static j2html.TagCreator.span;
import static j2html.TagCreator.td;
import static j2html.TagCreator.text;
import static j2html.TagCreator.tr;

import dev.precedent.Internals;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.learned.Learned;
import dev.precedent.model.Numbers;
import dev.precedent.model.Role;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.words.Spelling;
import dev.precedent.similarity.Criterion;
import dev.precedent.similarity.Similarity;
import j2html.tags.DomContent;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** What counts as similar: the weights and the measures, as authored and as learned. */
final class SimilarityScreen {
  static final List<Screen> ALL =
      List.of(
          new Screen(
              "GET /similarity", Role.CALLER, request -> new SimilarityScreen(request).page()));

  private final PageRequest request;
  private final Knowledge knowledge;
  private final Similarity authored;
  private final Similarity used;
  private final boolean learned;
  private final ValueLabels words;

  private SimilarityScreen(PageRequest request) {
    this.request = request;
    knowledge = Internals.knowledge(request.reasoner());
    authored = knowledge.authored().similarity();
    used = knowledge.domain().similarity();
    learned = knowledge.learned().filter(Learned::changesAnswers).isPresent();
    words = new ValueLabels(knowledge.domain().vocabulary());
  }

  private Reply page() {
    List<MeasureView> measures =
        authored.declared().stream()
            .filter(each -> authored.importance(each.name()) + used.importance(each.name()) > 0)
            .map(
                each ->
                    new MeasureView(
                        each,
                        used.criteria().stream()
                            .filter(other -> learned && other.name().equals(each.name()))
                            .findAny(),
                        words))
            .toList();
    List<String> exact =
        measures.stream().filter(MeasureView::isExact).map(MeasureView::title).toList();
    return Frame.page(
        request,
        Frame.Tab.SIMILARITY,
        "Similarity",
        Widgets.heading(
            "Similarity",
            learned
                ? "What the author set, beside what was learned from the cases."
                : "What the author set. No learning has changed it."),
        Widgets.warnings(request.reasoner().warnings()),
        Widgets.card(
            "Weights",
            Widgets.note("Each attribute's part in the similarity of two cases."),
            weights(),
            Widgets.note(
                "An answer rests on up to "
                    + Spelling.count(knowledge.domain().k(), "precedent")
                    + (knowledge.domain().k() == knowledge.authored().k()
                        ? "."
                        : ", where the author had " + knowledge.authored().k() + ".")),
            iff(
                knowledge.policy().hasProximities(),
                Widgets.note(
                    "A learned forest or embedding also has a say in which of the nearest cases are"
                        + " cited."))),
        h2("Measures"),
        iff(
            used.network().isPresent(),
            Widgets.note(
                "Retrieval uses a network: a value that differs or is missing scores its"
                    + " probability, given the rest of the case. These measures remain for what the"
                    + " network does not cover.")),
        Widgets.note(
            "How alike two values are, from 0 to 1. In a table, the row is the problem's value and"
                + " the column the case's."),
        iff(
            !exact.isEmpty(),
            Widgets.note("Only equal values match in: " + String.join(", ", exact) + ".")),
        Widgets.box(
            "gallery",
            each(measures.stream().filter(each -> !each.isExact()).map(MeasureView::card))));
  }

  private DomContent weights() {
    List<Attribute> attributes =
        Stream.concat(authored.declared().stream(), used.criteria().stream())
            .map(Criterion::name)
            .distinct()
            .sorted(Comparator.comparingDouble(name -> -used.importance(name)))
            .map(words.vocabulary()::require)
            .toList();
    double most =
        attributes.stream()
            .map(Attribute::name)
            .mapToDouble(name -> Math.max(authored.importance(name), used.importance(name)))
            .max()
            .orElse(1);
    return Widgets.box(
        "weights",
        Widgets.grid(
            learned
                ? List.of("Attribute", "Authored", "Learned")
                : List.of("Attribute", "Authored"),
            attributes.stream()
                .map(
                    each ->
                        tr(
                            Widgets.rowHeading(
                                each(
                                    text(each.title()),
                                    each.formula() == null
                                        ? text("")
                                        : small(
                                            StringUtils.abbreviate(each.formula().text(), 90)))),
                            weight(authored.importance(each.name()), most, "Authored"),
                            iff(learned, weight(used.importance(each.name()), most, "Learned"))))));
  }

  private static DomContent weight(double importance, double most, String whose) {
    return td(
        Widgets.box(
            "weight " + whose.toLowerCase(Locale.ROOT),
            Widgets.bar(importance / most, whose + " weight"),
            span(importance == 0 ? "not used" : Numbers.percent(importance))));
  }
}
