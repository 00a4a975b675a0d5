/* All that a player sees at one step. It never changes, and is shared by counting references. */
#pragma once

#include "app/play/choices.h"
#include "app/play/quest-log.h"
#include "app/play/tale.h"

typedef struct
{
  NornCompilation *compilation;
  NornPlace place;
  gboolean is_planned;
  char *clock;          /* its reading, or NULL */
  NornTelling *present; /* or NULL */
  char *ending;         /* what ended the history; NULL while it goes on */
  NornChoices choices;
  GArray *quest_log;
  NornTale tale;
} NornScene;

/* For a worker. If that is cancelled, the scene is incomplete. */
NornScene *norn_scene_new (NornVoice *voice, NornChoiceQuery choices, NornTaleQuery story);
NornScene *norn_scene_ref (NornScene *scene);
void norn_scene_unref (NornScene *scene);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornScene, norn_scene_unref)
