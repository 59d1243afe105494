package dev.precedent.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.precedent.model.InputException;
import dev.precedent.model.Limits;
import dev.precedent.model.words.Spelling;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;

/**
 * A myCBR 3 project: a zip of XML files, which are read in memory.
 *
 * @param model the vocabulary and the similarity, from the .myCBR file
 * @param cases the instances and case bases, from the .myCB file
 * @param explanations the notes, from the .myExp file
 */
public record MyCbrProject(Source source, Element model, Element cases, Element explanations) {
  private static final Element EMPTY = new Element("", Map.of(), List.of(), new StringBuilder(), 1);

  /** myCBR leaves an ampersand in some names unescaped. */
  private static final Pattern BARE_AMPERSAND = Pattern.compile("&(?!#?\\w+;)");

  /** Empty for a zip of something else. */
  static Optional<MyCbrProject> read(Source source) throws IOException {
    ZipFile zip;
    try (InputStream in = source.stream()) {
      zip =
          ZipFile.builder()
              .setSeekableByteChannel(new SeekableInMemoryByteChannel(in.readAllBytes()))
              .get();
    } catch (IOException e) {
      throw source.fault(
          "not a readable xlsx file or myCBR project: its zip is damaged, or cut short.");
    }
    try (zip) {
      return part(source, zip, ".mycbr")
          .map(
              model ->
                  new MyCbrProject(
                      source,
                      model,
                      part(source, zip, ".mycb").orElse(EMPTY),
                      part(source, zip, ".myexp").orElse(EMPTY)));
    }
  }

  private static Optional<Element> part(Source source, ZipFile zip, String suffix) {
    List<ZipArchiveEntry> entries =
        Collections.list(zip.getEntries()).stream()
            .filter(
                entry ->
                    entry.getName().toLowerCase(Locale.ROOT).endsWith(suffix)
                        && !entry.getName().startsWith("__MACOSX/"))
            .toList();
    if (entries.size() > 1) {
      throw source.fault(
          "it holds several projects: "
              + Spelling.list(entries.stream().map(ZipArchiveEntry::getName).toList())
              + ". Zip one alone.");
    }
    return entries.stream().findAny().map(entry -> parse(source, zip, entry));
  }

  /** The size that a zip states is not believed. */
  private static Element parse(Source source, ZipFile zip, ZipArchiveEntry entry) {
    String name = source.name() + ": " + Spelling.quote(entry.getName());
    try (InputStream in = zip.getInputStream(entry)) {
      byte[] bytes = in.readNBytes(Limits.BUFFERED_BYTES + 1);
      if (bytes.length > Limits.BUFFERED_BYTES) {
        throw new InputException(
            name + " expands past the limit of " + (Limits.BUFFERED_BYTES >> 20) + " MB.");
      }
      String mended = BARE_AMPERSAND.matcher(new String(bytes, ISO_8859_1)).replaceAll("&amp;");
      return bytes.length == 0
          ? EMPTY
          : Element.parse(name, new ByteArrayInputStream(mended.getBytes(ISO_8859_1)));
    } catch (IOException e) {
      throw InputException.of(name, e);
    }
  }

  public List<MyCbrConcept> concepts() {
    return model.all("model").stream().flatMap(root -> below(root, List.of())).toList();
  }

  private static Stream<MyCbrConcept> below(Element parent, List<Element> inherited) {
    return parent.all("concept").stream()
        .flatMap(
            concept -> {
              List<Element> own = concept.all("desc");
              List<Element> attributes =
                  Stream.concat(
                          inherited.stream()
                              .filter(each -> concept.find("desc", each.get("name")).isEmpty()),
                          own.stream())
                      .toList();
              return Stream.concat(
                  Stream.of(
                      new MyCbrConcept(concept.get("name"), attributes, concept.all("amalgam"))),
                  below(concept, attributes));
            });
  }

  public List<Element> instances(MyCbrConcept concept) {
    return cases.all("instances").stream()
        .filter(group -> group.get("name").equals(concept.name()))
        .flatMap(group -> group.all("instance").stream())
        .toList();
  }

  /** The instances that are in a case base; all of them, if the project has none. */
  public List<Element> cases(MyCbrConcept concept) {
    Set<String> members =
        cases.all("cb").stream()
            .flatMap(base -> base.all("case").stream())
            .map(member -> member.get("name"))
            .collect(Collectors.toSet());
    List<Element> all = instances(concept);
    List<Element> listed =
        all.stream()
            .filter(each -> members.contains(each.get("id")) || !each.all("case").isEmpty())
            .toList();
    return listed.isEmpty() && members.isEmpty() ? all : listed;
  }
}
