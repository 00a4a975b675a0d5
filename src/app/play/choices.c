#include "app/play/choices.h"

#include <string.h>

#include "app/model/move-list.h"
#include "app/model/name-filter.h"
#include "app/model/question.h"
#include "app/model/refusal.h"
#include "app/play/near-misses.h"
#include "app/widgets/row-view.h"
#include "compiler/lookup.h"

/* Every listed move is named, so a program with many events and actions gets fewer of each. */
#define MAX_NAMED 50000
#define MIN_OF_EACH 20
#define MAX_OF_EACH 5000
#define MAX_KNOWN_OF_EACH 12
#define MAX_UNAVAILABLE 300

typedef struct
{
  NornVoice *voice;
  const NornProgram *program;
  NornChoiceQuery query;
  NornNameFilter *filter;
  GHashTable *suggested; /* from a move's key to its quest */
  GHashTable *listed;    /* keys */
  NornPlay *typed_play;  /* what the search spells out, if anything */
  NornMove typed_move;
  NornChoices choices;
  NornChoiceGroup *plain;
  guint unavailable;
} Lister;

static void
clear_choice (gpointer data)
{
  NornChoice *choice = data;

  g_free (choice->key);
  g_free (choice->name);
  g_free (choice->play);
  g_free (choice->move);
  g_strfreev (choice->blanks);
  g_free (choice->quest);
  g_free (choice->refusal);
}

NornChoice *
norn_choice_ref (NornChoice *choice)
{
  return g_atomic_rc_box_acquire (choice);
}

void
norn_choice_unref (NornChoice *choice)
{
  g_atomic_rc_box_release_full (choice, clear_choice);
}

static void
clear_group (gpointer data)
{
  NornChoiceGroup *group = data;

  g_free (group->key);
  g_free (group->title);
  g_ptr_array_unref (group->choices);
}

NornChoiceGroup *
norn_choice_group_ref (NornChoiceGroup *group)
{
  return g_atomic_rc_box_acquire (group);
}

void
norn_choice_group_unref (NornChoiceGroup *group)
{
  g_atomic_rc_box_release_full (group, clear_group);
}

/* Takes `key`. */
static NornChoiceGroup *
add_group (Lister *self, char *key)
{
  NornChoiceGroup *group = g_atomic_rc_box_new0 (NornChoiceGroup);

  group->key = key;
  group->choices = g_ptr_array_new_with_free_func ((GDestroyNotify) norn_choice_unref);
  g_ptr_array_add (self->choices.groups, group);
  return group;
}

/* Takes `choice`. */
static void
offer (Lister *self, NornChoiceGroup *group, NornChoice *choice, gboolean is_typed)
{
  g_autofree char *words = g_strjoin ("\n", choice->name, choice->key, NULL);
  g_autofree char *folded = norn_search_fold (words);

  if (!g_hash_table_add (self->listed, g_strdup (choice->key))
      || (!is_typed && !norn_name_filter_passes_text (self->filter, folded)))
    norn_choice_unref (choice);
  else if (choice->refusal == NULL)
    g_ptr_array_insert (group->choices, (gint) group->legal++, choice);
  else
    {
      g_ptr_array_add (group->choices, choice);
      self->unavailable++;
    }
}

static NornChoice *
make_play (Lister *self, const NornPlay *play)
{
  NornChoice *choice = g_atomic_rc_box_new0 (NornChoice);

  choice->key = norn_play_text (self->program, play);
  choice->name = norn_voice_name_play (self->voice, play);
  choice->play = norn_play_copy (self->program, play);
  return choice;
}

static NornChoice *
make_move (Lister *self, const NornMove *move)
{
  NornChoice *choice = g_atomic_rc_box_new0 (NornChoice);
  gpointer quest;

  choice->key = norn_move_text (self->program, move);
  choice->name = norn_voice_name_move (self->voice, move);
  choice->move = g_memdup2 (move, sizeof *move);
  if (g_hash_table_lookup_extended (self->suggested, choice->key, NULL, &quest))
    choice->quest = norn_voice_name_quest (self->voice, GPOINTER_TO_UINT (quest));
  return choice;
}

/* These two list a move as it turns out to be, legal or not. */
static void
try_play (Lister *self, NornChoiceGroup *group, const NornPlay *play)
{
  NornChoice *choice = make_play (self, play);

  if (!g_hash_table_contains (self->listed, choice->key))
    choice->refusal = norn_explain_refused_play (self->voice->world, play, NORN_QUICK_BUDGET);
  if (choice->refusal != NULL || play == self->typed_play)
    offer (self, group, choice, play == self->typed_play);
  else
    norn_choice_unref (choice);
}

