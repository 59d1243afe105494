package dev.precedent.hosting;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.KnowledgeFiles;
import dev.precedent.model.InputException;
import dev.precedent.workspace.DomainFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * A server that is started on an empty folder. A hidden domain there, which answers nothing, holds
 * the first administrator's token, and lists the domains that are begun.
 */
public final class EmptyServer {
  /** That domain's name, which no other can be given in the workbench. */
  public static final String NAME = "_start";

  private static final String FOLDER = ".start";
  private static final String YAML =
      """
      # This is no domain. It lists those that were begun in the workbench, beside it.
      format: 1
      name: %s
      problem: {nothing: {type: boolean}}
      solution: {none: {type: boolean}}
      """
          .formatted(NAME);

  private EmptyServer() {}

  /** The hidden domain's folder, if a folder is empty or has it; otherwise the folder itself. */
  public static Path orDomain(Path folder) {
    Path hidden = folder.resolve(FOLDER);
    if (Files.exists(folder.resolve(Domain.FILE)) || !Files.isDirectory(folder)) {
      return folder;
    } else if (!Files.exists(hidden.resolve(Domain.FILE))) {
      try (Stream<Path> entries = Files.list(folder)) {
        if (entries
            .map(KnowledgeFiles::nameOf)
            .anyMatch(name -> !name.startsWith(".") && !name.equals("lost+found"))) {
          return folder;
        }
        DomainFiles.write(Files.createDirectories(hidden), YAML.getBytes(UTF_8));
      } catch (IOException e) {
        throw InputException.of(folder, e);
      }
    }
    return hidden;
  }
}
