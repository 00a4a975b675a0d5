/* Audits a session's quests and finds ways through its world, one search at a time. A way that it
 * finds becomes a branch of the history. An audit is made again whenever the start changes.
 *
 * Signals:
 *   "changed"                       the progress or the audit has
 *   "told" (const char *message)    what came of a search, or why nothing did
 */
#pragma once

#include "analysis/audit/audit.h"
#include "app/model/session.h"

#define NORN_TYPE_SCOUT (norn_scout_get_type ())
G_DECLARE_FINAL_TYPE (NornScout, norn_scout, NORN, SCOUT, GObject)

NornScout *norn_scout_new (NornSession *session);

/* The selection as norn_target_parse() reads it, or NULL if there is no going there. */
char *norn_scout_name_selection (NornScout *self);
/* From the playhead. */
void norn_scout_reach (NornScout *self, const char *subject);
/* From the start, with `effort` times the usual budget. */
void norn_scout_audit (NornScout *self, guint effort);
void norn_scout_stop (NornScout *self);
void norn_scout_forget (NornScout *self);

/* NULL unless it is at work. */
char *norn_scout_get_progress (NornScout *self);
/* The last audit, or NULL; and the program and the effort that it was made with. */
const NornAudit *norn_scout_get_audit (NornScout *self);
const NornProgram *norn_scout_get_program (NornScout *self);
guint norn_scout_get_effort (NornScout *self);
/* Whether the world has changed since. If so, the next two do nothing. */
gboolean norn_scout_is_stale (NornScout *self);
/* Goes to a dead end's fatal move, on a new branch unless one has that way already. */
void norn_scout_open (NornScout *self, guint dead_end);
void norn_scout_mark_intended (NornScout *self, guint dead_end);
