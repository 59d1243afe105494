package dev.precedent.knowledge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.precedent.knowledge.learned.CalibrationFile;
import dev.precedent.knowledge.learned.Learned;
import dev.precedent.model.InputException;
import dev.precedent.model.Limits;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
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
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.mozilla.universalchardet.ReaderFactory;

/** Finds the files of a domain's knowledge in its folder. */
public final class KnowledgeFiles {
  /** The folder of the scenarios. */
  public static final String SCENARIOS = "tests";

  public static final String RULES = "rules/";
  static final String CONTEXTS = "contexts/";

  /** The folder of the reference tables. */
  public static final String REFERENCE = "reference/";

  public static final String MAINTAIN = RULES + "maintain.drl";
  static final String POLICIES = RULES + "policies.drl";
  static final String RENEW = RULES + "renew.drl";

  /** The rules that act on alarms and spot checks. */
  public static final String MONITOR = RULES + "monitor.drl";

  private static final Map<String, byte[]> BUILT_IN =
      Stream.of(
              RULES + "revise.drl",
              RULES + "retain.drl",
              MAINTAIN,
              POLICIES,
              MONITOR,
              RENEW,
              Knowledge.PROCESS,
              Knowledge.MAINTENANCE,
              Knowledge.RENEWAL)
          .collect(
              Collectors.toUnmodifiableMap(
                  path -> path,
                  path -> resource((path.startsWith(RULES) ? "/" : "/processes/") + path)));

  private static final Pattern RULE_FILE = Pattern.compile(".*\\.(dmn|drl(\\.csv|\\.xlsx)?)");
  private static final Pattern TABLE_FILE = Pattern.compile(".*\\.(csv|tsv|xlsx|jsonl?)");

  private KnowledgeFiles() {}

  /** Every file by its path; built-in ones stand in for those that the folder lacks. */
  public static Map<String, byte[]> read(Path folder) {
    Map<String, byte[]> files = new HashMap<>(BUILT_IN);
    locate(folder).forEach((path, file) -> files.put(path, bytes(file)));
    return files;
  }

  /** The files that the folder itself has, by their paths in the knowledge. */
  public static Map<String, Path> locate(Path folder) {
    List<Path> found = new ArrayList<>();
    Stream.of(RULES, CONTEXTS)
        .flatMap(part -> under(folder.resolve(part), Integer.MAX_VALUE).stream())
        .filter(KnowledgeFiles::isRuleFile)
        .forEach(found::add);
    under(folder.resolve(REFERENCE), Integer.MAX_VALUE).stream()
        .filter(KnowledgeFiles::isTable)
        .forEach(found::add);
    Stream.of(
            Domain.FILE,
            Knowledge.PROCESS,
            Knowledge.MAINTENANCE,
            Knowledge.RENEWAL,
            Knowledge.NETWORK,
            CalibrationFile.FILE,
            Learned.FILE)
        .map(folder::resolve)
        .forEach(found::add);
    if (Files.exists(folder.resolve(Learned.FILE))) {
      Learned.SIDE_FILE
          .matcher(new String(bytes(folder.resolve(Learned.FILE)), UTF_8))
          .results()
          .forEach(name -> found.add(folder.resolve(Learned.FOLDER + name.group())));
    }
    Map<String, Path> files = new TreeMap<>();
    for (Path file : found.stream().filter(Files::exists).toList()) {
      String path = pathOf(folder, file);
      String lower = path.toLowerCase(Locale.ROOT);
      files.put(BUILT_IN.containsKey(lower) ? lower : path, file);
    }
    return files;
  }

  /** The version that these files are. */
  public static String version(Map<String, byte[]> files) {
    return Digest.of(files);
  }

  /** Whether a file is just as this release brings it. */
  public static boolean isBuiltIn(String path, byte[] content) {
    return Arrays.equals(BUILT_IN.get(path), content);
  }

  /** A file's text, in whichever encoding it was saved. */
  public static String text(String path, byte[] content) {
    try (Reader reader = ReaderFactory.createBufferedReader(content, UTF_8)) {
      StringWriter text = new StringWriter();
      reader.transferTo(text);
      return text.toString();
    } catch (IOException e) {
      throw InputException.of(path, e);
    }
  }

  /** A file's bytes, unless it is past the limit. */
  public static byte[] bytes(Path file) {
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

  /** The files in a folder, down to some depth, without hidden ones and editors' locks. */
  public static List<Path> under(Path folder, int depth) {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> paths = Files.walk(folder, depth, FileVisitOption.FOLLOW_LINKS)) {
      return paths
          .filter(path -> !nameOf(path).startsWith(".") && !nameOf(path).startsWith("~"))
          .filter(path -> !Files.isDirectory(path))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw InputException.of(folder, e);
    } catch (UncheckedIOException e) {
      throw InputException.of(folder, requireNonNull(e.getCause()));
    }
  }

  /** A file's path in a folder, with slashes. */
  public static String pathOf(Path folder, Path file) {
    return folder.relativize(file).toString().replace(File.separatorChar, '/');
  }

  /** A file's name, in lower case. */
  public static String nameOf(Path file) {
    return String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
  }

  /** Whether a rule file is a decision model. */
  public static boolean isModel(String path) {
    return path.toLowerCase(Locale.ROOT).endsWith(".dmn");
  }

  /** The paths of the built-in rule files. */
  public static List<String> builtInRules() {
    return BUILT_IN.keySet().stream().filter(path -> path.startsWith(RULES)).sorted().toList();
  }

  /** The text that this release brings for a path. */
  public static String builtIn(String path) {
    return new String(requireNonNull(BUILT_IN.get(path), path), UTF_8);
  }

  static boolean isTable(Path file) {
    return TABLE_FILE.matcher(nameOf(file)).matches();
  }

  static boolean isRuleFile(Path file) {
    return RULE_FILE.matcher(nameOf(file)).matches();
  }

  private static byte[] resource(String name) {
    try (InputStream in = requireNonNull(Knowledge.class.getResourceAsStream(name), name)) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A folder's knowledge and scenarios, by their paths. */
  public static Map<String, byte[]> withScenarios(Path folder) {
    Map<String, byte[]> files = read(folder);
    files.putAll(scenariosIn(folder));
    return files;
  }

  /** A folder's scenario files, by their paths. */
  public static Map<String, byte[]> scenariosIn(Path folder) {
    Map<String, byte[]> files = new HashMap<>();
    under(folder.resolve(SCENARIOS), Integer.MAX_VALUE).stream()
        .filter(file -> nameOf(file).matches(".*\\.ya?ml"))
        .forEach(file -> files.put(pathOf(folder, file), bytes(file)));
    return files;
  }

  /** The paths at which two sets of files differ, in order. */
  public static List<String> differing(Map<String, byte[]> from, Map<String, byte[]> to) {
    return Stream.concat(from.keySet().stream(), to.keySet().stream())
        .distinct()
        .filter(path -> !Arrays.equals(from.get(path), to.get(path)))
        .sorted()
        .toList();
  }

  public static boolean isScenario(String path) {
    return path.startsWith(SCENARIOS + "/");
  }
}
