package dev.precedent.workbench;

import static j2html.TagCreator.code;
import static j2html.TagCreator.details;
import static j2html.TagCreator.each;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.li;
import static j2html.TagCreator.ol;
import static j2html.TagCreator.small;
import static j2html.TagCreator.span;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.summary;
import static j2html.TagCreator.table;
import static j2html.TagCreator.tbody;
import static j2html.TagCreator.td;
import static j2html.TagCreator.text;
import static j2html.TagCreator.th;
import static j2html.TagCreator.thead;
import static j2html.TagCreator.tr;
import static j2html.TagCreator.ul;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.precedent.Evidence;
import dev.precedent.Internals;
import dev.precedent.model.AttributeScore;
import dev.precedent.model.Case;
import dev.precedent.model.Content;
import dev.precedent.model.Decision;
import dev.precedent.model.Firing;
import dev.precedent.model.Graph;
import dev.precedent.model.Numbers;
import dev.precedent.model.Precedent;
import dev.precedent.model.Role;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.explanation.Adjusted;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.ItemChanges;
import dev.precedent.model.words.Names;
import dev.precedent.model.words.Spelling;
import dev.precedent.model.words.Texts;
import j2html.tags.DomContent;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a decision rests on: the problem beside its precedents, and what each rule did. */
final class EvidenceView {
  private static final int BESIDE = 5;

  private final PageRequest request;
  private final Decision decision;
  private final Evidence evidence;
  private final boolean markable;
  private final ValueLabels words;
  private final List<Precedent> byShare;

  EvidenceView(PageRequest request, Decision decision, Evidence evidence, boolean markable) {
    this.request = request;
    this.decision = decision;
    this.evidence = evidence;
    this.markable = markable;
    words =
        new ValueLabels(Internals.knowledge(request.reasoner(), decision).domain().vocabulary());
    byShare = byShare(decision);
  }

  static List<Precedent> byShare(Decision decision) {
    return decision.precedents().stream()
        .sorted(Comparator.comparingDouble(each -> -requireNonNull(each.share())))
        .toList();
  }

  DomContent cards() {
    return each(
        Widgets.card(
            "Precedents",
            Widgets.output("precedents", precedents()).attr("aria-live", "off"),
            Widgets.output("marked")),
        Widgets.card("Rules", firings()));
  }

  DomContent precedents() {
    List<Precedent> beside =
        Stream.concat(byShare.stream().limit(BESIDE), evidence.runnerUp().stream())
            .distinct()
            .toList();
    List<Precedent> rest =
        byShare.stream()
            .filter(each -> beside.stream().noneMatch(shown -> shown.equals(each)))
            .toList();
    DomContent others =
        details(
            summary(
                Spelling.count(rest.size(), "more precedent")
                    + ", with "
                    + Numbers.percent(
                        rest.stream().mapToDouble(each -> requireNonNull(each.share())).sum())
                    + " of the vote"),
            Widgets.grid(
                List.of("Case", "Solution", "Similarity ", "Share ", ""),
                rest.stream()
                    .map(
                        each ->
                            tr(
                                Widgets.rowHeading(
                                    each(
                                        name(each),
                                        iff(each.sameSubject(), sameSubject()),
                                        provenance(each))),
                                td(words.brief(each.adapted())),
                                Widgets.figureCell(Texts.score(each.similarity())),
                                Widgets.figureCell(Texts.percent(each.share())),
                                td(marks(each))))));
    return each(
        iff(beside.isEmpty(), Widgets.note("No stored case is cited.")),
        Widgets.scrolling(comparison(beside)),
        iff(
            !beside.isEmpty(),
            Widgets.note(
                "≠ marks a value that differs from the problem's; the stronger the shade, the less"
                    + " alike the two are."
                    + (beside.stream()
                            .flatMap(each -> each.attributes().values().stream())
                            .anyMatch(AttributeScore::curves)
                        ? " A case's curve is orange, over the problem's."
                        : "")
                    + (decision.problem().known().values().stream()
                            .anyMatch(Graph.class::isInstance)
                        ? " A dark node is matched with its surroundings, a pale one alone, and an"
                            + " orange one not at all."
                        : "")
                    + (Internals.knowledge(request.reasoner(), decision)
                            .domain()
                            .similarity()
                            .network()
                            .isPresent()
                        ? " p is the chance of the problem's value, given the rest of that case."
                        : ""))),
        iff(!rest.isEmpty(), others));
  }

