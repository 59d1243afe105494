package dev.precedent.model.codecs;

import com.drew.imaging.ImageProcessingException;
import com.drew.imaging.jpeg.JpegMetadataReader;
import com.drew.imaging.png.PngMetadataReader;
import com.drew.metadata.Metadata;
import com.drew.metadata.exif.ExifIFD0Directory;
import com.drew.metadata.exif.ExifReader;
import dev.precedent.model.InputException;
import dev.precedent.model.Limits;
import dev.precedent.model.Raster;
import dev.precedent.model.words.Spelling;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Decodes and encodes pictures, in memory alone. The size is checked before a pixel is read. */
public final class PictureFile {
  /** Of a picture with twice as long a side, only every nth pixel is kept. */
  private static final int AMPLE = 1024;

  private PictureFile() {}

  /** By the file's first bytes: png or jpeg. */
  public static String format(byte[] file) {
    String start = HexFormat.of().formatHex(file, 0, Math.min(4, file.length));
    if (!start.equals("89504e47") && !start.startsWith("ffd8ff")) {
      throw new InputException("the file is neither PNG nor JPEG. Save it as one of those.");
    }
    return start.startsWith("ff") ? "jpeg" : "png";
  }

  public static Raster read(byte[] file) {
    if (file.length > Limits.CONTENT_BYTES) {
      throw Limits.tooMuchContent();
    }
    String format = format(file);
    ImageReader reader = ImageIO.getImageReadersByFormatName(format).next();
    try (ImageInputStream in = new MemoryCacheImageInputStream(new ByteArrayInputStream(file))) {
      reader.setInput(in, true, true);
      reader.addIIOReadWarningListener(PictureFile::refuseLoss);
      int side = longerSide(reader.getWidth(0), reader.getHeight(0));
      ImageReadParam part = reader.getDefaultReadParam();
      part.setSourceSubsampling(Math.max(1, side / AMPLE), Math.max(1, side / AMPLE), 0, 0);
      return raster(reader.read(0, part), orientation(file, format));
    } catch (InputException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw damaged(format, String.valueOf(e.getMessage()));
    } finally {
      reader.dispose();
    }
  }

  public static byte[] png(Raster pixels) {
    BufferedImage image =
        new BufferedImage(
            pixels.width(),
            pixels.height(),
            pixels.isGrey() ? BufferedImage.TYPE_BYTE_GRAY : BufferedImage.TYPE_INT_RGB);
    for (int band = 0; band < image.getRaster().getNumBands(); band++) {
      int[] levels =
          DoubleStream.of(pixels.channel(band))
              .mapToInt(level -> (int) Math.round(255 * Math.max(0, Math.min(1, level))))
              .toArray();
      image.getRaster().setSamples(0, 0, pixels.width(), pixels.height(), band, levels);
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      ImageIO.write(image, "png", out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static int longerSide(int width, int height) {
    if ((long) width * height > Limits.PIXELS || Math.max(width, height) > Limits.PICTURE_SIDE) {
      throw new InputException(
          "the picture has %d by %d pixels. The limits are %s, and %s to a side."
              .formatted(
                  width,
                  height,
                  Spelling.count(Limits.PIXELS, "pixel"),
                  Spelling.count(Limits.PICTURE_SIDE, "pixel")));
    }
    return Math.max(width, height);
  }

  /** The JPEG decoder paints what is missing grey, and only warns. */
  private static void refuseLoss(ImageReader reader, String warning) {
    if (warning.matches("(?is).*(truncated|premature|bad huffman|instead of RST).*")) {
      throw damaged("jpeg", warning);
    }
  }

  private static InputException damaged(String format, String cause) {
    return new InputException(
        "the %s picture is damaged, or of a kind that cannot be read: %s."
            .formatted(format.toUpperCase(Locale.ROOT), cause.replaceFirst("[.!]$", "")));
  }

  /** How the camera was held, as Exif numbers it from 1 to 8. */
  private static int orientation(byte[] file, String format) throws IOException {
    Metadata metadata;
    try {
      metadata =
          format.equals("png")
              ? PngMetadataReader.readMetadata(new ByteArrayInputStream(file))
              : JpegMetadataReader.readMetadata(
                  new ByteArrayInputStream(file), List.of(new ExifReader()));
    } catch (ImageProcessingException e) {
      throw damaged(format, String.valueOf(e.getMessage()));
    }
    return Optional.ofNullable(metadata.getFirstDirectoryOfType(ExifIFD0Directory.class))
        .map(exif -> exif.getInteger(ExifIFD0Directory.TAG_ORIENTATION))
        .filter(tag -> tag >= 1 && tag <= 8)
        .orElse(1);
  }

  /** One band's level in each pixel, from 0 to 1. */
  private static double[] levels(BufferedImage image, int band) {
    double[] levels = new double[image.getWidth() * image.getHeight()];
    image.getRaster().getSamples(0, 0, image.getWidth(), image.getHeight(), band, levels);
    double full = (1 << image.getColorModel().getComponentSize(band)) - 1.0;
    Arrays.setAll(levels, at -> levels[at] / full);
    return levels;
  }

  /** Grey, or red, green and blue; on white where the picture is transparent. */
  private static double[][] planes(BufferedImage image) {
    int space = image.getColorModel().getColorSpace().getType();
    boolean grey = space == ColorSpace.TYPE_GRAY;
    boolean inks = space == ColorSpace.TYPE_CMYK;
    boolean opaque = !image.getColorModel().hasAlpha();
    // getRGB is slow. It also takes greys and inks to be linear, and would brighten them.
    int[] argb =
        opaque && (grey || inks)
            ? new int[0]
            : image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
    double[] black = inks ? levels(image, 3) : new double[0];
    double[][] planes = new double[grey ? 1 : 3][];
    for (int band = 0; band < planes.length; band++) {
      double[] plane = grey || inks ? levels(image, band) : new double[argb.length];
      for (int at = 0; at < plane.length; at++) {
        double level =
            grey
                ? plane[at]
                : inks
                    ? (1 - plane[at]) * (1 - black[at])
                    : ((argb[at] >> (16 - 8 * band)) & 0xFF) / 255.0;
        double opacity = opaque ? 1 : (argb[at] >>> 24) / 255.0;
        plane[at] = level * opacity + (1 - opacity);
      }
      planes[band] = plane;
    }
    return planes;
  }

  private static Raster raster(BufferedImage image, int orientation) {
    boolean turned = orientation > 4;
    boolean leftward = List.of(2, 3, 7, 8).contains(orientation);
    boolean upward = List.of(3, 4, 6, 7).contains(orientation);
    int width = turned ? image.getHeight() : image.getWidth();
    int height = turned ? image.getWidth() : image.getHeight();
    double[][] planes = planes(image);
    for (int band = 0; band < planes.length && orientation > 1; band++) {
      double[] stored = planes[band].clone();
      Arrays.setAll(
          planes[band],
          at -> {
            int x = turned ? at / width : at % width;
            int y = turned ? at % width : at / width;
            return stored[
                (upward ? image.getHeight() - 1 - y : y) * image.getWidth()
                    + (leftward ? image.getWidth() - 1 - x : x)];
          });
    }
    boolean colourless = Stream.of(planes).allMatch(plane -> Arrays.equals(plane, planes[0]));
    return colourless ? new Raster(width, height, planes[0]) : new Raster(width, height, planes);
  }
}
