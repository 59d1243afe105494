package example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class KettleDeskTest {
  @Test
  void theCorrectionServesTheNextProblem() {
    assertEquals(
        "advice=descale, then advice=replace the kettle",
        KettleDesk.adviceBeforeAndAfterACorrection());
  }
}
