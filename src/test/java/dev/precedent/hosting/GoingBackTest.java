package dev.precedent.hosting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precedent.Amendment;
import dev.precedent.Publisher;
import dev.precedent.Service;
import dev.precedent.model.history.KnowledgeUse;
import dev.precedent.testing.Folder;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** After a wrong rule was published from a server, each way back leaves the folder free to move. */
class GoingBackTest {
  private static final String FILE = "rules/Large.drl";

  private Folder folder;
  private Service service;
  private Publisher publisher;
  private KnowledgeUse first;

  @BeforeEach
  void publishARule(@TempDir Path path) {
    folder =
        Folder.pumps(path)
            .rule(
                "Large", "revise", "Solution( power > 75 )", "insert( new Review( \"Large\" ) );");
    service = Service.open(path);
    publisher = service.publisher();
    first = publisher.publish("ci");
  }

  @AfterEach
  void close() {
    service.close();
  }

  @Test
  void aFolderThatTookTheWrongRuleIsTakenBackToo() {
    edit("175");
    publisher.pull("");
    publisher.publishVersion(first.version(), "owner");

    assertThat(publisher.pull("")).containsExactly(FILE);
    assertThat(publisher.differences()).isEmpty();
    assertThat(publisher.publications())
        .map(KnowledgeUse::by)
        .containsExactly("owner", "author", "ci");
  }

  @Test
  void aFolderThatWasMendedInsteadIsNeitherOverwrittenNorRefused() {
    folder.with(FILE, folder.text(FILE).replace("75", "175"));
    publisher.publish("ci");
    publisher.publishVersion(first.version(), "owner");
    folder.with(FILE, folder.text(FILE).replace("175", "85"));

    assertThat(publisher.pull("")).isEmpty();
    publisher.publish("ci");
    assertThat(publisher.sources().text(FILE)).contains("85");
  }

  @Test
  void anEarlierEditThatServesAgainIsStillGuarded() {
    KnowledgeUse good = edit("85");
    edit("175");
    publisher.publishVersion(good.version(), "owner");

    assertThatThrownBy(() -> publisher.publish("ci")).hasMessageContaining("would undo");
    publisher.pull("");
    assertThat(folder.text(FILE)).contains("85");
  }

  @Test
  void aFolderThatIsRestoredOnPurposeIsPublishedOverTheEdit() {
    edit("175");
    service.authoring().history().restore("" + first.number());

    assertThat(publisher.publish("ci").version()).isEqualTo(first.version());
    assertThat(publisher.unpulled()).isEmpty();
  }

  @Test
  void anEditThatIsPublishedTwiceIsOneStep() {
    Amendment amendment =
        publisher.sources().amend(Map.of(FILE, folder.text(FILE).replace("75", "85")));

    assertThat(amendment.publish("author")).isEqualTo(amendment.publish("author"));
    assertThat(publisher.publications()).hasSize(2);
  }

  private KnowledgeUse edit(String limit) {
    return publisher
        .sources()
        .amend(Map.of(FILE, folder.text(FILE).replace("75", limit)))
        .publish("author");
  }
}
