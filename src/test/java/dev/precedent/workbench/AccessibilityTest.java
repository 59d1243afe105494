package dev.precedent.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.Caller;
import dev.precedent.learning.LearnOptions;
import dev.precedent.model.Decision;
import dev.precedent.model.Note;
import dev.precedent.testing.Plant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Every page with axe-core: on a desk in light, on a phone in dark, and on paper. */
class AccessibilityTest extends ServedWorkbench {
  /** What reaches past the page, or on paper is cut off by what it lies in. */
  private static final String OVERFLOW =
      """
      return [document.documentElement, ...(matchMedia('print').matches ? document.querySelectorAll('.scroll') : [])]
        .filter(each => each.scrollWidth > each.clientWidth + 1).map(each => 'too wide: ' + each.className)
      """;

  @Test
  @Timeout(300)
  void noPageHasASeriousViolationOrIsTooWide() {
    folder =
        Plant.learned(path.resolve("plant"), "")
            .with(
                "rules/table.drl.csv",
                "RULEFLOW-GROUP,revise\n"
                    + "RuleTable Doubts,\n"
                    + "CONDITION,ACTION\n"
                    + "Assessment,\n"
                    + "confidence < $param,\"insert( new Review( \"\"$param\"\" ) );\"\n"
                    + "Below,Why\n"
                    + "1.5,Always\n");

    signIn("/w/plant/diagnose");
    Plant plant = new Plant();
    Decision waiting = reasoner().solve(plant.next());
    String ended =
        reasoner().reviews().accept(reasoner().solve(plant.next()).id(), new Note("", "")).id();
    service.renewals(Caller.NOBODY).start(LearnOptions.DEFAULT, "");
    reasoner().comparisons().start("current", "authored", 3);
    List<String> pages =
        List.of(
            "diagnose?from=" + waiting.id(),
            "decisions",
            "decisions/" + waiting.id(),
            "decisions/" + ended,
            "reviews",
            "cases",
            "case?id=" + ended,
            "upload",
            "new",
            "patterns",
            "attributes",
            "attribute?name=site",
            "similarity",
            "rules",
            "process?decision=" + ended,
            "versions",
            "quality",
            "monitor",
            "renewals/1",
            "comparisons",
            "people",
            "connections",
            "data",
            "audit");

    Map<String, List<?>> found = new TreeMap<>();
    for (String page :
        Stream.concat(
                pages.stream().map("/w/plant/"::concat), Stream.of("/signin", "/w/none/cases"))
            .toList()) {
      browser.showing(1440, "screen", "light").open(address() + page);
      assertThat(browser.text("h1").equals("This page cannot be shown"))
          .as(page)
          .isEqualTo(page.contains("none"));
      browser
          .settled()
          .run(
              "document.querySelectorAll('main details:not(.file),"
                  + " details:has(.grid)').forEach(each => each.open = true)");
      browser.settled();
      found.put(page + " on a desk", violations());
      browser.showing(390, "screen", "dark");
      found.put(page + " on a phone", violations());
      found.put(page + " on paper", (List<?>) browser.showing(690, "print", "dark").run(OVERFLOW));
    }
    found.values().removeIf(List::isEmpty);
    assertThat(found).isEmpty();
  }

  private List<?> violations() {
    List<Object> all = new ArrayList<>(browser.violations());
    all.addAll((List<?>) browser.run(OVERFLOW));
    return all;
  }
}
