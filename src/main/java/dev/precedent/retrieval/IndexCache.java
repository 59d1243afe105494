package dev.precedent.retrieval;

import dev.precedent.model.Case;
import dev.precedent.model.Hull;
import dev.precedent.model.Json;
import dev.precedent.support.Build;
import dev.precedent.support.BytesIn;
import dev.precedent.support.BytesOut;
import dev.precedent.support.CacheFolder;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/**
 * Keeps a large index off the heap and, where a store has a folder for it, from one opening to the
 * next. Each leaf is a file, and one more lists them in their tree; so a change rewrites few. Files
 * that are damaged, or were made for other knowledge or by another build, count as missing.
 */
public final class IndexCache {
  private static final String TREE = "tree";

  /** Fewer bytes of rows than this are as soon loaded from the store. */
  private static final long WORTH_KEEPING = 1 << 20;

  /** Without a folder, so many bytes of rows may stay on the heap. */
  private static final long WORTH_PARKING = Runtime.getRuntime().maxMemory() / 8;

  private static final Duration PATIENCE = Duration.ofSeconds(2);
  private static final int ATTEMPTS = 3;

  private final Optional<CacheFolder> folder;
  private final CacheFolder scratch;
  private final CaseBase empty;
  private final long threshold;

  /**
   * So much was left on the heap or unwritten by the last try, which is not repeated for as little.
   */
  private volatile long left;

  /** The revision that the files are of, and its stamp. */
  public record Label(long revision, String stamp) {}

  /** The snapshots that it gives are of the kind of the empty one. */
  public IndexCache(Optional<CacheFolder> folder, CaseBase empty) {
    this(folder, empty, folder.isPresent() ? WORTH_KEEPING : WORTH_PARKING);
  }

  /** One that moves a snapshot to files once so many bytes of it wait. */
  IndexCache(Optional<CacheFolder> folder, CaseBase empty, long threshold) {
    this.threshold = threshold;
    this.folder = folder;
    this.empty = empty;
    scratch =
        folder.orElseGet(() -> new CacheFolder(Path.of(System.getProperty("java.io.tmpdir"))));
  }

  /** Begins an edit that may be larger than the heap. */
  public CaseBase.Edit edit(CaseBase cases) {
    return cases.edit(scratch);
  }

