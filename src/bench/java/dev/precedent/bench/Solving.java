package dev.precedent.bench;

import dev.precedent.Reasoner;
import dev.precedent.cycle.EmptyProcess;
import dev.precedent.inference.InitOptions;
import dev.precedent.knowledge.Knowledge;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A whole dry run on heart-c through the public API, beside the same process doing nothing. */
@State(Scope.Benchmark)
public class Solving {
  @Param({"solve heart-c", "empty process"})
  public String scenario = "";

  private Scratch scratch;
  private Reasoner reasoner;
  private EmptyProcess empty;
  private List<Map<String, String>> problems;
  private int next;

  @Setup
  public void prepare() {
    scratch = new Scratch();
    Path folder = scratch.path.resolve("heart");
    Reasoner.init(
        folder, InitOptions.of(Path.of("../shared/data/heart-c/heart-c.csv"), "diagnosis"));
    reasoner = Reasoner.openReady(folder);
    empty = new EmptyProcess(Knowledge.read(folder));
    problems =
        reasoner.cases().list(0, Integer.MAX_VALUE).stream()
            .map(
                each ->
                    each.problem().known().entrySet().stream()
                        .collect(
                            Collectors.toMap(
                                Map.Entry::getKey, entry -> entry.getValue().toString())))
            .toList();
  }

  @TearDown
  public void close() {
    reasoner.close();
    scratch.close();
  }

  @Benchmark
  public Object query() {
    return scenario.startsWith("solve")
        ? reasoner.dryRun(problems.get(next++ % problems.size()))
        : empty.run();
  }
}
