package dev.precedent.store;

import dev.precedent.store.oversight.CaseSurvey;
import dev.precedent.store.oversight.ComparisonTable;
import dev.precedent.store.oversight.LearningRunTable;
import dev.precedent.store.oversight.OutcomeTable;
import dev.precedent.store.oversight.RenewalTable;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.UnableToExecuteStatementException;

/** The store's tables, on one connection. */
public final class Tables {
  final Handle handle;

  /** Kept, since it remembers within a transaction what it has already written. */
  private final KnowledgeTable knowledge;

  private final NewDecisions newDecisions;

  private final Database database;
  final Numbering numbering;

  Tables(Handle handle, Database database, Numbering numbering) {
    this.numbering = numbering;
    this.database = database;
    this.handle = handle;
    knowledge = new KnowledgeTable(handle, numbering);
    newDecisions = new NewDecisions(this);
  }

  /**
   * For work {@linkplain Store#writeWithOthers with others} that rests on rows which they may
   * change.
   */
  public void requireAlone() {
    numbering.requireAlone();
  }

  public CaseTable cases() {
    return new CaseTable(handle);
  }

  /** Begins someone's change to the cases. It becomes a revision if it writes anything. */
  public Revision revise(String actor) {
    return new Revision(this, actor);
  }

  public DecisionRows decisions() {
    return new DecisionRows(handle, numbering);
  }

  /** What is added here can be read only after the commit. */
  public NewDecisions newDecisions() {
    return newDecisions;
  }

  public ReviewTable reviews() {
    return new ReviewTable(handle, numbering);
  }

  public BatchTable batches() {
    return new BatchTable(handle);
  }

  public ImportedRowTable importedRows() {
    return new ImportedRowTable(handle);
  }

  public CaseUsageTable usage() {
    return new CaseUsageTable(handle);
  }

  public KnowledgeTable knowledge() {
    return knowledge;
  }

  public EventTable events() {
    return new EventTable(handle, numbering);
  }

  public ReplyTable replies() {
    return new ReplyTable(handle);
  }

  public TokenTable tokens() {
    return new TokenTable(handle);
  }

  public WebhookTable webhooks() {
    return new WebhookTable(handle);
  }

  public EditTable edits() {
    return new EditTable(handle);
  }

  public JobTable jobs() {
    return new JobTable(handle);
  }

  public CaseSurvey survey() {
    return new CaseSurvey(handle);
  }

  public OutcomeTable outcomes() {
    return new OutcomeTable(handle);
  }

  public RenewalTable renewals() {
    return new RenewalTable(handle, this);
  }

  public ComparisonTable comparisons() {
    return new ComparisonTable(handle);
  }

  public LearningRunTable runs() {
    return new LearningRunTable(handle);
  }

  public StagingTable staging() {
    return new StagingTable(handle);
  }

  public SettingTable settings() {
    return new SettingTable(handle);
  }

  /**
   * Runs a statement for each row, in plain JDBC: Jdbi's binding of a row takes longer than
   * SQLite's writing of it.
   */
  void batch(String sql, List<? extends List<?>> rows) {
    if (rows.isEmpty()) {
      return;
    }
    try (PreparedStatement statement =
        handle.getConnection().prepareStatement(database.locate(sql))) {
      for (List<?> row : rows) {
        for (int i = 0; i < row.size(); i++) {
          statement.setObject(i + 1, row.get(i));
        }
        statement.addBatch();
      }
      statement.executeBatch();
    } catch (SQLException e) {
      throw new UnableToExecuteStatementException(e, null);
    }
  }

  /** Begins to erase. */
  public Eraser eraser() {
    return new Eraser(this);
  }

  /** SQL for the number that follows a table's last. */
  public static String next(String table) {
    return "(SELECT COALESCE(MAX(number), 0) + 1 FROM " + table + ")";
  }

  Optional<String> owner() {
    return handle.createQuery("SELECT domain FROM owner").mapTo(String.class).findOne();
  }

  /** Gives the database to this domain unless another has it, and tells which has. */
  String claim(String domain) {
    handle.execute("INSERT INTO owner SELECT ? WHERE NOT EXISTS (SELECT 1 FROM owner)", domain);
    return owner().orElseThrow();
  }
}
