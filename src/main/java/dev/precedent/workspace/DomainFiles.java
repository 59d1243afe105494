package dev.precedent.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.precedent.knowledge.Domain;
import dev.precedent.knowledge.FaultCollector;
import dev.precedent.knowledge.Knowledge;
import dev.precedent.knowledge.KnowledgeFiles;
import dev.precedent.knowledge.learned.CalibrationFile;
import dev.precedent.knowledge.learned.Learned;
import dev.precedent.knowledge.yaml.YamlFile;
import dev.precedent.model.InputException;
import dev.precedent.model.Limits;
import dev.precedent.model.words.Spelling;
import dev.precedent.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Opens a domain's store, and writes its knowledge. */
public final class DomainFiles {
  /** The environment variable that holds a JDBC URL. */
  public static final String DATABASE = "PRECEDENT_DB";

  private static final List<String> SEEDS = List.of("cases.csv", "cases.jsonl");

  private static final Pattern AUTHORED =
      Pattern.compile(".*\\.(ya?ml|drl|bpmn|bif|csv|xlsx?|jsonl)(\\.txt)?|.*\\.json");

  private static final int UPGRADED_AT_ONCE = 2_000;

  private DomainFiles() {}

  /** The files in a folder that would fill a new store. */
  public static List<Path> seeds(Path folder) {
    return SEEDS.stream().map(folder::resolve).filter(Files::exists).toList();
  }

  public static Optional<String> configuredUrl() {
    return Optional.ofNullable(System.getenv(DATABASE)).filter(url -> !url.isBlank());
  }

  /**
   * The URL of another domain's store, beside the one at a URL; empty if that is in its own folder.
   */
  public static Optional<String> urlBeside(Optional<String> url, Path folder, String domain) {
    return url.filter(any -> !Files.exists(folder.resolve(Store.FILE)))
        .flatMap(each -> Store.urlBeside(each, domain));
  }

  public static Store store(Path folder, String domain, Optional<String> url) {
    return upgraded(
        url.map(given -> Store.at(given, domain))
            .orElseGet(() -> Store.at(folder.resolve(Store.FILE))));
  }

  /** A store with what its migrations leave to do; it is closed if that fails. */
  public static Store upgraded(Store store) {
    try {
      ProvenanceUpgrade.complete(store);
      while (!store.read(tables -> tables.outcomes().undated(1)).isEmpty()) {
        store.write(
            tables -> {
              tables.outcomes().undated(UPGRADED_AT_ONCE).forEach(tables.outcomes()::date);
              return tables;
            });
      }
      return store;
    } catch (RuntimeException e) {
      store.close();
      throw e;
    }
  }

  /** The same, but an empty one in memory if the folder has none yet. */
  public static Store existing(Path folder, String domain, Optional<String> url) {
    return url.isPresent() || Files.exists(folder.resolve(Store.FILE))
        ? store(folder, domain, url)
        : Store.inMemory();
  }

  /** The name, size and time of each file that an author edits. */
  public static String stamp(Path folder) {
    try {
      return Stream.concat(
              KnowledgeFiles.under(folder, 1).stream(),
              Stream.of("rules", "reference", "contexts", "learned", "tests")
                  .flatMap(
                      part ->
                          KnowledgeFiles.under(folder.resolve(part), Integer.MAX_VALUE).stream()))
          .filter(file -> AUTHORED.matcher(KnowledgeFiles.nameOf(file)).matches())
          .map(file -> file + " " + file.toFile().length() + " " + file.toFile().lastModified())
          .collect(joining("\n"));
    } catch (InputException whileBeingSaved) {
      return "";
    }
  }

  /** Makes some files as a version has them. One that it lacks, or has as built in, is deleted. */
  public static void restore(Path folder, List<String> paths, Map<String, byte[]> version) {
    Map<String, Path> present = KnowledgeFiles.locate(folder);
    for (String path : paths) {
      Path file = present.getOrDefault(path, folder.resolve(path));
      byte[] content = version.get(path);
      try {
        if (!file.toAbsolutePath().normalize().startsWith(folder.toAbsolutePath().normalize())) {
          throw new InputException(
              "the stored version names " + Spelling.quote(path) + ", outside the folder.");
        } else if (content == null || KnowledgeFiles.isBuiltIn(path, content)) {
          Files.deleteIfExists(file);
        } else {
          Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
          replace(file, content);
        }
      } catch (IOException e) {
        throw InputException.of(file, e);
      }
    }
  }

