package dev.precedent.workbench.knowledge;

import static j2html.TagCreator.each;
import static j2html.TagCreator.form;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.text;

import dev.precedent.Internals;
import dev.precedent.VocabularyChange;
import dev.precedent.VocabularyEditor;
import dev.precedent.model.InputException;
import dev.precedent.model.Role;
import dev.precedent.model.RuleException;
import dev.precedent.model.Type;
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
import j2html.tags.specialized.ButtonTag;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/** Edits one attribute: how it is shown and checked, its values and its name. */
public final class AttributeScreen {
  public static final List<Screen> ALL =
      List.of(
          new Screen("GET /attribute", Role.ADMIN, AttributeScreen::page),
          new Screen("POST /attribute", Role.ADMIN, AttributeScreen::save),
          change(
              "value",
              (request, editor) -> editor.addValue(request.get("name"), request.get("value"))),
          change(
              "values",
              (request, editor) ->
                  editor.renameValues(
                      request.get("name"), List.of(request.get("old")), request.get("new"))),
          new Screen(
              "POST /attribute/rename",
              Role.ADMIN,
              request ->
                  changing(
                      request,
                      request.get("to").strip(),
                      () ->
                          request
                              .reasoner()
                              .vocabulary()
                              .rename(request.get("name"), request.get("to").strip()))),
          new Screen(
              "POST /attribute/remove",
              Role.ADMIN,
              request ->
                  changing(
                      request,
                      "",
                      () -> request.reasoner().vocabulary().remove(request.get("name")))));

  /** Before a field's name, what it held when the page was made. */
  private static final String WAS = "was.";

  private static final int MOST_VALUES = 500;

  private AttributeScreen() {}

  /** Makes a change, and goes on to an attribute, or with an empty name to the list. */
  static Reply changing(PageRequest request, String name, Supplier<VocabularyChange> change) {
    VocabularyChange done;
    try {
      done = change.get();
    } catch (RuleException e) {
      return Widgets.reply(
          Widgets.alert(
              "Nothing was changed, since these would no longer hold. Change them under Rules"
                  + " first."),
          RuleResults.faults(e.faults(), "problem"));
    }
    String onward =
        name.isEmpty() ? request.to("attributes") : request.to("attribute", "name", name);
    return done.cases() == 0 && done.notes().isEmpty() && done.rules().isEmpty()
        ? new Reply.Redirect(onward)
        : Widgets.reply(
            Widgets.replacing(
                "main",
                Widgets.heading(
                    "Published",
                    "Undo, under Quality, takes it back until a case is stored with the new names."
                        + " After that, make the opposite change."),
                Widgets.card(
                    Spelling.count(done.cases(), "case") + " changed",
                    Widgets.warnings(done.notes()),
                    Widgets.list("These lines still have the old name", done.rules()),
                    Widgets.box("actions", Widgets.linkButton("Go on", onward)))));
  }

  /** The two ends that were entered. */
  static List<String> range(PageRequest request) {
    List<String> ends = List.of(request.get("low").strip(), request.get("high").strip());
    if (ends.contains("")) {
      throw new InputException(
          "give both ends of its usual range. Differences are scored against that.");
    }
    return ends;
  }

  private static Screen change(
      String verb, BiFunction<PageRequest, VocabularyEditor, VocabularyChange> act) {
    return new Screen(
        "POST /attribute/" + verb,
        Role.ADMIN,
        request ->
            changing(
                request,
                request.get("name"),
                () -> act.apply(request, request.reasoner().vocabulary())));
  }

  private static Reply page(PageRequest request) {
    Vocabulary vocabulary = Internals.domain(request.reasoner()).vocabulary();
    Attribute attribute = vocabulary.require(request.get("name"));
    return Frame.page(
        request,
        Frame.Tab.ATTRIBUTES,
        attribute.title(),
        Widgets.heading(
            attribute.title(),
            Names.capitalized(attribute.type().keyword())
                + ". Rules and the API call it "
                + attribute.name()
                + ".",
            Widgets.linkButton("All attributes", request.to("attributes"))),
        Widgets.warnings(request.reasoner().warnings()),
        settings(request, attribute, !vocabulary.inSolution(attribute) && !attribute.isVirtual()),
        each(
            attribute.type().listed().filter(listed -> !listed.names().isEmpty()).stream()
                .map(listed -> values(request, attribute, listed.names()))),
        Widgets.card(
            "Rename or remove",
            Widgets.note(
                "Programs that send the old name must follow. For people, a new label is enough."),
            form(
                    Widgets.entry("Name in rules", "to", attribute.name(), ""),
                    action(request, attribute, "Rename it", "/rename", "renamed"),
                    action(request, attribute, "Remove it", "/remove", "renamed")
                        .withClass("danger")
                        .attr(
                            "hx-confirm",
                            "Remove "
                                + attribute.title()
                                + " from every case? Its values stay in their history."))
                .withClass("toolbar"),
            Widgets.output("renamed")));
  }

