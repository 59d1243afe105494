package dev.precedent;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
  private static final String ROOT = "dev.precedent";
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages(ROOT);

  /** As in docs/architecture.md: a package uses only the rows above its own. */
  private static final List<List<String>> ROWS =
      List.of(
          List.of("model"),
          List.of("expression", "forest", "bayes", "text", "graphs", "imaging"),
          List.of("similarity"),
          List.of("regions"),
          List.of("retrieval"),
          List.of("novelty", "concepts"),
          List.of("knowledge"),
          List.of("store", "formats"),
          List.of("rules"),
          List.of("inference", "cycle"),
          List.of("evaluation"),
          List.of("learning", "maintenance"),
          List.of("authoring"),
          List.of(""),
          List.of("workbench", "jbpm", "junit"),
          List.of("server"),
          List.of("cli"));

  @Test
  void aPackageUsesOnlyTheRowsAboveIt() {
    for (int row = 0; row < ROWS.size(); row++) {
      for (String name : ROWS.get(row)) {
        String[] barred =
            ROWS.subList(row, ROWS.size()).stream()
                .flatMap(List::stream)
                .filter(other -> !other.equals(name))
                .map(ArchitectureTest::pattern)
                .toArray(String[]::new);
        noClasses()
            .that()
            .resideInAPackage(pattern(name))
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage(barred)
            .check(CLASSES);
      }
    }
  }

  @Test
  void everyPackageHasARow() {
    noClasses()
        .should()
        .resideOutsideOfPackages(
            ROWS.stream()
                .flatMap(List::stream)
                .map(ArchitectureTest::pattern)
                .toArray(String[]::new))
        .check(CLASSES);
  }

  @ParameterizedTest
  @CsvSource({
    "rules, org.drools.. org.kie.internal.. org.kie.api.runtime.rule.. com.github.javaparser..",
    "junit, org.junit..",
    "regions, org.ojalgo..",
    "text, org.apache.lucene..",
    "model, com.drew.. javax.imageio..",
    "workbench, j2html..",
    "cycle, org.jbpm.. org.mvel2..",
    "server, io.javalin.. org.eclipse.jetty.. io.micrometer..",
    "store, java.sql.. org.jdbi.. org.sqlite.. org.postgresql.. com.zaxxer..",
    "formats, de.siegmar.. org.apache.poi.. org.apache.commons.compress..",
    "knowledge, org.snakeyaml..",
    "cli, picocli.. me.tongfei.. org.jline.."
  })
  void eachLibraryStaysInOnePackage(String owner, String libraries) {
    noClasses()
        .that()
        .resideOutsideOfPackage(pattern(owner))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(libraries.split(" ", -1))
        .check(CLASSES);
  }

  @Test
  void theDoorsGoThroughThePublicApi() {
    noClasses()
        .that()
        .resideInAnyPackage(
            pattern("cli"), pattern("server"), pattern("jbpm"), pattern("workbench"))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            pattern("store"), pattern("cycle"), pattern("rules"), pattern("retrieval"))
        .check(CLASSES);
  }

  private static String pattern(String name) {
    return name.isEmpty() ? ROOT : ROOT + "." + name + "..";
  }
}
