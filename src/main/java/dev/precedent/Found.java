package dev.precedent;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.precedent.model.Precedent;
import java.util.List;

/**
 * What a retrieval found, as the commands and the API give it.
 *
 * @param precedents the best first
 * @param approximate whether nearer cases may have been missed; in JSON only if so
 */
public record Found(
    List<Precedent> precedents,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean approximate) {}
