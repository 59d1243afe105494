package dev.precedent.server;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.jspecify.annotations.Nullable;

/** One request's body, which is read as it arrives. No thread waits for it. */
final class IncomingBody {
  /** The bytes that anyone may send, which is enough to sign in. */
  static final int SMALL = 16 << 10;

  private static final Duration SMALL_TIME = Duration.ofMinutes(1);
  private static final Duration LARGE_TIME = Duration.ofMinutes(10);
  private static final Allowance ANYONE = new Allowance("", SMALL);

  /** How many bytes the holder of a token may send. */
  record Allowance(String holder, int bytes) {}

  private final Request request;
  private final UploadBudget budget;
  private final Executor queue;
  private final Supplier<Optional<Allowance>> lookUp;
  private Allowance allowance = ANYONE;
  private boolean lookedUp;
  private byte[] bytes = new byte[0];
  private long received;
  private long charged;
  private boolean ended;
  private boolean broken;
  private @Nullable HttpError refusal;

  /** The sender is looked up on the queue, and only if the body is not small. */
  IncomingBody(
      Request request, UploadBudget budget, Executor queue, Supplier<Optional<Allowance>> lookUp) {
    this.request = request;
    this.budget = budget;
    this.queue = queue;
    this.lookUp = lookUp;
  }

  /** Goes on once the body has arrived or has been refused. */
  void collect(Runnable then) {
    while (true) {
      if (size() > SMALL && !lookedUp) {
        queue.execute(
            () -> {
              identify();
              collect(then);
            });
        return;
      }
      enforceLimits();
      if (ended || broken || (refusal != null && !isWorthSkipping())) {
        then.run();
        return;
      }
      Content.Chunk chunk = request.read();
      if (chunk == null) {
        request.demand(() -> collect(then));
        return;
      }
      take(chunk);
      chunk.release();
    }
  }

  Optional<HttpError> refusal() {
    return Optional.ofNullable(refusal);
  }

  boolean hasEnded() {
    return ended;
  }

  /** The request with what was kept of its body, which no longer blocks a reader. */
  Request replay() {
    AtomicReference<Content.Chunk> next =
        new AtomicReference<>(
            Content.Chunk.from(
                ByteBuffer.wrap(bytes, 0, refusal == null ? (int) received : 0), true));
    return new Request.Wrapper(request) {
      @Override
      public Content.Chunk read() {
        return requireNonNull(next.getAndSet(Content.Chunk.EOF));
      }

      @Override
      public void demand(Runnable available) {
        available.run();
      }
    };
  }

  void discard() {
    if (charged > 0) {
      budget.giveBack(allowance.holder, charged);
    }
    charged = 0;
    bytes = new byte[0];
  }

  private long size() {
    return Math.max(received, request.getLength());
  }

  private void identify() {
    lookedUp = true;
    try {
      allowance = lookUp.get().orElse(ANYONE);
    } catch (RuntimeException e) {
      refuse(HttpError.of(e));
    }
  }

  private void enforceLimits() {
    if (refusal != null) {
      return;
    } else if (size() > allowance.bytes) {
      refuse(HttpError.tooLarge(allowance.bytes));
    } else if (received > Math.max(SMALL, charged)) {
      if (budget.take(allowance.holder, received - charged)) {
        charged = received;
      } else {
        refuse(new HttpError(429, "too many large bodies are under way. Try again shortly."));
      }
    }
  }

  /** A client that is still sending would see a broken connection in place of the refusal. */
  private boolean isWorthSkipping() {
    boolean awaitsConsent = received == 0 && request.getHeaders().contains(HttpHeader.EXPECT);
    return !awaitsConsent && size() <= 2L * Math.max(allowance.bytes, Call.BODY_BYTES);
  }

  private void take(Content.Chunk chunk) {
    Duration limit = allowance.equals(ANYONE) ? SMALL_TIME : LARGE_TIME;
    boolean late =
        chunk.getFailure() instanceof TimeoutException
            || System.nanoTime() - request.getHeadersNanoTime() > limit.toNanos();
    if (late || Content.Chunk.isFailure(chunk)) {
      broken = true;
      refuse(
          late
              ? new HttpError(408, "the body did not arrive in time.")
              : new HttpError(400, "the body did not arrive in full."));
      return;
    }
    int length = chunk.remaining();
    if (refusal == null) {
      int needed = (int) received + length;
      if (needed > bytes.length) {
        long most = request.getLength() < 0 ? allowance.bytes : request.getLength();
        bytes = Arrays.copyOf(bytes, (int) Math.max(needed, Math.min(2L * bytes.length, most)));
      }
      chunk.get(bytes, (int) received, length);
    }
    received += length;
    ended = chunk.isLast();
  }

  private void refuse(HttpError cause) {
    refusal = refusal == null ? cause : refusal;
    discard();
  }
}
