package dev.precedent.workbench;

import dev.precedent.testing.Browser;
import dev.precedent.testing.Needs;
import java.util.Optional;

/** In Firefox, on two nodes that share PostgreSQL. */
class FirefoxWorkTest extends DailyWork {
  @Override
  Browser newBrowser() {
    return Browser.firefox();
  }

  @Override
  Optional<String> sharedStore() {
    return Optional.of(Needs.postgres());
  }
}