static void
try_move (Lister *self, NornChoiceGroup *group, const NornMove *move)
{
  NornChoice *choice = make_move (self, move);

  if (!norn_world_allows_move (self->voice->world, move))
    choice->refusal = norn_explain_refused_move (self->voice->world, move);
  offer (self, group, choice, move == &self->typed_move);
}

static gboolean
has_room_for_unavailable (const Lister *self)
{
  return self->query.lists_unavailable && self->unavailable < MAX_UNAVAILABLE;
}

static GStrv
list_params (const NornProgram *program, guint32 event)
{
  guint32 count = norn_program_count_params (program, event);
  GStrv names = g_new0 (char *, count + 1);

  for (guint32 i = 0; i < count; i++)
    names[i] = g_strdup (norn_program_param_name (program, event, i));
  return names;
}

/* `remembered` is how many of the event's plays are among the known already. */
static void
recall_plays (Lister *self, NornChoiceGroup *group, guint32 event, guint remembered)
{
  const GPtrArray *known = self->query.known;

  for (guint i = 0; known != NULL && i < known->len && remembered < 2 * MAX_KNOWN_OF_EACH; i++)
    {
      NornChoice *choice = g_ptr_array_index (known, i);

      if (choice->play->event != event || g_hash_table_contains (self->listed, choice->key))
        continue;
      g_ptr_array_add (self->choices.known, norn_choice_ref (choice));
      remembered++;
      if (has_room_for_unavailable (self))
        try_play (self, group, choice->play);
    }
}

static void
list_event (Lister *self, guint32 event, const NornPlay *plays, guint count)
{
  gboolean has_params = norn_program_count_params (self->program, event) > 0;
  NornPlay any = { event };
  NornChoiceGroup *group =
      has_params ? add_group (self, norn_play_text (self->program, &any)) : self->plain;

  for (guint i = 0; i < count && !g_cancellable_is_cancelled (self->voice->cancellable); i++)
    {
      NornChoice *choice = make_play (self, &plays[i]);

      if (has_params && plays[i].arguments[0] == NULL)
        choice->blanks = list_params (self->program, event);
      else if (has_params && i < MAX_KNOWN_OF_EACH)
        g_ptr_array_add (self->choices.known, norn_choice_ref (choice));
      offer (self, group, choice, FALSE);
    }
  if (self->typed_play != NULL && self->typed_play->event == event)
    try_play (self, group, self->typed_play);
  if (count == 0 && has_room_for_unavailable (self))
    try_play (self, group, &any);
  if (has_params)
    recall_plays (self, group, event, MIN (count, MAX_KNOWN_OF_EACH));
}

static void
list_events (Lister *self, const GArray *plays)
{
  for (guint32 event = 0, end = 0; event < norn_program_count_events (self->program); event++)
    {
      guint start = end;

      while (end < plays->len && g_array_index (plays, NornPlay, end).event == event)
        end++;
      if (norn_program_event_trigger (self->program, event) == NORN_TRIGGER_PLAYER)
        list_event (self, event, start < end ? &g_array_index (plays, NornPlay, start) : NULL,
                    end - start);
    }
}

static void
list_action (Lister *self, guint32 action, const NornMove *moves, guint count, gboolean is_whole)
{
  NornMove any = norn_move_unbound (action), next;
  NornChoiceGroup *group = norn_action_arity (&self->program->questbook, action) > 0
                               ? add_group (self, norn_move_text (self->program, &any))
                               : self->plain;
  g_autoptr (GArray) misses = NULL;
  GHashTableIter iter;
  gpointer key;

  for (guint i = 0; i < count && !g_cancellable_is_cancelled (self->voice->cancellable); i++)
    offer (self, group, make_move (self, &moves[i]), FALSE);
  /* What a plan suggests may be among those that were left out. */
  for (g_hash_table_iter_init (&iter, self->suggested);
       !is_whole && g_hash_table_iter_next (&iter, &key, NULL);)
    if (norn_program_read_move (self->program, key, &next) && next.action == action)
      try_move (self, group, &next);
  if (self->typed_move.action == action)
    try_move (self, group, &self->typed_move);
  if (!has_room_for_unavailable (self))
    return;
  misses = norn_list_near_misses (self->voice->world, action);
  for (guint i = 0; i < misses->len; i++)
    try_move (self, group, &g_array_index (misses, NornMove, i));
}

