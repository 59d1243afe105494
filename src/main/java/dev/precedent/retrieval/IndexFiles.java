package dev.precedent.retrieval;

import dev.precedent.model.Case;
import dev.precedent.model.Hull;
import dev.precedent.model.Json;
import dev.precedent.support.Build;
import dev.precedent.support.BytesIn;
import dev.precedent.support.BytesOut;
import dev.precedent.support.CacheFolder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * A snapshot in a folder. Each leaf is a file, and one more lists them in their tree; so a change
 * rewrites few. Reading throws if any is missing or damaged.
 *
 * @param empty a snapshot of the kind that is wanted
 */
record IndexFiles(CacheFolder folder, CaseBase empty) {
  private static final String TREE = "tree";

  boolean exist() {
    return folder.has(TREE);
  }

  IndexCache.Label label() throws IOException {
    return label(new BytesIn(folder.readSealed(TREE)));
  }

  private static IndexCache.Label label(BytesIn in) {
    return new IndexCache.Label(in.number(), in.text());
  }

  /** Empty if they are of other knowledge or another build, or if their label fails a test. */
  Optional<IndexCache.Kept> read(Predicate<IndexCache.Label> wanted) throws IOException {
    BytesIn in = new BytesIn(folder.readSealed(TREE));
    IndexCache.Label label = label(in);
    return in.text().equals(key()) && wanted.test(label)
        ? Optional.of(new IndexCache.Kept(label.stamp(), readCases(in, label.revision())))
        : Optional.empty();
  }

  /**
   * Writes those of its leaves that are not there yet, which must be parked, and deletes all other
   * files.
   */
  void write(CaseBase cases, String stamp) throws IOException {
    Set<String> there = folder.names();
    Set<String> needed = new HashSet<>(Set.of(TREE));
    BytesOut out = new BytesOut(0).number(cases.revision()).text(stamp).text(key());
    out.text(cases.builder.key()).number(cases.leaves().count());
    for (Leaf leaf : cases.leaves().toList()) {
      Leaf.Mapped file = leaf.mapped().orElseThrow(() -> new IOException("the disk takes no more"));
      if (!there.contains(file.name())) {
        // A leaf keeps its name, so that other processes which have it need not write it again.
        String name = file.name().isEmpty() ? UUID.randomUUID().toString() : file.name();
        folder.write(name, file.bytes());
        file = new Leaf.Mapped(folder.read(name), name, file.checksum());
        leaf.moveTo(file);
      }
      needed.add(file.name());
      out.text(file.name()).number(file.checksum());
    }
    write(cases.root, out);
    write(cases.corrected, out);
    out.number(cases.regions.size);
    cases.regions.all().forEach(member -> write(member.block.toCase(0), out));
    folder.writeSealed(TREE, out.bytes());
    folder.keepOnly(needed);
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

  private CaseBase readCases(BytesIn in, long revision) throws IOException {
    boolean shaped = in.text().equals(empty.builder.key());
    List<Leaf.Mapped> files = new ArrayList<>();
    for (int rest = in.count(); rest > 0; rest--) {
      String name = in.text();
      files.add(new Leaf.Mapped(folder.read(name), name, in.number()));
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
                    node, Set.of(), new RowPile(empty.layout, Optional.of(folder)), new int[0]);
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
}
