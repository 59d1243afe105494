package dev.precedent.maintenance;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.CaseQuery;
import dev.precedent.Cases;
import dev.precedent.Reasoner;
import dev.precedent.model.Case;
import dev.precedent.testing.Folder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CaseSearchTest {
  @TempDir Path path;

  @Test
  void pagesInEitherDirectionHoldJustTheMatchesInOrder() {
    Random random = new Random(8);
    List<String> fluids = List.of("water", "oil", "acid", "");
    String rows =
        IntStream.range(0, 200)
            .mapToObj(
                i ->
                    "p%d,%d,%s,%s,%s"
                        .formatted(
                            i,
                            random.nextInt(500),
                            fluids.get(random.nextInt(4)),
                            i % 9 == 0 ? "" : "single",
                            i % 7 == 0 ? "Found LEAKING" : ""))
            .collect(joining("\n", "id,flow,fluid,seal,explanation\n", ""));
    try (Reasoner reasoner = Folder.pumps(path).with("cases.csv", rows).open()) {
      Cases cases = reasoner.cases();
      cases.edit("p150", Map.of("flow", "90..120"));
      cases.retire("p3");
      List<Case> all =
          cases.list(0, 999).stream()
              .sorted(Comparator.comparing(each -> !each.id().equals("p150")))
              .toList();
      ToDoubleFunction<Case> flow = each -> each.problem().number("flow").orElse(110);
      BiConsumer<CaseQuery, Predicate<Case>> check =
          (query, wanted) ->
              assertThat(walk(cases, query))
                  .isNotEmpty()
                  .isEqualTo(all.stream().filter(wanted).toList());

      check.accept(new CaseQuery("", Map.of(), "", 17), any -> true);
      check.accept(
          new CaseQuery(" leak  OIL", Map.of(), "", 2),
          each -> !each.explanation().isEmpty() && each.get("fluid").toString().equals("oil"));
      check.accept(
          new CaseQuery("", Map.of("Flow", "100..200"), "", 5),
          each -> flow.applyAsDouble(each) >= 100 && flow.applyAsDouble(each) <= 200);
      check.accept(
          new CaseQuery("p1", Map.of("fluid", "oil|Acid", "seal", "?"), "", 1),
          each ->
              each.id().startsWith("p1")
                  && each.solution().isEmpty()
                  && each.get("fluid").toString().matches("oil|acid"));
      assertThatThrownBy(() -> cases.search(new CaseQuery("", Map.of("fluid", "oyl"), "", 5)))
          .hasMessageContaining("Did you mean \"oil\"");
    }
  }

  private static List<Case> walk(Cases cases, CaseQuery query) {
    Function<String, CaseQuery.Found> page =
        from -> cases.search(new CaseQuery(query.words(), query.values(), from, query.limit()));
    CaseQuery.Found found = page.apply("");
    List<Case> seen = new ArrayList<>(found.cases());
    while (!found.next().isEmpty()) {
      CaseQuery.Found next = page.apply(found.next());
      assertThat(page.apply(next.previous())).isEqualTo(found);
      assertThat(next.before()).isEqualTo(seen.size());
      seen.addAll(next.cases());
      found = next;
    }
    assertThat(found.total()).isEqualTo(seen.size());
    return seen;
  }
}
