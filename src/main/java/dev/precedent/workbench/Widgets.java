package dev.precedent.workbench;

import static j2html.TagCreator.a;
import static j2html.TagCreator.button;
import static j2html.TagCreator.code;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h1;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.h3;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.input;
import static j2html.TagCreator.kbd;
import static j2html.TagCreator.label;
import static j2html.TagCreator.li;
import static j2html.TagCreator.nav;
import static j2html.TagCreator.option;
import static j2html.TagCreator.p;
import static j2html.TagCreator.progress;
import static j2html.TagCreator.section;
import static j2html.TagCreator.select;
import static j2html.TagCreator.small;
import static j2html.TagCreator.span;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.table;
import static j2html.TagCreator.tbody;
import static j2html.TagCreator.td;
import static j2html.TagCreator.text;
import static j2html.TagCreator.th;
import static j2html.TagCreator.thead;
import static j2html.TagCreator.time;
import static j2html.TagCreator.tr;
import static j2html.TagCreator.ul;

import dev.precedent.Job;
import dev.precedent.model.Status;
import dev.precedent.model.words.Texts;
import dev.precedent.model.words.WordedTable;
import j2html.tags.DomContent;
import j2html.tags.specialized.ButtonTag;
import j2html.tags.specialized.DivTag;
import j2html.tags.specialized.SectionTag;
import j2html.tags.specialized.SelectTag;
import j2html.tags.specialized.TdTag;
import j2html.tags.specialized.ThTag;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The pieces that pages are made of. Every text that goes in stays text. */
public final class Widgets {
  private Widgets() {}

  /** A part of a page, for the place that asked. */
  public static Reply reply(DomContent... content) {
    return new Reply.Html(each(content).render());
  }

  public static DivTag box(String style, DomContent... content) {
    return div(content).withClass(style);
  }

  public static SectionTag card(String heading, DomContent... content) {
    return section(h2(heading), each(content)).withClass("card");
  }

  /** A page's heading and what it is for, with its actions beside. */
  public static DomContent heading(String title, String lead, DomContent... actions) {
    return box(
        "heading", div(h1(title), iff(!lead.isEmpty(), note(lead))), box("actions", actions));
  }

  public static DomContent note(String words) {
    return p(words).withClass("note");
  }

  public static DomContent empty(String title, String advice) {
    return box("empty", strong(title), p(advice));
  }

  public static DomContent alert(String message) {
    return box("alert", each(ValueLabels.plain(message), line -> p(line))).attr("role", "alert");
  }

  public static DomContent success(DomContent... content) {
    return box("success", content).attr("role", "status");
  }

  public static DomContent warnings(List<String> lines) {
    return lines.isEmpty()
        ? text("")
        : box("warning", each(lines, line -> p(PageAdvice.worded(line))));
  }

  public static DomContent list(String title, List<String> items) {
    return items.isEmpty() ? text("") : div(h3(title), ul(each(items, item -> li(item))));
  }

  public static DomContent chip(String words, String tone) {
    return span(words).withClass("chip " + tone);
  }

  public static DomContent status(Status status) {
    return chip(ValueLabels.status(status), status.toString());
  }

  public static DomContent bar(double fraction, String meaning) {
    return progress().attr("max", 1).attr("value", fraction).attr("aria-label", meaning);
  }

  /** In UTC until the page's script gives it in the reader's own zone. */
  public static DomContent when(String iso) {
    return time(Texts.time(iso) + " UTC").withDatetime(iso);
  }

  public static DomContent hidden(String name, String value) {
    return input().withType("hidden").withName(name).withValue(value);
  }

  /** Tells one filling of a form from the next; see {@link PageRequest#once}. */
  public static DomContent nonce() {
    return hidden("nonce", UUID.randomUUID().toString());
  }

  public static DomContent labelled(String title, DomContent control) {
    return label(span(title), control).withClass("field");
  }

  /** A line of text to enter, with an example in it while it is empty. */
  public static DomContent entry(String title, String name, String value, String example) {
    return labelled(
        title,
        input()
            .withType("text")
            .withName(name)
            .withValue(value)
            .withCondPlaceholder(!example.isEmpty(), example)
            .attr("autocomplete", "off"));
  }

  /** A part that is loaded after the page. */
  public static DivTag loading(String id, String address) {
    return output(id, note("Loading…")).attr("hx-get", address).attr("hx-trigger", "load");
  }

  /** Takes the place of what an element of the page holds, beside the reply proper. */
  public static DomContent replacing(String id, DomContent... content) {
    return div(content).withId(id).attr("hx-swap-oob", "innerHTML");
  }

  /** A secret that cannot be had again. */
  public static DomContent secret(String title, String secret) {
    return success(
        p(title + " is shown this once. Copy it now."), p(code(secret).withClass("secret")));
  }

