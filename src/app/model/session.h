/* An open project: its sources, compiled on a worker whenever they change, and their playback.
 *
 * Signals:
 *   "compiled"  there is a new compilation, or a new failure
 *   "listed"    the files have been looked at, whether or not they have changed
 *   "reveal" (const char *path, guint start, guint end, gboolean take_focus)  a view wants source
 *               shown; the offsets count characters of the file's latest text
 *   "reveal-console" (const char *statement, gboolean take_focus)  the same, of a console rule
 *   "patch" (NornPatch *)  a view wants the text changed
 */
#pragma once

#include "app/model/chronicle.h"
#include "app/model/compile-job.h"
#include "app/model/pinboard.h"
#include "app/model/simulator.h"
#include "compiler/edits/patch.h"

#define NORN_TYPE_SESSION (norn_session_get_type ())
G_DECLARE_FINAL_TYPE (NornSession, norn_session, NORN, SESSION, GObject)

/* Gives a new table of the text in editors, as norn_project_load() takes it. */
typedef GHashTable *(*NornUnsavedFunc) (gpointer data);

/* `path` is absolute. Dispose of the session before `data` goes. */
NornSession *norn_session_new (const char *path, NornUnsavedFunc get_unsaved, gpointer data);
const char *norn_session_get_path (NornSession *self);
gboolean norn_session_is_folder (NornSession *self);
/* As norn_list_project_files() gives them. The array never changes. */
GPtrArray *norn_session_get_files (NornSession *self);
/* Whether a file is among the latest sources. */
gboolean norn_session_reads (NornSession *self, const char *path);

NornPlayback *norn_session_get_playback (NornSession *self);
NornSimulator *norn_session_get_simulator (NornSession *self);
NornChronicle *norn_session_get_chronicle (NornSession *self);
NornPinboard *norn_session_get_pinboard (NornSession *self);

/* Looks at the sources again, and drops what is being compiled. */
void norn_session_refresh (NornSession *self);
/* One that compiles the text as it is now, without the console's or a preview. */
NornCompileJob *norn_session_make_job (NornSession *self);
/* A new source of a file's text as it is now, in an editor or else as last compiled; or NULL. */
NornSource *norn_session_read (NornSession *self, const char *path);
/* Puts a patch into the editors as one step to undo, in all its files or none, and goes to its
 * goal. That is done at once if they are open. The window tells the designer of any refusal. */
void norn_session_apply (NornSession *self, NornPatch *patch);
/* Compiles the text as if it were patched, until the next patch or a call with NULL. */
void norn_session_preview (NornSession *self, NornPatch *patch);
/* Entish, one statement a line, that is compiled after the project's files. */
void norn_session_set_console_text (NornSession *self, const char *text);
/* Whether that text has been compiled and run, as far as it can be. */
gboolean norn_session_has_caught_up (NornSession *self);
/* The latest, errors or not, with its findings once its rule files have run. NULL at first. */
NornCompilation *norn_session_get_compilation (NornSession *self);
/* Whether it has errors that keep it from being played, as a failed claim does not. */
gboolean norn_session_is_unplayable (NornSession *self);
/* Why the project could not be read last time, or NULL. */
const char *norn_session_get_failure (NornSession *self);
/* A file's path within the project. */
char *norn_session_name_file (NornSession *self, const char *path);

/* `span` belongs to `compilation`, which may be older than the latest. */
void norn_session_reveal (NornSession *self, const NornCompilation *compilation, NornSpan span,
                          gboolean take_focus);
/* Selects an event, or NORN_NONE. One that is selected already is revealed again, since the cursor
 * may have left it. */
void norn_session_choose_event (NornSession *self, guint32 event);
/* Where a character of a file's latest text is in the playback's sources. False if nowhere. */
gboolean norn_session_locate (NornSession *self, const char *path, guint offset, guint *out_file,
                              guint *out_byte);
/* The playback's event or quest at a character of a file's latest text, or NORN_NONE. */
guint32 norn_session_event_at (NornSession *self, const char *path, guint offset);
guint32 norn_session_quest_at (NornSession *self, const char *path, guint offset);
