package dev.precedent;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.precedent.model.Json;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Needs;
import dev.precedent.testing.Output;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive, unpacked outside the checkout, read-only, under a path with spaces. */
class ArchiveIT {
  private static final String RELEASE = System.getProperty("precedent.release");
  private static final Path TARGET = JarIT.JAR.getParent();

  /** Permissive or weak copyleft, as the bill of materials names them. */
  private static final Set<String> MAY_SHIP =
      Set.of(
          "0BSD",
          "Apache-2.0",
          "BSD licence",
          "BSD-2-Clause",
          "BSD-3-Clause",
          "BSD-4-Clause",
          "EPL-2.0",
          "Indiana University Extreme! Lab Software License",
          "MIT",
          "MPL-2.0",
          "Mozilla Public License Version 1.1",
          "Public Domain");

  @TempDir static Path programs;
  private static Path installed;

  @TempDir Path path;
  private Path home;

  @BeforeAll
  static void unpack() throws IOException {
    Path folder = Files.createDirectory(programs.resolve("Program Files (shared)"));
    succeed(folder, "tar", "-xzf", TARGET.resolve(RELEASE + ".tar.gz"));
    installed = folder.resolve(RELEASE);
    succeed(folder, "chmod", "-R", "a-w", installed);
  }

  @AfterAll
  static void letItBeDeleted() {
    succeed(programs, "chmod", "-R", "u+w", programs);
  }

  @Test
  void itRunsThroughALinkAndWritesOnlyToTheUsersCache() throws IOException {
    List<String> before = files(installed);
    moveIn();
    Output solved =
        run(
            Map.of(),
            "solve",
            "my pumps",
            "vibration=6",
            "noise=crackling",
            "leakage=none",
            "--json");
    assertThat(solved.json().at("/solution/fault").asText()).isEqualTo("cavitation");
    assertThat(solved.err()).isEmpty();

    Path cache = home.resolve(".cache/precedent");
    assertThat(files(cache)).singleElement().asString().endsWith(".jsa");
    Output later = run(Map.of("JAVA_OPTS", "-Xlog:class+load"), "--version");
    assertThat(later.out().lines())
        .contains(RELEASE.replaceFirst("-", " "))
        .anyMatch(line -> line.contains("source: shared objects file (top)"));
    assertThat(files(installed)).isEqualTo(before);
    assertThat(home.resolve("tmp")).isEmptyDirectory();
  }

  @Test
  void rulesCompileOnARuntimeWithoutTheJdksToolsAndWithNoPlaceForACache() throws IOException {
    moveIn();
    Output tested =
        run(
            Map.of(
                "XDG_CACHE_HOME",
                installed.toString(),
                "JAVA_OPTS",
                "--limit-modules java.se,jdk.unsupported"),
            "test",
            "my pumps");
    assertThat(tested.status()).as(tested.err()).isZero();
    assertThat(tested.out()).contains(" 0 failed");
    assertThat(tested.err()).isEmpty();
  }

  @Test
  void theZipHasTheSameFilesAndNeitherHasWhatARunLeftBehind() throws IOException {
    assertThat(files(installed))
        .containsExactlyInAnyOrderElementsOf(
            entries(TARGET.resolve(RELEASE + ".zip")).stream()
                .map(name -> name.substring(RELEASE.length() + 1))
                .toList())
        .contains("docs/README.md", "examples/library/pom.xml")
        .noneMatch(name -> name.contains("precedent.db") || name.contains("target/"));
    assertThat(new Folder(installed).text("precedent.cmd"))
        .contains("\r\n")
        .doesNotContainPattern("[^\r]\n");
  }

  @Test
  void everyLinkInTheManualLeadsToAFile() throws IOException {
    Pattern link = Pattern.compile("\\]\\((?!https?:)([^)#\\s]+)[^)\\s]*\\)");
    assertThat(
            files(installed).stream()
                .filter(name -> name.endsWith(".md"))
                .flatMap(
                    page ->
                        link.matcher(new Folder(installed).text(page))
                            .results()
                            .map(found -> installed.resolve(page).resolveSibling(found.group(1)))))
        .isNotEmpty()
        .allSatisfy(file -> assertThat(file).exists());
  }