  /** Some keys and what they do, in turn. */
  public static DomContent keys(String... keysAndEffects) {
    return p(each(
            choices(keysAndEffects).entrySet(),
            each -> span(kbd(each.getKey()), text(" " + each.getValue()))))
        .withClass("note keys");
  }

  /** A field for a date, as the request has it. */
  public static DomContent day(String title, String name, PageRequest request) {
    return labelled(title, input().withType("date").withName(name).withValue(request.get(name)));
  }

  public static DomContent tick(String title, String name, String value, boolean ticked) {
    return label(
            input().withType("checkbox").withName(name).withValue(value).withCondChecked(ticked),
            text(title))
        .withClass("tick");
  }

  /** The choices are by their values. */
  public static SelectTag choice(String name, Map<String, String> choices, String chosen) {
    return select(
            each(
                choices.entrySet(),
                each ->
                    option(each.getValue())
                        .withValue(each.getKey())
                        .withCondSelected(each.getKey().equals(chosen))))
        .withName(name);
  }

  /** Some values and their titles in turn, as choices. */
  public static Map<String, String> choices(String... valuesAndTitles) {
    Map<String, String> choices = new LinkedHashMap<>();
    for (int i = 0; i < valuesAndTitles.length; i += 2) {
      choices.put(valuesAndTitles[i], valuesAndTitles[i + 1]);
    }
    return choices;
  }

  /** A button that posts its form, if it is in one, and shows the reply in the element of an id. */
  public static ButtonTag action(String title, String address, String target) {
    return button(title)
        .withType("button")
        .attr("hx-post", address)
        .attr("hx-target", "#" + target)
        .attr("hx-sync", "this:drop");
  }

  /** A place for replies, which a screen reader announces. */
  public static DivTag output(String id, DomContent... content) {
    return div(content).withId(id).withClass("output").attr("aria-live", "polite");
  }

  /** A job's progress, which asks an address each second for what is to take its place. */
  public static DomContent running(Job job, String address, DomContent action) {
    return box(
            "running",
            p(job.task() + "…"),
            progress()
                .condAttr(job.total() > 0, "max", "" + job.total())
                .condAttr(job.total() > 0, "value", "" + job.done())
                .attr("aria-label", job.task()),
            action)
        .attr("hx-get", address)
        .attr("hx-trigger", "every 1s")
        .attr("hx-target", "#" + job.kind())
        .withData("quiet", "");
  }

  public static DomContent linkButton(String title, String address) {
    return a(title).withHref(address).withClass("button");
  }

  /** A heading that ends in a space is that of a column of numbers. */
  public static DomContent grid(List<String> headings, Stream<? extends DomContent> rows) {
    return scrolling(
        table(
            thead(
                tr(
                    each(
                        headings,
                        each ->
                            each.isEmpty()
                                ? td()
                                : th(each.strip())
                                    .attr("scope", "col")
                                    .withCondClass(each.endsWith(" "), "number")))),
            tbody(each(rows.map(DomContent.class::cast)))));
  }

  /** The same for a list of things. On a phone each row becomes a card. */
  public static DomContent listing(List<String> headings, Stream<? extends DomContent> rows) {
    return box("listing", grid(headings, rows));
  }

  /** With its title; nothing without rows. */
  public static DomContent titledGrid(WordedTable worded) {
    return worded.rows().isEmpty()
        ? text("")
        : div(
            h3(worded.title()),
            grid(
                worded.headings(),
                worded.rows().stream()
                    .map(
                        row ->
                            tr(
                                each(
                                    IntStream.range(0, row.size())
                                        .mapToObj(
                                            i ->
                                                worded.headings().get(i).endsWith(" ")
                                                    ? figureCell(row.get(i))
                                                    : i == 0
                                                        ? rowHeading(text(row.get(i)))
                                                        : td(row.get(i))))))));
  }

  /** It takes the focus, so that keys can scroll it. */
  public static DomContent scrolling(DomContent wide) {
    return box("scroll", wide).withTabindex(0);
  }

  public static TdTag figureCell(String figure) {
    return td(figure).withClass("number");
  }

  public static ThTag rowHeading(DomContent content) {
    return th(content).attr("scope", "row");
  }

  public static DomContent tile(String title, String figure, String remark) {
    return box("tile", span(title), strong(figure), small(remark));
  }

  /** Links to the pages on either side; an empty address is no page. */
  public static DomContent pager(String place, String previous, String next) {
    return nav(
            span(place),
            iff(!previous.isEmpty(), linkButton("Previous", previous)),
            iff(!next.isEmpty(), linkButton("Next", next)))
        .withClass("pager")
        .attr("aria-label", "Pages");
  }
}
