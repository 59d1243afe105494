package dev.precedent.workbench;

import static j2html.TagCreator.button;
import static j2html.TagCreator.dd;
import static j2html.TagCreator.details;
import static j2html.TagCreator.each;
import static j2html.TagCreator.fieldset;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.input;
import static j2html.TagCreator.legend;
import static j2html.TagCreator.li;
import static j2html.TagCreator.ol;
import static j2html.TagCreator.small;
import static j2html.TagCreator.summary;
import static j2html.TagCreator.text;
import static j2html.TagCreator.textarea;
import static j2html.TagCreator.ul;

import dev.precedent.model.Decision;
import dev.precedent.model.Numbers;
import dev.precedent.model.Role;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.explanation.ItemEvidence;
import dev.precedent.model.vocabulary.Attribute;
import dev.precedent.model.vocabulary.TypeName;
import dev.precedent.model.words.Spelling;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A solution's items, each with what speaks for it, and the control in which a person edits them.
 */
final class ItemsView {
  private static final int CITED = 3;

  private ItemsView() {}

  /** A set or a list as it stands, with the evidence for those of its items that were proposed. */
  static DomContent answer(
      PageRequest request, Decision decision, Attribute attribute, Value.Items value) {
    List<ItemEvidence> left =
        new ArrayList<>(decision.items().getOrDefault(attribute.name(), List.of()));
    List<DomContent> rows = new ArrayList<>();
    for (String item : value.items()) {
      Optional<ItemEvidence> own =
          left.stream().filter(each -> each.value().equals(item)).findFirst();
      own.ifPresent(left::remove);
      rows.add(
          own.map(each -> row(request, each))
              .orElseGet(() -> li(text(item), small("Given by a person"))));
    }
    DomContent all = each(rows, row -> row);
    return rows.isEmpty()
        ? text("None")
        : attribute.type().name() == TypeName.LIST
            ? ol(all).withClass("items")
            : ul(all).withClass("items");
  }

  /** What an attribute nearly had; for a text, what else the precedents say. */
  static DomContent nearMisses(PageRequest request, Decision decision, Attribute attribute) {
    List<ItemEvidence> missed = decision.nearMisses().getOrDefault(attribute.name(), List.of());
    return iff(
        !missed.isEmpty(),
        dd(
            details(
                    summary(
                        attribute.type() instanceof Type.Tags
                            ? "Not taken: " + Spelling.count(missed.size(), "item")
                            : Spelling.count(missed.size(), "alternative")),
                    ul(each(missed, item -> row(request, item))).withClass("items"))
                .condAttr(missed.stream().anyMatch(ItemEvidence::doubtful), "open", null)));
  }

  /**
   * A row for each item, and an unticked one for each that is offered. The page's script moves and
   * adds rows. Each row sends its number with its text, and again if it is ticked.
   */
  static DomContent control(
      String heading, String name, Attribute attribute, Value value, List<String> offered) {
    List<String> held = value instanceof Value.Items all ? all.items() : List.of();
    List<String> texts =
        Stream.of(
                held.stream(),
                offered.stream().filter(each -> !held.contains(each)).distinct(),
                Stream.of(""))
            .flatMap(each -> each)
            .toList();
    boolean ordered = attribute.type().name() == TypeName.LIST;
    return fieldset(
            legend(heading),
            ol(each(
                    IntStream.range(0, texts.size()).boxed().toList(),
                    row ->
                        li(
                            input()
                                .withType("checkbox")
                                .withName(name + ".ticked")
                                .withValue(row.toString())
                                .withCondChecked(row < held.size() || texts.get(row).isEmpty())
                                .attr("aria-label", "Keep this item"),
                            Widgets.hidden(name + ".row", row.toString()),
                            textarea(texts.get(row))
                                .withName(name)
                                .withRows(
                                    String.valueOf(Math.min(6, 1 + texts.get(row).length() / 45)))
                                .withPlaceholder("Another item")
                                .attr("aria-label", "Item"),
                            iff(ordered, each(mover("up", "↑"), mover("down", "↓"))))))
                .withClass("item-rows"),
            button("Add an item").withType("button").withData("item", "add").withClass("small"))
        .withClass("field wide");
  }

  /** The ticked items of such a control, in the order of the page. */
  static List<String> entered(PageRequest request, String name) {
    List<String> rows = request.all(name + ".row");
    List<String> texts = request.all(name);
    Set<String> ticked = Set.copyOf(request.all(name + ".ticked"));
    return IntStream.range(0, texts.size())
        .filter(at -> rows.size() != texts.size() || ticked.contains(rows.get(at)))
        .mapToObj(texts::get)
        .filter(each -> !each.isBlank())
        .toList();
  }

  private static DomContent mover(String way, String sign) {
    return button(sign)
        .withType("button")
        .withData("item", way)
        .withClass("small")
        .attr("aria-label", "Move " + way);
  }

  private static DomContent row(PageRequest request, ItemEvidence item) {
    int more = item.precedents().size() - CITED;
    return li(
        text(item.value()),
        iff(item.doubtful(), each(text(" "), Widgets.chip("Doubtful", "needs-review"))),
        iff(item.substituted(), each(text(" "), Widgets.chip("Substituted", "plain"))),
        small(
            iff(
                !item.precedents().isEmpty(),
                each(
                    text(Numbers.percent(item.support()) + " of the vote, from"),
                    each(
                        item.precedents().stream().limit(CITED).toList(),
                        id ->
                            each(
                                text(" "),
                                request.may(Role.REVIEWER)
                                    ? CaseScreen.linkTo(request, id, id)
                                    : text(id))),
                    text(more > 0 ? " and " + more + " more. " : ". "))),
            iff(!item.rule().isEmpty(), text("By the rule " + Spelling.quote(item.rule()) + "."))));
  }
}
