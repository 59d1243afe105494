package dev.precedent.store;

import dev.precedent.testing.Folder;
import dev.precedent.testing.Needs;
import dev.precedent.testing.Waiting;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Properties;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** The same contract through PgBouncer, which gives each transaction any backend. */
class PgBouncerContractTest extends StoreContract {
  private static Process pooler;
  private static String address;

  @BeforeAll
  static void startThePooler(@TempDir Path folder) throws IOException {
    Properties direct = org.postgresql.Driver.parseURL(Needs.postgres(), null);
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
    Path settings =
        new Folder(folder)
            .file(
                "pgbouncer.ini",
                """
                [databases]
                postgres = host=127.0.0.1 port=%s user=%s password=%s
                [pgbouncer]
                listen_addr = 127.0.0.1
                listen_port = %d
                unix_socket_dir =
                auth_type = any
                pool_mode = transaction
                server_round_robin = 1
                ignore_startup_parameters = extra_float_digits
                %s
                """
                    .formatted(
                        direct.get("PGPORT"),
                        direct.get("user"),
                        direct.get("password"),
                        port,
                        System.getProperty("user.name").equals("root") ? "user = postgres" : ""));
    pooler =
        new ProcessBuilder(Needs.program("pgbouncer").toString(), "-q", settings.toString())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    address = "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=precedent";
    Waiting.until(
        () -> {
          try (Socket listening = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return listening.isConnected();
          } catch (IOException notYet) {
            return false;
          }
        },
        listens -> listens);
  }

  @AfterAll
  static void stopThePooler() {
    if (pooler != null) {
      pooler.destroy();
    }
  }

  @Override
  String newStore() {
    return address + Needs.postgres().replaceFirst(".*&", "&");
  }
}
