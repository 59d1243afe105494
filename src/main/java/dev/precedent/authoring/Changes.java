package dev.precedent.authoring;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.algorithm.myers.MyersDiffWithLinearSpace;
import dev.precedent.knowledge.KnowledgeFiles;
import dev.precedent.knowledge.Learned;
import dev.precedent.model.Mistakes;
import dev.precedent.rules.SheetRow;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells how the files of two versions of the knowledge differ. */
public final class Changes {
  private static final int CONTEXT_LINES = 3;

  private static final int LONG = 4_000;

  private Changes() {}

  /**
   * One file that differs.
   *
   * @param change whether it was added, removed or changed, in that word
   * @param diff its lines as a unified diff; a workbook's are its rows. Empty for a file that learn
   *     wrote beside its main one
   */
  public record FileChange(String file, String change, List<String> diff) {}

  public static List<String> paths(Map<String, byte[]> from, Map<String, byte[]> to) {
    return Stream.concat(from.keySet().stream(), to.keySet().stream())
        .distinct()
        .filter(path -> !Arrays.equals(from.get(path), to.get(path)))
        .sorted()
        .toList();
  }

  public static List<FileChange> between(Map<String, byte[]> from, Map<String, byte[]> to) {
    return paths(from, to).stream()
        .map(path -> change(path, from.get(path), to.get(path)))
        .toList();
  }

  private static FileChange change(String path, byte @Nullable [] from, byte @Nullable [] to) {
    List<String> old = lines(path, from);
    List<String> now = lines(path, to);
    // The usual algorithm reads better, but its memory grows with the square of the change.
    var patch =
        old.size() + now.size() < LONG
            ? DiffUtils.diff(old, now)
            : DiffUtils.diff(old, now, new MyersDiffWithLinearSpace<>());
    return new FileChange(
        path,
        from == null ? "added" : to == null ? "removed" : "changed",
        UnifiedDiffUtils.generateUnifiedDiff("a/" + path, "b/" + path, old, patch, CONTEXT_LINES));
  }

  private static List<String> lines(String path, byte @Nullable [] content) {
    if (content == null || (path.startsWith(Learned.FOLDER) && !path.equals(Learned.FILE))) {
      return List.of();
    }
    return path.toLowerCase(Locale.ROOT).endsWith(".xlsx")
        ? new Mistakes()
            .attempt(() -> SheetRow.lines(path, content))
            .orElse(List.of("(not a readable workbook)"))
        : KnowledgeFiles.text(path, content).lines().toList();
  }
}
