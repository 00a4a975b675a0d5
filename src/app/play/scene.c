#include "app/play/scene.h"

#include "runtime/program.h"

/* The name of the event that has the <END>, or else of its outcome that has. */
static const char *
find_ending (const NornProgram *program, NornOccurrence occurrence)
{
  const NornEvent *event = &program->events.at[occurrence.event];

  if (event->ends)
    return norn_program_event_name (program, occurrence.event);
  for (guint32 i = event->outcomes.start; i < event->outcomes.end; i++)
    if (program->outcomes.at[i].ends
        && g_strcmp0 (norn_catalog_text (&program->catalog, program->outcomes.at[i].name),
                      occurrence.outcome)
               == 0)
      return occurrence.outcome;
  return NULL;
}

/* A replay may have left steps that change nothing after the end. */
static char *
name_ending (NornVoice *voice, NornPlace place)
{
  do
    for (guint32 i = 0; i < norn_world_count_occurrences (voice->world, place); i++)
      {
        NornOccurrence occurrence = norn_world_occurrence (voice->world, place, i);
        const char *name =
            occurrence.storyline == NORN_MAIN ? find_ending (voice->program, occurrence) : NULL;

        if (name != NULL)
          return norn_voice_name (voice, name);
      }
  while (place.step-- > 0);
  return g_strdup ("");
}

NornScene *
norn_scene_new (NornVoice *voice, NornChoiceQuery choices, NornTaleQuery story)
{
  NornScene *self = g_atomic_rc_box_new0 (NornScene);

  self->compilation = norn_compilation_ref (voice->held->compilation);
  self->place = norn_world_place (voice->world);
  if (norn_program_is_joined (voice->program))
    norn_settle_until_cancelled (voice->world, voice->cancellable);
  self->is_planned = norn_world_is_planned (voice->world);
  self->clock = norn_voice_read_clock (voice);
  if (norn_world_status (voice->world) == NORN_ENDED)
    self->ending = name_ending (voice, self->place);
  self->choices = norn_list_choices (voice, choices);
  self->quest_log = norn_write_quest_log (voice, choices.realm);
  if (norn_program_find_symbol (voice->program, NORN_ORIGIN).text != NORN_NONE)
    self->present = norn_voice_tell (voice, (NornAsking){ NORN_ASK_PRESENT });
  self->tale = norn_write_tale (voice, story);
  return self;
}

static void
clear_scene (gpointer data)
{
  NornScene *self = data;

  norn_compilation_unref (self->compilation);
  g_free (self->clock);
  norn_telling_free (self->present);
  g_free (self->ending);
  norn_choices_clear (&self->choices);
  g_array_unref (self->quest_log);
  norn_tale_clear (&self->tale);
}

NornScene *
norn_scene_ref (NornScene *scene)
{
  return g_atomic_rc_box_acquire (scene);
}

void
norn_scene_unref (NornScene *scene)
{
  g_atomic_rc_box_release_full (scene, clear_scene);
}
