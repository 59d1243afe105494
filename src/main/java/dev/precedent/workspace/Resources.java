package dev.precedent.workspace;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.precedent.knowledge.Domain;
import dev.precedent.model.InputException;
import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import org.apache.commons.io.file.PathUtils;

/** Shows a folder on the class path as a path, whether or not it is in a jar. */
public final class Resources {
  private Resources() {}

  /**
   * Gives a function a folder of some name that holds these files, by their paths; and deletes it
   * afterwards.
   */
  public static <T> T withFiles(String name, Map<String, byte[]> files, Function<Path, T> work) {
    try {
      Path scratch = Files.createTempDirectory("precedent");
      try {
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
          Path path = scratch.resolve(name).resolve(file.getKey());
          Files.createDirectories(requireNonNull(path.getParent()));
          Files.write(path, file.getValue());
        }
        return work.apply(scratch.resolve(name));
      } finally {
        PathUtils.deleteDirectory(scratch);
      }
    } catch (IOException e) {
      throw InputException.of("the files", e);
    }
  }

  /** The path is valid only during the call. */
  public static <T> T withFolder(String name, Function<Path, T> work) {
    String resource = (name + "/" + Domain.FILE).replaceAll("/+", "/").replaceAll("^/", "");
    ClassLoader loader =
        requireNonNullElse(
            Thread.currentThread().getContextClassLoader(), Resources.class.getClassLoader());
    URL url = loader.getResource(resource);
    if (url == null) {
      throw new InputException("there is no " + resource + " on the class path.");
    }
    try {
      if (url.openConnection() instanceof JarURLConnection jar) {
        try (FileSystem archive = FileSystems.newFileSystem(Path.of(jar.getJarFileURL().toURI()))) {
          return work.apply(requireNonNull(archive.getPath("/" + jar.getEntryName()).getParent()));
        }
      }
      return work.apply(requireNonNull(Path.of(url.toURI()).getParent()));
    } catch (IOException e) {
      throw InputException.of(url, e);
    } catch (URISyntaxException e) {
      throw new InputException(url + " is not a place that can be read.", e);
    }
  }
}
