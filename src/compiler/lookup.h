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

/* ---- lookup-calls.c: events with arguments, and storylines. If it is the event's name that is
 * unknown, the error is G_IO_ERROR_NOT_FOUND. ---- */

/* The event of `Famine`, `Famine (Tau)` or `Sell(Food, Tau)`, whatever its arguments, or NORN_NONE.
 * Its trigger says which of the next two reads the rest. */
guint32 norn_look_up_called_event (const NornWorld *world, const char *text, GError **error);
/* `Sell(Food, Tau)`, in one block for g_free(); or NULL. With `allows_any`, an argument may be `?`,
 * and all may be left out: those are NULL. */
NornPlay *norn_look_up_play (const NornWorld *world, const char *text, gboolean allows_any,
                             GError **error);
/* `Famine(Tau)` or `Famine (Tau)`. The storyline may be left out where only one has the event. */
gboolean norn_look_up_occurrence (const NornWorld *world, const char *text,
                                  NornOccurrence *out_occurrence, GError **error);
/* Why the last found no storyline for `Famine(Vega)`. NORN_INVALID unless those names are known. */
NornStatus norn_explain_missing_storyline (NornWorld *world, const char *text,
                                           NornReason **out_reason);

/* With its arguments, in one block for g_free(). */
NornPlay *norn_play_copy (const NornProgram *program, const NornPlay *play);
char *norn_play_text (const NornProgram *program, const NornPlay *play);
/* "Main", "Tau", or "Tau (weather)" where another storyline of that binding has begun. */
char *norn_storyline_text (const NornWorld *world, guint32 storyline);
/* "Famine (Tau)", or only the event's name in the main storyline. */
char *norn_event_text (const NornWorld *world, guint32 storyline, guint32 event);
/* The same for an occurrence of a step, but a play reads "Sell(Food, Tau)". */
char *norn_occurrence_text (const NornWorld *world, NornPlace place, guint32 index);

/* The event whose source holds a byte of a file, or NORN_NONE. */
guint32 norn_event_at (const NornProgram *program, guint file, guint byte);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (NornEventOrLabel, norn_event_or_label_clear)
