package dev.precedent.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.precedent.formats.xlsx.XlsxFile;
import dev.precedent.model.InputException;
import dev.precedent.model.Limits;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Objects;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;
import org.mozilla.universalchardet.UnicodeBOMInputStream;
import org.mozilla.universalchardet.UniversalDetector;

/**
 * A file that can be read more than once. Pipes, archive entries and what gzip has packed are held
 * in memory.
 */
public final class Source {
  private final String name;
  private final Path file;
  private final byte @Nullable [] held;

  /** The files that its values may name. */
  final Attachments attachments;

  /** Kept, since finding it takes a pass over the whole file. */
  private volatile @Nullable Charset charset;

  private Source(Path file, byte @Nullable [] held) {
    this(
        Objects.toString(file.getFileName(), file.toString()),
        file,
        held,
        Files.isRegularFile(file) ? Attachments.beside(file) : Attachments.NONE);
  }

  private Source(String name, Path file, byte @Nullable [] held, Attachments attachments) {
    this.attachments = attachments;
    this.name = name;
    this.file = file;
    this.held = held;
  }

  public static Source of(Path file) {
    try {
      if (Files.isDirectory(file)) {
        throw new InputException(file + " is a folder, not a file.");
      }
      if (Files.isRegularFile(file) && file.getFileSystem().equals(FileSystems.getDefault())) {
        return new Source(file, null).within(Limits.FILE_BYTES).unpacked();
      }
      try (InputStream in = Files.newInputStream(file)) {
        return new Source(file, in.readNBytes(Limits.BUFFERED_BYTES + 1))
            .within(Limits.BUFFERED_BYTES)
            .unpacked();
      }
    } catch (IOException e) {
      throw InputException.of(file, e);
    }
  }

  /** A file that is only in memory. */
  public static Source of(String name, byte[] content) {
    return new Source(name, Path.of(""), content, Attachments.NONE).unpacked();
  }

  /** The file's name, without its folder. */
  public String name() {
    return name;
  }

  /** The text, in whichever encoding it was saved. */
  public BufferedReader reader() throws IOException {
    Charset found = charset;
    if (found == null) {
      try (InputStream in = stream()) {
        found =
            Charset.forName(requireNonNullElse(UniversalDetector.detectCharset(in), UTF_8.name()));
      }
      charset = found;
    }
    if (found.name().contains("UTF")) {
      return new BufferedReader(
          new InputStreamReader(
              new UnicodeBOMInputStream(new BufferedInputStream(stream())), found));
    }
    return held != null
        ? new BufferedReader(new InputStreamReader(stream(), found))
        : Files.newBufferedReader(file, found);
  }

  InputStream stream() throws IOException {
    return held != null ? new ByteArrayInputStream(held) : Files.newInputStream(file);
  }

  XlsxFile xlsx() {
    return held == null
        ? new XlsxFile(name, Optional.of(file.toFile()), new byte[0])
        : new XlsxFile(name, Optional.empty(), held);
  }

  /** The first four bytes, in hexadecimal. */
  String magic() throws IOException {
    try (InputStream in = stream()) {
      return HexFormat.of().formatHex(in.readNBytes(4));
    }
  }

  private Source unpacked() {
    try {
      if (!magic().startsWith("1f8b08")) {
        return this;
      }
      try (InputStream in = new GZIPInputStream(stream())) {
        return new Source(
                name.replaceFirst("(?i)\\.gz$", ""),
                file,
                in.readNBytes(Limits.BUFFERED_BYTES + 1),
                attachments)
            .within(Limits.BUFFERED_BYTES);
      }
    } catch (IOException e) {
      throw InputException.of(name, e);
    }
  }

  Source within(long limit) throws IOException {
    if ((held != null ? held.length : Files.size(file)) > limit) {
      throw fault(
          "larger than the limit of " + (limit >> 20) + " MB. Split it, and import the parts.");
    }
    return this;
  }

  InputException fault(String message) {
    return new InputException(name + ": " + message);
  }
}
