package dev.precedent.calls;

import dev.precedent.support.Lazy;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Supplier;

/** The handlers on the class path. */
public final class ServiceTasks {
  private static final Supplier<List<ServiceTask>> ALL =
      new Lazy<>(
          () ->
              ServiceLoader.load(ServiceTask.class, ServiceTask.class.getClassLoader()).stream()
                  .map(ServiceLoader.Provider::get)
                  .toList());

  private ServiceTasks() {}

  /** By its name, or by that of its class. */
  public static Optional<ServiceTask> find(String name) {
    return ALL.get().stream()
        .filter(task -> task.name().equals(name) || task.getClass().getName().equals(name))
        .findFirst();
  }

  public static List<String> names() {
    return ALL.get().stream().map(ServiceTask::name).toList();
  }
}