  private DomContent comparison(List<Precedent> beside) {
    Vocabulary vocabulary = words.vocabulary();
    Values problem = vocabulary.derive(decision.problem());
    BiFunction<String, Function<Precedent, DomContent>, DomContent> row =
        (title, cell) ->
            iff(
                !beside.isEmpty(),
                tr(
                    Widgets.rowHeading(text(title)),
                    td(),
                    each(beside, each -> td(cell.apply(each)))));
    // What learning made up is no finding, and has no name that a reader knows.
    List<Attribute> given =
        Internals.knowledge(request.reasoner(), decision).authored().vocabulary().problem().stream()
            .filter(each -> problem.get(each.name()).isKnown())
            .toList();
    return table(
            thead(tr(td(), th("This problem").attr("scope", "col"), each(beside, this::heading))),
            tbody(
                    each(
                        vocabulary.solution(),
                        attribute ->
                            row.apply(
                                words.heading(attribute.name()),
                                each -> outcome(each, attribute.name()))),
                    each(
                        Adjusted.among(decision.rules()).stream()
                            .filter(each -> each.touches(beside))
                            .toList(),
                        adjusted ->
                            row.apply(
                                words.title(adjusted.number())
                                    + " adjusted for "
                                    + vocabulary
                                        .find(adjusted.cause())
                                        .map(Attribute::title)
                                        .orElse(adjusted.cause()),
                                each -> text(adjusted.amountOf(each)))),
                    row.apply("Similarity", EvidenceView::similarity),
                    row.apply(
                        "Share of the vote",
                        each ->
                            text(each.share() == null ? "not cited" : Texts.percent(each.share()))))
                .withClass("lead"),
            tbody(
                each(
                    given,
                    attribute ->
                        tr(
                            Widgets.rowHeading(text(words.heading(attribute.name()))),
                            td(ContentView.alone(problem.get(attribute.name()), attribute.type()))
                                .withClass("asked"),
                            each(
                                beside,
                                each ->
                                    compared(
                                        each, attribute.name(), problem.get(attribute.name()))))),
                iff(
                    beside.stream().anyMatch(each -> each.bestPoint() != null),
                    row.apply(
                        "Best point",
                        each ->
                            small(
                                each.bestPoint() == null
                                    ? ""
                                    : words.some(each.bestPoint().values(), Integer.MAX_VALUE)))),
                iff(
                    beside.stream().anyMatch(each -> !binding(each).isEmpty()),
                    row.apply(
                        "Bound by",
                        each -> ul(each(binding(each), text -> li(code(text)))).withClass("bare"))),
                iff(
                    beside.stream().anyMatch(each -> !each.explanation().isEmpty()),
                    row.apply("Notes", each -> small(each.explanation()))),
                iff(
                    markable && !beside.isEmpty(),
                    tr(
                            Widgets.rowHeading(text("As a precedent")),
                            td(),
                            each(beside, each -> td(marks(each))))
                        .withClass("screen"))))
        .withClass(beside.isEmpty() ? "comparison alone" : "comparison");
  }

  private static DomContent similarity(Precedent precedent) {
    String lower = Texts.score(precedent.similarity());
    String upper =
        precedent.bestPoint() == null ? lower : Texts.score(precedent.bestPoint().upper());
    return each(
        text(lower.equals(upper) ? lower : lower + " to " + upper),
        iff(precedent.approximate(), small("approximate")));
  }

  private static List<String> binding(Precedent precedent) {
    return precedent.bestPoint() == null ? List.of() : precedent.bestPoint().binding();
  }

  private DomContent heading(Precedent precedent) {
    boolean rival = evidence.runnerUp().equals(Optional.of(precedent));
    return th(
            name(precedent),
            iff(precedent.sameSubject(), sameSubject()),
            provenance(precedent),
            iff(
                rival,
                small(
                    precedent.share() == null
                        ? "Nearest with another answer"
                        : "Best for the runner-up")))
        .attr("scope", "col")
        .withCondClass(rival, "rival");
  }

  private static DomContent provenance(Precedent precedent) {
    String text = precedent.provenance().describe();
    return text.isEmpty() ? text("") : small(Names.capitalized(text));
  }

  private DomContent sameSubject() {
    return small(
        "Same "
            + words
                .vocabulary()
                .subject()
                .map(Attribute::title)
                .orElse("subject")
                .toLowerCase(Locale.ROOT));
  }

  private DomContent name(Precedent precedent) {
    String title = precedent.id() + (precedent.standsFor() > 1 ? " ×" + precedent.standsFor() : "");
    return precedent.isErased()
        ? text("Erased")
        : request.may(Role.REVIEWER)
            ? CaseScreen.linkTo(request, precedent.id(), title)
            : text(title);
  }

