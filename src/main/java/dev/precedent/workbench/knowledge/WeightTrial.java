package dev.precedent.workbench.knowledge;

import static j2html.TagCreator.each;
import static j2html.TagCreator.input;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.td;
import static j2html.TagCreator.text;
import static j2html.TagCreator.tr;

import dev.precedent.Amendment;
import dev.precedent.Cases;
import dev.precedent.Compared;
import dev.precedent.Internals;
import dev.precedent.Search;
import dev.precedent.model.Case;
import dev.precedent.model.InputException;
import dev.precedent.model.Numbers;
import dev.precedent.model.Role;
import dev.precedent.model.Value;
import dev.precedent.model.words.Texts;
import dev.precedent.similarity.Criterion;
import dev.precedent.workbench.PageRequest;
import dev.precedent.workbench.Reply;
import dev.precedent.workbench.ValueLabels;
import dev.precedent.workbench.Widgets;
import j2html.tags.DomContent;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * Weights as someone has moved them: what they would do to two cases and to the answers, and
 * publishing them.
 */
record WeightTrial(PageRequest request) {
  /** Before an attribute's name, the field with its weight. */
  private static final String WEIGHT = "weight.";

  /** And that with the weight that the page began with. */
  private static final String WAS = "was.";

  private static final int SLIDER_END = 5;

  /** The slider only moves the number beside it. */
  static DomContent control(Criterion inUse) {
    String weight = Numbers.exact(Numbers.significant(inUse.weight(), 3));
    return Widgets.box(
        "slider",
        Widgets.hidden(WAS + inUse.name(), weight),
        input()
            .withType("range")
            .withMin("0")
            .withMax("" + Math.max(SLIDER_END, Math.ceil(2 * inUse.weight())))
            .withStep("0.1")
            .withValue(weight)
            .attr("aria-label", "Move the weight of " + inUse.attribute().title()),
        input()
            .withType("number")
            .withMin("0")
            .withStep("any")
            .withName(WEIGHT + inUse.name())
            .withValue(weight)
            .attr("aria-label", "Weight of " + inUse.attribute().title()));
  }

  DomContent effect() {
    return moved().isEmpty()
        ? Widgets.empty(
            "No weight is moved",
            "Move one to see which answers would change, and how many would be right.")
        : RuleResults.impact(request, amendment());
  }

  Reply publish() {
    if (moved().isEmpty()) {
      throw new InputException("move a weight first.");
    }
    return RuleResults.publishing(
        () -> {
          amendment().publish(request.by());
          return new Reply.Redirect(request.keeping("similarity", List.of("one", "other")));
        });
  }

  /** The first case is taken as the problem. */
  DomContent comparison() {
    if (request.get("one").isBlank() || request.get("other").isBlank()) {
      return Widgets.note("Enter the ids of two cases, as Cases lists them.");
    }
    Cases cases = request.reasoner().cases();
    Case one = request.showing(cases.get(request.get("one").strip()));
    Case other = request.showing(cases.get(request.get("other").strip()));
    Map<String, Value> problem =
        one.problem().only(Internals.domain(request.reasoner()).vocabulary().given()).known();
    Compared now = request.reasoner().retriever(Search.DEFAULT).compare(other.id(), problem);
    boolean tried = request.may(Role.ADMIN) && !moved().isEmpty();
    Compared next = tried ? amendment().compare(other.id(), problem) : now;
    ValueLabels words =
        new ValueLabels(Internals.knowledge(request.reasoner()).domain().vocabulary());
    return each(
        Widgets.box(
            "tiles",
            Widgets.tile(
                tried ? "Similarity with your weights" : "Similarity",
                Texts.score(next.precedent().similarity()),
                tried ? "Now " + Texts.score(now.precedent().similarity()) : ""),
            Widgets.tile(
                "Place among the cases",
                next.rank() == null ? "Far" : "" + next.rank(),
                "With " + one.id() + " as the problem")),
        Widgets.grid(
            List.of("Attribute", one.id(), other.id(), "Alike ", "Costs "),
            Stream.concat(
                Stream.of(
                    tr(
                        Widgets.rowHeading(text("The answer")),
                        td(strong(words.brief(one.solution()))),
                        td(strong(words.brief(other.solution()))),
                        td(),
                        td())),
                next.precedent().attributes().entrySet().stream()
                    .sorted(
                        Comparator.comparingDouble(
                            each -> -next.costs().getOrDefault(each.getKey(), 0.0)))
                    .map(
                        each ->
                            tr(
                                Widgets.rowHeading(text(words.heading(each.getKey()))),
                                td(
                                    StringUtils.abbreviate(
                                        ValueLabels.bare(each.getValue().query()), 80)),
                                td(
                                    StringUtils.abbreviate(
                                        ValueLabels.bare(each.getValue().stored()), 80)),
                                Widgets.figureCell(Texts.score(each.getValue().similarity())),
                                Widgets.figureCell(
                                    Texts.score(next.costs().getOrDefault(each.getKey(), 0.0))))))),
        Widgets.note(
            "The last column is how much higher the similarity would be if that attribute alone"
                + " matched."));
  }

  private Map<String, Map<String, String>> moved() {
    Map<String, Map<String, String>> moved = new LinkedHashMap<>();
    request
        .prefixed(WEIGHT)
        .forEach(
            (name, weight) -> {
              double wanted = NumberUtils.toDouble(weight, Double.NaN);
              if (!(wanted >= 0 && Double.isFinite(wanted))) {
                throw new InputException("the weight of " + name + " must be a number, 0 or more.");
              } else if (wanted != NumberUtils.toDouble(request.get(WAS + name))) {
                moved.put(name, Map.of("weight", Numbers.exact(wanted)));
              }
            });
    return moved;
  }

  private Amendment amendment() {
    return request.service().publisher().sources().amendAttributes(moved());
  }
}
