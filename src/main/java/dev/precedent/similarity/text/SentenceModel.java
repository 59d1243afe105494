package dev.precedent.similarity.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.precedent.model.Json;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/**
 * The sentence model all-MiniLM-L6-v2, which ONNX Runtime runs in this process. Only this class
 * needs that library. Threads may share it.
 */
final class SentenceModel {
  static final String WEIGHTS = "/all-minilm-l6-v2-q.onnx";
  private static final String VOCABULARY = "/all-minilm-l6-v2-q-tokenizer.json";

  /** It reads so many pieces at once, beside a mark at each end. */
  private static final int WINDOW = 126;

  private static final int MOST_PIECES = 4 * WINDOW;

  private final OrtEnvironment runtime =
      OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL);
  private final OrtSession session;
  private final WordPieces vocabulary;

  @JsonIgnoreProperties(ignoreUnknown = true)
  record Tokenizer(Model model) {
    @JsonIgnoreProperties(ignoreUnknown = true)
    record Model(Map<String, Integer> vocab) {}
  }

  SentenceModel() {
    try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
      runtime.setTelemetry(false);
      options.setIntraOpNumThreads(1);
      session = runtime.createSession(resource(WEIGHTS), options);
      vocabulary =
          new WordPieces(
              Json.read(new String(resource(VOCABULARY), UTF_8), Tokenizer.class).model.vocab);
    } catch (OrtException | IOException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Each text is run alone: the model rounds by the batch, so company would change its vectors. */
  Meaning read(String text) {
    List<WordPieces.Piece> pieces = vocabulary.of(text, MOST_PIECES);
    float[] whole = new float[Meaning.DIMENSIONS];
    Map<Integer, Meaning.Word> words = new LinkedHashMap<>();
    for (int from = 0; from < pieces.size(); from += WINDOW) {
      List<WordPieces.Piece> window = pieces.subList(from, Math.min(pieces.size(), from + WINDOW));
      float[][] vectors = run(window);
      for (int i = 0; i < vectors.length; i++) {
        add(whole, vectors[i]);
        if (i > 0 && i <= window.size()) {
          WordPieces.Piece piece = window.get(i - 1);
          add(
              words
                  .computeIfAbsent(
                      piece.place(), any -> new Meaning.Word(piece.word(), new float[whole.length]))
                  .vector(),
              vectors[i]);
        }
      }
    }
    return new Meaning(whole, List.copyOf(words.values()));
  }

  private float[][] run(List<WordPieces.Piece> window) {
    long[] ids =
        Stream.of(
                Stream.of(vocabulary.id("[CLS]")),
                window.stream().map(WordPieces.Piece::id),
                Stream.of(vocabulary.id("[SEP]")))
            .flatMap(each -> each)
            .mapToLong(each -> each)
            .toArray();
    try (OnnxTensor pieces = OnnxTensor.createTensor(runtime, new long[][] {ids});
        OnnxTensor heard =
            OnnxTensor.createTensor(
                runtime, new long[][] {LongStream.of(ids).map(any -> 1).toArray()});
        OnnxTensor sentences = OnnxTensor.createTensor(runtime, new long[1][ids.length]);
        OrtSession.Result result =
            session.run(
                Map.of(
                    "input_ids", pieces, "attention_mask", heard, "token_type_ids", sentences))) {
      return ((float[][][]) result.get(0).getValue())[0];
    } catch (OrtException e) {
      throw new IllegalStateException(e);
    }
  }

  private static byte[] resource(String name) throws IOException {
    return IOUtils.toByteArray(requireNonNull(SentenceModel.class.getResource(name)));
  }

  private static void add(float[] sum, float[] addend) {
    for (int i = 0; i < sum.length; i++) {
      sum[i] += addend[i];
    }
  }
}
