package dev.precedent.calls;

import dev.precedent.model.InputException;
import dev.precedent.model.Json;
import dev.precedent.model.Limits;
import dev.precedent.model.words.Spelling;
import dev.precedent.store.Store;
import dev.precedent.store.Tables;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The addresses, as one setting of the store. */
public final class StoredAddresses implements Addresses {
  private static final String SETTING = "addresses";

  private final Store store;

  record Stored(String name, String url, Map<String, String> headers) {
    Address shown() {
      return new Address(name, url, List.copyOf(headers.keySet()));
    }
  }

  public StoredAddresses(Store store) {
    this.store = store;
  }

  @Override
  public Address set(String name, String url, Map<String, String> headers, String by) {
    Limits.requireLabel("a call's name", name);
    Stored address = new Stored(name, url, new TreeMap<>(headers));
    HttpCall.requireSound(address);
    change(name, Optional.of(address), by);
    return address.shown();
  }

  @Override
  public List<Address> list() {
    return store.read(StoredAddresses::read).stream().map(Stored::shown).toList();
  }

  @Override
  public void remove(String name, String by) {
    change(name, Optional.empty(), by);
  }

  Optional<Stored> find(String name) {
    return store.read(StoredAddresses::read).stream()
        .filter(each -> each.name.equals(name))
        .findAny();
  }

  private void change(String name, Optional<Stored> address, String by) {
    store.write(
        tables -> {
          List<Stored> all = new ArrayList<>(read(tables));
          if (!all.removeIf(each -> each.name.equals(name)) && address.isEmpty()) {
            throw new InputException(
                InputException.Kind.MISSING, "no address is set for " + Spelling.quote(name) + ".");
          }
          address.ifPresent(all::add);
          tables
              .events()
              .add(address.isPresent() ? "address.set" : "address.removed", by, "", name, "");
          return tables.settings().put(SETTING, Json.write(all));
        });
  }

  private static List<Stored> read(Tables tables) {
    return List.of(Json.read(tables.settings().get(SETTING).orElse("[]"), Stored[].class));
  }
}
