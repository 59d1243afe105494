package dev.precedent.workbench;

import static j2html.TagCreator.details;
import static j2html.TagCreator.each;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.input;
import static j2html.TagCreator.label;
import static j2html.TagCreator.small;
import static j2html.TagCreator.span;
import static j2html.TagCreator.summary;
import static j2html.TagCreator.text;

import dev.precedent.model.vocabulary.Attribute;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * The parts of a form. They are the attributes' own sections; a long form without any is parted by
 * the first words of its titles, or else into runs.
 *
 * @param byTitle in order; that of a short form's only part is empty
 */
record FormSections(Map<String, List<Attribute>> byTitle) {
  /** A form with more fields can be searched. */
  private static final int SHORT = 20;

  /** One with more is parted, and its parts begin closed. */
  private static final int LONG = 40;

  private static final int LEAST_FIELDS = 3;
  private static final String OTHER = "Other";

  static FormSections of(List<Attribute> attributes) {
    if (attributes.stream().anyMatch(each -> !each.section().isEmpty())) {
      return by(attributes, each -> each.section().isEmpty() ? OTHER : each.section());
    } else if (attributes.size() <= LONG) {
      return by(attributes, any -> "");
    }
    Map<String, Long> counts =
        attributes.stream()
            .collect(Collectors.groupingBy(FormSections::firstWord, Collectors.counting()));
    FormSections byWord =
        by(
            attributes,
            each ->
                counts.getOrDefault(firstWord(each), 0L) >= LEAST_FIELDS ? firstWord(each) : OTHER);
    if (byWord.byTitle.values().stream().allMatch(part -> part.size() <= LONG)) {
      return byWord;
    }
    Map<String, List<Attribute>> runs = new LinkedHashMap<>();
    for (int from = 0; from < attributes.size(); from += SHORT) {
      List<Attribute> run = attributes.subList(from, Math.min(attributes.size(), from + SHORT));
      runs.computeIfAbsent(
              run.get(0).title() + " to " + run.get(run.size() - 1).title(),
              any -> new ArrayList<>())
          .addAll(run);
    }
    return new FormSections(runs);
  }

  /** A part that has a value begins open, and so does the first. */
  DomContent drawn(Function<Attribute, DomContent> control, Predicate<Attribute> filled) {
    int size = byTitle.values().stream().mapToInt(List::size).sum();
    String first = byTitle.keySet().stream().findFirst().orElse("");
    return Widgets.box(
        "form",
        iff(
            size > SHORT,
            Widgets.box(
                "toolbar finder",
                Widgets.labelled(
                    "Find a field",
                    input().withType("search").attr("autocomplete", "off").withData("key", "/")),
                label(input().withType("checkbox"), text("Only those entered")).withClass("tick"),
                span().withClass("note").attr("role", "status"))),
        each(
            byTitle.entrySet(),
            part -> {
              DomContent fields = Widgets.box("fields", each(part.getValue(), control));
              return part.getKey().isEmpty()
                  ? fields
                  : details(summary(text(part.getKey()), small()), fields)
                      .withClass("part")
                      .withCondOpen(
                          size <= LONG
                              || part.getKey().equals(first)
                              || part.getValue().stream().anyMatch(filled));
            }));
  }

  private static FormSections by(List<Attribute> attributes, Function<Attribute, String> title) {
    Map<String, List<Attribute>> parts =
        attributes.stream()
            .collect(Collectors.groupingBy(title, LinkedHashMap::new, Collectors.toList()));
    Optional.ofNullable(parts.remove(OTHER)).ifPresent(rest -> parts.put(OTHER, rest));
    return new FormSections(parts);
  }

  private static String firstWord(Attribute attribute) {
    return attribute.title().replaceFirst("(?s)(?<=.)\\P{L}.*", "");
  }
}
