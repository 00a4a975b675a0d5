/* A copy of the playback's selection, to compare with a later one or to go back to. */
#pragma once

#include "app/model/playback.h"

typedef struct
{
  char *event, *tag, *label, *clause;
  guint32 verdict;
} NornSubject;

NornSubject *norn_subject_new (NornPlayback *playback);
void norn_subject_free (NornSubject *self);
/* `other` may be NULL. */
gboolean norn_subject_equal (const NornSubject *self, const NornSubject *other);
gboolean norn_subject_is_empty (const NornSubject *self);
/* Whether it is a clause or a verdict. */
gboolean norn_subject_is_of_rules (const NornSubject *self);
void norn_subject_select (const NornSubject *self, NornPlayback *playback);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornSubject, norn_subject_free)
