package dev.precedent.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.model.StoreException;
import dev.precedent.testing.Needs;
import java.util.UUID;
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
}
