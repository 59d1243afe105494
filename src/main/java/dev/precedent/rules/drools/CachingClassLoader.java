package dev.precedent.rules.drools;

import java.net.URL;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The class path, with a memory of the names that it lacks. Drools and MVEL try each word of a rule
 * as a class in every imported package, over and over, and each miss would search every jar.
 */
final class CachingClassLoader extends ClassLoader {
  static {
    registerAsParallelCapable();
  }

  static final CachingClassLoader LOADER = new CachingClassLoader();

  /** It then starts afresh, so that rules which are edited all day cannot fill the heap. */
  private static final int MOST = 20_000;

  private final Set<String> absent = ConcurrentHashMap.newKeySet();

  private CachingClassLoader() {
    super(CachingClassLoader.class.getClassLoader());
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (absent.contains(name)) {
      throw new Absent(name);
    }
    try {
      return Class.forName(name, false, getParent());
    } catch (ClassNotFoundException e) {
      remember(name);
      throw e;
    }
  }

  @Override
  public @Nullable URL getResource(String name) {
    URL found = absent.contains("/" + name) ? null : getParent().getResource(name);
    if (found == null) {
      remember("/" + name);
    }
    return found;
  }

  private void remember(String name) {
    if (absent.size() >= MOST) {
      absent.clear();
    }
    absent.add(name);
  }

  /** Has no stack trace, which would cost more than the look-up. */
  private static final class Absent extends ClassNotFoundException {
    Absent(String name) {
      super(name);
    }

    @Override
    public synchronized Throwable fillInStackTrace() {
      return this;
    }
  }
}
