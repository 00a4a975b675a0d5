/* A selection, by names, so that it outlasts the program. Views copy it to compare with a later one
 * or to go back to. */
#pragma once

#include "app/playback/playback.h"

typedef struct
{
  char *event, *tag, *label, *clause;
  char *ruleset, *storyline; /* of an event or a label, in a project with storylines */
  char *play;                /* as text, if `event` is played with `arguments` */
  char *arguments[NORN_MAX_PARAMETERS];
  char *quest, *realm, *move, *quest_fact;
  guint32 verdict;
  guint32 plan_step;
  NornPlace place; /* at which the plan has that step */
} NornSubject;

#define NORN_NO_SUBJECT ((const NornSubject){ .verdict = NORN_NONE, .plan_step = NORN_NONE })

/* A copy of the playback's selection. */
NornSubject *norn_subject_new (NornPlayback *playback);
NornSubject *norn_subject_new_for_quest (const NornProgram *program, guint32 quest);
NornSubject *norn_subject_copy (const NornSubject *self);
void norn_subject_free (NornSubject *self);
/* `other` may be NULL. */
gboolean norn_subject_equal (const NornSubject *self, const NornSubject *other);
gboolean norn_subject_is_empty (const NornSubject *self);
/* Whether it is a clause or a verdict. */
gboolean norn_subject_is_of_rules (const NornSubject *self);
gboolean norn_subject_is_of_quests (const NornSubject *self);
/* NORN_NONE if it has no quest, or the program lacks it. */
guint32 norn_subject_find_quest (const NornSubject *self, const NornProgram *program);
/* NORN_NONE if it has no event or label, or the world lacks its storyline. */
guint32 norn_subject_find_storyline (const NornSubject *self, const NornWorld *world);
void norn_subject_set_storyline (NornSubject *self, const NornWorld *world, guint32 storyline);
/* False if it has no play, or the program has no such player's event. The play borrows from it. */
gboolean norn_subject_find_play (const NornSubject *self, const NornProgram *program,
                                 NornPlay *out_play);
void norn_subject_select (const NornSubject *self, NornPlayback *playback);

/* NORN_NONE if the program has no realm of that name, which may be NULL. */
guint32 norn_find_realm (const NornProgram *program, const char *name);
const char *norn_realm_name (const NornProgram *program, guint32 realm);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornSubject, norn_subject_free)
