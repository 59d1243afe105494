package dev.precedent.authoring;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.precedent.model.Fault;
import java.util.List;
import java.util.stream.Stream;

/**
 * What came of a domain's scenarios.
 *
 * @param scenarios each one's result; if the knowledge has a mistake, one failing result named
 *     check
 * @param neverFired the authors' rules that no scenario fired
 * @param problems the mistakes that kept the scenarios from running
 */
public record TestReport(
    List<Result> scenarios, List<NeverFired> neverFired, List<Fault> problems) {
  /**
   * What came of one.
   *
   * @param differences where it was not as expected
   * @param error the failure of a rule, or empty
   */
  public record Result(
      String name,
      String file,
      int line,
      List<Difference> differences,
      String error,
      double seconds) {
    @JsonProperty
    public boolean passed() {
      return differences.isEmpty() && error.isEmpty();
    }

    /** The error and the differences, a line each. */
    public String failure() {
      return Stream.concat(
              error.lines(), differences.stream().map(each -> file + ":" + each.line + ": " + each))
          .collect(joining("\n"));
    }
  }

  /**
   * One expectation that was not met.
   *
   * @param why for a rule that did not fire, what kept it back; else empty
   */
  public record Difference(int line, String subject, String expected, String actual, String why) {
    @Override
    public String toString() {
      return (subject + ": expected " + expected + ", got " + actual + ". " + why).strip();
    }
  }

  /** A rule, and where it stands. */
  public record NeverFired(String rule, String file, int line) {}

  /** The report of knowledge that cannot run. */
  public static TestReport of(List<Fault> problems) {
    Fault first = problems.get(0);
    String error = problems.stream().map(Fault::toString).collect(joining("\n"));
    return new TestReport(
        List.of(new Result("check", first.file(), first.line(), List.of(), error, 0)),
        List.of(),
        problems);
  }

  /** The problems, or else a fault for each scenario that failed. */
  public List<Fault> faults() {
    return !problems.isEmpty()
        ? problems
        : scenarios.stream()
            .filter(result -> !result.passed())
            .map(
                result ->
                    new Fault(
                        result.file,
                        result.line,
                        "scenario \""
                            + result.name
                            + "\" fails. "
                            + result.failure().replace('\n', ' '),
                        ""))
            .toList();
  }

  @JsonProperty
  public long failed() {
    return scenarios.stream().filter(result -> !result.passed()).count();
  }

  @JsonProperty
  public long passed() {
    return scenarios.size() - failed();
  }
}
