package dev.precedent.workbench;

import static j2html.TagCreator.datalist;
import static j2html.TagCreator.each;
import static j2html.TagCreator.fieldset;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.input;
import static j2html.TagCreator.label;
import static j2html.TagCreator.legend;
import static j2html.TagCreator.option;
import static j2html.TagCreator.small;
import static j2html.TagCreator.span;

import dev.precedent.formats.Inputs;
import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.kinds.Kind;
import dev.precedent.model.InputException;
import dev.precedent.model.Picture;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.model.explanation.ItemEvidence;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.Symbols;
import dev.precedent.model.words.Texts;
import j2html.tags.DomContent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The controls of some attributes, and what was entered in them. Each can say "unknown".
 *
 * @param asking whether they are a problem's to answer, which may bring a new value, or say that a
 *     finding cannot be had
 * @param offered by set or list, the items that can be ticked beside its own
 */
record Fields(
    Domain domain,
    List<Attribute> attributes,
    Values start,
    boolean asking,
    Map<String, List<ItemEvidence>> offered) {
  private static final String PREFIX = "v.";

  /** Up to so many values, with so many letters in all, stand side by side. */
  private static final int FEW = 3;

  private static final int FEW_LETTERS = 14;
  private static final int MOST_TICKS = 30;

  /** What is sent for a set with no item. Items are sent with a sign in front. */
  private static final String NONE = "none";

  /**
   * What the page's script sends for a date that is half typed, of which the browser sends nothing.
   */
  private static final String INCOMPLETE = "incomplete";

  /** Those of a case or a solution. */
  Fields(Domain domain, List<Attribute> attributes, Values start) {
    this(domain, attributes, start, false);
  }

  Fields(Domain domain, List<Attribute> attributes, Values start, boolean asking) {
    this(domain, attributes, start, asking, Map.of());
  }

  /** The name of an attribute's control. */
  static String name(String attribute) {
    return PREFIX + attribute;
  }

  DomContent controls() {
    return FormSections.of(attributes)
        .drawn(this::control, each -> start.get(each.name()).isKnown());
  }

  /** By attribute, what is wrong with the entries that cannot be read. */
  Map<String, String> errors(PageRequest request) {
    Map<String, String> errors = new LinkedHashMap<>();
    for (Attribute attribute : attributes) {
      try {
        read(attribute, request);
      } catch (InputException e) {
        errors.put(
            attribute.name(),
            attribute.title()
                + String.valueOf(e.getMessage()).replaceFirst("^" + attribute.name(), ""));
      }
    }
    return errors;
  }

  /** Every attribute's value, known or not. */
  Map<String, Value> entered(PageRequest request) {
    Map<String, String> errors = errors(request);
    if (!errors.isEmpty()) {
      throw new InputException(String.join("\n", errors.values()));
    }
    Map<String, Value> values = new LinkedHashMap<>();
    attributes.forEach(attribute -> values.put(attribute.name(), read(attribute, request)));
    return values;
  }

  /** Those that differ from what the controls began with. */
  Map<String, Value> changed(PageRequest request) {
    Map<String, Value> values = entered(request);
    values.entrySet().removeIf(each -> each.getValue().equals(start.get(each.getKey())));
    return values;
  }

  private Value read(Attribute attribute, PageRequest request) {
    String name = name(attribute.name());
    Value before = start.get(attribute.name());
    String typed = request.get(name).replace("\r\n", "\n");
    Object given = typed;
    if (hasRows(attribute)) {
      List<String> items = ItemsView.entered(request, name);
      given = items.isEmpty() && !before.isKnown() ? Value.UNKNOWN : items;
    } else if (isTicked(attribute)) {
      List<String> items =
          request.all(name).stream()
              .filter(each -> each.startsWith("+"))
              .map(each -> each.substring(1))
              .toList();
      if (!items.isEmpty() && request.all(name).contains(NONE)) {
        throw new InputException(attribute.name() + ": tick either None or some items.");
      }
      given = request.all(name).isEmpty() ? Value.UNKNOWN : items;
    } else if (typed.equals(shown(attribute, before))) {
      return before; // it may be rounded
    } else if (typed.equals(INCOMPLETE) && attribute.type() instanceof Type.Moment) {
      throw new InputException(attribute.name() + " is incomplete. Finish it, or clear all of it.");
    } else if (typed.isEmpty()) {
      return Value.UNKNOWN;
    }
    Map<String, Object> entry = Map.of(attribute.name(), given);
    Inputs inputs = new Inputs(domain);
    return (asking ? inputs.lenientProblem(entry) : new Values(inputs.any(entry)))
        .get(attribute.name());
  }

  private DomContent control(Attribute attribute) {
    String name = name(attribute.name());
    String heading =
        new ValueLabels(domain.vocabulary()).heading(attribute.name())
            + (asking && attribute.checks().required() ? " (required)" : "");
    Value value = start.get(attribute.name());
    List<String> listed = attribute.type().listed().map(Symbols::names).orElse(List.of());
    if (!attribute.type().isPlain()) {
      return ContentFields.control(attribute, heading, value, shown(attribute, value));
    } else if (hasRows(attribute)) {
      return ItemsView.control(
          heading,
          name,
          attribute,
          value,
          Stream.concat(
                  offered.getOrDefault(attribute.name(), List.of()).stream()
                      .map(ItemEvidence::value),
                  listed.stream().filter(any -> listed.size() <= MOST_TICKS))
              .toList());
    } else if (isTicked(attribute)) {
      List<String> held = value instanceof Value.Items set ? set.items() : List.of();
      return fieldset(
              legend(heading),
              Widgets.box(
                  "ticks",
                  each(listed, item -> Widgets.tick(item, name, "+" + item, held.contains(item))),
                  Widgets.tick("None", name, NONE, value.isKnown() && held.isEmpty())),
              small("With nothing ticked it is unknown."))
          .withClass("field wide");
    } else if (attribute.type() instanceof Type.Bool && !value.isRegion()) {
      return radios(
          heading,
          name,
          Widgets.choices("", "Unknown", "true", "Yes", "false", "No"),
          shown(attribute, value));
    } else if (listed.isEmpty()
        || value.isRegion()
        || attribute.type().takesAnyText()
        || attribute.type() instanceof Type.Tags) {
      return Widgets.labelled(heading, typed(attribute, value, listed));
    }
    Map<String, String> choices = Widgets.choices("", "Unknown");
    listed.forEach(each -> choices.put(each, each));
    if (value.isKnown()) {
      choices.putIfAbsent(shown(attribute, value), shown(attribute, value));
    }
    return listed.size() <= FEW && String.join("", listed).length() <= FEW_LETTERS
        ? radios(heading, name, choices, shown(attribute, value))
        : Widgets.labelled(heading, Widgets.choice(name, choices, shown(attribute, value)));
  }

  private static DomContent radios(
      String heading, String name, Map<String, String> choices, String chosen) {
    return fieldset(
            legend(heading),
            Widgets.box(
                "segments",
                each(
                    choices.entrySet(),
                    each ->
                        label(
                            input()
                                .withType("radio")
                                .withName(name)
                                .withValue(each.getKey())
                                .withCondChecked(each.getKey().equals(chosen)),
                            span(each.getValue())))))
        .withClass("field");
  }

  private DomContent typed(Attribute attribute, Value value, List<String> listed) {
    String name = name(attribute.name());
    Kind.Appearance appearance = Kind.of(attribute.type()).appearance();
    String hint = appearance.hint();
    boolean decimal = appearance.input().equals("decimal");
    boolean picker = !decimal && !appearance.input().equals("text") && !value.isRegion();
    return each(
        input()
            .withType(picker ? appearance.input() : "text")
            .withName(name)
            .withValue(shown(attribute, value))
            .withPlaceholder(hint.isEmpty() ? "Unknown" : "Unknown · " + hint)
            .attr("autocomplete", "off")
            .condAttr(picker, "step", "any")
            // A phone's decimal keys have no minus.
            .condAttr(
                decimal
                    && attribute.type() instanceof Type.Ordered line
                    && line.range() != null
                    && line.range().low() >= 0,
                "inputmode",
                "decimal")
            .condAttr(!listed.isEmpty(), "list", name + ".values"),
        iff(
            !listed.isEmpty(),
            datalist(each(listed, each -> option().withValue(each))).withId(name + ".values")));
  }

  private boolean hasRows(Attribute attribute) {
    return attribute.type() instanceof Type.Tags tags
        && tags.form() != Type.Tags.Form.FINDINGS
        && !start.get(attribute.name()).isRegion();
  }

  private boolean isTicked(Attribute attribute) {
    return attribute.type() instanceof Type.Tags tags
        && !tags.member().open()
        && tags.member().symbols().names().size() <= MOST_TICKS
        && !start.get(attribute.name()).isRegion();
  }

  private String shown(Attribute attribute, Value value) {
    if (value instanceof Picture) {
      return ContentFields.KEPT;
    } else if (value instanceof Value.Point && !attribute.type().isPlain()) {
      return value.toString();
    }
    boolean listed =
        value instanceof Value.Point
            && !attribute.type().takesAnyText()
            && !(attribute.type() instanceof Type.Tags);
    return listed ? Texts.value(value) : new Inputs(domain).spell(attribute, value);
  }
}
