package dev.precedent.server;

import dev.precedent.Service;
import dev.precedent.model.InputException;
import dev.precedent.model.words.Spelling;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;

/** The domains that a node serves. The workbench may add one while it runs. */
final class Domains implements AutoCloseable {
  private final Map<String, Service> byName = new ConcurrentSkipListMap<>();
  private final Queue<Service> owned = new ConcurrentLinkedQueue<>();

  Domains(List<Service> given) {
    given.forEach(this::put);
  }

  Optional<Service> find(String name) {
    return Optional.ofNullable(byName.get(name));
  }

  /** By name. */
  Collection<Service> all() {
    return byName.values();
  }

  /** Adds one that is closed with the rest of the node. */
  void adopt(Service service) {
    owned.add(service);
    put(service);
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
