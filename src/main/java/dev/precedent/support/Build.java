package dev.precedent.support;

import java.io.File;
import java.security.CodeSource;
import java.util.Optional;
import java.util.UUID;
import org.apache.commons.io.FileUtils;

/** Tells this build of Precedent from others, whose caches may hold other things. */
public final class Build {
  private static final Optional<File> JAR =
      Optional.ofNullable(Build.class.getProtectionDomain().getCodeSource())
          .map(CodeSource::getLocation)
          .map(FileUtils::toFile);

  /**
   * The length and the date of the jar, and the release of Java. Where the jar cannot be found, it
   * is one that no other process has.
   */
  public static final String KEY =
      JAR.map(jar -> jar.length() + " " + jar.lastModified() + " " + Runtime.version().feature())
          .orElseGet(() -> UUID.randomUUID().toString());

  private Build() {}

  /** Whether the jar is all of the class path, so that the key stands for every class. */
  public static boolean isAlone() {
    File classPath = new File(System.getProperty("java.class.path"));
    return classPath.isFile()
        && JAR.filter(
                jar ->
                    jar.length() == classPath.length() && jar.getName().equals(classPath.getName()))
            .isPresent()
        && Build.class.getClassLoader().equals(ClassLoader.getSystemClassLoader());
  }
}
