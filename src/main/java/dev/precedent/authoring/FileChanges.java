package dev.precedent.authoring;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.algorithm.myers.MyersDiffWithLinearSpace;
import dev.precedent.knowledge.FaultCollector;
import dev.precedent.knowledge.KnowledgeFiles;
import dev.precedent.knowledge.learned.Learned;
import dev.precedent.rules.drools.SheetRow;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tells how the files of two versions of the knowledge differ. */
public final class FileChanges {
  private static final int CONTEXT_LINES = 3;

  private static final int LONG = 4_000;

  private FileChanges() {}

  public static List<FileChange> between(Map<String, byte[]> from, Map<String, byte[]> to) {
    return KnowledgeFiles.differing(from, to).stream()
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
        ? new FaultCollector()
            .attempt(() -> SheetRow.lines(path, content))
            .orElse(List.of("(not a readable workbook)"))
        : KnowledgeFiles.text(path, content).lines().toList();
  }
}
