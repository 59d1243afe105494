package dev.precedent.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.precedent.Caller;
import dev.precedent.Reasoner;
import dev.precedent.model.Precedent;
import dev.precedent.model.Role;
import dev.precedent.testing.Api;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Output;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The API and the command line find what the workbench finds. */
class FindingTest {
  @Test
  void retiredCasesAndDecisionsByAPartOfTheirKeyAndAnImportThatExtends(@TempDir Path path) {
    Folder folder = Folder.pumps(path);
    try (RunningServer running = new RunningServer(folder, ServerOptions.DEFAULT.onPort(0))) {
      Api api = running.as("owner", Role.ADMIN);
      Reasoner reasoner = running.service.reasoner(Caller.NOBODY);
      String id = reasoner.solve(Map.of("flow", 100, "head", 50), "Öl_50%/a").id();
      String other = reasoner.solve(Map.of("flow", 100, "head", 50), "Ölx50x/a").id();
      reasoner.confirm(id, Map.of("seal", "double"));
      reasoner.cases().retire("b");

      JsonNode found =
          api.call("GET decisions?reference=" + URLEncoder.encode("öL_50%", UTF_8))
              .json()
              .get("items");
      assertThat(found)
          .singleElement()
          .satisfies(each -> assertThat(each.at("/outcome/seal").asText()).isEqualTo("double"));
      assertThat(Output.of("decisions", path, "--reference", "l_50").out())
          .contains(id, "another outcome")
          .doesNotContain(other);
      assertThat(api.call("GET retired-cases").json().findValuesAsText("id")).containsExactly("b");
      assertThat(Output.of("cases", "list", path, "--retired").out()).contains("1 of 1 case");

      String sheet = "id,flow,fluid,noise,power\nx,5,glycol,loud,3\ny,9,oil,quiet,4\n";
      assertThat(api.call("POST imports?name=more.csv", sheet).status()).isEqualTo(400);
      assertThat(
              api.call("POST imports?name=more.csv&extend=true", sheet).json().get("added").asInt())
          .isEqualTo(2);
      assertThat(
              running
                  .service
                  .reasoner(Caller.NOBODY)
                  .retrieve(Map.of("fluid", "glycol", "flow", 5), 1))
          .map(Precedent::id)
          .containsExactly("x");
      assertThat(running.service.publisher().unpulled()).containsExactly("domain.yaml");
    }
  }
}
