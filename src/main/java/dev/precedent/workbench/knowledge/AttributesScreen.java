package dev.precedent.workbench.knowledge;

import static j2html.TagCreator.a;
import static j2html.TagCreator.each;
import static j2html.TagCreator.form;
import static j2html.TagCreator.small;
import static j2html.TagCreator.td;
import static j2html.TagCreator.tr;

import dev.precedent.Internals;
import dev.precedent.model.InputException;
import dev.precedent.model.Json;
import dev.precedent.model.Role;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Vocabulary;
import dev.precedent.model.words.Names;
import dev.precedent.model.words.Spelling;
import dev.precedent.workbench.Frame;
import dev.precedent.workbench.PageRequest;
import dev.precedent.workbench.Reply;
import dev.precedent.workbench.Screen;
import dev.precedent.workbench.Widgets;
import j2html.tags.DomContent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/** Lists the attributes, and adds one. */
public final class AttributesScreen {
  public static final List<Screen> ALL =
      List.of(
          new Screen("GET /attributes", Role.ADMIN, AttributesScreen::page),
          new Screen("POST /attributes", Role.ADMIN, AttributesScreen::add));

  private AttributesScreen() {}

  private static Reply page(PageRequest request) {
    Vocabulary vocabulary = Internals.domain(request.reasoner()).vocabulary();
    Map<String, String> types =
        Widgets.choices(
            "number",
            "A number",
            "category",
            "One of some values",
            "ordinal",
            "One of some values in order",
            "boolean",
            "Yes or no",
            "set",
            "Several of some values",
            "date",
            "A date",
            "string",
            "A name or a code",
            "text",
            "Free text");
    return Frame.page(
        request,
        Frame.Tab.ATTRIBUTES,
        "Attributes",
        Widgets.heading(
            "Attributes",
            "What a problem and an answer consist of. A change is published at once, and carries"
                + " the cases along."),
        VersionsScreen.folder(request),
        Widgets.card("Findings", list(request, vocabulary.problem())),
        Widgets.card("The answer", list(request, vocabulary.solution())),
        Widgets.card(
            "Add a finding",
            form(
                Widgets.box(
                    "fields",
                    Widgets.entry("Label", "label", "", ""),
                    Widgets.labelled("It is", Widgets.choice("type", types, "")),
                    Widgets.entry("Its values", "values", "", "low, medium, high"),
                    Widgets.entry("Usually from", "low", "", "For a number or a date"),
                    Widgets.entry("Usually up to", "high", "", "For a number or a date"),
                    Widgets.entry("Unit", "unit", "", "Optional"),
                    Widgets.entry("The stored cases get", "stored", "", "Unknown")),
                Widgets.action("Add it", request.to("attributes"), "added").withClass("primary")),
            Widgets.output("added")));
  }

  private static DomContent list(PageRequest request, List<Attribute> attributes) {
    return Widgets.listing(
        List.of("Attribute", "Type", "Values"),
        attributes.stream()
            .map(
                each ->
                    tr(
                        Widgets.rowHeading(
                            each(
                                a(each.title())
                                    .withHref(request.to("attribute", "name", each.name())),
                                small(each.section()))),
                        td(
                            each.type().keyword()
                                + (each.isVirtual() ? ", computed" : "")
                                + (each.checks().required() ? ", required" : "")),
                        td(StringUtils.abbreviate(each.describeValues(), 160)))));
  }

  private static Reply add(PageRequest request) {
    String label = Spelling.clean(request.get("label"));
    if (label.isEmpty()) {
      throw new InputException("give it a label first.");
    } else if (request
        .reasoner()
        .domain()
        .vocabulary()
        .find(label)
        .or(() -> request.reasoner().domain().vocabulary().find(Names.from(label)))
        .isPresent()) {
      throw new InputException(
          InputException.Kind.CONFLICT, Spelling.quote(label) + " already names an attribute.");
    }
    String type = request.get("type");
    Map<String, Object> keys = new LinkedHashMap<>();
    keys.put("type", type);
    keys.put("label", label);
    if (List.of("category", "ordinal", "set").contains(type)) {
      if (request.items("values").isEmpty()) {
        throw new InputException("list its values, with commas between them.");
      }
      keys.put("values", request.items("values"));
    } else if (List.of("number", "date").contains(type)) {
      keys.put("range", AttributeScreen.range(request));
    }
    if (!request.get("unit").isBlank()) {
      keys.put("unit", request.get("unit").strip());
    }
    String name = Names.from(label);
    return AttributeScreen.changing(
        request,
        name,
        () ->
            request
                .reasoner()
                .vocabulary()
                .add(name, Json.write(keys), request.get("stored").strip()));
  }
}