  /** The snapshot in the files, with its stamp, if their label passes a test. */
  public Optional<Map.Entry<String, CaseBase>> open(Predicate<Label> wanted) {
    for (int attempt = 0; attempt < ATTEMPTS && hasTree(); attempt++) {
      try {
        BytesIn in = tree();
        Label label = label(in);
        return in.text().equals(key()) && wanted.test(label)
            ? Optional.of(Map.entry(label.stamp, read(in, label.revision)))
            : Optional.empty();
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
                write(cases, stamp);
              }
            });
      }
      left =
          leaves(cases)
              .filter(leaf -> leaf.mapped().isEmpty())
              .mapToLong(leaf -> leaf.weight)
              .sum();
    } catch (IOException e) {
      left = waiting(cases, false);
      warn("is not kept, so the next opening builds it again", e);
    }
  }

  /** Does the slow part of keeping a snapshot that is not yet the store's. */
  public void prepare(CaseBase cases) {
    park(cases, false);
  }

  private boolean park(CaseBase cases, boolean anew) {
    boolean worth = waiting(cases, anew) >= 2 * left + threshold;
    if (worth) {
      leaves(cases).toList().parallelStream().forEach(leaf -> leaf.park(scratch));
    }
    return worth;
  }

  private long waiting(CaseBase cases, boolean anew) {
    return leaves(cases)
        .filter(
            leaf ->
                leaf.mapped()
                    .map(file -> folder.isPresent() && (anew || file.name().isEmpty()))
                    .orElse(true))
        .mapToLong(leaf -> leaf.weight)
        .sum();
  }

  private static Stream<Leaf> leaves(CaseBase cases) {
    return Stream.concat(cases.root.leaves(), cases.corrected.leaves());
  }

  private void write(CaseBase cases, String stamp) throws IOException {
    Set<String> there = scratch.names();
    Set<String> needed = new HashSet<>(Set.of(TREE));
    BytesOut out = new BytesOut(0).number(cases.revision()).text(stamp).text(key());
    out.text(cases.builder.key()).number(leaves(cases).count());
    for (Leaf leaf : leaves(cases).toList()) {
      Leaf.Mapped file = leaf.mapped().orElseThrow(() -> new IOException("the disk takes no more"));
      if (!there.contains(file.name())) {
        String name = UUID.randomUUID().toString();
        scratch.write(name, file.bytes());
        file = new Leaf.Mapped(scratch.read(name), name, file.checksum());
        leaf.moveTo(file);
      }
      needed.add(file.name());
      out.text(file.name()).number(file.checksum());
    }
    write(cases.root, out);
    write(cases.corrected, out);
    out.number(cases.regions.size);
    cases.regions.all().forEach(member -> write(member.block.toCase(0), out));
    scratch.writeSealed(TREE, out.bytes());
    scratch.keepOnly(needed);
  }

  private static void write(IndexNode node, BytesOut out) {
    out.number(node instanceof Leaf ? 0 : 1);
    if (node instanceof IndexNode.Branch branch) {
      branch.split().write(out);
      write(branch.left(), out);
      write(branch.right(), out);
    }
  }

  private static void write(Case general, BytesOut out) {
    out.text(Json.write(general))
        .text(general.constraints().hull().map(Json::write).orElse(""))
        .number(general.revision())
        .number(general.carriedFrom());
  }

  private CaseBase read(BytesIn in, long revision) throws IOException {
    boolean shaped = in.text().equals(empty.builder.key());
    List<Leaf.Mapped> files = new ArrayList<>();
    for (int rest = in.count(); rest > 0; rest--) {
      String name = in.text();
      files.add(new Leaf.Mapped(scratch.read(name), name, in.number()));
    }
    if (!files.parallelStream()
        .allMatch(file -> CacheFolder.checksum(file.bytes()) == file.checksum())) {
      throw new IOException("a file is damaged");
    }
    Iterator<Leaf> leaves =
        files.parallelStream().map(file -> new Leaf(empty.layout, file)).toList().iterator();
    UnaryOperator<IndexNode> shape =
        node ->
            shaped
                ? node
                : empty.builder.rebuild(
                    node, Set.of(), new RowPile(empty.layout, Optional.of(scratch)), new int[0]);
    IndexNode points = shape.apply(readNode(in, leaves));
    IndexNode corrections = shape.apply(readNode(in, leaves));
    List<RegionTree.Member> constrained = new ArrayList<>();
    for (int rest = in.count(); rest > 0; rest--) {
      constrained.add(new RegionTree.Member(readCase(in), empty.layout));
    }
    return empty.with(points, RegionTree.of(constrained), corrections, revision);
  }

  private IndexNode readNode(BytesIn in, Iterator<Leaf> leaves) {
    return in.count() == 0
        ? leaves.next()
        : new IndexNode.Branch(
            empty.layout, Split.read(in), readNode(in, leaves), readNode(in, leaves));
  }

  private static Case readCase(BytesIn in) {
    Case plain = Json.read(in.text(), Case.class);
    String hull = in.text();
    return new Case(
        plain.id(),
        plain.problem(),
        hull.isEmpty()
            ? plain.constraints()
            : plain.constraints().within(Json.read(hull, Hull.class)),
        plain.solution(),
        plain.explanation(),
        plain.standsFor(),
        plain.provenance(),
        in.number(),
        in.number());
  }

  private String key() {
    return Build.KEY + " " + empty.layout.key();
  }

  private boolean hasTree() {
    return folder.filter(own -> own.has(TREE)).isPresent();
  }

  private boolean isLabelled(Predicate<Label> sound) {
    try {
      return sound.test(label(tree()));
    } catch (IOException missingOrDamaged) {
      return false;
    }
  }

  private static Label label(BytesIn in) {
    return new Label(in.number(), in.text());
  }

  private BytesIn tree() throws IOException {
    return new BytesIn(scratch.readSealed(TREE));
  }

  private void warn(String result, IOException cause) {
    LoggerFactory.getLogger(IndexCache.class)
        .warn("The index in {} {}: {}", scratch.path(), result, cause.toString());
  }
}
