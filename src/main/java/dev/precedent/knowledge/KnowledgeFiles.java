package dev.precedent.knowledge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.precedent.model.InputException;
import dev.precedent.model.Limits;
import dev.precedent.model.RuleException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the files of a domain's knowledge from its folder. */
final class KnowledgeFiles {
  static final String RULES = "rules/";
  static final String CONTEXTS = "contexts/";

  static final String MAINTAIN = RULES + "maintain.drl";
  static final String POLICIES = RULES + "policies.drl";

  private static final Map<String, byte[]> BUILT_IN =
      Stream.of(
              RULES + "revise.drl",
              RULES + "retain.drl",
              MAINTAIN,
              POLICIES,
              Knowledge.PROCESS,
              Knowledge.MAINTENANCE)
          .collect(
              Collectors.toUnmodifiableMap(
                  path -> path,
                  path -> resource((path.startsWith(RULES) ? "/" : "/processes/") + path)));
  private static final Pattern RULE_FILE =
      Pattern.compile("[^.~].*\\.drl(\\.csv|\\.xlsx|\\.txt)?", Pattern.CASE_INSENSITIVE);

  private KnowledgeFiles() {}

  /**
   * Every file but {@code domain.yaml}, by its path; built-in ones stand in for those that it
   * lacks.
   */
  static Map<String, byte[]> read(Path folder) {
    Map<String, byte[]> files = new HashMap<>(BUILT_IN);
    List<Path> found = new ArrayList<>(rules(folder.resolve(RULES)));
    found.addAll(rules(folder.resolve(CONTEXTS)));
    Stream.of(Knowledge.PROCESS, Knowledge.MAINTENANCE, Learned.FILE)
        .map(folder::resolve)
        .filter(Files::exists)
        .forEach(found::add);
    for (Path file : found) {
      String path = folder.relativize(file).toString().replace(File.separatorChar, '/');
      String lower = path.toLowerCase(Locale.ROOT);
      if (lower.endsWith(".txt")) {
        throw new RuleException(path + ":1: a rule file must end in .drl. Take .txt off its name.");
      }
      files.put(BUILT_IN.containsKey(lower) ? lower : path, bytes(file));
    }
    Learned.SIDE_FILE
        .matcher(new String(files.getOrDefault(Learned.FILE, new byte[0]), UTF_8))
        .results()
        .map(name -> Learned.FOLDER + name.group())
        .filter(path -> Files.exists(folder.resolve(path)))
        .forEach(path -> files.put(path, bytes(folder.resolve(path))));
    return files;
  }

  /** Whether a file is just as this release brings it. */
  static boolean isBuiltIn(String path, byte[] content) {
    return Arrays.equals(BUILT_IN.get(path), content);
  }

  static byte[] bytes(Path file) {
    try {
      if (Files.size(file) > Limits.KNOWLEDGE_BYTES) {
        throw new InputException(
            file + ": larger than the limit of " + (Limits.KNOWLEDGE_BYTES >> 20) + " MB.");
      }
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw InputException.of(file, e);
    }
  }

  private static List<Path> rules(Path folder) {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> paths = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      return paths
          .filter(path -> RULE_FILE.matcher(String.valueOf(path.getFileName())).matches())
          .filter(path -> !Files.isDirectory(path))
          .toList();
    } catch (IOException e) {
      throw InputException.of(folder, e);
    } catch (UncheckedIOException e) {
      throw InputException.of(folder, requireNonNull(e.getCause()));
    }
  }

  private static byte[] resource(String name) {
    try (InputStream in = requireNonNull(Knowledge.class.getResourceAsStream(name), name)) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
