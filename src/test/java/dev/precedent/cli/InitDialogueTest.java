package dev.precedent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.InitResult;
import dev.precedent.Reasoner;
import dev.precedent.formats.ReadOptions;
import dev.precedent.inference.InitOptions;
import dev.precedent.model.InputException;
import dev.precedent.model.Numbers;
import dev.precedent.model.Progress;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Output;
import java.io.BufferedReader;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Path;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InitDialogueTest {
  private final StringWriter said = new StringWriter();
  @TempDir Path path;

  private InitDialogue person(String typed) {
    return new InitDialogue(new BufferedReader(new StringReader(typed)), new PrintWriter(said));
  }

  @Test
  void anAnswerSettlesADoubtBeforeAnythingIsStored() {
    InitOptions options =
        InitOptions.of(
            new Folder(path).file("f.csv", "x,y\n" + "007,a\n012,b\n130,a\n".repeat(5)), "y");

    InitResult result =
        Reasoner.init(path.resolve("d"), options, Progress.NONE, person("what?\n2\n")::ask);

    assertThat(said.toString()).contains("x: Some have a leading zero", "2. They are amounts");
    assertThat(result.attributes().get(0).type()).isEqualTo("number");
    assertThat(result.doubts()).isEmpty();
  }

  @Test
  void anAmbiguousMarkIsAskedFor() {
    InitOptions options =
        InitOptions.of(new Folder(path).file("f.csv", "rpm,y\n950,a\n1.200,b\n"), "y");
    InputException refusal =
        Assertions.catchThrowableOfType(
            InputException.class, () -> Reasoner.previewInit(options, Progress.NONE));

    assertThat(person("2\n").settle(refusal, options.read()))
        .map(ReadOptions::decimal)
        .contains(Numbers.Mark.COMMA);
    assertThat(said.toString()).contains("\"1.200\" could be 1.2 or 1200.");
    assertThat(person("").settle(refusal, options.read())).isEmpty();
  }

  @Test
  void withoutATerminalTheDoubtsComeLastEachWithItsOption() {
    Path file = new Folder(path).file("f.csv", "my x,y\n" + "007,a\n012,b\n130,a\n".repeat(5));

    Output output =
        Output.of("init", path.resolve("d"), "--from", file, "--solution", "y", "--dry-run");

    assertThat(output.out().replaceAll("\\s+", " "))
        .startsWith("Would make")
        .endsWith("If they are amounts, give --as 'my x=number'. ");
    assertThat(path.resolve("d")).doesNotExist();
  }
}
