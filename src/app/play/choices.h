/* The moves that a player is offered, plays and quests' actions alike, under their display names.
 * Choices and groups never change, and are shared by counting references. */
#pragma once

#include "app/play/voice.h"
#include "app/playback/playback.h"

typedef struct
{
  char *key; /* as it is typed: `Sell(Food, Tau)` */
  char *name;
  NornPlay *play; /* one of these two is NULL */
  NornMove *move;
  GStrv blanks;  /* the parameters that the player types; or NULL */
  char *quest;   /* one whose plan it is next in; or NULL */
  char *refusal; /* NULL if it is legal */
} NornChoice;

typedef struct
{
  char *key;          /* empty for the group of all that have no parameters */
  char *title;        /* NULL for that one */
  GPtrArray *choices; /* the legal ones first */
  guint legal;
} NornChoiceGroup;

typedef struct
{
  guint32 realm;
  const char *search;
  gboolean lists_unavailable;
  const GPtrArray *known; /* from the last listing of the same program, or NULL */
} NornChoiceQuery;

typedef struct
{
  GPtrArray *groups;
  gboolean is_whole; /* else a search may find others */
  /* Of NornChoice: plays that have been legal lately. Unlike an action, a player's event has no
   * types that say which other arguments would make sense. */
  GPtrArray *known;
} NornChoices;

NornChoices norn_list_choices (NornVoice *voice, NornChoiceQuery query);
void norn_choices_clear (NornChoices *choices);

NornChoice *norn_choice_ref (NornChoice *choice);
void norn_choice_unref (NornChoice *choice);
NornChoiceGroup *norn_choice_group_ref (NornChoiceGroup *group);
void norn_choice_group_unref (NornChoiceGroup *group);