  /** A unit that is set stays, since the stored numbers are in it. */
  private static DomContent settings(PageRequest request, Attribute attribute, boolean asked) {
    Map<String, Object> keys = request.service().publisher().sources().keys(attribute.name());
    List<?> range = keys.get("range") instanceof List<?> ends ? ends : List.of();
    Function<String, String> given = key -> Objects.toString(keys.get(key), "");
    return Widgets.card(
        "How it is shown and checked",
        form(
                Widgets.box(
                    "fields",
                    entry("Label", "label", given.apply("label"), attribute.title()),
                    entry("Section of the form", "section", given.apply("section"), "None"),
                    iff(
                        attribute.isNumber() && attribute.unit().isEmpty(),
                        entry("Unit of the stored numbers", "unit", "", "None")),
                    range.size() != 2
                        ? text("")
                        : each(
                            entry("Usually from", "low", range.get(0).toString(), ""),
                            entry("Usually up to", "high", range.get(1).toString(), "")),
                    iff(
                        asked,
                        entry("What it costs to find out", "cost", given.apply("cost"), "1"))),
                iff(
                    asked,
                    each(
                        Widgets.hidden(
                            WAS + "required", attribute.checks().required() ? "true" : ""),
                        Widgets.tick(
                            "No answer without it",
                            "required",
                            "true",
                            attribute.checks().required()))),
                Widgets.box(
                    "actions",
                    action(request, attribute, "Save and publish", "", "saved")
                        .withClass("primary")))
            .withData("guarded", ""),
        Widgets.output("saved"));
  }

  private static DomContent values(PageRequest request, Attribute attribute, List<String> names) {
    Map<String, String> choices = new LinkedHashMap<>();
    names.stream().limit(MOST_VALUES).forEach(name -> choices.put(name, name));
    return Widgets.card(
        "Values",
        Widgets.box("chips", each(choices.keySet(), name -> Widgets.chip(name, "faded"))),
        iff(
            !(attribute.type() instanceof Type.Ordinal),
            form(
                    Widgets.entry("A new value", "value", "", ""),
                    action(request, attribute, "Add the value", "/value", "valued"))
                .withClass("toolbar")),
        form(
                Widgets.labelled("Change", Widgets.choice("old", choices, "")),
                Widgets.entry("Into", "new", "", "A new spelling, or another value"),
                action(request, attribute, "Rename or merge", "/values", "valued")
                    .attr("hx-confirm", "Change this value in every case?"))
            .withClass("toolbar"),
        Widgets.output("valued"));
  }

  private static DomContent entry(String title, String key, String value, String example) {
    return each(Widgets.hidden(WAS + key, value), Widgets.entry(title, key, value, example));
  }

  private static ButtonTag action(
      PageRequest request, Attribute attribute, String title, String verb, String output) {
    return Widgets.action(title, request.to("attribute" + verb, "name", attribute.name()), output);
  }

  /** Only what was changed is set, so that someone else's edit of another key stays. */
  private static Reply save(PageRequest request) {
    Map<String, Object> changes = new LinkedHashMap<>();
    request
        .prefixed(WAS)
        .forEach(
            (key, was) -> {
              if (!request.get(key).strip().equals(was)) {
                boolean end = key.equals("low") || key.equals("high");
                changes.put(end ? "range" : key, end ? range(request) : request.get(key).strip());
              }
            });
    if (changes.isEmpty()) {
      throw new InputException("nothing is changed yet.");
    }
    return RuleResults.publishing(
        () -> {
          request
              .service()
              .publisher()
              .sources()
              .amendAttributes(Map.of(request.get("name"), changes))
              .publish(request.by());
          return new Reply.Redirect(request.to("attributes"));
        });
  }
}
