/** An administrator's pages: people, connections, data and the audit log. */
@NullMarked
package dev.precedent.workbench.admin;

import org.jspecify.annotations.NullMarked;
