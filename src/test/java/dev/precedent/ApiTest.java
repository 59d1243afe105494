package dev.precedent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaModifier;
import dev.precedent.testing.Folder;
import java.io.ByteArrayOutputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The line round the API, whose types {@code pom.xml} lists for Javadoc. */
class ApiTest {
  private static final Set<String> API =
      Pattern.compile("(dev/precedent/[\\w/]+)\\.java")
          .matcher(new Folder(Path.of("")).text("pom.xml"))
          .results()
          .map(found -> found.group(1).replace('/', '.'))
          .collect(Collectors.toSet());

  @Test
  void theListHasEveryPublicTypeOfTheRootAndTheModelAndNoneThatIsGone() {
    List<JavaClass> types =
        ArchitectureTest.CLASSES.stream()
            .filter(each -> each.isTopLevelClass() && isVisible(each))
            .toList();

    assertThat(types).extracting(JavaClass::getName).containsAll(API);
    assertThat(
            types.stream()
                .filter(each -> each.getPackageName().matches("dev\\.precedent(\\.model)?"))
                .map(JavaClass::getName)
                .filter(name -> !API.contains(name)))
        .containsExactlyInAnyOrder(Internals.class.getName());
  }

  @Test
  void noInternalTypeAppearsInASignature() {
    assertThat(
            ArchitectureTest.CLASSES.stream()
                .filter(each -> isListed(each.getName()) && isVisible(each))
                .flatMap(each -> signatures(each.reflect()))
                .filter(
                    signature ->
                        Pattern.compile("dev\\.precedent(\\.[a-z]+)*\\.[A-Z]\\w*")
                            .matcher(signature)
                            .results()
                            .anyMatch(name -> !isListed(name.group()))))
        .isEmpty();
  }

  @Test
  void programsWrittenFromTheReleasedDocsCompile(@TempDir Path classes) {
    ByteArrayOutputStream said = new ByteArrayOutputStream();

    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                said,
                said,
                "-proc:none",
                "-d",
                classes.toString(),
                "src/test/resources/released/Format1Programs.java");

    assertThat(status).as(said.toString(UTF_8)).isZero();
  }

  private static Stream<String> signatures(Class<?> type) {
    return Stream.of(
            Stream.concat(
                    Stream.ofNullable(type.getGenericSuperclass()),
                    Stream.of(type.getGenericInterfaces()))
                .map(parent -> type + " extends " + parent.getTypeName()),
            Stream.of(type.getFields()).map(Field::toGenericString),
            Stream.of(type.getConstructors()).map(Constructor::toGenericString),
            Stream.of(type.getMethods()).map(Method::toGenericString))
        .flatMap(each -> each);
  }

  private static boolean isListed(String name) {
    return API.contains(name.replaceFirst("\\$.*", ""));
  }

  private static boolean isVisible(JavaClass type) {
    return type.getModifiers().contains(JavaModifier.PUBLIC)
        && type.getEnclosingClass().map(ApiTest::isVisible).orElse(true);
  }
}