/* An action that starts a world is the designer's, not the player's. */
static void
list_actions (Lister *self, const NornMoveList *list)
{
  const NornQuestbook *book = &self->program->questbook;
  g_autoptr (GArray) starters = norn_list_init_actions (self->program);

  for (guint32 action = 0, starter = 0, end = 0; action < book->actions.count; action++)
    {
      guint start = end;

      if (starter < starters->len && g_array_index (starters, guint32, starter) == action)
        {
          starter++;
          continue;
        }
      while (end < list->moves->len && g_array_index (list->moves, NornMove, end).action == action)
        end++;
      if (!book->actions.at[action].is_abstract
          && book->actions.at[action].declared.realm == self->query.realm)
        list_action (self, action,
                     start < end ? &g_array_index (list->moves, NornMove, start) : NULL,
                     end - start, list->is_whole);
    }
}

static GHashTable *
find_suggestions (const NornWorld *world)
{
  const NornProgram *program = norn_world_program (world);
  GHashTable *suggested = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  /* Backwards, so that the first quest to want a move is the one that is named. */
  for (guint32 quest = norn_program_count_quests (program); quest-- > 0;)
    {
      NornPlan plan = norn_world_standing (world, quest).plan;
      NornQuestFact awaited;
      NornMove move;

      if (plan.length == 0 || norn_world_quest_waits (world, quest))
        continue;
      move = norn_world_plan_move (world, plan, 0);
      if (!norn_program_move_awaits (program, &move, &awaited)
          && norn_world_allows_move (world, &move))
        g_hash_table_insert (suggested, norn_move_text (program, &move), GUINT_TO_POINTER (quest));
    }
  return suggested;
}

static guint
find_share (const NornProgram *program)
{
  guint kinds = program->questbook.actions.count;

  for (guint32 event = 0; event < norn_program_count_events (program); event++)
    kinds += norn_program_event_trigger (program, event) == NORN_TRIGGER_PLAYER;
  return CLAMP (MAX_NAMED / MAX (kinds, 1), MIN_OF_EACH, MAX_OF_EACH);
}

/* The words that all its names begin with, so that it is in the game's language; or else its name
 * in the sources. */
static char *
write_title (const NornChoiceGroup *group)
{
  const char *first = ((const NornChoice *) group->choices->pdata[0])->name;
  gsize length = strlen (first);

  for (guint i = 1; i < group->choices->len; i++)
    {
      const char *name = ((const NornChoice *) group->choices->pdata[i])->name;
      gsize shared = 0;

      while (shared < length && name[shared] == first[shared])
        shared++;
      length = shared;
    }
  while (length > 0 && first[length] != ' ')
    length--;
  return length > 0 ? g_strdup_printf ("%.*s …", (int) length, first)
                    : g_strndup (group->key, strcspn (group->key, "("));
}

NornChoices
norn_list_choices (NornVoice *voice, NornChoiceQuery query)
{
  guint share = find_share (voice->program);
  /* A search goes by display names too, which only the moves that are listed can be given. */
  g_autoptr (NornMoveList) list = norn_move_list_new (
      voice->held, (NornMoveQuery){ query.realm, query.search, share, share }, voice->cancellable);
  g_autoptr (NornNameFilter) filter = norn_name_filter_new (voice->program, query.search);
  g_autoptr (GHashTable) suggested = find_suggestions (voice->world);
  g_autoptr (GHashTable) listed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  gboolean is_spelt_out = strchr (query.search, ')') != NULL;
  g_autofree NornPlay *typed =
      is_spelt_out ? norn_look_up_play (voice->world, query.search, FALSE, NULL) : NULL;
  Lister self = { voice, voice->program, query, filter, suggested, listed, typed };
  GPtrArray *groups = g_ptr_array_new_with_free_func ((GDestroyNotify) norn_choice_group_unref);

  if (!is_spelt_out || !norn_look_up_move (voice->program, query.search, &self.typed_move, NULL))
    self.typed_move.action = NORN_NONE;
  self.choices =
      (NornChoices){ groups, list->is_whole,
                     g_ptr_array_new_with_free_func ((GDestroyNotify) norn_choice_unref) };
  self.plain = add_group (&self, g_strdup (""));
  list_events (&self, list->plays);
  list_actions (&self, list);
  for (guint i = groups->len; i-- > 0;)
    {
      NornChoiceGroup *group = g_ptr_array_index (groups, i);

      if (group->choices->len == 0)
        g_ptr_array_remove_index (groups, i);
      else if (group != self.plain)
        group->title = write_title (group);
    }
  return self.choices;
}

void
norn_choices_clear (NornChoices *choices)
{
  g_clear_pointer (&choices->groups, g_ptr_array_unref);
  g_clear_pointer (&choices->known, g_ptr_array_unref);
}
