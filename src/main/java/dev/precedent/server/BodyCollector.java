package dev.precedent.server;

import io.javalin.http.Context;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/**
 * Passes a request on only once its body has arrived, so that a slow sender holds neither a thread
 * nor a place among the calls. Anyone may send a small body; a larger one is kept only for a token.
 */
final class BodyCollector extends Handler.Wrapper {
  private static final String REFUSAL = BodyCollector.class.getName();

  private final Executor queue;
  private final Function<Request, Optional<IncomingBody.Allowance>> allowances;
  private final UploadBudget budget = UploadBudget.ofHeap();

  BodyCollector(
      Handler next,
      Executor queue,
      Function<Request, Optional<IncomingBody.Allowance>> allowances) {
    super(next);
    this.queue = queue;
    this.allowances = allowances;
  }

  /** Throws why a request's body was not kept. That comes after any refusal of its sender. */
  static void requireWhole(Context context) {
    if (context.req().getAttribute(REFUSAL) instanceof HttpError refusal) {
      throw refusal;
    }
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) {
    if (request.getLength() <= 0 && !request.getHeaders().contains(HttpHeader.TRANSFER_ENCODING)) {
      pass(request, response, callback);
      return true;
    }
    IncomingBody body = new IncomingBody(request, budget, queue, () -> allowances.apply(request));
    body.collect(
        () -> {
          body.refusal().ifPresent(refusal -> request.setAttribute(REFUSAL, refusal));
          if (!body.hasEnded()) {
            // What is left of it would be read as the next call.
            response.getHeaders().put(HttpHeader.CONNECTION, "close");
          }
          pass(body.replay(), response, Callback.from(body::discard, callback));
        });
    return true;
  }

  private void pass(Request request, Response response, Callback callback) {
    Runnable work =
        () -> {
          try {
            if (!super.handle(request, response, callback)) {
              Response.writeError(request, response, callback, 404);
            }
          } catch (Exception | VirtualMachineError e) {
            callback.failed(e);
          }
        };
    if (HealthChecks.PATHS.contains(request.getHttpURI().getPath())) {
      work.run();
    } else {
      queue.execute(work);
    }
  }
}
