/* Puts lines into a .quest file and takes them out, in the file's own style, and in the order that
 * LibMozok reads them in. */
#pragma once

#include "compiler/edits/lines.h"
#include "compiler/edits/quests/draft.h"

typedef struct
{
  char indent[32];
  const char *colon, *comma;
  gboolean joins;     /* several items share a line */
  gboolean is_inline; /* a quest's items start on the line of their heading */
  gboolean is_terse;  /* empty sections are left out */
} NornQuestStyle;

/* Where new text is, as norn_patch_go_to() takes it. */
typedef struct
{
  guint byte, further;
} NornLanding;

/* Of the owner's file; for NULL, the draft's own. */
NornQuestStyle norn_quest_style (const NornQuestDraft *draft, const NornDefinition *owner);

/* Adds a line end and a section with its items. Lists of `texts` end in NULL. */
void norn_write_section (GString *text, const NornQuestStyle *style, NornEntryKind kind,
                         NornItemKind part, const char *const *texts);
/* Adds items at the end of the spot's part, with its heading if that is missing. Within one patch,
 * call it for parts in the order in which they are written. */
NornLanding norn_spot_append (const NornQuestSpot *spot, const char *const *texts,
                              NornPatch *patch);
/* `items` are the owner's, in order. Their comments stay. */
void norn_spot_remove_items (const NornQuestSpot *spot, const GPtrArray *items, NornPatch *patch);
/* The goal at the spot's `index`, with its heading. */
void norn_spot_remove_goal (const NornQuestSpot *spot, NornPatch *patch);
/* The word at the spot's `index`, with its comma if it has one. */
void norn_spot_remove_word (const NornQuestSpot *spot, NornPatch *patch);
/* A further word within the brackets of the item or the heading. */
void norn_spot_append_argument (const NornQuestSpot *spot, const NornQuestStyle *style,
                                const char *text, NornPatch *patch);

static inline void
norn_spot_replace (const NornQuestSpot *spot, guint start, guint end, const char *text,
                   NornPatch *patch)
{
  norn_patch_replace (patch, norn_draft_source (spot->draft, spot->owner), start, end, text);
}

/* ---- placement.c ---- */

/* Adds a declaration: below the type `needed`, which may be NULL, and above the spot's owner and in
 * its file, if it has one. */
NornLanding norn_spot_declare (const NornQuestSpot *spot, NornEntryKind kind, const char *needed,
                               const char *text, NornPatch *patch);
/* Takes out the owner's lines, but for a comment beside the first. */
void norn_spot_undeclare (const NornQuestSpot *spot, NornPatch *patch);

guint norn_skip_blanks (const char *text, guint at);
/* The end of the line of `at`, or of the comments below it that are indented more than `head`. */
guint norn_block_end (const char *text, guint head, guint at);
/* The start of the line of `at`, or of the comments straight above it that are indented alike. */
guint norn_block_start (const char *text, guint at);
