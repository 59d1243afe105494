package example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KettleDeskTest {
  @Test
  void theCorrectionServesTheNextProblem() {
    assertEquals(
        "advice=descale, then advice=replace the kettle",
        KettleDesk.adviceBeforeAndAfterACorrection());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "picocli.CommandLine",
        "io.javalin.Javalin",
        "j2html.TagCreator",
        "io.micrometer.core.instrument.Meter",
        "com.nimbusds.oauth2.sdk.Scope",
        "org.slf4j.simple.SimpleLogger"
      })
  void theLibraryBringsNothingOfTheCommandLineOrTheServer(String name) {
    assertThrows(ClassNotFoundException.class, () -> Class.forName(name));
  }
}
