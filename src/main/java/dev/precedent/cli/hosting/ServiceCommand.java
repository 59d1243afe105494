package dev.precedent.cli.hosting;

import dev.precedent.Service;
import dev.precedent.cli.DomainCommand;

/**
 * A command on what a domain's store holds for servers. It works even if the folder's rules are
 * faulty.
 */
public abstract class ServiceCommand extends DomainCommand {
  abstract void run(Service service);

  @Override
  public Integer call() {
    try (Service service = Service.open(folder)) {
      run(service);
    }
    return 0;
  }
}
