package dev.precedent.cycle.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.Reasoner;
import dev.precedent.model.Status;
import dev.precedent.testing.Folder;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.mvel2.optimizers.OptimizerFactory;
import org.mvel2.optimizers.dynamic.DynamicOptimizer;

/** A host that uses MVEL itself. */
class HostSettingsTest {
  @TempDir Path path;

  @Test
  void theHostsOptimiserStaysAndOurRulesAndConditionsRunUnderIt() {
    Folder folder = Folder.pumps(path);
    Map<String, Integer> problem = Map.of("flow", 400, "head", 50);
    folder.solve(problem);
    String process = new Folder(Path.of("src/main/resources")).text("processes/cycle.bpmn");
    folder
        .with(
            "cycle.bpmn",
            process.replace(
                "status == \"needs-review\"", "status == \"needs-review\" || solution.power > 75"))
        .rule(
            "Double",
            "adapt",
            "Precedent( problem.flow > 0, $s : solution )",
            "$s.setPower( $s.getPower() * 2 );");
    OptimizerFactory.setDefaultOptimizer(OptimizerFactory.DYNAMIC);
    try (Reasoner reasoner = folder.open()) {
      assertThat(IntStream.range(0, 1_000).mapToObj(i -> reasoner.dryRun(problem).status()))
          .containsOnly(Status.NEEDS_REVIEW);
      assertThat(OptimizerFactory.getDefaultAccessorCompiler())
          .isInstanceOf(DynamicOptimizer.class);
    } finally {
      OptimizerFactory.setDefaultOptimizer(OptimizerFactory.SAFE_REFLECTIVE);
    }
  }
}