  /** The same for sound knowledge, whose learned files are replaced in one step. */
  public static void adopt(Path folder, List<String> paths, Knowledge version) {
    restore(
        folder,
        paths.stream().filter(path -> !path.startsWith(Learned.FOLDER)).toList(),
        version.files());
    Map<String, String> learned = new HashMap<>(version.measuredFiles());
    learned.remove(CalibrationFile.FILE);
    if (learned.isEmpty()) {
      deleteLearned(folder);
    } else {
      writeLearned(folder, learned);
    }
  }

  /** The name of the domain in a folder, however faulty its files are. */
  public static String nameIn(Path folder) {
    Knowledge.requireDomain(folder);
    return Pattern.compile("(?m)^name:.*")
        .matcher(
            KnowledgeFiles.text(Domain.FILE, KnowledgeFiles.bytes(folder.resolve(Domain.FILE))))
        .results()
        .findFirst()
        .flatMap(
            line ->
                new YamlFile(Domain.FILE, line.group())
                    .read(root -> root.require("name").text(), new FaultCollector()))
        .or(
            () ->
                Knowledge.salvage(folder, new FaultCollector())
                    .map(sound -> sound.authored().name()))
        .orElseGet(() -> Knowledge.nameOf(folder));
  }

  public static void deleteLearned(Path folder) {
    for (Path file : KnowledgeFiles.under(folder.resolve(Learned.FOLDER), 1)) {
      try {
        if (file.endsWith(Learned.FILE)
            || Learned.SIDE_FILE.matcher(KnowledgeFiles.nameOf(file)).matches()) {
          Files.delete(file);
        }
      } catch (IOException e) {
        throw InputException.of(file, e);
      }
    }
  }

  public static void write(Path folder, byte[] yaml) {
    replace(folder.resolve(Domain.FILE), yaml);
  }

  /** Writes {@code calibration.yaml} and {@code learned/}, as far as some files have them. */
  public static void writeMeasured(Path folder, Map<String, String> files) {
    Map<String, String> learned = new HashMap<>(files);
    String calibration = learned.remove(CalibrationFile.FILE);
    if (calibration != null) {
      replace(folder.resolve(CalibrationFile.FILE), calibration.getBytes(UTF_8));
    }
    if (!learned.isEmpty()) {
      writeLearned(folder, learned);
    }
  }

  /**
   * Writes the main file last, since it names the others; then deletes those that it does not name.
   */
  public static void writeLearned(Path folder, Map<String, String> files) {
    Path learned = folder.resolve(Learned.FOLDER);
    Map<String, byte[]> contents =
        new TreeMap<>(Comparator.comparing(Learned.FILE::equals).thenComparing(Object::toString));
    files.forEach((path, text) -> contents.put(path, text.getBytes(UTF_8)));
    if (contents.values().stream().anyMatch(content -> content.length > Limits.KNOWLEDGE_BYTES)) {
      throw new InputException(
          "what was learned is too large for a file of knowledge. Nothing was written.");
    }
    try {
      Files.createDirectories(learned);
      contents.forEach((path, content) -> replace(folder.resolve(path), content));
      try (Stream<Path> present = Files.list(learned)) {
        for (Path file : present.toList()) {
          String name = String.valueOf(file.getFileName());
          if (Learned.SIDE_FILE.matcher(name).matches()
              && !files.containsKey(Learned.FOLDER + name)) {
            Files.delete(file);
          }
        }
      }
    } catch (IOException e) {
      throw InputException.of(learned, e);
    }
  }

  /** Replaces a file in one step, so that no reader sees half of it. */
  static void replace(Path file, byte[] content) {
    try {
      Path partial =
          Files.write(
              file.resolveSibling(".partial"),
              content,
              StandardOpenOption.CREATE,
              StandardOpenOption.TRUNCATE_EXISTING,
              StandardOpenOption.WRITE,
              StandardOpenOption.SYNC);
      Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw InputException.of(file, e);
    }
  }
}
