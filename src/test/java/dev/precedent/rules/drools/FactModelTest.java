package dev.precedent.rules.drools;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.knowledge.Domain;
import dev.precedent.model.words.Names;
import dev.precedent.testing.Folder;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class FactModelTest {
  @Test
  void noAttributeCanHaveTheNameOfAFact() {
    String declarations =
        FactModel.declarations(Domain.parse(Folder.PUMPS, "").vocabulary(), List.of());
    assertThat(
            Pattern.compile("(?:import [\\w.]+\\.|declare )([A-Z]\\w+)[;\n]")
                .matcher(declarations)
                .results()
                .map(found -> found.group(1)))
        .hasSizeGreaterThan(25)
        .noneMatch(Names::isUsable)
        .doesNotContain("Age", "Noise", "Usage");
  }
}
