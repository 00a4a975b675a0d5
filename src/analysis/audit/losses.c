#include "analysis/audit/losses.h"

#include <glib/gi18n-lib.h>

#include "compiler/quests/lookup.h"
#include "runtime/quests/facts.h"

#define REACH_BUDGET 1000000

typedef struct
{
  const NornWorld *world;
  NornPlan plan;
  NornRange goal;
  NornIndices reach; /* all that the quest's actions could still add, as solver.h lists facts */
  GPtrArray *all, *final;
} Losses;

static gboolean
may_come_back (const Losses *self, const NornQuestFact *fact)
{
  const NornQuestbook *book = &self->world->program->questbook;

  for (guint32 at = 0; at < self->reach.count;
       at += 1 + norn_relation_arity (book, self->reach.at[at]))
    if (self->reach.at[at] == fact->relation
        && memcmp (self->reach.at + at + 1, fact->objects,
                   norn_relation_arity (book, fact->relation) * sizeof *fact->objects)
               == 0)
      return TRUE;
  return FALSE;
}

static void
note_change (void *data, const NornQuestFact *fact, bool holds)
{
  Losses *self = data;
  g_autofree char *text = NULL;
  guint32 index;

  if (norn_plan_find_need (self->world, self->plan, self->goal, fact, holds, &index) == NULL)
    return;
  text = norn_quest_fact_text (self->world->program, fact);
  g_ptr_array_add (self->all, g_strconcat (holds ? "~" : "", text, NULL));
  if (holds || !may_come_back (self, fact))
    g_ptr_array_add (self->final, g_ptr_array_index (self->all, self->all->len - 1));
}

static gint
compare_texts (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

GStrv
norn_list_losses (const NornWorld *world, guint32 quest, NornStanding before)
{
  const NornQuestbook *book = &world->program->questbook;
  g_autoptr (GPtrArray) all = g_ptr_array_new_with_free_func (g_free), final = g_ptr_array_new ();
  Losses self = { world, before.plan,
                  book->goals.at[book->quests.at[quest].goals.start + before.goal].atoms,
                  .all = all, .final = final };
  GPtrArray *lost;

  if (!norn_words_add_view (world, &self.reach, &world->store, quest)
      || norn_reach_facts (&world->config.allocator, book, quest, REACH_BUDGET, &self.reach)
             != NORN_OK)
    self.reach.count = 0;
  if (norn_world_standing (world, quest).grounds != NORN_GROUNDS_COMMAND)
    norn_world_visit_quest_changes (world, world->place, note_change, &self);
  norn_array_free (&world->config.allocator, &self.reach);
  lost = final->len > 0 ? final : all;
  g_ptr_array_sort (lost, compare_texts);
  g_ptr_array_add (lost, NULL);
  return g_strdupv ((GStrv) lost->pdata);
}

char *
norn_describe_losses (const NornWorld *world, guint32 quest, NornStanding before, GStrv lost)
{
  g_autoptr (GString) cause = g_string_new (NULL);

  for (guint i = 0; lost[i] != NULL; i++)
    {
      g_string_append (cause, i > 0 ? "; " : "");
      if (*lost[i] == '~')
        g_string_append_printf (cause, _ ("%s comes to hold"), lost[i] + 1);
      else
        g_string_append_printf (cause, _ ("%s is lost"), lost[i]);
    }
  if (cause->len > 0)
    return g_strdup (cause->str);
  if (norn_world_standing (world, quest).grounds == NORN_GROUNDS_COMMAND)
    return g_strdup (_ ("A status line fails it"));
  return g_strdup (before.status == NORN_QUEST_REACHABLE
                       ? _ ("The rules no longer give what its plan needs")
                       : _ ("It opens with its goal out of reach"));
}
