package dev.precedent.support;

import java.io.File;
import java.security.CodeSource;
import java.util.UUID;
import org.apache.commons.io.FileUtils;

/** Tells this build of Precedent from others, whose caches may hold other things. */
public final class Build {
  /** The length and the date of the jar, and the release of Java. */
  public static final String KEY = key();

  private Build() {}

  private static String key() {
    CodeSource source = Build.class.getProtectionDomain().getCodeSource();
    File jar = source == null ? null : FileUtils.toFile(source.getLocation());
    // Where the build cannot be told, no other process's cache will do.
    return jar == null
        ? UUID.randomUUID().toString()
        : jar.length() + " " + jar.lastModified() + " " + Runtime.version().feature();
  }
}
