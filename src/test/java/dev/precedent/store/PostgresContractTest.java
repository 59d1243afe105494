package dev.precedent.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.Reasoner;
import dev.precedent.Service;
import dev.precedent.model.Note;
import dev.precedent.model.StoreException;
import dev.precedent.testing.Needs;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class PostgresContractTest extends StoreContract {
  @Override
  String newStore() {
    return Needs.postgres();
  }

  @Test
  void domainsShareADatabaseInSchemasOfTheirOwn() {
    String database = newStore().replaceFirst("&currentSchema=.*", "");
    String name = "Pumps " + UUID.randomUUID();
    try (Store one = Store.at(database, name);
        Store other = Store.at(database, name.replace(' ', '-'))) {
      assertThat(one.name()).isNotEqualTo(other.name()).doesNotContain("password");
    }
  }

  @Test
  void aFailureNamesItsCauseAndNoPassword() {
    assertThatThrownBy(() -> Store.at(newStore().replace("password=", "password=wrong"), "pumps"))
        .isInstanceOf(StoreException.class)
        .hasMessageContaining("authentication failed")
        .hasMessageNotContaining("wrong");
  }

  @Test
  void anErasedIdIsInNoStatistics() {
    try (Reasoner reasoner = open();
        Service service = service();
        Store store = Store.at(url, "pumps")) {
      String id = reasoner.solve(Map.of("flow", 1, "head", 1), "Zebedee").id();
      reasoner.reviews().accept(id, Note.NONE);
      reasoner
          .reviews()
          .reject(
              reasoner
                  .decisions()
                  .answer(
                      reasoner.solve(Map.of("flow", 2, "head", 1), "Zebedee").id(),
                      Map.of("hot", true))
                  .id(),
              Note.NONE);
      Supplier<String> samples =
          () ->
              store.read(
                  tables ->
                      tables
                          .handle
                          .select(
                              "SELECT CONCAT(most_common_vals, histogram_bounds) FROM pg_stats"
                                  + " WHERE schemaname = ?",
                              url.replaceFirst(".*currentSchema=", ""))
                          .mapTo(String.class)
                          .list()
                          .toString());
      store.read(
          tables ->
              Migrations.tables().stream()
                  .mapToInt(table -> tables.handle.execute("ANALYZE " + table))
                  .sum());
      assertThat(samples.get()).contains(id, "Zebedee");

      service.erase(id, "ann");
      assertThat(samples.get()).doesNotContain(id);
      service.erase(reasoner.decisions().latest(1).get(0).id(), "ann");
      assertThat(samples.get()).doesNotContain("Zebedee");
      assertThat(reasoner.cases().count()).isEqualTo(3);
    }
  }

  @Test
  void aPausedReadHasNoTimeLimit() {
    try (Store store = Store.at(url, "pumps")) {
      store.write(tables -> tables.settings().put("a", "b"));
      String limit =
          store.scan(
              tables ->
                  tables
                      .handle
                      .select("SHOW idle_in_transaction_session_timeout")
                      .mapTo(String.class)
                      .one());
      assertThat(limit).isEqualTo("0");
    }
  }
}
