/* Finds what a user means by a name that they typed. The ruleset's own spelling always works, and
 * so does any other with the same words, if it fits only one name. */
#pragma once

#include <gio/gio.h>

#include "runtime/program.h"

/* An event, or else a tag with or without a label. */
typedef struct
{
  guint32 event;
  char *tag, *label;
} NornEventOrLabel;

/* The one of `names` that `text` means. `format` is the error, with one %s, if there is none. */
const char *norn_require_name (GPtrArray *names, const char *text, const char *format,
                               GError **error);

/* `First landing`, `FirstLanding` or `FirstLanding()`. NORN_NONE comes with an error. */
guint32 norn_look_up_event (const NornProgram *program, const char *text, GError **error);
/* An event; a fact, as `tag(Label)` or `tag: label`; or a tag, as `tag` or `tag(?)`. */
gboolean norn_look_up_subject (const NornProgram *program, const char *text,
                               NornEventOrLabel *out_subject, GError **error);
void norn_event_or_label_clear (NornEventOrLabel *subject);

/* The event whose source holds a byte of a file, or NORN_NONE. */
guint32 norn_event_at (const NornProgram *program, guint file, guint byte);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (NornEventOrLabel, norn_event_or_label_clear)
