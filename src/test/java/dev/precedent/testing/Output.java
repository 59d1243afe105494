package dev.precedent.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.precedent.cli.Main;
import dev.precedent.cli.output.Advice;
import dev.precedent.model.InputException;
import dev.precedent.model.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.assertj.core.api.AbstractStringAssert;
import org.assertj.core.api.Assertions;
import org.assertj.core.api.ThrowableAssert;

/** What a command printed, and its exit status. */
public record Output(int status, String out, String err) {
  /** Runs the command line in this JVM. */
  public static Output of(Object... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        Main.run(
            new PrintWriter(out),
            new PrintWriter(err, true),
            Stream.of(args).map(Object::toString).toArray(String[]::new));
    return new Output(status, out.toString(), err.toString());
  }

  /** Runs another program in a folder. */
  public static Output exec(Path folder, Map<String, String> environment, Object... command) {
    try {
      Path out = Files.createTempFile("precedent", ".out");
      Path err = Files.createTempFile("precedent", ".err");
      ProcessBuilder builder =
          new ProcessBuilder(Stream.of(command).map(Object::toString).toList())
              .directory(folder.toFile())
              .redirectOutput(out.toFile())
              .redirectError(err.toFile());
      builder.environment().putAll(environment);
      Output output =
          new Output(builder.start().waitFor(), Files.readString(out), Files.readString(err));
      Files.delete(out);
      Files.delete(err);
      return output;
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  /** The JSON document of a command that succeeded. */
  public JsonNode json() {
    assertThat(status).as(err).isZero();
    return Json.read(out, JsonNode.class);
  }

  /** A refusal as the command line words it. */
  public static AbstractStringAssert<?> assertRefusal(ThrowableAssert.ThrowingCallable call) {
    return assertThat(Advice.of(Assertions.catchThrowableOfType(InputException.class, call)));
  }
}
