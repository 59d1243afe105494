package dev.precedent.knowledge.yaml;

import dev.precedent.model.InputException;
import dev.precedent.model.Json;
import dev.precedent.model.Limits;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** A record as the YAML file that Precedent writes, and no author edits. */
public final class RecordFile {
  private RecordFile() {}

  public static String write(String header, Object content) {
    DumpSettings settings =
        DumpSettings.builder().setDefaultFlowStyle(FlowStyle.AUTO).setWidth(120).build();
    return header + new Dump(settings).dumpToString(Json.convert(content, Map.class));
  }

  /** The file's keys, which must include some. */
  public static Map<Object, Object> read(String text, String... needed) {
    try {
      LoadSettings settings =
          LoadSettings.builder().setCodePointLimit(Limits.KNOWLEDGE_BYTES).build();
      if (new Load(settings).loadFromString(text) instanceof Map<?, ?> keys
          && Stream.of(needed).allMatch(key -> keys.get(key) != null)) {
        return new HashMap<>(keys);
      }
    } catch (YamlEngineException e) {
      throw new InputException("it is not valid YAML.", e);
    }
    throw new InputException("it is not complete.");
  }
}
