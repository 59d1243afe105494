package dev.precedent.cli.hosting;

import dev.precedent.Service;
import dev.precedent.Tokens;
import dev.precedent.cli.output.Terminal;
import dev.precedent.model.Json;
import dev.precedent.server.Server;
import dev.precedent.server.ServerOptions;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "serve",
    description = "Serve one domain or more over HTTP, until Ctrl-C.",
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {"  precedent serve heart", "  precedent serve heart pumps --port 9000 --watch"})
public final class ServeCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(
      arity = "1..*",
      paramLabel = "DIR",
      description =
          "The domains' folders. In an empty folder, the workbench starts domains from"
              + " spreadsheets.")
  List<Path> folders = new ArrayList<>();

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "${DEFAULT-VALUE} unless given; 0 takes a free one.")
  int port = ServerOptions.DEFAULT.port();

  @Option(
      names = "--host",
      paramLabel = "ADDRESS",
      description = "What to listen on; ${DEFAULT-VALUE}, this machine alone, unless given.")
  String host = ServerOptions.DEFAULT.host();

  @Option(names = "--watch", description = "Publish a folder whenever it is saved.")
  boolean watch;

  @Option(
      names = "--max-requests",
      paramLabel = "N",
      description = "How many calls may be under way; ${DEFAULT-VALUE} unless given.")
  int maxRequests = ServerOptions.DEFAULT.maxRequests();

  @Option(names = "--access-log", description = "Log every call, and not only those that fail.")
  boolean accessLog;

  @Mixin AccessFlags access;

  @Option(names = "--json", description = "Print the address, and any first token, as JSON.")
  boolean json;

  @Override
  public Integer call() throws InterruptedException {
    // Long work runs on its caller's thread and on this pool's, which leaves a core to the
    // decisions if there are three. With no thread in the pool, two callers can wait for each other
    // for ever.
    System.getProperties()
        .putIfAbsent(
            "java.util.concurrent.ForkJoinPool.common.parallelism",
            Integer.toString(Math.max(1, Runtime.getRuntime().availableProcessors() - 2)));

    ServerOptions options =
        new ServerOptions(host, port, watch, maxRequests, accessLog, access.options());
    List<Service> services = new ArrayList<>();
    CountDownLatch stopping = new CountDownLatch(1);
    CountDownLatch stopped = new CountDownLatch(1);
    try {
      folders.forEach(folder -> services.add(Service.openOrStart(folder)));
      try (Server server = new Server(services, options, spec.commandLine().getErr())) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(stopping, stopped)));
        announce(server, services);
        stopping.await();
      }
    } finally {
      services.forEach(Service::close);
      stopped.countDown();
    }
    return 0;
  }

  /** The token is made only once the server listens, so that a failed start does not use it up. */
  private void announce(Server server, List<Service> services) {
    String secret = Tokens.newSecret();
    List<String> begun =
        services.stream().filter(service -> begin(service, secret)).map(Service::name).toList();
    PrintWriter out = spec.commandLine().getOut();
    if (json) {
      out.println(
          Json.write(
              begun.isEmpty()
                  ? Map.of("address", server.address())
                  : new TreeMap<>(
                      Map.of("address", server.address(), "token", secret, "domains", begun))));
    } else {
      Terminal terminal = new Terminal(out);
      terminal.verbatim(
          "The workbench is at "
              + server.address()
              + ". The API is described at "
              + server.address()
              + "/docs");
      if (!begun.isEmpty()) {
        terminal.commands(
            "The administrator's token for "
                + String.join(", ", begun).replace(Service.START, "this server")
                + ". It is shown this once:",
            List.of(secret));
      }
    }
    out.flush();
  }

  /** An empty server holds nothing to protect yet, so a lost token costs only a restart. */
  private static boolean begin(Service service, String secret) {
    boolean empty = service.name().equals(Service.START) && service.begunBeside().isEmpty();
    return empty ? service.tokens().beginAnew(secret) : service.tokens().begin(secret);
  }

  private static void stop(CountDownLatch stopping, CountDownLatch stopped) {
    stopping.countDown();
    try {
      stopped.await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
