package dev.precedent.server;

import dev.precedent.Service;
import dev.precedent.model.InputException;
import dev.precedent.model.words.Spelling;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;

/** The domains that a node serves. The workbench may add one while it runs. */
final class Domains implements AutoCloseable {
  private final Map<String, Service> byName = new ConcurrentSkipListMap<>();
  private final Queue<Service> owned = new ConcurrentLinkedQueue<>();

  Domains(List<Service> given) {
    given.forEach(this::put);
  }

  Optional<Service> find(String name) {
    return Optional.ofNullable(byName.get(name)).filter(each -> !isStart(each) || all().isEmpty());
  }

  /** By name. */
  List<Service> all() {
    return byName.values().stream().filter(each -> !isStart(each)).toList();
  }

  /** Those that one can sign in to: on an empty server, just its start. */
  List<Service> entrances() {
    return all().isEmpty() ? List.copyOf(byName.values()) : all();
  }

  /**
   * Opens the domains that were begun beside one and are not served yet. They are closed with the
   * rest of the node.
   */
  synchronized void adoptBegun(Service parent, Consumer<Service> adopted) {
    for (String name : parent.begunBeside()) {
      if (!byName.containsKey(name)) {
        parent
            .openBeside(name)
            .ifPresent(
                service -> {
                  owned.add(service);
                  put(service);
                  adopted.accept(service);
                });
      }
    }
  }

  static boolean isStart(Service service) {
    return service.name().equals(Service.START);
  }

  @Override
  public void close() {
    owned.forEach(Service::close);
  }

  private void put(Service service) {
    if (byName.putIfAbsent(service.name(), service) != null) {
      throw new InputException(
          "two folders hold the domain "
              + Spelling.quote(service.name())
              + ". Give one another name in domain.yaml.");
    }
  }
}
