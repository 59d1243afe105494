package dev.precedent.workbench;

import static j2html.TagCreator.a;
import static j2html.TagCreator.button;
import static j2html.TagCreator.each;
import static j2html.TagCreator.form;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.input;
import static j2html.TagCreator.section;
import static j2html.TagCreator.td;
import static j2html.TagCreator.tr;

import dev.precedent.CaseQuery;
import dev.precedent.model.Case;
import dev.precedent.model.InputException;
import dev.precedent.model.Role;
import dev.precedent.model.Value;
import dev.precedent.model.vocabulary.Attribute;
import j2html.tags.DomContent;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Searches, filters and pages through the cases. */
final class CasesScreen {
  static final List<Screen> ALL =
      List.of(new Screen("GET /cases", Role.REVIEWER, CasesScreen::page));

  private static final int ROWS = 25;
  private static final int COLUMNS = 60;
  private static final String FILTER = "f.";

  private final PageRequest request;
  private final ValueLabels words;
  private final Map<String, String> filters;

  private CasesScreen(PageRequest request) {
    this.request = request;
    words = new ValueLabels(request.reasoner().domain().vocabulary());
    filters = request.prefixed(FILTER);
    if (!request.get("attribute").isEmpty() && !request.get("value").isBlank()) {
      filters.put(request.get("attribute"), request.get("value").strip());
    }
  }

  private static Reply page(PageRequest request) {
    CasesScreen screen = new CasesScreen(request);
    return Frame.page(
        request,
        Frame.Tab.CASES,
        "Cases",
        Widgets.heading(
            "Cases",
            screen.isRetired()
                ? "The cases that are no longer cited, as they last were."
                : "What answers are drawn from, the latest changed first.",
            iff(
                request.may(Role.ADMIN),
                each(
                    Widgets.linkButton("Upload cases", request.to("upload")),
                    Widgets.linkButton("Start a new domain", request.to("new"))))),
        section(screen.search(), screen.chips(), screen.results()).withClass("card"));
  }

  private DomContent search() {
    Map<String, String> attributes = Widgets.choices("", "Choose…");
    columns().forEach(each -> attributes.put(each.name(), words.heading(each.name())));
    return form(
            each(
                filters.entrySet(),
                each -> Widgets.hidden(FILTER + each.getKey(), each.getValue())),
            Widgets.labelled(
                "Search",
                input()
                    .withType("search")
                    .withName("words")
                    .withValue(request.get("words"))
                    .withPlaceholder("Id, note or value")),
            Widgets.labelled("Filter by", Widgets.choice("attribute", attributes, "")),
            Widgets.labelled(
                "Value",
                input().withType("text").withName("value").withPlaceholder("a, a|b, 40..60, ?")),
            Widgets.labelled(
                "Show",
                Widgets.choice(
                    "retired",
                    Widgets.choices("", "Current cases", "yes", "Retired cases"),
                    request.get("retired"))),
            button("Search").withClass("primary"))
        .withClass("toolbar")
        .attr("role", "search");
  }

  private DomContent chips() {
    return Widgets.box(
        "chips",
        each(
            filters.entrySet(),
            each -> {
              String title = words.title(each.getKey()) + ": " + each.getValue();
              return a(title + " ×")
                  .withHref(address("", each.getKey()))
                  .withClass("chip plain")
                  .attr("aria-label", "Remove the filter " + title);
            }));
  }

  private DomContent results() {
    CaseQuery.Found found;
    try {
      found =
          request
              .reasoner()
              .cases()
              .search(
                  new CaseQuery(
                      request.get("words"), filters, request.get("from"), ROWS, isRetired()));
    } catch (InputException e) {
      return Widgets.alert(String.valueOf(e.getMessage()));
    }
    if (request.showing(found.cases()).isEmpty()) {
      return filters.isEmpty() && request.get("words").isBlank() && found.total() == 0
          ? isRetired()
              ? Widgets.empty(
                  "No case is retired",
                  "A retired case is no longer cited, and can be brought back from here.")
              : Widgets.empty(
                  "No cases yet", "Upload a spreadsheet, or confirm the outcome of a decision.")
          : Widgets.empty("No case matches", "Try fewer words, or remove a filter.");
    }
    List<Attribute> shown = columns().limit(COLUMNS).toList();
    return each(
        Widgets.box(
            "dense",
            Widgets.grid(
                Stream.concat(
                        Stream.of("Case"),
                        shown.stream()
                            .map(each -> words.heading(each.name()) + (each.isNumber() ? " " : "")))
                    .toList(),
                found.cases().stream()
                    .map(
                        each ->
                            tr(
                                Widgets.rowHeading(
                                    CaseScreen.linkTo(request, each.id(), each.id())),
                                each(shown, attribute -> cell(each, attribute)))))),
        Widgets.pager(
            ValueLabels.count(found.before() + 1)
                + "–"
                + ValueLabels.count(found.before() + found.cases().size())
                + " of "
                + ValueLabels.count(found.total()),
            found.previous().isEmpty() ? "" : address(found.previous(), ""),
            found.next().isEmpty() ? "" : address(found.next(), "")));
  }

  private DomContent cell(Case each, Attribute attribute) {
    Value value = each.get(attribute.name());
    return td(ContentView.inList(value, attribute.type()))
        .withClass(
            (attribute.isNumber() ? "number " : "")
                + (!value.isKnown()
                    ? "faint"
                    : words.vocabulary().inSolution(attribute) ? "asked" : ""));
  }

  private boolean isRetired() {
    return !request.get("retired").isEmpty();
  }

  private Stream<Attribute> columns() {
    return Stream.concat(
        words.vocabulary().solution().stream(), words.vocabulary().given().stream());
  }

  private String address(String from, String without) {
    return request.to(
        "cases",
        Stream.concat(
                Stream.of(
                    "retired", request.get("retired"), "words", request.get("words"), "from", from),
                filters.entrySet().stream()
                    .filter(each -> !each.getKey().equals(without))
                    .flatMap(each -> Stream.of(FILTER + each.getKey(), each.getValue())))
            .toArray(String[]::new));
  }
}
