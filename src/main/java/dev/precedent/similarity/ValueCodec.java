package dev.precedent.similarity;

import dev.precedent.model.Graph;
import dev.precedent.model.Json;
import dev.precedent.model.Picture;
import dev.precedent.model.Sequence;
import dev.precedent.model.Value;
import dev.precedent.similarity.measures.ImageMeasure;
import dev.precedent.similarity.measures.TextMeasure;
import dev.precedent.similarity.text.Meaning;
import dev.precedent.support.BytesIn;
import dev.precedent.support.BytesOut;
import dev.precedent.support.Codec;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An attribute's values as bytes, each with what its measure is slow to work out from it: a text's
 * meaning, or a picture's description.
 *
 * @param measure null if the attribute is not compared
 */
public record ValueCodec(@Nullable Measure measure) implements Codec<Value> {
  /** To run a model or to decode a picture takes as long as to load so many bytes. */
  private static final int SLOW_WORK = 20_000;

  private static final int ANALYSIS_A_LETTER = 20;
  private static final int SMALL_OBJECT = 64;

  private enum Form {
    SYMBOL,
    MEANT_TEXT,
    SEQUENCE,
    PICTURE,
    JSON
  }

  private static final List<Form> FORMS = List.of(Form.values());

  /** Equal for two codecs that can read each other's bytes, and whose texts have the same terms. */
  public String key() {
    return measure instanceof TextMeasure text
        ? text.analysis() + " " + (text.meaning() > 0)
        : measure instanceof ImageMeasure ? measure.toString() : "";
  }

  /** About how many bytes a value takes, or is worth in the time that it takes to prepare. */
  public int weight(Value value) {
    return SMALL_OBJECT
        + switch (formOf(value)) {
          case SYMBOL ->
              value.toString().length()
                  * (measure instanceof TextMeasure ? ANALYSIS_A_LETTER : Character.BYTES);
          case MEANT_TEXT -> SLOW_WORK + value.toString().length() * ANALYSIS_A_LETTER;
          case SEQUENCE -> ((Sequence) value).getLength() * Double.BYTES;
          case PICTURE -> SLOW_WORK + ((Picture) value).buffer().limit();
          case JSON -> SMALL_OBJECT * parts(value);
        };
  }

  private static int parts(Value value) {
    return value instanceof Value.Items list
        ? list.items().size()
        : value instanceof Value.OneOf set
            ? set.points().size()
            : value instanceof Graph graph ? graph.getNodes().size() + graph.getEdges().size() : 0;
  }

  @Override
  public void write(Value value, BytesOut out) {
    Form form = formOf(value);
    out.number(FORMS.indexOf(form));
    switch (form) {
      case SYMBOL -> out.text(value.toString());
      case MEANT_TEXT ->
          out.text(value.toString()).array(FloatBuffer.wrap(Meaning.directionOf(value.toString())));
      case SEQUENCE -> out.array(DoubleBuffer.wrap(((Sequence) value).toArray()));
      case PICTURE -> {
        writePicture((Picture) value, out);
        if (measure instanceof ImageMeasure describing) {
          out.array(DoubleBuffer.wrap(describing.description((Picture) value)));
        }
      }
      case JSON -> out.text(Json.write(value));
    }
  }

  @Override
  public Value read(BytesIn in) {
    return switch (FORMS.get(in.count())) {
      case SYMBOL -> new Value.Symbol(in.text());
      case MEANT_TEXT -> {
        String text = in.text();
        Meaning.recall(text, in.floats());
        yield new Value.Symbol(text);
      }
      case SEQUENCE -> new Sequence(in.doubles());
      case PICTURE -> {
        Picture picture = readPicture(in);
        if (measure instanceof ImageMeasure) {
          picture.derived(measure, double[].class, in::doubles);
        }
        yield picture;
      }
      case JSON -> Json.read(in.text(), Value.class);
    };
  }

  private Form formOf(Value value) {
    if (value instanceof Value.Symbol) {
      return measure instanceof TextMeasure text && text.meaning() > 0
          ? Form.MEANT_TEXT
          : Form.SYMBOL;
    }
    return value instanceof Sequence
        ? Form.SEQUENCE
        : value instanceof Picture ? Form.PICTURE : Form.JSON;
  }

  private static void writePicture(Picture picture, BytesOut out) {
    boolean small = picture.preview().equals(picture);
    out.array(picture.buffer()).number(picture.hashCode()).number(small ? 0 : 1);
    if (!small) {
      writePicture(picture.preview(), out);
    }
  }

  private static Picture readPicture(BytesIn in) {
    return Picture.restore(in.array(), in.count(), in.count() == 0 ? null : readPicture(in));
  }
}
