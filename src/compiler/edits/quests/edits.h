/* The visual edits of .quest files. Each fills in a patch, or refuses with NORN_EDIT_ERROR. What
 * one can, it carries through to all that it touches; norn_draft_check() refuses the rest.
 *
 * A value that names something may be spelt loosely, and unless that is said otherwise a name that
 * is new gets declared. */
#pragma once

#include "compiler/edits/quests/layout.h"

typedef gboolean NornQuestEdit (const NornQuestSpot *spot, const char *value, NornPatch *patch,
                                GError **error);

/* ---- names.c ---- */

/* "old mill" as old_mill or OldMill, by the kind; a parameter is spelt as an object. Words
 * are joined as in `model`, which may be NULL. */
char *norn_quest_spell (const char *typed, NornEntryKind kind, const char *model, GError **error);
/* The same, unless the name is taken. `renamed` may be NULL. */
char *norn_draft_spell_new (const NornQuestDraft *draft, const char *typed, NornEntryKind kind,
                            const NornDefinition *renamed, GError **error);
/* Likewise for a parameter of the owner, in place of the spot's item if it has one. */
char *norn_spot_spell_parameter (const NornQuestSpot *spot, const char *typed, GError **error);
/* A free one, after a type. `taken` has further names, and may be NULL. */
char *norn_spot_name_parameter (const NornQuestSpot *spot, const char *type, GPtrArray *taken);
/* What a typed name means, or NULL. */
const NornDefinition *norn_draft_find_typed (const NornQuestDraft *draft, NornEntryKind kind,
                                             const char *typed);
/* Of the item, a parameter, with its uses. */
NornQuestEdit norn_quest_rename_parameter;
/* Of the owner, with its uses in every language. */
NornQuestEdit norn_quest_rename;

/* ---- declarations.c ---- */

/* The name that `typed` means, declared above the spot's owner if it is new. An object gets
 * `types`; a quest is a subquest. */
char *norn_spot_need (const NornQuestSpot *spot, NornEntryKind kind, const char *typed,
                      NornWords types, NornPatch *patch, GError **error);
/* Makes the action Init with one fact. */
void norn_draft_declare_init (const NornQuestDraft *draft, const char *fact, NornPatch *patch);

/* Of the kind `index`. Types and objects may be several, with commas. Objects get the owner as
 * their type, or else that of the last object. A world's only quest gets to use what is new. */
NornQuestEdit norn_quest_declare;
/* The owner goes, from the lists of quests too. */
NornQuestEdit norn_quest_undeclare;
/* "true" makes the owner N/A, or a main quest. */
NornQuestEdit norn_quest_set_variant;
/* The word at `index` of the item or the heading, which is a type or a group, or a further one. */
NornQuestEdit norn_quest_set_word;
NornQuestEdit norn_quest_remove_word;
/* Of that type. */
NornQuestEdit norn_quest_add_parameter;

/* ---- statements.c ---- */

/* The value of an argument that asks for a new parameter. */
#define NORN_NEW_PARAMETER "+"

/* Whether a statement of the owner gets parameters, and not objects, for what it lacks. */
gboolean norn_spot_takes_parameters (const NornQuestSpot *spot);
/* Gives each statement of the owner, a relation or a list, a further argument of a type. */
gboolean norn_spot_widen_uses (const NornQuestSpot *spot, const char *type, NornPatch *patch,
                               GError **error);
/* Takes the argument at a place, from 1, out of each. */
void norn_spot_narrow_uses (const NornQuestSpot *spot, guint place, NornPatch *patch);

/* Of a relation or a list, with arguments that fit, at the end of the part. Without an owner, it is
 * the first starting fact. */
NornQuestEdit norn_quest_add_statement;
/* The item keeps those arguments that still fit. */
NornQuestEdit norn_quest_set_relation;
/* The item's word at `index`. */
NornQuestEdit norn_quest_set_argument;
/* The item gains its `~`, or loses it. */
NornQuestEdit norn_quest_negate;
/* The action comes to make the item, a condition, untrue. */
NornQuestEdit norn_quest_use_up;
NornQuestEdit norn_quest_remove_item;

/* ---- settings.c ---- */

/* At the end of a quest's actions, objects or subquests. */
NornQuestEdit norn_quest_add_listing;
/* "true" lets the owner, a quest, use the action or object at `index` among the draft's `all`. */
NornQuestEdit norn_quest_set_member;
NornQuestEdit norn_quest_add_goal;
/* The one at `index`. */
NornQuestEdit norn_quest_remove_goal;
/* The NornOption `index`. "true" is an option without a value; "" and "false" remove it. */
NornQuestEdit norn_quest_set_option;
/* The spot's item that has the NornOption `index`, or NULL. */
const NornItem *norn_spot_find_option (const NornQuestSpot *spot);

typedef enum
{
  NORN_COMMAND_QUEST,
  NORN_COMMAND_STATUS, /* its keyword */
  NORN_COMMAND_GOAL,   /* from 0 */
  NORN_COMMAND_PARENT, /* "Quest 0", or "" */
} NornCommandPart;

/* By NornQuestStatus; NULL for one that no command sets. */
extern const char *const norn_status_keywords[NORN_QUEST_UNKNOWN + 1];

/* A `status` line that opens a quest. */
NornQuestEdit norn_quest_add_command;
/* The NornCommandPart `index` of the item. */
NornQuestEdit norn_quest_set_command;
