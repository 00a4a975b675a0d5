#include "app/model/subject.h"

#include "app/model/storylines.h"

static const gsize name_offsets[] = {
  offsetof (NornSubject, event),   offsetof (NornSubject, tag),
  offsetof (NornSubject, label),   offsetof (NornSubject, clause),
  offsetof (NornSubject, quest),   offsetof (NornSubject, realm),
  offsetof (NornSubject, move),    offsetof (NornSubject, quest_fact),
  offsetof (NornSubject, ruleset), offsetof (NornSubject, storyline),
  offsetof (NornSubject, play),
};

#define NAME(subject, i) G_STRUCT_MEMBER (char *, subject, name_offsets[i])

NornSubject *
norn_subject_new_for_quest (const NornProgram *program, guint32 quest)
{
  NornSubject *self = norn_subject_copy (&NORN_NO_SUBJECT);

  self->quest = g_strdup (norn_program_quest_name (program, quest));
  self->realm =
      g_strdup (norn_realm_name (program, program->questbook.quests.at[quest].declared.realm));
  return self;
}

NornSubject *
norn_subject_copy (const NornSubject *self)
{
  NornSubject *copy = g_memdup2 (self, sizeof *self);

  for (guint i = 0; i < G_N_ELEMENTS (name_offsets); i++)
    NAME (copy, i) = g_strdup (NAME (self, i));
  for (guint i = 0; i < NORN_MAX_PARAMETERS; i++)
    copy->arguments[i] = g_strdup (self->arguments[i]);
  return copy;
}

void
norn_subject_free (NornSubject *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (name_offsets); i++)
    g_free (NAME (self, i));
  for (guint i = 0; i < NORN_MAX_PARAMETERS; i++)
    g_free (self->arguments[i]);
  g_free (self);
}

gboolean
norn_subject_equal (const NornSubject *self, const NornSubject *other)
{
  if (other == NULL || self->verdict != other->verdict || self->plan_step != other->plan_step
      || self->place.branch != other->place.branch || self->place.step != other->place.step)
    return FALSE;
  for (guint i = 0; i < G_N_ELEMENTS (name_offsets); i++)
    if (g_strcmp0 (NAME (self, i), NAME (other, i)) != 0)
      return FALSE;
  return TRUE;
}

gboolean
norn_subject_is_empty (const NornSubject *self)
{
  return norn_subject_equal (self, &NORN_NO_SUBJECT);
}

gboolean
norn_subject_is_of_rules (const NornSubject *self)
{
  return self->clause != NULL || self->verdict != NORN_NONE;
}

gboolean
norn_subject_is_of_quests (const NornSubject *self)
{
  return self->quest != NULL || self->move != NULL || self->quest_fact != NULL;
}

guint32
norn_subject_find_quest (const NornSubject *self, const NornProgram *program)
{
  if (self->quest == NULL)
    return NORN_NONE;
  return norn_questbook_find (&program->questbook, NORN_DECLARED_QUEST,
                              norn_find_realm (program, self->realm),
                              norn_catalog_find_symbol (&program->catalog, self->quest));
}

guint32
norn_subject_find_storyline (const NornSubject *self, const NornWorld *world)
{
  const NornProgram *program = norn_world_program (world);
  guint32 event = self->event != NULL ? norn_program_find_event (program, self->event) : NORN_NONE;
  guint32 ruleset = event != NORN_NONE      ? norn_program_event_ruleset (program, event)
                    : self->tag == NULL     ? NORN_NONE
                    : self->ruleset != NULL ? norn_find_ruleset (program, self->ruleset)
                                            : NORN_MAIN;

  if (ruleset == NORN_MAIN || ruleset == NORN_NONE)
    return ruleset;
  return self->storyline != NULL ? norn_world_find_storyline (world, ruleset, self->storyline)
                                 : NORN_NONE;
}

void
norn_subject_set_storyline (NornSubject *self, const NornWorld *world, guint32 storyline)
{
  g_clear_pointer (&self->ruleset, g_free);
  g_clear_pointer (&self->storyline, g_free);
  if (storyline != NORN_NONE && norn_has_storylines (world))
    {
      NornStorylineInfo info = norn_world_storyline (world, storyline);

      self->ruleset = g_strdup (norn_ruleset_key (norn_world_program (world), info.ruleset));
      self->storyline = g_strdup (info.name);
    }
}

gboolean
norn_subject_find_play (const NornSubject *self, const NornProgram *program, NornPlay *out_play)
{
  guint32 event = self->play != NULL ? norn_program_find_event (program, self->event) : NORN_NONE;

  if (event == NORN_NONE || norn_program_event_trigger (program, event) != NORN_TRIGGER_PLAYER)
    return FALSE;
  *out_play = (NornPlay){ event };
  for (guint i = 0; i < norn_program_count_params (program, event); i++)
    out_play->arguments[i] = self->arguments[i];
  return TRUE;
}

guint32
norn_find_realm (const NornProgram *program, const char *name)
{
  for (guint32 realm = 0; realm < program->questbook.realms.count; realm++)
    if (g_strcmp0 (norn_realm_name (program, realm), name) == 0)
      return realm;
  return NORN_NONE;
}

const char *
norn_realm_name (const NornProgram *program, guint32 realm)
{
  return norn_catalog_text (&program->catalog, program->questbook.realms.at[realm]);
}
