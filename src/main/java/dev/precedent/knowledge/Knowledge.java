package dev.precedent.knowledge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.precedent.model.InputException;
import dev.precedent.model.Limits;
import dev.precedent.model.RuleException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.mozilla.universalchardet.ReaderFactory;

/**
 * One version of a domain's knowledge: {@code domain.yaml}, the rules and the process. The built-in
 * files that the domain does not replace are part of it, so a version outlives an upgrade.
 */
public final class Knowledge {
  /** The name of the process file. */
  public static final String PROCESS = "cycle.bpmn";

  private static final String RULES = "rules";
  private static final Map<String, String> BUILT_IN =
      Map.of(
          "rules/revise.drl",
          "/rules/revise.drl",
          "rules/retain.drl",
          "/rules/retain.drl",
          PROCESS,
          "/processes/cycle.bpmn");
  private static final Pattern RULE_FILE =
      Pattern.compile("[^.~].*\\.drl(\\.csv|\\.xlsx|\\.txt)?", Pattern.CASE_INSENSITIVE);

  private final SortedMap<String, byte[]> files;
  private final String version;
  private final Domain domain;

  /** Knowledge from its files by path, all of them, as {@link #files} gave them. */
  public Knowledge(Map<String, byte[]> files, String defaultName) {
    this.files = Collections.unmodifiableSortedMap(new TreeMap<>(files));
    this.version = version(this.files);
    this.domain = Domain.parse(text(Domain.FILE), defaultName);
  }

  /** The knowledge in a folder, as it is now. */
  public static Knowledge read(Path folder) {
    if (!Files.exists(folder.resolve(Domain.FILE))) {
      throw new InputException(
          folder
              + " is not a domain: "
              + (Files.isDirectory(folder) ? "it has no " + Domain.FILE : "there is no such folder")
              + ". Make one with: precedent init DIR --from FILE --solution COLUMN");
    }
    return read(folder, bytes(folder.resolve(Domain.FILE)));
  }

  /** The knowledge that a folder would hold with this {@code domain.yaml}. */
  public static Knowledge read(Path folder, byte[] domainFile) {
    Map<String, byte[]> files = new HashMap<>();
    BUILT_IN.forEach((path, resource) -> files.put(path, resource(resource)));
    files.put(Domain.FILE, domainFile);
    for (Path file : authored(folder)) {
      String path = folder.relativize(file).toString().replace(File.separatorChar, '/');
      String lower = path.toLowerCase(Locale.ROOT);
      if (lower.endsWith(".txt")) {
        throw new RuleException(path + ":1: a rule file must end in .drl. Take .txt off its name.");
      }
      files.put(BUILT_IN.containsKey(lower) ? lower : path, bytes(file));
    }
    return new Knowledge(files, nameOf(folder));
  }

  /** The name of a domain whose file gives none. */
  public static String nameOf(Path folder) {
    return Objects.toString(folder.toAbsolutePath().normalize().getFileName(), "domain");
  }

  public Domain domain() {
    return domain;
  }

  /** A hash of all the files' paths and bytes. */
  public String version() {
    return version;
  }

  /** Every file, by its path in the folder. The arrays are not to be changed. */
  public SortedMap<String, byte[]> files() {
    return files;
  }

  /** The paths of the rule files and decision tables, in order. */
  public List<String> rulePaths() {
    return files.keySet().stream().filter(path -> path.startsWith(RULES + "/")).toList();
  }

  public byte[] content(String path) {
    return requireNonNull(files.get(path), path);
  }

  public String text(String path) {
    try (Reader reader = ReaderFactory.createBufferedReader(content(path), UTF_8)) {
      StringWriter text = new StringWriter();
      reader.transferTo(text);
      return text.toString();
    } catch (IOException e) {
      throw InputException.of(path, e);
    }
  }

  private static List<Path> authored(Path folder) {
    List<Path> found = new ArrayList<>();
    if (Files.exists(folder.resolve(PROCESS))) {
      found.add(folder.resolve(PROCESS));
    }
    Path rules = folder.resolve(RULES);
    if (Files.isDirectory(rules)) {
      try (Stream<Path> paths = Files.walk(rules, FileVisitOption.FOLLOW_LINKS)) {
        paths
            .filter(path -> RULE_FILE.matcher(String.valueOf(path.getFileName())).matches())
            .filter(path -> !Files.isDirectory(path))
            .forEach(found::add);
      } catch (IOException e) {
        throw InputException.of(rules, e);
      } catch (UncheckedIOException e) {
        throw InputException.of(rules, requireNonNull(e.getCause()));
      }
    }
    return found;
  }

  private static byte[] bytes(Path file) {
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

  private static byte[] resource(String name) {
    try (InputStream in = requireNonNull(Knowledge.class.getResourceAsStream(name), name)) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String version(SortedMap<String, byte[]> files) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      files.forEach(
          (path, content) -> {
            digest.update((path + "\0" + content.length + "\0").getBytes(UTF_8));
            digest.update(content);
          });
      return HexFormat.of().formatHex(digest.digest(), 0, 8);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
