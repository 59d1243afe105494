package dev.precedent.server;

import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.config.SizeUnit;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** Sets Jetty up so that no client can hold a thread by being slow. */
final class Transport {
  /**
   * Beside those of the calls, for finding out who calls, for refusing, and for pages that need no
   * token.
   */
  private static final int ENTRANCE_THREADS = 32;

  /** Beside all those, for the health checks and for Jetty itself. */
  private static final int SPARE_THREADS = 32;

  /** A JWT that lists many groups is long. */
  private static final int HEADER_BYTES = 16 << 10;

  private final QueuedThreadPool pool;
  private final ReplyWriter replies;

  Transport(int maxRequests, Credentials credentials) {
    pool = new QueuedThreadPool(maxRequests + ENTRANCE_THREADS + SPARE_THREADS);
    WorkQueue queue = new WorkQueue(maxRequests + ENTRANCE_THREADS, pool);
    // Javalin adds its servlet to the innermost sequence.
    replies =
        new ReplyWriter(new BodyCollector(new Handler.Sequence(), queue, credentials::allowance));
  }

  void configure(JavalinConfig config) {
    config.http.maxRequestSize = Call.FILE_BYTES;
    config.jetty.multipartConfig.maxInMemoryFileSize(Call.FILE_BYTES, SizeUnit.BYTES);
    config.startup.showJavalinBanner = false;
    config.startup.showOldJavalinVersionWarning = false;
    config.startup.startupWatcherEnabled = false;
    config.http.prefer405over404 = true;
    config.http.compressionStrategy = CompressionStrategy.NONE;
    config.jetty.threadPool = pool;
    config.jetty.modifyServer(
        jetty -> {
          jetty.setHandler(replies);
          jetty.setErrorHandler(new MalformedRequests());
        });
    config.jetty.modifyHttpConfiguration(
        jetty -> {
          jetty.setSendServerVersion(false);
          jetty.setRequestHeaderSize(HEADER_BYTES);
          // A case's id may hold a slash or a percent sign, which its address then escapes.
          jetty.setUriCompliance(
              UriCompliance.DEFAULT.with(
                  "ids",
                  UriCompliance.Violation.AMBIGUOUS_PATH_SEPARATOR,
                  UriCompliance.Violation.AMBIGUOUS_PATH_ENCODING,
                  UriCompliance.Violation.SUSPICIOUS_PATH_CHARACTERS));
        });
    config.jetty.modifyServletContextHandler(
        context -> context.getServletHandler().setDecodeAmbiguousURIs(true));
  }

  /** Lets the replies that are on their way leave. */
  void finish() {
    replies.finish();
  }
}