  @Test
  void theLibraryIsPlainAndComesWithSourcesAndJavadoc() throws IOException {
    assertThat(entries(TARGET.resolve(RELEASE + ".jar")))
        .filteredOn(name -> name.endsWith(".class"))
        .contains("dev/precedent/Reasoner.class")
        .allMatch(name -> name.startsWith("dev/precedent/"));
    assertThat(entries(TARGET.resolve(RELEASE + "-sources.jar")))
        .contains("dev/precedent/Reasoner.java");
    assertThat(entries(TARGET.resolve(RELEASE + "-javadoc.jar")))
        .contains("dev/precedent/Reasoner.html")
        .doesNotContain("dev/precedent/Internals.html");
  }

  @Test
  void everyDependencyOffersALicenceThatMayShip() {
    assertThat(components())
        .isNotEmpty()
        .allSatisfy(
            component ->
                assertThat(component.path("licenses").findValues("license"))
                    .as("the licences of %s", component.get("purl"))
                    .map(licence -> licence.path("id").asText(licence.path("name").asText()))
                    .containsAnyElementsOf(MAY_SHIP));
  }

  @Test
  void theBillNamesWhatIsInTheJarAndNothingElse() throws IOException {
    Set<String> shipped = Set.copyOf(entries(installed.resolve("lib/precedent.jar")));
    List<String> inside = new ArrayList<>();
    for (String jar : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      Path file = Path.of(jar);
      if (jar.endsWith(".jar")
          && !file.startsWith(TARGET)
          && entries(file).stream()
              .filter(name -> name.matches("(?!META-INF/).*/.*|META-INF/(maven|resources)/.*"))
              .anyMatch(shipped::contains)) {
        // A Maven repository keeps an artifact in NAME/VERSION.
        inside.add(
            file.getParent().getParent().getFileName() + " " + file.getParent().getFileName());
      }
    }
    assertThat(components())
        .map(component -> component.get("name").asText() + " " + component.get("version").asText())
        .hasSameElementsAs(inside);
  }

  private static JsonNode components() {
    return Json.read(new Folder(installed).text("bom.json"), JsonNode.class).get("components");
  }

  /** Makes a user's home, with a link to the launcher and a copy of an example. */
  private void moveIn() throws IOException {
    home = path.resolve("my home");
    Files.createDirectories(home.resolve("tmp"));
    Files.createSymbolicLink(home.resolve("precedent"), installed.resolve("precedent"));
    new Folder(home.resolve("my pumps")).copyOf(installed.resolve("examples/pump-faults"));
  }

  private Output run(Map<String, String> settings, String... args) {
    List<Object> command = new ArrayList<>();
    if (Files.isWritable(installed)) {
      // Root writes anywhere, until it gives up the capability to.
      command.addAll(
          List.of(
              Needs.program("setpriv"),
              "--bounding-set=-dac_override",
              "--inh-caps=-dac_override"));
    }
    command.add(home.resolve("precedent"));
    command.addAll(List.of(args));
    Map<String, String> environment =
        new HashMap<>(
            Map.of(
                "HOME", home.toString(),
                "TMPDIR", home.resolve("tmp").toString(),
                "XDG_CACHE_HOME", "",
                "JAVA_HOME", System.getProperty("java.home")));
    environment.putAll(settings);
    return Output.exec(home, environment, command.toArray());
  }

  private static void succeed(Path folder, Object... command) {
    Output output = Output.exec(folder, Map.of(), command);
    assertThat(output.status()).as(output.err()).isZero();
  }

  private static List<String> files(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(Files::isRegularFile)
          .map(file -> folder.relativize(file).toString())
          .sorted()
          .toList();
    }
  }

  private static List<String> entries(Path archive) throws IOException {
    try (ZipFile zip = new ZipFile(archive.toFile())) {
      return zip.stream().filter(entry -> !entry.isDirectory()).map(ZipEntry::getName).toList();
    }
  }
}
