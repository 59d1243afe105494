package dev.precedent.retrieval;

import dev.precedent.support.CacheFolder;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.slf4j.LoggerFactory;

/**
 * Keeps a large index off the heap and, where a store has a folder for it, from one opening to the
 * next. Files that are damaged, or were made for other knowledge or by another build, count as
 * missing.
 */
public final class IndexCache {

  /** Fewer bytes of rows than this are as soon loaded from the store. */
  private static final long WORTH_KEEPING = 1 << 20;

  /** Without a folder, so many bytes of rows may stay on the heap. */
  private static final long WORTH_PARKING = Runtime.getRuntime().maxMemory() / 8;

  private static final Duration PATIENCE = Duration.ofSeconds(2);
  private static final int ATTEMPTS = 3;
  private static final int RELEASE_SECONDS = 3;
  private static final AtomicBoolean RELEASING = new AtomicBoolean();

  private final Optional<CacheFolder> folder;
  private final CacheFolder scratch;
  private final IndexFiles files;
  private final long threshold;

  /**
   * So much was left on the heap or unwritten by the last try, which is not repeated for as little.
   */
  private volatile long left;

  private volatile boolean mapped;

  /** The revision that the files are of, and its stamp. */
  public record Label(long revision, String stamp) {}

  /** A snapshot from the files, and the stamp of its revision. */
  public record Kept(String stamp, CaseBase cases) {}

  /** The snapshots that it gives are of the kind of the empty one. */
  public IndexCache(Optional<CacheFolder> folder, CaseBase empty) {
    this(folder, empty, folder.isPresent() ? WORTH_KEEPING : WORTH_PARKING);
  }

  /** One that moves a snapshot to files once so many bytes of it wait. */
  IndexCache(Optional<CacheFolder> folder, CaseBase empty, long threshold) {
    this.threshold = threshold;
    this.folder = folder;

    scratch =
        folder.orElseGet(() -> new CacheFolder(Path.of(System.getProperty("java.io.tmpdir"))));
    files = new IndexFiles(scratch, empty);
  }

  /** Begins an edit that may be larger than the heap. */
  public CaseBase.Edit edit(CaseBase cases) {
    return cases.edit(scratch);
  }

  /** The snapshot in the files, if their label passes a test. */
  public Optional<Kept> open(Predicate<Label> wanted) {
    for (int attempt = 0; attempt < ATTEMPTS && folder.isPresent() && files.exist(); attempt++) {
      try {
        Optional<Kept> kept = files.read(wanted);
        if (kept.isPresent()) {
          mapped = true;
        }
        return kept;
      } catch (IOException e) {
        // A missing file may have been replaced since the tree was read.
        if (!(e instanceof NoSuchFileException)) {
          warn("is built anew", e);
          break;
        }
      }
    }
    return Optional.empty();
  }

  /** Deletes the files unless their label passes a test, and tells whether it did pass. */
  public boolean dropUnless(Predicate<Label> sound) {
    if (folder.isEmpty() || isLabelled(sound)) {
      return true;
    }
    try {
      scratch.change(
          PATIENCE,
          () -> {
            if (!isLabelled(sound)) {
              scratch.keepOnly(Set.of());
            }
          });
    } catch (IOException e) {
      warn("is outdated, and should be deleted", e);
    }
    return false;
  }

  /**
   * Moves a snapshot to files, if enough of it has changed to be worth that.
   *
   * @param anew whether the files that it was in may be gone
   * @param allowed tells, while no other process can change the files, whether it may be kept
   */
  public void keep(CaseBase cases, String stamp, boolean anew, BooleanSupplier allowed) {
    if (!park(cases, anew)) {
      return;
    }
    try {
      if (folder.isPresent()) {
        scratch.change(
            Duration.ZERO,
            () -> {
              if (allowed.getAsBoolean()) {
                files.write(cases, stamp);
              }
            });
      }
      left =
          cases
              .leaves()
              .filter(leaf -> leaf.mapped().isEmpty())
              .mapToLong(leaf -> leaf.weight)
              .sum();
    } catch (IOException e) {
      left = waiting(cases, false);
      warn("is not kept, so the next opening builds it again", e);
    }
  }

  /** Whether any snapshot of its own has been in files. */
  public boolean isMapped() {
    return mapped;
  }

  /**
   * Lets go of the files that only earlier snapshots are in. A deleted file stays on the disk while
   * it is mapped, and Java unmaps one only in a collection; so one is asked for, once the searches
   * that are under way have ended.
   */
  public void releaseAllBut(CaseBase cases) {
    cases.forgetCensuses();
    if (RELEASING.compareAndSet(false, true)) {
      CompletableFuture.delayedExecutor(RELEASE_SECONDS, TimeUnit.SECONDS, Runnable::run)
          .execute(
              () -> {
                RELEASING.set(false);
                System.gc();
              });
    }
  }

  /** Does the slow part of keeping a snapshot that is not yet the store's. */
  public void prepare(CaseBase cases) {
    park(cases, false);
  }

  private boolean park(CaseBase cases, boolean anew) {
    boolean worth = waiting(cases, anew) >= 2 * left + threshold;
    if (worth) {
      mapped = true;
      cases.leaves().toList().parallelStream().forEach(leaf -> leaf.park(scratch));
    }
    return worth;
  }

  private long waiting(CaseBase cases, boolean anew) {
    return cases
        .leaves()
        .filter(
            leaf ->
                leaf.mapped()
                    .map(file -> folder.isPresent() && (anew || file.name().isEmpty()))
                    .orElse(true))
        .mapToLong(leaf -> leaf.weight)
        .sum();
  }

  private boolean isLabelled(Predicate<Label> sound) {
    try {
      return sound.test(files.label());
    } catch (IOException missingOrDamaged) {
      return false;
    }
  }

  private void warn(String result, IOException cause) {
    LoggerFactory.getLogger(IndexCache.class)
        .warn("The index in {} {}: {}", scratch.path(), result, cause.toString());
  }
}
