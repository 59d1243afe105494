package dev.precedent.rules.reference;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.Authoring;
import dev.precedent.authoring.CheckReport;
import dev.precedent.testing.Folder;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableLintTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      value = {
        "Limits( zone == \"north\" ) ¦ Did you mean \"North\"?",
        "Problem( $f : fluid ) Limits( medium == $f ) ¦ \"Oil\" in medium",
        "$s : Solution( $p : power ) Limits( most < $p ) ¦ compares most in W with power in kW",
        "$s : Solution() Limits( zone == \"North\", $m : most ) ¦ have the same zone",
        "$s : Solution() accumulate( Precedent( $p : solution.power ); $sum : sum( $p ) ) ¦ may be"
            + " unknown"
      })
  void checkTellsOfALookUpThatWouldGoWrong(String when, String message, @TempDir Path path) {
    Folder.pumps(path)
        .with(
            "domain.yaml",
            Folder.PUMPS.replaceFirst("power: *\\{[^}]*}", "power: {type: number, unit: kW}"))
        .with("reference/limits.csv", "zone,medium,most (W)\nNorth,Oil,1400\nNorth,acid,1500\n")
        .rule("Look", "transform", when, when.startsWith("$s") ? "$s.setPower( 1.0 );" : "");
    CheckReport report = Authoring.in(path).check();

    assertThat(Stream.concat(report.problems().stream(), report.warnings().stream()))
        .anyMatch(each -> each.message().contains(message));
  }
}
