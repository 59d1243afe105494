package dev.precedent.rules.drools;

import static java.util.Objects.requireNonNullElse;

import dev.precedent.support.Build;
import dev.precedent.support.BytesIn;
import dev.precedent.support.BytesOut;
import dev.precedent.support.CacheFolder;
import dev.precedent.support.Lazy;
import dev.precedent.support.Secrets;
import dev.precedent.support.UserSecret;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInput;
import java.io.ObjectOutput;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.codec.digest.DigestUtils;
import org.drools.base.common.DroolsObjectInputStream;
import org.drools.base.common.DroolsObjectOutputStream;
import org.drools.base.definitions.InternalKnowledgePackage;
import org.drools.drl.ast.descr.RuleDescr;
import org.drools.util.ClassUtils;
import org.drools.wiring.api.classloader.ProjectClassLoader;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Keeps compiled rules from one command to the next. They are code, so each file is signed with a
 * secret of the user who compiled it, and nothing of a file is decoded unless its signature holds.
 */
public final class RuleCache {
  /** Keeps nothing. */
  public static final RuleCache NONE = new RuleCache(Optional.empty(), Optional::empty);

  /** For a compilation that is not kept. */
  public static final Slot NOWHERE = NONE.new Slot("", "");

  private final Optional<CacheFolder> folder;
  private final Supplier<Optional<String>> secret;

  public RuleCache(Optional<CacheFolder> folder, Supplier<Optional<String>> secret) {
    this.folder = folder;
    this.secret = new Lazy<>(secret);
  }

  /**
   * Rules may use any class on the class path, so they are kept only where that is the jar alone.
   */
  public static RuleCache in(Optional<CacheFolder> folder) {
    return Build.isAlone() ? new RuleCache(folder, UserSecret::find) : NONE;
  }

  /**
   * The place of one compilation.
   *
   * @param purpose a later compilation for the same one takes this one's place
   * @param sources a hash of all that it is made from
   */
  public Slot slot(String purpose, String sources) {
    return new Slot(Secrets.hash(purpose).substring(0, 16), sources);
  }

  /** One file. */
  public final class Slot {
    private final String name;
    private final String key;

    private Slot(String name, String key) {
      this.name = name;
      this.key = key;
    }

    /** If it has them, it also notes in the parsed rules what the compiler would have. */
    Optional<List<InternalKnowledgePackage>> read(RuleSources sources, ProjectClassLoader loader) {
      if (folder.filter(own -> own.has(name)).isEmpty() || secret.get().isEmpty()) {
        return Optional.empty();
      }
      try {
        BytesIn file = new BytesIn(folder.orElseThrow().readSealed(name));
        String signature = file.text();
        ByteBuffer mapped = file.array();
        byte[] bytes =
            new byte[mapped.limit()]; // a copy, which nobody can change once it is checked
        mapped.get(bytes);
        if (!signature.equals(sign(bytes))) {
          return Optional.empty();
        }
        try (ObjectInput in =
            new DroolsObjectInputStream(new ByteArrayInputStream(bytes), loader)) {
          ((Map<?, ?>) in.readObject())
              .forEach(
                  (path, code) ->
                      loader.storeClass(
                          ClassUtils.convertResourceToClassName((String) path), (byte[]) code));
          List<InternalKnowledgePackage> packages =
              ((List<?>) in.readObject())
                  .stream().map(InternalKnowledgePackage.class::cast).toList();
          restore(sources, ((List<?>) in.readObject()).iterator());
          return Optional.of(packages);
        }
      } catch (IOException | ClassNotFoundException | RuntimeException e) {
        warn(e);
        return Optional.empty();
      }
    }

    void write(
        List<InternalKnowledgePackage> packages, RuleSources sources, ProjectClassLoader loader) {
      if (folder.isEmpty() || secret.get().isEmpty()) {
        return;
      }
      try {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutput out = new DroolsObjectOutputStream(bytes)) {
          // The declared types go first, since Drools reads a package's patterns before its
          // classes.
          out.writeObject(new HashMap<>(requireNonNullElse(loader.getStore(), Map.of())));
          out.writeObject(new ArrayList<>(packages));
          out.writeObject(notes(sources));
        }
        ByteBuffer file =
            new BytesOut(0)
                .text(sign(bytes.toByteArray()))
                .array(ByteBuffer.wrap(bytes.toByteArray()))
                .bytes();
        folder.get().change(Duration.ZERO, () -> folder.orElseThrow().writeSealed(name, file));
      } catch (IOException | RuntimeException | StackOverflowError e) {
        warn(e);
      }
    }

    private String sign(byte[] bytes) {
      return Secrets.hash(secret.get().orElseThrow(), Build.KEY, key, DigestUtils.sha256Hex(bytes));
    }
  }

  /** What the compiler writes into the parsed rules, by which a failure finds its line. */
  private static List<@Nullable Object> notes(RuleSources sources) {
    List<@Nullable Object> notes = new ArrayList<>();
    for (RuleSources.Parsed file : sources.files()) {
      file.descr().getFunctions().forEach(function -> notes.add(function.getClassName()));
      for (RuleDescr rule : file.descr().getRules()) {
        notes.add(rule.getClassName());
        notes.add(rule.getConsequenceOffset());
      }
    }
    return notes;
  }

  private static void restore(RuleSources sources, Iterator<?> notes) {
    for (RuleSources.Parsed file : sources.files()) {
      file.descr().getFunctions().forEach(function -> function.setClassName((String) notes.next()));
      for (RuleDescr rule : file.descr().getRules()) {
        rule.setClassName((String) notes.next());
        rule.setConsequenceOffset((Integer) notes.next());
      }
    }
  }

  private static void warn(Throwable cause) {
    LoggerFactory.getLogger(RuleCache.class)
        .warn("The rules are compiled without their cache: {}", cause.toString());
  }
}