  private static DomContent outcome(Precedent precedent, String attribute) {
    Value own = precedent.solution().get(attribute);
    Value adapted = requireNonNullElse(precedent.adapted(), precedent.solution()).get(attribute);
    if (own instanceof Value.Items all && !Texts.brief(own).equals(own.toString())) {
      return each(
          details(
              summary(Texts.brief(own)),
              ol(each(all.items(), item -> li(item))).withClass("items")),
          iff(!own.equals(adapted), small(ItemChanges.between(own, adapted).orElse(""))));
    }
    return own.equals(adapted)
        ? strong(ValueLabels.bare(own))
        : each(text(ValueLabels.bare(own) + " → "), strong(ValueLabels.bare(adapted)));
  }

  private DomContent compared(Precedent precedent, String attribute, Value asked) {
    Case cited = evidence.cases().get(precedent.id());
    if (cited == null) {
      return td();
    }
    Value value = words.vocabulary().derive(words.vocabulary().fit(cited).problem()).get(attribute);
    AttributeScore score = precedent.attributes().get(attribute);
    DomContent chance =
        score == null || score.probability() == null
            ? text("")
            : small("p = " + Texts.score(score.probability()));
    Type type = words.vocabulary().require(attribute).type();
    Optional<DomContent> explained =
        Optional.ofNullable(score).flatMap(known -> ContentView.explained(known, type));
    if (explained.isPresent() || value instanceof Content) {
      return td(explained.orElseGet(() -> ContentView.alone(value, type)));
    } else if (!value.isKnown()) {
      return td(text("unknown"), chance).withClass("faint");
    } else if (value.equals(asked)
        || precedent.at(attribute).equals(asked)
        || (score != null && score.similarity() == 1 && (value.isRegion() || asked.isRegion()))) {
      return td(ValueLabels.bare(value));
    }
    return td(
            span("≠ ").withClass("sign").attr("role", "img").attr("aria-label", "differs"),
            text(
                ValueLabels.bare(
                    precedent.at(attribute).isKnown() ? precedent.at(attribute) : value)),
            iff(precedent.at(attribute).isKnown(), small("best of " + ValueLabels.bare(value))),
            chance)
        .withClass(
            score == null
                ? "unweighed"
                : "differs-" + (score.similarity() >= 0.85 ? 1 : score.similarity() >= 0.5 ? 2 : 3))
        .withTitle(
            score == null
                ? "Not compared on its own"
                : "Similarity " + Texts.score(score.similarity()));
  }

  private DomContent marks(Precedent precedent) {
    int rank = evidence.order().indexOf(precedent.id()) + 1;
    return iff(
        markable && !precedent.isErased() && precedent.share() != null,
        Widgets.box(
            "marks",
            each(
                List.of("Better", "Worse"),
                mark ->
                    Widgets.action(
                            mark,
                            request.to(
                                "decisions/" + decision.id() + "/order",
                                "case",
                                precedent.id(),
                                "mark",
                                mark),
                            "marked")
                        .withId(mark + "-" + byShare.indexOf(precedent))
                        .withClass("small")
                        .attr("aria-label", mark + ": " + precedent.id())),
            iff(rank > 0, small("Ranked " + rank))));
  }

  private DomContent firings() {
    Map<String, List<Firing>> byRule =
        decision.rules().stream()
            .collect(Collectors.groupingBy(Firing::name, LinkedHashMap::new, Collectors.toList()));
    return byRule.isEmpty()
        ? Widgets.note("No rule fired.")
        : Widgets.grid(
            List.of("Rule", "What it did"),
            byRule.values().stream()
                .map(
                    all ->
                        tr(
                            Widgets.rowHeading(
                                each(
                                    text(all.get(0).name()),
                                    small(all.get(0).file() + " · " + all.get(0).group()))),
                            td(effects(all)))));
  }

  private DomContent effects(List<Firing> firings) {
    List<String> effects =
        firings.get(0).isAdjustment()
            ? Adjusted.among(firings).stream().map(Adjusted::effect).toList()
            : firings.stream()
                .flatMap(
                    firing ->
                        Stream.concat(
                            firing.changes().stream()
                                .map(
                                    change ->
                                        (change.precedent() == null
                                                ? ""
                                                : change.precedent() + " · ")
                                            + words.change(
                                                change.attribute(), change.from(), change.to())),
                            firing.actions().stream()))
                .toList();
    return effects.isEmpty()
        ? text("No change")
        : ul(each(effects, effect -> li(effect))).withClass("bare");
  }
}
