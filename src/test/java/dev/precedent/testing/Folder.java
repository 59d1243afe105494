package dev.precedent.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.Reasoner;
import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Builds a domain's folder. */
public record Folder(Path path) {
  public static final String PUMPS =
      """
      format: 1
      name: pumps
      problem:
        flow:  {type: number, unit: m3/h, range: [0, 500], weight: 2}
        head:  {type: number, range: [0, 200], column: "Head [m]"}
        duty:  {type: number, range: [0, 100000], formula: "flow * head"}
        wear:  {type: ordinal, values: [low, medium, high], unknown: 0.3}
        fluid: {type: category, values: [water, oil, acid], measure: {table: {water: {oil: 0.4}}}}
        hot:   {type: boolean, weight: 0}
      solution:
        power: {type: number, unit: kW}
        seal:  {type: category, values: [single, double]}
      """;

  /** Three pumps; a problem with flow 200 and head 50 is nearest to a, then b. */
  public static Folder pumps(Path path) {
    return new Folder(path)
        .with("domain.yaml", PUMPS)
        .with(
            "cases.csv",
            """
            id,flow,head,wear,fluid,power,seal
            a,100,50,low,water,40,single
            b,400,50,low,water,120,single
            c,50,190,high,oil,33.25,double
            """);
  }

  public Folder with(String name, String text) {
    return with(name, text.getBytes(UTF_8));
  }

  public Folder with(String name, byte[] bytes) {
    try {
      Files.createDirectories(path.resolve(name).getParent());
      Files.write(path.resolve(name), bytes);
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes a file, and gives its path. */
  public Path file(String name, String text) {
    return with(name, text).path.resolve(name);
  }

  /** Adds one rule, in a file of its own; its condition is on line 4 and its consequence on 6. */
  public Folder rule(String name, String group, String when, String then) {
    return with(
        "rules/" + name + ".drl",
        "rule \"%s\"\nruleflow-group \"%s\"\nwhen\n%s\nthen\n%s\nend\n"
            .formatted(name, group, when, then));
  }

  /** Copies another folder's files, less any store. */
  public Folder copyOf(Path other) {
    try (Stream<Path> files = Files.walk(other)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        if (!file.getFileName().toString().startsWith("precedent.db")) {
          with(other.relativize(file).toString(), Files.readAllBytes(file));
        }
      }
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public String text(String name) {
    try {
      return Files.readString(path.resolve(name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Reasoner open() {
    return Reasoner.open(path);
  }

  /** Opens the domain for one call. */
  public <T> T use(Function<Reasoner, T> call) {
    try (Reasoner reasoner = open()) {
      return call.apply(reasoner);
    }
  }

  public Decision solve(Map<String, ?> problem) {
    return use(reasoner -> reasoner.solve(problem));
  }

  public List<Case> cases() {
    return use(reasoner -> reasoner.cases().list(0, Integer.MAX_VALUE));
  }

  /** For a file that is only there to replace the built-in one. */
  public static final String IDLE_RULE =
      "rule \"Idle\" ruleflow-group \"revise\" enabled false when Problem() then end";
}
