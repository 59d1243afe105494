package dev.precedent.workspace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precedent.Reasoner;
import dev.precedent.Service;
import dev.precedent.knowledge.Domain;
import dev.precedent.model.Decision;
import dev.precedent.model.Precedent;
import dev.precedent.store.Store;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Needs;
import dev.precedent.testing.Samples;
import dev.precedent.testing.Waiting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The index on disk, through the calls that users make. */
class KeptIndexTest {
  private static final String DOMAIN =
      """
      format: 1
      name: pumps
      problem:
        flow:  {type: number, range: [0, 100]}
        twice: {type: number, range: [0, 200], formula: "2 * flow"}
        wear:  {type: ordinal, values: [low, high]}
        day:   {type: date, range: [2024-01-01, 2024-12-31]}
        parts: {type: set, values: [seal, shaft]}
        note:  {type: text}
      solution:
        fault: {type: category, values: [worn, clogged]}
      """;
  private static final Map<String, Object> PROBLEM =
      Map.of("flow", 40, "wear", "low", "note", "the seal of pump Zebedee7x drips");

  @TempDir Path path;

  @Test
  void theNextOpeningReadsNoCaseFromTheStore() throws SQLException {
    Folder folder = pumps("a");
    List<Precedent> first = folder.use(KeptIndexTest::found);
    try (Connection store =
            DriverManager.getConnection("jdbc:sqlite:" + folder.path().resolve(Store.FILE));
        Statement sql = store.createStatement()) {
      sql.execute("UPDATE cases SET problem = 'unreadable'");
    }

    assertThat(folder.use(KeptIndexTest::found)).isEqualTo(first);
  }

  @Test
  void anEarlierDecisionIsReplayedByTakingBackWhatChanged() throws SQLException {
    Folder folder = pumps("a");
    Random random = new Random(3);
    try (Reasoner reasoner = folder.open()) {
      List<Decision> made = new ArrayList<>();
      for (int round = 0; round < 12; round++) {
        made.add(reasoner.solve(PROBLEM));
        String cited = made.get(round).precedents().get(random.nextInt(2)).id();
        switch (round % 4) {
          case 0 -> reasoner.cases().retire(cited);
          case 1 -> reasoner.cases().edit(cited, Map.of("flow", random.nextInt(100)));
          case 2 -> reasoner.cases().edit("c" + (100 + round), PROBLEM);
          default ->
              reasoner
                  .cases()
                  .edit("c" + (200 + round), Map.of("flow", "0..99"), null, List.of("flow <= 60"));
        }
      }
      try (Connection store =
              DriverManager.getConnection("jdbc:sqlite:" + folder.path().resolve(Store.FILE));
          Statement sql = store.createStatement()) {
        sql.execute("UPDATE cases SET problem = 'unreadable' WHERE id = 'c1000'");
      }

      assertThat(made.stream().map(Decision::precedents).distinct()).hasSizeGreaterThan(8);
      assertThat(made)
          .allSatisfy(
              each -> assertThat(reasoner.decisions().replay(each.id()).differences()).isEmpty());
    }
  }

  @Test
  void itCatchesUpWithChangesAndFollowsEditedKnowledge() throws IOException {
    Folder folder = pumps("a");
    List<Consumer<Reasoner>> changes =
        List.of(
            reasoner -> reasoner.cases().retire("c7"),
            reasoner -> reasoner.cases().edit("c8", PROBLEM),
            reasoner ->
                reasoner.cases().edit("c9", Map.of("flow", "0..99"), null, List.of("flow <= 60")),
            reasoner -> folder.with(Domain.FILE, DOMAIN.replace("[0, 100]", "[0, 100], weight: 9")),
            reasoner -> folder.with(Domain.FILE, DOMAIN.replace("2 * flow", "100 - flow")),
            reasoner -> folder.with(Domain.FILE, DOMAIN.replace("low, high", "high, mid, low")),
            reasoner ->
                folder.with(
                    Domain.FILE, DOMAIN.replace("text}", "text, measure: {bm25: {grams: 0}}}")));
    for (Consumer<Reasoner> change : changes) {
      try (Reasoner reasoner = folder.open()) {
        found(reasoner);
        change.accept(reasoner);
      }
      List<Precedent> caughtUp = folder.use(KeptIndexTest::found);
      assertThat(folder.use(KeptIndexTest::found)).isEqualTo(caughtUp);
      PathUtils.deleteDirectory(cache(folder));

      assertThat(folder.use(KeptIndexTest::found)).isEqualTo(caughtUp);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"flipped", "cut", "empty", "deleted"})
  void aDamagedFileChangesNoAnswer(String damage) throws IOException {
    Folder folder = pumps("a");
    List<Precedent> first = folder.use(KeptIndexTest::found);
    Random random = new Random(1);
    for (int place = 0; place < files(cache(folder)).size(); place++) {
      Path file = files(cache(folder)).get(place);
      byte[] bytes = Files.readAllBytes(file);
      bytes[random.nextInt(bytes.length)] ^= 16;
      Files.delete(file);
      if (!damage.equals("deleted")) {
        Files.write(
            file,
            Arrays.copyOf(
                bytes,
                Map.of("cut", bytes.length / 2, "empty", 0).getOrDefault(damage, bytes.length)));
      }

      assertThat(folder.use(KeptIndexTest::found)).isEqualTo(first);
      assertThat(files(cache(folder))).hasSize(3).allMatch(each -> each.toFile().length() > 0);
    }
  }

