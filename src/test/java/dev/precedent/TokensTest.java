package dev.precedent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.inference.InitOptions;
import dev.precedent.model.Note;
import dev.precedent.model.Role;
import dev.precedent.model.access.Expiry;
import dev.precedent.model.history.Event;
import dev.precedent.testing.Folder;
import dev.precedent.testing.Output;
import dev.precedent.testing.Waiting;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What ends with a token. */
class TokensTest {
  @TempDir Path parent;
  private Path path;
  private Service service;

  @BeforeEach
  void open() {
    path =
        Folder.pumps(parent.resolve("pumps"))
            .rule("All", "revise", "Problem()", "insert( new Review( \"All\" ) );")
            .path();
    service = Service.open(path);
    service.publisher().publish("");
  }

  @AfterEach
  void close() {
    service.close();
  }

  @Test
  void revokingReleasesItsClaimsAndNoOthers() {
    service.tokens().create("desk", Role.REVIEWER, "");
    String own = claimedBy("desk");
    String other = claimedBy("ward");

    service.tokens().revoke("desk", "admin");

    assertThat(claimant(own)).isEmpty();
    assertThat(claimant(other)).contains("ward");
    assertThat(service.events().after(0, 9, List.of("review.released")).items())
        .map(Event::decision)
        .containsExactly(own);
    assertThatThrownBy(() -> reviewer("desk").reviews().claim(own))
        .hasMessageContaining("has ended");
  }

  @Test
  void anExpiredTokenTakesItsSessionsAndClaimsWithIt() {
    String id = claimedBy("desk");
    String secret =
        service.tokens().create("desk", Role.REVIEWER, "", Instant.now().plusSeconds(3)).token();
    service.sessions().open(secret, "cookie");

    Waiting.until(() -> service.tokens().find(secret), Optional::isEmpty);

    assertThat(service.sessions().find("cookie")).isEmpty();
    assertThat(service.sessions().open(secret, "another")).isFalse();
    assertThat(claimant(id)).isEmpty();
    service.tokens().create("desk", Role.REVIEWER, "");
    service.tokens().catchUp();
    assertThat(service.events().after(0, 9, List.of("token.expired", "review.released")).items())
        .map(Event::type)
        .containsExactly("token.expired", "review.released");
    assertThat(reviewer("ward").reviews().accept(id, Note.NONE).outcomes()).hasSize(1);
  }

  @Test
  void anExpiryIsASpanADateOrATimeInTheFuture() {
    assertThat(
            Output.of(
                    "token",
                    "create",
                    path,
                    "--name",
                    "desk",
                    "--role",
                    "asker",
                    "--expires",
                    "2999-01-31")
                .out())
        .contains("as asker, until 2999-01-31 00:00");
    assertThat(Output.of("token", "list", path).out()).contains("2999-01-31");
    assertThat(Expiry.parse("2999-01-31T01:00:00+01:00")).isEqualTo("2999-01-31T00:00:00Z");
    assertThat(List.of("30min", "12h", "90d", "P91D")).map(Expiry::parse).isSorted();
    assertThat(List.of("soon", "2001-01-01", "0d", "P99999999999999D", "P9999999D"))
        .allMatch(
            bad ->
                Output.of(
                            "token",
                            "create",
                            path,
                            "--name",
                            "a",
                            "--role",
                            "asker",
                            "--expires",
                            bad)
                        .status()
                    == 2);
  }

  @Test
  void aTokenEndsInEveryDomainThatItsHolderBegan() {
    String secret = signIn();
    try (Service fans = beside(service, "fans");
        Service belts = beside(fans, "belts")) {
      String other = fans.tokens().create("other", Role.ADMIN, "").token();
      assertThat(belts.tokens().find(secret)).isPresent();

      assertThat(Output.of("token", "revoke", path, "maker").out()).contains("fans", "belts");

      assertThat(List.of(fans, belts))
          .allMatch(
              each ->
                  each.tokens().find(secret).isEmpty() && each.sessions().find("cookie").isEmpty());
      assertThat(fans.tokens().find(other)).isPresent();
    }
  }

  @Test
  void aDomainThatHasMovedIsNamed() throws IOException {
    signIn();
    beside(service, "fans").close();
    Files.move(parent.resolve("fans"), parent.resolve("elsewhere"));

    assertThat(service.tokens().revoke("maker", "").notFound()).containsExactly("fans");
    assertThat(parent.resolve("fans")).doesNotExist();
  }

  private String signIn() {
    String secret = service.tokens().create("maker", Role.ADMIN, "").token();
    service.sessions().open(secret, "cookie");
    return secret;
  }

  @Test
  void aDomainWhoseBeginningFailsLeavesNoFolderInTheWay(@TempDir Path home) {
    try (Service unsigned = Service.open(Folder.pumps(home.resolve("pumps")).path())) {
      assertThatThrownBy(() -> beside(unsigned, "lamps")).hasMessageContaining("session has ended");

      assertThat(home.resolve("lamps")).doesNotExist();
      assertThat(unsigned.begunBeside()).isEmpty();
    }
  }

  private static Service beside(Service from, String name) {
    Upload file =
        new Upload(
            "cases.csv",
            "size,kind\n1,low\n2,low\n8,high\n9,high\n".getBytes(StandardCharsets.UTF_8));
    from.beginBeside(name, file, given -> InitOptions.of(given, "kind"), "cookie");
    return from.openBeside(name).orElseThrow();
  }

  private Reasoner reviewer(String name) {
    return service.reasoner(new Caller(name, "", Role.REVIEWER));
  }

  private String claimedBy(String name) {
    return reviewer(name)
        .reviews()
        .claim(reviewer(name).solve(Map.of("flow", 100, "head", 50)).id())
        .id();
  }

  private Optional<String> claimant(String id) {
    return service.reasoner(Caller.NOBODY).reviews().find(id).map(review -> review.claimant());
  }
}
