package dev.precedent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.support.Background;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Output;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The Unix launcher, with scripts in place of Maven and Java. */
@Timeout(60)
class LauncherIT {
  @TempDir Path path;
  private Folder root;

  @BeforeEach
  void copyTheLauncher() {
    root = new Folder(path.resolve("my precedent"));
    root.with("precedent", new Folder(Path.of("")).text("precedent"));
    mock("mvn", "echo \"$*\" >>builds; sleep 1; echo jar >target/precedent.jar");
    mock(
        "java",
        "case $1 in -XX:ArchiveClassesAtExit=*) echo classes >\"${1#*=}\" ;; *) echo \"$*\" ;;"
            + " esac");
  }

  /** Under Git Bash {@code ln -s} copies, and so fails if its target is no file. */
  @ParameterizedTest
  @ValueSource(strings = {"exit 1", "shift; cp -R \"$@\""})
  void launchersAtOnceBuildOnlyTheJarOnceWithoutSymbolicLinks(String ln) {
    checkout();
    mock("ln", ln);
    List<Background<Output>> runs =
        IntStream.range(0, 3).mapToObj(i -> Background.start(this::run)).toList();
    assertThat(runs.stream().map(Background::get)).allSatisfy(LauncherIT::assertRan);
    assertThat(root.text("builds").lines()).singleElement().asString().contains("-DjarOnly");
    assertThat(root.path().resolve("target/launcher.pid")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theLockOfADeadLauncherIsTakenOver(boolean signed) {
    checkout();
    root.with(
        "target/launcher.pid",
        signed ? Output.exec(path, Map.of(), "sh", "-c", "echo $$").out() : "");
    assertRan(run());
  }

  @Test
  void aLockThatCannotBeMadeEndsTheLauncher() {
    checkout();
    root.with("target/launcher.pid/in the way", "");
    Output output = run();
    assertThat(output.status()).isOne();
    assertThat(output.err()).contains("cannot write to");
  }

  @Test
  void aFailedBuildIsShownAndLeavesNoLock() {
    checkout();
    mock("mvn", "echo no such plugin; exit 75");
    Output output = run();
    assertThat(output.status()).isOne();
    assertThat(output.err()).contains("no such plugin", "the build failed");
    assertThat(root.path().resolve("target/launcher.pid")).doesNotExist();
  }

  @Test
  void anotherJarReplacesTheClassDataEvenIfItIsOlder() throws IOException {
    root.with("lib/precedent.jar", "one");
    String first = run().out();
    assertThat(run().out()).isEqualTo(first).contains("-XX:SharedArchiveFile=" + lib());
    Files.setLastModifiedTime(root.file("lib/precedent.jar", "two"), FileTime.fromMillis(0));
    assertThat(run().out()).isNotEqualTo(first).contains("-XX:SharedArchiveFile=" + lib());
    try (Stream<Path> files = Files.list(lib())) {
      assertThat(files).hasSize(2);
    }
  }

  @Test
  void aCommandDoesNotWaitForAnothersClassData() {
    root.with("lib/precedent.jar", "one")
        .with("lib/launcher.pid", Long.toString(ProcessHandle.current().pid()));
    Output output = run();
    assertRan(output);
    assertThat(output.out()).doesNotContain("SharedArchiveFile");
  }

  @ParameterizedTest
  @CsvSource({
    "solve small, true",
    "solve large, false",
    "learn small, true",
    "learn large, false",
    "learn elsewhere, false",
    "serve small, false",
    "init new --from few.csv, true",
    "init new --from=few.csv, true",
    "init few.csv --from many.csv, false"
  })
  void onlyLongWorkGetsTheOptimisingCompiler(String command, boolean quick) {
    root.with("lib/precedent.jar", "one");
    new Folder(path)
        .with("small/precedent.db", new byte[2_000_000])
        .with("large/precedent.db", new byte[11_000_000])
        .with("few.csv", new byte[300_000])
        .with("many.csv", new byte[500_000]);

    assertThat(launch(command.split(" ", -1)).out().contains("TieredStopAtLevel=1"))
        .isEqualTo(quick);
  }

  @Test
  void aCopyOfTheLauncherSaysWhatIsMissing() {
    Output output = run();
    assertThat(output.status()).isOne();
    assertThat(output.err()).contains("precedent.jar is missing");
  }

  private Path lib() throws IOException {
    return root.path().resolve("lib").toRealPath();
  }

  private void checkout() {
    root.with("pom.xml", "").with("src/main/java/Main.java", "");
  }

  private void mock(String name, String script) {
    Path file = new Folder(path).file("bin/" + name, "#!/bin/sh\n" + script + "\n");
    assertThat(file.toFile().setExecutable(true)).isTrue();
  }

  private Output run() {
    return launch("--version");
  }

  private Output launch(String... words) {
    return Output.exec(
        path,
        Map.of(
            "PATH",
            path.resolve("bin") + File.pathSeparator + System.getenv("PATH"),
            "JAVA_HOME",
            path.toString()),
        Stream.concat(Stream.of("sh", root.path().resolve("precedent")), Stream.of(words))
            .toArray());
  }

  private static void assertRan(Output output) {
    assertThat(output.status()).as(output.err()).isZero();
    assertThat(output.out()).endsWith("precedent.jar --version\n");
  }
}
