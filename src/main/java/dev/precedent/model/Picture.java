package dev.precedent.model;

import dev.precedent.model.codecs.PictureFile;
import dev.precedent.model.words.Spelling;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A PNG or JPEG file, kept byte for byte. Measures and pages use its preview, so a large file is
 * decoded only once, when it comes in.
 */
public final class Picture extends Content {
  /** The longer side of a preview, at most. */
  public static final int PREVIEW = 256;

  private static final Pattern DATA_URI =
      Pattern.compile("data:[\\w/+.-]*;base64,", Pattern.CASE_INSENSITIVE);

  private final ByteBuffer file;
  private final @Nullable Picture preview;
  private final int hash;

  private Picture(byte[] file, @Nullable Picture preview) {
    this(ByteBuffer.wrap(file), Arrays.hashCode(file), preview);
  }

  private Picture(ByteBuffer file, int hash, @Nullable Picture preview) {
    this.file = file;
    this.preview = preview;
    this.hash = hash;
  }

  /**
   * The picture in a file's bytes.
   *
   * @throws InputException if they are no PNG or JPEG, are damaged, or are past the limits
   */
  public static Picture of(byte[] file) {
    byte[] own = file.clone();
    Raster pixels = PictureFile.read(own);
    return new Picture(
        own,
        Math.max(pixels.width(), pixels.height()) <= PREVIEW
            ? null
            : new Picture(PictureFile.png(pixels.fitted(PREVIEW)), null));
  }

  /** These pixels as a PNG. */
  public static Picture of(Raster pixels) {
    return of(PictureFile.png(pixels));
  }

  public static boolean isDataUri(String text) {
    return DATA_URI.matcher(text).lookingAt();
  }

  public static Picture parse(String dataUri) {
    return of(bytes(dataUri));
  }

  /** One that was checked before it was stored. The preview is empty for a small picture. */
  public static Picture restore(String dataUri, String preview) {
    return new Picture(bytes(dataUri), preview.isEmpty() ? null : restore(preview, ""));
  }

  /** One whose bytes stay where they are, and never change. The hash is its {@link #hashCode}. */
  public static Picture restore(ByteBuffer file, int hash, @Nullable Picture preview) {
    return new Picture(file, hash, preview);
  }

  private static byte[] bytes(String dataUri) {
    if (!isDataUri(dataUri)) {
      throw new InputException(
          Spelling.quote(dataUri)
              + " is no picture. Give its content, as in data:image/png;base64,iVBOR...");
    }
    try {
      return Base64.getMimeDecoder().decode(dataUri.substring(dataUri.indexOf(',') + 1));
    } catch (IllegalArgumentException e) {
      throw new InputException("the picture's base64 text is damaged or cut short.", e);
    }
  }

  /** A copy of the file. */
  public byte[] bytes() {
    byte[] copy = new byte[file.limit()];
    file.get(0, copy);
    return copy;
  }

  /** The file, not copied. */
  public ByteBuffer buffer() {
    return file.asReadOnlyBuffer();
  }

  /** A small copy; or itself, if it is small. */
  public Picture preview() {
    return preview != null ? preview : this;
  }

  /** A picture's preview, and any other value as it is. */
  public static Value small(Value value) {
    return value instanceof Picture picture ? picture.preview() : value;
  }

  /** The preview's pixels, upright, and on white where they are transparent. */
  public Raster pixels() {
    return PictureFile.read(preview().bytes());
  }

  /** A few digits tell two pictures apart. */
  @Override
  public String brief() {
    return "picture " + HexFormat.of().toHexDigits((short) preview().hash);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Picture picture && hash == picture.hash && file.equals(picture.file);
  }

  @Override
  public int hashCode() {
    return hash;
  }

  /** The file as a data URI. */
  @Override
  public String toString() {
    byte[] bytes = bytes();
    return "data:image/"
        + PictureFile.format(bytes)
        + ";base64,"
        + Base64.getEncoder().encodeToString(bytes);
  }
}
