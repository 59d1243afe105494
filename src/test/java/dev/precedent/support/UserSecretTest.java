package dev.precedent.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UserSecretTest {
  @TempDir Path path;

  @Test
  void itIsMadeOnceAndNotUsedIfOthersCanReadIt() throws IOException {
    Optional<String> secret = UserSecret.in(path.resolve("one"));

    assertThat(secret)
        .isPresent()
        .isEqualTo(UserSecret.in(path.resolve("one")))
        .isNotEqualTo(UserSecret.in(path.resolve("other")));
    Files.setPosixFilePermissions(
        path.resolve("one/secret.cached"), PosixFilePermissions.fromString("rw-r--r--"));
    assertThat(UserSecret.in(path.resolve("one"))).isEmpty();
  }
}
