package dev.precedent.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.Reasoner;
import dev.precedent.model.Case;
import dev.precedent.model.Decision;
import dev.precedent.model.Json;
import dev.precedent.model.StoreException;
import dev.precedent.testing.Folder;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StoreTest {
  private static final Map<String, Object> PROBLEM =
      Map.of("flow", 150, "head", 60, "fluid", "water");

  @TempDir Path path;

  @Test
  void aStoredDecisionHoldsNoValueOfItsPrecedents() throws SQLException {
    Decision decision =
        Folder.pumps(path)
            .rule(
                "Plus", "adapt", "Precedent( $s : solution )", "$s.setPower( $s.getPower() + 1 );")
            .solve(PROBLEM);
    assertThat(Json.write(decision)).contains(":33.25", ":190.0", "\"oil\"");
    assertThat(sql("SELECT body FROM decisions")).doesNotContain(":33.25", ":190.0", "\"oil\"");
  }

  @Test
  void theFoldersCasesFillANewStoreOnce() {
    Folder folder = Folder.pumps(path);
    folder.use(reasoner -> Stream.of("a", "b", "c").map(reasoner.cases()::retire).toList());
    assertThat(folder.cases()).isEmpty();
  }

  @Test
  void aStoreFromANewerReleaseIsRefused() throws SQLException {
    Folder folder = Folder.pumps(path);
    folder.cases();
    sql("PRAGMA user_version = 99");
    assertThatThrownBy(folder::open)
        .isInstanceOf(StoreException.class)
        .hasMessageContaining("newer release");
  }

  @Test
  void aFileThatIsNoDatabaseIsRefusedAndLeftAlone() {
    Folder folder = Folder.pumps(path).with("precedent.db", "my notes ".repeat(100));
    assertThatThrownBy(folder::open)
        .isInstanceOf(StoreException.class)
        .hasMessageContaining("not a store");
    assertThat(folder.text("precedent.db")).isEqualTo("my notes ".repeat(100));
  }

  @Test
  void twoDomainsCannotShareOneDatabase() {
    String url = "jdbc:sqlite:" + path.resolve("elsewhere.db");
    Reasoner.open(Folder.pumps(path).path(), url).close();
    assertThat(path.resolve("precedent.db")).doesNotExist();
    Folder.pumps(path).with("domain.yaml", Folder.PUMPS.replace("pumps", "fans"));
    assertThatThrownBy(() -> Reasoner.open(path, url))
        .hasMessageContaining("holds the domain \"pumps\"");
  }

  @Test
  void aFolderMayHaveAnyName() {
    Folder folder = Folder.pumps(path.resolve("a b?mode=ro#%41"));
    assertThat(folder.cases()).hasSize(3);
    assertThat(folder.path().resolve("precedent.db")).isNotEmptyFile();
  }

  @ParameterizedTest
  @CsvSource({
    "'low, medium', 'slight, medium', no value \"low\"",
    "'wear: ', 'worn: ', 'they have wear, which it lacks, and none has worn'"
  })
  void anEditThatNoLongerFitsTheCasesIsCaughtAndLosesNothing(
      String before, String after, String message) {
    Folder folder = Folder.pumps(path);
    List<Case> cases = folder.cases();
    assertThatThrownBy(
            () -> folder.with("domain.yaml", Folder.PUMPS.replace(before, after)).solve(PROBLEM))
        .hasMessageContaining(message);
    assertThat(folder.cases()).isEqualTo(cases);
  }

  private String sql(String text) throws SQLException {
    try (Connection connection =
            DriverManager.getConnection("jdbc:sqlite:" + path.resolve("precedent.db"));
        Statement statement = connection.createStatement();
        ResultSet rows = statement.execute(text) ? statement.getResultSet() : null) {
      return rows != null && rows.next() ? rows.getString(1) : "";
    }
  }
}
