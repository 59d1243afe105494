package dev.precedent.cli.output;

import static java.util.stream.Collectors.joining;

import dev.precedent.model.Decision;
import dev.precedent.model.Numbers;
import dev.precedent.model.Value;
import dev.precedent.model.explanation.ItemEvidence;
import dev.precedent.model.vocabulary.TypeName;
import dev.precedent.model.vocabulary.Vocabulary;
import java.util.List;
import java.util.Objects;

/** Shows the items of an answer, each with what speaks for it, and those that it nearly had. */
final class ItemsPrinter {
  private static final int CITED = 3;

  private ItemsPrinter() {}

  static void show(Decision decision, Vocabulary vocabulary, Terminal terminal) {
    boolean replaced = !Objects.equals(decision.solution(), decision.proposal().orElse(null));
    decision
        .items()
        .forEach(
            (name, items) -> {
              boolean ordered =
                  vocabulary
                      .find(name)
                      .filter(each -> each.type().name() == TypeName.LIST)
                      .isPresent();
              if (replaced
                  && decision.solution() != null
                  && decision.solution().get(name) instanceof Value.Items now) {
                terminal.list(name + ", as it now stands:", now.items());
              }
              terminal.table(table(name + (replaced ? ", as proposed" : ""), items, ordered));
              if (decision.nearMisses().containsKey(name)) {
                terminal.table(table("Not taken", decision.nearMisses().get(name), false));
              }
            });
  }

  private static TextTable table(String title, List<ItemEvidence> items, boolean numbered) {
    TextTable table = new TextTable(title, "Support", "From", "").alignRight(1);
    for (int i = 0; i < items.size(); i++) {
      ItemEvidence item = items.get(i);
      int more = item.precedents().size() - CITED;
      table.row(
          (numbered ? (i + 1) + ". " : "") + item.value(),
          Numbers.percent(item.support()),
          item.precedents().stream().limit(CITED).collect(joining(", "))
              + (more > 0 ? " +" + more : ""),
          item.remark());
    }
    return table;
  }
}
