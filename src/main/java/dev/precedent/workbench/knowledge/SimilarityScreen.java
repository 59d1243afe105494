package dev.precedent.workbench.knowledge;

import static j2html.TagCreator.aside;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.form;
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
import dev.precedent.model.Case;
import dev.precedent.model.Numbers;
import dev.precedent.model.Role;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Formula;
import dev.precedent.model.words.Spelling;
import dev.precedent.similarity.Criterion;
import dev.precedent.similarity.Similarity;
import dev.precedent.workbench.Frame;
import dev.precedent.workbench.PageRequest;
import dev.precedent.workbench.Reply;
import dev.precedent.workbench.Screen;
import dev.precedent.workbench.ValueLabels;
import dev.precedent.workbench.Widgets;
import j2html.tags.DomContent;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** What counts as similar: the weights and the measures, as authored and as learned, to try out. */
public final class SimilarityScreen {
  public static final List<Screen> ALL =
      List.of(
          new Screen(
              "GET /similarity", Role.CALLER, request -> new SimilarityScreen(request).page()),
          new Screen(
              "POST /similarity/compare",
              Role.REVIEWER,
              request -> Widgets.reply(new WeightTrial(request).comparison())),
          new Screen(
              "POST /similarity/try",
              Role.ADMIN,
              request -> Widgets.reply(new WeightTrial(request).effect())),
          new Screen(
              "POST /similarity/publish",
              Role.ADMIN,
              request -> new WeightTrial(request).publish()));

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
        form(
                div(
                    Widgets.card(
                            "Weights",
                            Widgets.note("Each attribute's part in the similarity of two cases."),
                            weights(),
                            Widgets.note(
                                "An answer rests on up to "
                                    + Spelling.count(knowledge.domain().k(), "precedent")
                                    + (knowledge.domain().k() == knowledge.authored().k()
                                        ? "."
                                        : ", where the author had "
                                            + knowledge.authored().k()
                                            + ".")),
                            iff(
                                knowledge.policy().hasProximities(),
                                Widgets.note(
                                    "A learned forest or embedding also has a say in which of the"
                                        + " nearest cases are cited.")))
                        .withId("weights"),
                    iff(request.may(Role.REVIEWER), comparison())),
                iff(request.may(Role.ADMIN), trial()))
            .withCondClass(request.may(Role.ADMIN), "split")
            .attr("autocomplete", "off"),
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

  private DomContent comparison() {
    List<Case> first = request.reasoner().cases().page(0, 2).items();
    BiFunction<String, Integer, String> id =
        (name, place) ->
            !request.get(name).isEmpty() || first.size() < 2
                ? request.get(name)
                : first.get(place).id();
    return Widgets.card(
        "Compare two cases",
        Widgets.box(
            "toolbar",
            Widgets.entry("One case", "one", id.apply("one", 0), ""),
            Widgets.entry("The other", "other", id.apply("other", 1), "")),
        following("compared", "similarity/compare", "load, input from:closest form delay:400ms"));
  }

  private DomContent trial() {
    return aside(
            h2("With your weights"),
            following("tried", "similarity/try", "load, input from:#weights delay:600ms"),
            Widgets.box(
                "actions submit",
                Widgets.action("Publish the weights", request.to("similarity/publish"), "published")
                    .withClass("primary"),
                Widgets.linkButton("Reset", request.to("similarity"))),
            Widgets.output("published"),
            Widgets.note("Learning leaves a weight alone once you have set it."))
        .withClass("card side");
  }

  /** A part that is made anew as the form changes. */
  private DomContent following(String id, String page, String trigger) {
    return Widgets.output(id)
        .attr("hx-post", request.to(page))
        .attr("hx-include", "closest form")
        .attr("hx-trigger", trigger)
        .attr("hx-sync", "this:queue last");
  }

  private String origin(Attribute attribute) {
    Formula formula = attribute.formula();
    return formula == null
        ? ""
        : isAuthored(attribute)
            ? StringUtils.abbreviate(formula.text(), 90)
            : LearnedAxis.described(formula, words);
  }

  private boolean isAuthored(Attribute attribute) {
    return knowledge.authored().vocabulary().find(attribute.name()).isPresent();
  }

  private DomContent control(Attribute attribute) {
    return td(
        each(
            used.declared().stream()
                .filter(each -> each.name().equals(attribute.name()) && isAuthored(attribute))
                .map(WeightTrial::control)));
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
        Widgets.listing(
            Stream.of(
                    "Attribute",
                    "Authored",
                    learned ? "Learned" : "",
                    request.may(Role.ADMIN) ? "Try a weight" : "")
                .filter(title -> !title.isEmpty())
                .toList(),
            attributes.stream()
                .map(
                    each ->
                        tr(
                            Widgets.rowHeading(each(text(each.title()), small(origin(each)))),
                            weight(authored.importance(each.name()), most, "Authored"),
                            iff(learned, weight(used.importance(each.name()), most, "Learned")),
                            iff(request.may(Role.ADMIN), control(each))))));
  }

  private static DomContent weight(double importance, double most, String whose) {
    return td(
        Widgets.box(
            "weight " + whose.toLowerCase(Locale.ROOT),
            Widgets.bar(importance / most, whose + " weight"),
            span(importance == 0 ? "not used" : Numbers.percent(importance))));
  }
}
