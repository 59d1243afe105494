package dev.precedent.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.formats.Inputs;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.InputException;
import dev.precedent.model.Type;
import dev.precedent.model.Value;
import dev.precedent.model.Values;
import dev.precedent.testing.Folder;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpressionTest {
  private static final Domain PUMPS = Domain.parse(Folder.PUMPS, "pumps");

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "1 + 2 * 3; 7",
        "(1 + 2) * 3; 9",
        "10 - 4 - 3; 3",
        "2 ^ 3 ^ 2; 512",
        "-2 ^ 2; -4",
        "2 ^ -1; 0.5",
        "flow / 4; 25",
        "max(flow, 300) + abs(-1) + sqrt(9); 304",
        "flow / 0; ?",
        "sqrt(-1); ?",
        "log(0); ?",
        "duty + 1; ?",
        "exp(1000); ?",
        "flow * head; 1000..2000",
        "flow - head; 80..90",
        "(head - 15) ^ 2; 0..25",
        "1 / (head - 15); *"
      })
  void numbersFollowArithmetic(String formula, String expected) {
    assertThat(evaluate(formula, new Type.Numeric(null))).hasToString(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "flow > 50 and fluid == \"Oil\"; true",
        "not flow >= 100; false",
        "fluid in (\"water\", \"acid\"); false",
        "hot or flow = 100; true",
        "hot and flow < 5; false",
        "hot and true; ?",
        "head < 15; *",
        "head <= 20; true",
        "head != 30; true"
      })
  void conditionsHaveThreeValuesAndRegions(String formula, String expected) {
    assertThat(evaluate(formula, new Type.Bool())).hasToString(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "flwo * 2; at position 1: no attribute \"flwo\". Did you mean \"flow\"?",
        "flow +; at position 7: expected a number",
        "fluid * 2; needs numbers",
        "(flow; expected \")\"",
        "min(1); takes 2 arguments",
        "System.exit(1); no attribute \"System\"",
        "flow > 1; does not give a number",
        "fluid == \"oyl\"; Did you mean \"oil\"?"
      })
  void aMistakeIsNamedWithItsPosition(String formula, String message) {
    assertThatThrownBy(() -> evaluate(formula, new Type.Numeric(null)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void deepNestingIsRefused() {
    assertThatThrownBy(
            () -> evaluate("(".repeat(500) + "1" + ")".repeat(500), new Type.Numeric(null)))
        .hasMessageContaining("nested more than 32 deep");
  }

  @Property(seed = "1", tries = 300)
  void theResultOverARegionHoldsTheResultAtEachOfItsPoints(@ForAll long seed) {
    Random random = new Random(seed);
    Expression formula =
        Expression.parse(
            randomFormula(random, 3), new Type.Numeric(null), PUMPS.vocabulary()::require);
    double low = random.nextInt(9) - 4;
    Value point = new Value.Real(low + 3 * random.nextDouble());
    if (formula.evaluate(name -> point) instanceof Value.Real result) {
      Span span = Span.of(formula.evaluate(name -> Value.between(low, low + 3)));
      double slack = 1e-9 * (1 + Math.abs(result.value()));
      assertThat(result.value())
          .as(formula.text())
          .isBetween(span.low() - slack, span.high() + slack);
    }
  }

  private static String randomFormula(Random random, int depth) {
    if (depth == 0) {
      return random.nextBoolean() ? "flow" : Integer.toString(random.nextInt(4));
    }
    List<String> shapes =
        List.of(
            "(%s + %s)",
            "(%s - %s)",
            "(%s * %s)",
            "(%s / %s)",
            "(%s ^ 2)",
            "(%s ^ 3)",
            "abs(%s)",
            "sqrt(%s)",
            "min(%s, %s)");
    return shapes
        .get(random.nextInt(shapes.size()))
        .formatted(randomFormula(random, depth - 1), randomFormula(random, depth - 1));
  }

  private static Value evaluate(String formula, Type type) {
    Values problem =
        new Inputs(PUMPS).problem(Map.of("flow", 100, "head", "10..20", "fluid", "oil"));
    return Expression.parse(formula, type, PUMPS.vocabulary()::require).evaluate(problem::get);
  }
}
