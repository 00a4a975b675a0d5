/* Takes what the designer types for a tag, a label or a fact to mean the project's name with the
 * same words, in whichever language that is. An exact spelling comes first. */
#pragma once

#include "app/playback/playback.h"

typedef struct
{
  NornEffectKind kind;
  char *tag, *label;
  char *statement; /* in Entish, in place of those; or NULL */
  gboolean is_of_variable;
  guint32 storyline;
} NornHandEdit;

/* The storyline if it has a tag of the program; else the main one if that has; else NORN_NONE. */
guint32 norn_find_tag_owner (const NornWorld *world, guint32 storyline, const char *tag);

/* Adding to a variable sets it. A relation that is no tag gets a statement. The edit is of the
 * typed storyline if that has the tag, and else of the main one. After an error, `out_edit` must
 * still be cleared. */
gboolean norn_read_tag_edit (const NornWorld *world, const NornEdit *typed, NornHandEdit *out_edit,
                             GError **error);
/* `TradeRoute(salt_road)`, `~trade route: salt road`, `gold(5)` or `people(Tau, 5)`. False, with no
 * error, for any text that is not a plain fact of a known relation. */
gboolean norn_read_fact_edit (const NornWorld *world, guint32 storyline, const char *text,
                              NornHandEdit *out_edit, GError **error);
void norn_hand_edit_apply (const NornHandEdit *self, NornPlayback *playback);
void norn_hand_edit_clear (NornHandEdit *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (NornHandEdit, norn_hand_edit_clear)
