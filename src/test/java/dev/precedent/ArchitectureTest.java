package dev.precedent;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.precedent.jbpm.DecisionHandler;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the layout that docs/architecture.md describes. */
class ArchitectureTest {
  static final String ROOT = "dev.precedent";
  static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages(ROOT);

  /** A package, with those below it that have no row, uses only the rows above its own. */
  private static final List<List<String>> ROWS =
      List.of(
          List.of("support"),
          List.of("model"),
          List.of("expression", "imaging", "statistics"),
          List.of("statistics.forest", "statistics.bayes"),
          List.of("similarity", "statistics.neural"),
          List.of("retrieval"),
          List.of("statistics.novelty", "statistics.concepts"),
          List.of("knowledge"),
          List.of("store", "formats"),
          List.of("inference", "calls", "monitoring"),
          List.of("rules"),
          List.of("cycle"),
          List.of("workspace"),
          List.of("evaluation"),
          List.of("maintenance"),
          List.of("learning"),
          List.of("importing", "decisions", "renewal"),
          List.of("authoring", "hosting"),
          List.of(""),
          List.of("workbench", "jbpm", "junit"),
          List.of("server"),
          List.of("cli"));

  private static final List<String> PHASES = List.of("retrieve", "reuse", "revise", "retain");

  @Test
  void aPackageUsesOnlyTheRowsAboveIt() {
    assertThat(
            CLASSES.stream()
                .flatMap(each -> each.getDirectDependenciesFromSelf().stream())
                .filter(use -> use.getTargetClass().getPackageName().startsWith(ROOT))
                .filter(
                    use ->
                        !mayUse(use.getOriginClass(), use.getTargetClass().getBaseComponentType())))
        .isEmpty();
  }

  @Test
  void aDecisionFlowsOneWayThroughThePhases() {
    for (int i = 0; i < PHASES.size(); i++) {
      String[] barred =
          Stream.concat(PHASES.stream().skip(i + 1), Stream.of("engine", "bpmn"))
              .map(name -> pattern("cycle." + name))
              .toArray(String[]::new);
      noClasses()
          .that()
          .resideInAPackage(pattern("cycle." + PHASES.get(i)))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(barred)
          .check(CLASSES);
    }
  }

  @Test
  void noPackageIsCrowdedAndNoNameStandsTwice() {
    List<JavaClass> files = CLASSES.stream().filter(JavaClass::isTopLevelClass).toList();
    assertThat(
            files.stream()
                .collect(Collectors.groupingBy(JavaClass::getPackageName, Collectors.counting())))
        .allSatisfy((name, count) -> assertThat(count).as(name).isLessThanOrEqualTo(45));
    assertThat(
            files.stream()
                .map(JavaClass::getSimpleName)
                .filter(name -> !name.equals("package-info")))
        .doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @CsvSource({
    "rules.drools, org.drools.. org.kie.internal.. org.kie.api.runtime.rule..",
    "rules, com.github.javaparser..",
    "rules.dmn, org.kie.dmn..",
    "cycle.engine, org.jbpm.. org.mvel2..",
    "junit, org.junit..",
    "similarity.regions, org.ojalgo..",
    "similarity, org.apache.lucene..",
    "similarity.text, ai.onnxruntime..",
    "model.codecs, com.drew.. javax.imageio.. javax.measure.. tech.units..",
    "workbench, j2html..",
    "server, io.javalin.. org.eclipse.jetty.. io.micrometer..",
    "store, java.sql.. org.jdbi.. org.sqlite.. org.postgresql.. com.zaxxer..",
    "formats, de.siegmar.. org.apache.poi.. org.apache.commons.compress..",
    "knowledge.yaml, org.snakeyaml..",
    "cli, picocli.. me.tongfei.. org.jline.."
  })
  void eachLibraryStaysInOnePackage(String owner, String libraries) {
    noClasses()
        .that()
        .resideOutsideOfPackage(pattern(owner))
        .and()
        .doNotHaveFullyQualifiedName(DecisionHandler.class.getName())
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(libraries.split(" ", -1))
        .check(CLASSES);
  }

  @Test
  void theDoorsDoNoWorkOfTheirOwn() {
    noClasses()
        .that()
        .resideInAnyPackage(patterns("cli", "server", "jbpm", "workbench"))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            patterns(
                "store",
                "cycle",
                "rules",
                "retrieval",
                "workspace",
                "importing",
                "decisions",
                "hosting"))
        .check(CLASSES);
  }

  /** The root's records and enums are options and results, which the workers take and give. */
  private static boolean mayUse(JavaClass user, JavaClass used) {
    JavaClass outer = used.getEnclosingClass().orElse(used);
    boolean result = home(used).isEmpty() && (outer.isRecord() || outer.isEnum());
    return home(user).equals(home(used))
        || row(home(user)) > (result ? row("cycle") : row(home(used)));
  }

  /** The innermost package with a row that holds a class. */
  private static String home(JavaClass type) {
    return type.getPackageName().equals(ROOT)
        ? ""
        : ROWS.stream()
            .flatMap(List::stream)
            .filter(name -> (type.getPackageName() + ".").startsWith(ROOT + "." + name + "."))
            .max(Comparator.comparingInt(String::length))
            .orElseThrow(() -> new AssertionError(type.getPackageName() + " has no row"));
  }

  private static int row(String name) {
    return IntStream.range(0, ROWS.size())
        .filter(i -> ROWS.get(i).contains(name))
        .findFirst()
        .orElseThrow();
  }

  private static String[] patterns(String... names) {
    return Stream.of(names).map(ArchitectureTest::pattern).toArray(String[]::new);
  }

  private static String pattern(String name) {
    return ROOT + "." + name + "..";
  }
}
