package dev.precedent.server;

import dev.precedent.Publisher;
import dev.precedent.Service;
import dev.precedent.model.InputException;
import dev.precedent.model.RuleException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Publishes a served domain's folder: at the start if nothing is published, and in a watch when it
 * is saved.
 */
final class FolderPublisher {
  private static final String BY = "serve";

  private final Service service;
  private final Log log;
  private String handled;
  private String seen;

  FolderPublisher(Service service, Log log) {
    this.service = service;
    this.log = log;
    handled = service.authoring().stamp();
    seen = handled;
  }

  String name() {
    return service.name();
  }

  void start(boolean watch) {
    Publisher publisher = service.publisher();
    if (publisher.published().isEmpty()) {
      log.info("published", Map.of("domain", name(), "version", publisher.publish(BY).version()));
    } else if (watch && !publisher.differences().isEmpty() && !wasTakenBack()) {
      publish();
    }
    service.ready();
    List<String> differences = publisher.differences();
    if (!differences.isEmpty()) {
      log.write(
          "warning",
          "the folder differs from the published version, which is served",
          Map.of("domain", name(), "files", differences));
    }
  }

  /** Publishes once the files have changed, and then stayed the same since the last look. */
  void look() {
    String now = service.authoring().stamp();
    if (now.equals(seen) && !now.equals(handled)) {
      publish();
      handled = now;
    }
    seen = now;
  }

  /**
   * Whether the folder holds a version that was published before, and so was replaced on purpose.
   */
  private boolean wasTakenBack() {
    return service.authoring().history().list().stream()
        .anyMatch(step -> step.current() && step.use().action().equals("publish"));
  }

  /** A failure of the store is thrown, so that the next look tries again. */
  private void publish() {
    try {
      log.info(
          "published",
          Map.of("domain", name(), "version", service.publisher().publish(BY).version()));
    } catch (RuleException | InputException e) {
      Map<String, Object> fields = new HashMap<>(Log.traces(e));
      fields.put("domain", name());
      log.write(
          "warning",
          "not published, and the earlier version is served; \"precedent publish\" tells why",
          fields);
    }
  }
}