  @Test
  void thatOfAnotherStoreIsNeitherUsedNorLeft() throws IOException {
    Folder folder = pumps("a");
    folder.use(KeptIndexTest::found);
    Folder small =
        new Folder(path.resolve("b"))
            .with(Domain.FILE, DOMAIN)
            .with("cases.csv", "id,flow,fault\nonly,3,worn\n");
    List<Precedent> own = small.use(KeptIndexTest::found);
    PathUtils.copyDirectory(cache(folder), Files.createDirectories(cache(small)));

    assertThat(small.use(KeptIndexTest::found)).isEqualTo(own).hasSize(1);
    assertThat(files(cache(small))).isEmpty();
  }

  @Test
  void thatOfADeletedStoreGoesAtTheNextOpeningButNoOtherFile() throws IOException {
    Folder folder = pumps("a");
    folder.use(KeptIndexTest::found);
    Path foreign = Files.writeString(cache(folder).resolve("notes.txt"), "mine");
    Files.delete(folder.path().resolve(Store.FILE));
    Files.delete(folder.path().resolve("cases.csv"));

    assertThat(folder.cases()).isEmpty();
    assertThat(files(cache(folder))).containsExactly(foreign);
  }

  @Test
  void aFolderThatCannotBeMadeCostsOnlyTime() {
    List<Precedent> usual = pumps("a").use(KeptIndexTest::found);

    assertThat(pumps("b").with(Store.FILE + "-cache", "a file").use(KeptIndexTest::found))
        .isEqualTo(usual);
  }

  @Test
  void itIsPrivateAndAnErasureReachesIt() throws IOException {
    Folder folder = pumps("a");
    try (Reasoner running = folder.open();
        Service service = Service.open(folder.path())) {
      assertThat(found(running)).extracting(Precedent::id).contains("c7");
      assertThat(holds(cache(folder), "Zebedee7x")).isTrue();
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(cache(folder))))
          .isEqualTo("rwx------");

      running.solve(PROBLEM);
      List<Path> before = new ArrayList<>(files(cache(folder)));
      assertThat(isStillMapped(before)).isTrue();

      service.erase("c7", "");

      assertThat(holds(cache(folder), "Zebedee7x")).isFalse();
      assertThat(holds(cache(folder), "Zebedee8x")).isTrue();
      assertThat(found(running))
          .isEqualTo(folder.use(KeptIndexTest::found))
          .extracting(Precedent::id)
          .doesNotContain("c7");
      assertThat(holds(cache(folder), "Zebedee7x")).isFalse();
      before.removeIf(Files::exists);
      assertThat(before).isNotEmpty();
      Waiting.until(() -> isStillMapped(before), still -> !still);
    }
  }

  @Test
  void aNodeOnPostgresKeepsOneOnlyIfAskedAndDropsWhatAnotherErased() throws IOException {
    Folder folder = pumps("a");
    String plain = Needs.postgres();
    Path disk = path.resolve("disk");
    String keeping = plain + "&cacheFolder=" + disk;
    try (Reasoner node = Reasoner.open(folder.path(), plain)) {
      found(node);
      assertThat(holds(path, "Zebedee7x")).isFalse();
    }
    try (Reasoner node = Reasoner.open(folder.path(), keeping)) {
      found(node);
      assertThat(holds(disk, "Zebedee7x")).isTrue();
    }
    try (Service other = Service.open(folder.path(), plain)) {
      other.publisher().publish("");
      other.erase("c7", "");
      try (Service node = Service.open(folder.path(), keeping)) {
        node.ready();
        assertThat(holds(disk, "Zebedee7x")).isFalse();
        assertThat(holds(disk, "Zebedee8x")).isTrue();
      }
    }
  }

  private static List<Precedent> found(Reasoner reasoner) {
    return reasoner.retrieve(PROBLEM, 400);
  }

  private Folder pumps(String name) {
    Random random = new Random(1);
    return new Folder(path.resolve(name))
        .with(Domain.FILE, DOMAIN)
        .with(
            "cases.csv",
            IntStream.range(0, 1200)
                .mapToObj(
                    i ->
                        "c%d,%d,%s,2024-03-%02d,seal,%s of pump Zebedee%dx,%s\n"
                            .formatted(
                                i,
                                i == 7 ? 40 : random.nextInt(100),
                                i % 2 == 1 ? "low" : "high",
                                1 + i % 28,
                                Samples.text(random),
                                i,
                                i % 3 == 0 ? "worn" : "clogged"))
                .collect(Collectors.joining("", "id,flow,wear,day,parts,note,fault\n", "")));
  }

  /** A deleted file is on the disk for as long as that is so. */
  private static boolean isStillMapped(List<Path> files) {
    Needs.require(Files.exists(Path.of("/proc/self/maps")), "Linux");
    String maps = new Folder(Path.of("/proc/self")).text("maps");
    return files.stream().anyMatch(file -> maps.contains(file.getFileName().toString()));
  }

  private static Path cache(Folder folder) {
    return folder.path().resolve(Store.FILE + "-cache/index");
  }

  private static List<Path> files(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(file -> Files.isRegularFile(file) && !file.endsWith("lock"))
          .sorted(Comparator.comparingLong(file -> file.toFile().length()))
          .toList();
    }
  }

  /** The index spells a text in UTF-16. */
  private static boolean holds(Path folder, String text) throws IOException {
    for (Path file : files(folder)) {
      if (Files.readString(file, ISO_8859_1)
          .contains(new String(text.getBytes(UTF_16LE), ISO_8859_1))) {
        return true;
      }
    }
    return false;
  }
}
