package dev.precedent.store;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Reads the latest revision. Every query asks for it, so it keeps a connection and a statement of
 * its own: borrowing and preparing them each time would be a third of a whole solve.
 */
final class RevisionWatch {
  private final DataSource source;
  private @Nullable Connection connection;
  private @Nullable PreparedStatement query;

  RevisionWatch(DataSource source) {
    this.source = source;
  }

  synchronized Head latest() throws SQLException {
    try {
      if (query == null) {
        connection = source.getConnection();
        query = connection.prepareStatement(CaseTable.HEAD);
      }
      try (ResultSet row = query.executeQuery()) {
        return row.next() ? new Head(row.getLong(1), row.getString(2)) : Head.NONE;
      }
    } catch (SQLException e) {
      close(); // the next call starts afresh
      throw e;
    }
  }

  synchronized void close() throws SQLException {
    Connection open = connection;
    connection = null;
    query = null;
    if (open != null) {
      open.close();
    }
  }
}
