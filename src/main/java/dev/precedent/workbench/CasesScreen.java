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
import dev.precedent.model.Attribute;
import dev.precedent.model.Case;
import dev.precedent.model.InputException;
import dev.precedent.model.Role;
import dev.precedent.model.Value;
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

  private final Visit visit;
  private final Words words;
  private final Map<String, String> filters;

  private CasesScreen(Visit visit) {
    this.visit = visit;
    words = new Words(visit.reasoner().domain().vocabulary());
    filters = visit.prefixed(FILTER);
    if (!visit.get("attribute").isEmpty() && !visit.get("value").isBlank()) {
      filters.put(visit.get("attribute"), visit.get("value").strip());
    }
  }

  private static Reply page(Visit visit) {
    CasesScreen screen = new CasesScreen(visit);
    return Frame.page(
        visit,
        Frame.Tab.CASES,
        "Cases",
        Parts.heading(
            "Cases",
            "What answers are drawn from, the latest changed first.",
            iff(
                visit.may(Role.ADMIN),
                each(
                    Parts.linkButton("Upload cases", visit.to("upload")),
                    Parts.linkButton("Start a new domain", visit.to("new"))))),
        section(screen.search(), screen.chips(), screen.results()).withClass("card"));
  }

  private DomContent search() {
    Map<String, String> attributes = Parts.choices("", "Choose…");
    columns().forEach(each -> attributes.put(each.name(), words.heading(each.name())));
    return form(
            each(filters.entrySet(), each -> Parts.hidden(FILTER + each.getKey(), each.getValue())),
            Parts.labelled(
                "Search",
                input()
                    .withType("search")
                    .withName("words")
                    .withValue(visit.get("words"))
                    .withPlaceholder("An id, a note or a value")),
            Parts.labelled("Filter by", Parts.choice("attribute", attributes, "")),
            Parts.labelled(
                "Value",
                input()
                    .withType("text")
                    .withName("value")
                    .withPlaceholder("A value, a|b, 40..60, or ?")),
            button("Search").withClass("primary"))
        .withClass("toolbar")
        .attr("role", "search");
  }

  private DomContent chips() {
    return Parts.box(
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
          visit
              .reasoner()
              .cases()
              .search(new CaseQuery(visit.get("words"), filters, visit.get("from"), ROWS));
    } catch (InputException e) {
      return Parts.alert(String.valueOf(e.getMessage()));
    }
    if (found.cases().isEmpty()) {
      return filters.isEmpty() && visit.get("words").isBlank() && found.total() == 0
          ? Parts.empty(
              "No cases yet", "Upload a spreadsheet, or confirm the outcome of a decision.")
          : Parts.empty("No case matches", "Try fewer words, or remove a filter.");
    }
    List<Attribute> shown = columns().limit(COLUMNS).toList();
    return each(
        Parts.box(
            "dense",
            Parts.grid(
                Stream.concat(
                        Stream.of("Case"),
                        shown.stream()
                            .map(each -> words.heading(each.name()) + (each.isNumber() ? " " : "")))
                    .toList(),
                found.cases().stream()
                    .map(
                        each ->
                            tr(
                                Parts.rowHeading(CaseScreen.linkTo(visit, each.id(), each.id())),
                                each(shown, attribute -> cell(each, attribute)))))),
        Parts.pager(
            Words.count(found.before() + 1)
                + "–"
                + Words.count(found.before() + found.cases().size())
                + " of "
                + Words.count(found.total()),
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

  private Stream<Attribute> columns() {
    return Stream.concat(
        words.vocabulary().solution().stream(), words.vocabulary().given().stream());
  }

  private String address(String from, String without) {
    return visit.to(
        "cases",
        Stream.concat(
                Stream.of("words", visit.get("words"), "from", from),
                filters.entrySet().stream()
                    .filter(each -> !each.getKey().equals(without))
                    .flatMap(each -> Stream.of(FILTER + each.getKey(), each.getValue())))
            .toArray(String[]::new));
  }
}
