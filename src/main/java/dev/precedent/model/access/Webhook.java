package dev.precedent.model.access;

import java.util.List;

/**
 * An address to which events are sent, without its secret.
 *
 * @param name its name
 * @param url where they go
 * @param types the starts of the types of event that it gets
 * @param delivered the id of the last event that it has taken or was spared
 * @param failures how many tries have failed since one last worked
 * @param error why the last did, or empty
 */
public record Webhook(
    String name, String url, List<String> types, long delivered, int failures, String error) {}
