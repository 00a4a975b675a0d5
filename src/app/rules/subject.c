#include "app/rules/subject.h"

NornSubject *
norn_subject_new (NornPlayback *playback)
{
  NornSubject *self = g_new0 (NornSubject, 1);
  guint32 event = norn_playback_get_selected_event (playback);
  const char *tag, *label;

  if (event != NORN_NONE)
    self->event = g_strdup (
        norn_program_event_name (norn_playback_get_compilation (playback)->program, event));
  norn_playback_get_selected_label (playback, &tag, &label);
  self->tag = g_strdup (tag);
  self->label = g_strdup (label);
  self->clause = g_strdup (norn_playback_get_selected_clause (playback));
  self->verdict = norn_playback_get_selected_verdict (playback);
  return self;
}

void
norn_subject_free (NornSubject *self)
{
  g_free (self->event);
  g_free (self->tag);
  g_free (self->label);
  g_free (self->clause);
  g_free (self);
}

gboolean
norn_subject_equal (const NornSubject *self, const NornSubject *other)
{
  return other != NULL && self->verdict == other->verdict
         && g_strcmp0 (self->event, other->event) == 0 && g_strcmp0 (self->tag, other->tag) == 0
         && g_strcmp0 (self->label, other->label) == 0
         && g_strcmp0 (self->clause, other->clause) == 0;
}

gboolean
norn_subject_is_empty (const NornSubject *self)
{
  return self->event == NULL && self->tag == NULL && !norn_subject_is_of_rules (self);
}

gboolean
norn_subject_is_of_rules (const NornSubject *self)
{
  return self->clause != NULL || self->verdict != NORN_NONE;
}

void
norn_subject_select (const NornSubject *self, NornPlayback *playback)
{
  if (self->event != NULL)
    norn_playback_select_event (
        playback,
        norn_program_find_event (norn_playback_get_compilation (playback)->program, self->event));
  else if (self->tag != NULL)
    norn_playback_select_label (playback, self->tag, self->label);
  else if (self->clause != NULL)
    norn_playback_select_clause (playback, self->clause);
  else
    norn_playback_select_verdict (playback, self->verdict);
}
