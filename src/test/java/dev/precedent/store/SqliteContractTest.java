package dev.precedent.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.Caller;
import dev.precedent.Reasoner;
import dev.precedent.Service;
import dev.precedent.model.Note;
import dev.precedent.model.history.DecisionSummary;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SqliteContractTest extends StoreContract {
  @Override
  String newStore() {
    return Store.urlOf(path.resolve(UUID.randomUUID() + ".db"));
  }

  @Test
  void anErasedCaseLeavesNoByteWhileAnotherProcessHasTheStoreOpen() throws IOException {
    try (Reasoner other = open();
        Service service = service()) {
      String id =
          other
              .as(new Caller("ward", "key"))
              .solve(Map.of("flow", 123.456789, "head", 50), "patient-Zebedee")
              .id();
      other.reviews().correct(id, Map.of("power", 987.654321), new Note("ann", "Told by Zebedee"));
      other.as(new Caller("ward", "later")).solve(Map.of("flow", 120, "head", 50));
      assertThat(bytes()).contains("Zebedee", "123.456789", "987.654321", id);

      service.erase(id, "ann");

      assertThat(bytes()).doesNotContain("Zebedee", "123.456789", "987.654321", id);
    }
  }

  private String bytes() throws IOException {
    StringBuilder all = new StringBuilder();
    try (Stream<Path> files = Files.list(path)) {
      for (Path file : files.filter(each -> each.toString().matches(".*\\.db(-wal)?")).toList()) {
        all.append(Files.readString(file, StandardCharsets.ISO_8859_1));
      }
    }
    return all.toString();
  }

  @Test
  void aStoreThatAUrlNamesIsPrivate() throws IOException {
    Store.at("jdbc:sqlite:" + path.resolve("plain name.db"), "pumps").close();
    Store.at(Store.urlOf(path.resolve("uri name.db")), "pumps").close();

    for (String name : List.of("plain name.db", "uri name.db")) {
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path.resolve(name))))
          .isEqualTo("rw-------");
    }
  }

  @Test
  void whereverRowsHaveMovedAnErasureLeavesNoByte() throws IOException {
    Random random = new Random(1);
    try (Reasoner reasoner = open();
        Service service = service()) {
      Map<String, String> keys = new LinkedHashMap<>();
      for (int i = 0; i < 400; i++) {
        String key = "patient-" + Long.toHexString(random.nextLong()).repeat(1 + random.nextInt(9));
        keys.put(reasoner.solve(Map.of("flow", i, "head", 50), key).id(), key);
      }
      for (String id : keys.keySet().stream().filter(any -> random.nextInt(10) == 0).toList()) {
        service.erase(id, "ann");
        assertThat(Stream.of(id, keys.get(id)).filter(bytes()::contains)).isEmpty();
      }
    }
  }

  @Test
  void aFullStoreLosesNothingAndIsNotReady() {
    open().close();
    try (Service service = Service.open(path, url + "?max_page_count=120")) {
      service.publisher().publish("");
      service.requireWritable();
      Reasoner reasoner = service.reasoner(Caller.NOBODY);
      List<String> acknowledged = new ArrayList<>();

      assertThatThrownBy(
              () ->
                  IntStream.range(0, 999)
                      .forEach(
                          i -> acknowledged.add(reasoner.solve(Map.of("flow", i, "head", 1)).id())))
          .hasMessageContaining("the disk is full");
      assertThatThrownBy(service::requireWritable).hasMessageContaining("the disk is full");
      assertThat(reasoner.decisions().latest(999))
          .extracting(DecisionSummary::id)
          .isNotEmpty()
          .containsExactlyInAnyOrderElementsOf(acknowledged);
    }
  }
}
