package dev.precedent.server;

import static java.util.Objects.requireNonNull;

import io.javalin.http.Context;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/**
 * Sends a reply's body after its handler has returned, so that a slow reader holds no thread and no
 * place.
 */
final class ReplyWriter extends Handler.Wrapper {
  private static final String REPLY = ReplyWriter.class.getName();
  private static final Duration LAST_WAIT = Duration.ofSeconds(10);

  private final AtomicInteger unsent = new AtomicInteger();

  /** A response that keeps a body which it is given, in place of the servlet's empty one. */
  private final class Deferred extends Response.Wrapper {
    private volatile @Nullable ByteBuffer body;

    Deferred(Request request, Response response) {
      super(request, response);
    }

    void keep(byte[] bytes) {
      if (body == null) {
        unsent.incrementAndGet();
      }
      body = ByteBuffer.wrap(bytes);
    }

    @Override
    public void write(boolean last, ByteBuffer content, Callback callback) {
      if (body == null) {
        super.write(last, content, callback);
      } else {
        callback.succeeded();
      }
    }

    void send(Callback callback) {
      ByteBuffer kept = body;
      if (kept == null) {
        callback.succeeded();
      } else {
        getWrapped().getHeaders().put(HttpHeader.CONTENT_LENGTH, kept.remaining());
        getWrapped().write(true, kept, Callback.from(unsent::decrementAndGet, callback));
      }
    }

    void fail(Callback callback, Throwable cause) {
      if (body != null) {
        unsent.decrementAndGet();
      }
      callback.failed(cause);
    }
  }

  ReplyWriter(Handler next) {
    super(next);
  }

  /** Gives a reply its body, which is not copied. */
  static void write(Context context, byte[] bytes) {
    context.header("Cache-Control", "no-store").header("X-Content-Type-Options", "nosniff");
    ((Deferred) requireNonNull(context.req().getAttribute(REPLY))).keep(bytes);
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) throws Exception {
    Deferred reply = new Deferred(request, response);
    request.setAttribute(REPLY, reply);
    return super.handle(
        request,
        reply,
        Callback.from(() -> reply.send(callback), cause -> reply.fail(callback, cause)));
  }

  /** Waits a while for the replies that are on their way, before the node stops. */
  void finish() {
    long start = System.nanoTime();
    try {
      while (unsent.get() > 0 && System.nanoTime() - start < LAST_WAIT.toNanos()) {
        Thread.sleep(10);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
