#include "app/model/quest-facts.h"

#include "analysis/plans/plan-trace.h"
#include "app/model/name-filter.h"
#include "runtime/ties/overlap.h"

/* Larger groups start closed. */
#define MAX_OPEN_CHANGING 60
#define MAX_OPEN_FIXED 6

/* Groups are listed from the last of these to the first. */
enum
{
  FIXED,
  CHANGING,
  PREVIEWED, /* it would have changed by the previewed step */
};

typedef struct
{
  const NornQuestbook *book;
  NornNameFilter *filter;
  GArray *marks; /* of NornListedFact, in order: those that do not just stay */
  NornQuestFactGroup *group;
} Lister;

static void
clear_group (gpointer group)
{
  g_array_unref (((NornQuestFactGroup *) group)->facts);
}

static gint
compare_facts (gconstpointer a, gconstpointer b, gpointer book)
{
  const NornQuestFact *fact = a, *other = b;

  if (fact->relation != other->relation)
    return fact->relation < other->relation ? -1 : 1;
  return norn_compare_objects (fact->objects, other->objects,
                               norn_relation_arity (book, fact->relation));
}

static gint
compare_changes (gconstpointer a, gconstpointer b, gpointer book)
{
  int order = (int) ((const NornListedFact *) a)->fate - (int) ((const NornListedFact *) b)->fate;

  return order != 0 ? order : compare_facts (a, b, book);
}

/* Of sorted facts; G_MAXUINT if it is not among them. */
static guint
find_fact (GArray *facts, const NornQuestbook *book, const NornQuestFact *fact)
{
  for (guint low = 0, high = facts->len; low < high;)
    {
      guint middle = (low + high) / 2;
      int order =
          compare_facts (&g_array_index (facts, NornListedFact, middle), fact, (gpointer) book);

      if (order == 0)
        return middle;
      *(order < 0 ? &low : &high) = middle + (order < 0);
    }
  return G_MAXUINT;
}

static void
add_change (void *changes, const NornQuestFact *fact, bool holds)
{
  NornListedFact change = { *fact, holds ? NORN_FACT_CAME : NORN_FACT_WENT };

  g_array_append_val (changes, change);
}

static void
preview (NornQuestFacts *self, NornWorld *world, guint32 quest, GArray *marks)
{
  g_autoptr (NornPlanTrace) trace = norn_plan_trace_new (world, quest);

  while (trace->moves <= self->previewed_step)
    norn_plan_trace_advance (trace);
  for (guint i = 0; i < trace->facts->len; i++)
    {
      const NornTracedFact *traced = g_ptr_array_index (trace->facts, i);

      if (traced->holds != traced->held)
        add_change (marks, &traced->fact, traced->holds);
      if (traced->since == self->previewed_step)
        add_change (self->changes, &traced->fact, traced->holds);
    }
}

static void
list_fact (void *data, const NornQuestFact *fact, bool holds)
{
  Lister *self = data;
  guint mark = find_fact (self->marks, self->book, fact);
  NornListedFact listed = { *fact, mark != G_MAXUINT
                                       ? g_array_index (self->marks, NornListedFact, mark).fate
                                       : NORN_FACT_STAYS };

  self->group->total += listed.fate != NORN_FACT_WENT;
  if (norn_name_filter_passes (self->filter, self->book->relations.at[fact->relation].declared.name,
                               fact->objects, norn_relation_arity (self->book, fact->relation))
      && self->group->matches++ < NORN_MAX_LISTED_QUEST_FACTS)
    g_array_append_val (self->group->facts, listed);
}

/* By relation: CHANGING if any action but one that only sets a world up writes it. */
static guint8 *
find_changing_relations (const NornQuestbook *book)
{
  guint8 *changes = g_new0 (guint8, book->relations.count);

  for (guint32 index = 0; index < book->actions.count; index++)
    {
      const NornAction *action = &book->actions.at[index];
      gboolean sets_up =
          norn_action_arity (book, index) == 0 && action->pre.start == action->pre.end;

      for (guint32 i = action->rem.start; i < action->rem.end; i++)
        changes[book->atoms.at[i].relation] = CHANGING;
      for (guint32 i = action->add.start; i < action->add.end && !sets_up; i++)
        changes[book->atoms.at[i].relation] = CHANGING;
    }
  return changes;
}

static void
add_group (NornQuestFacts *self, Lister *lister, const NornWorld *world, guint32 relation,
           guint most_open)
{
  NornQuestFactGroup group = {
    relation,
    norn_catalog_text (&norn_world_program (world)->catalog,
                       lister->book->relations.at[relation].declared.name),
    .facts = g_array_new (FALSE, FALSE, sizeof (NornListedFact)),
  };
  gpointer choice;

  lister->group = &group;
  for (guint i = 0; self->previewed_step != NORN_NONE && i < lister->marks->len; i++)
    {
      const NornListedFact *mark = &g_array_index (lister->marks, NornListedFact, i);

      if (mark->fact.relation == relation && mark->fate == NORN_FACT_CAME)
        list_fact (lister, &mark->fact, true);
    }
  norn_world_visit_quest_facts (world, relation, list_fact, lister);
  lister->group = NULL;
  group.is_open = g_hash_table_lookup_extended (self->choices, group.name, NULL, &choice)
                      ? GPOINTER_TO_INT (choice)
                      : group.matches <= most_open;
  if (!group.is_open)
    g_array_set_size (group.facts, 0);
  g_array_sort_with_data (group.facts, compare_facts, (gpointer) lister->book);
  if (group.matches > 0)
    g_array_append_val (self->groups, group);
  else
    clear_group (&group);
}

NornQuestFacts *
norn_quest_facts_new (void)
{
  NornQuestFacts *self = g_new (NornQuestFacts, 1);

  *self = (NornQuestFacts){ g_array_new (FALSE, FALSE, sizeof (NornQuestFactGroup)),
                            g_array_new (FALSE, FALSE, sizeof (NornListedFact)), NORN_NONE,
                            g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  g_array_set_clear_func (self->groups, clear_group);
  return self;
}

void
norn_quest_facts_free (NornQuestFacts *self)
{
  g_array_unref (self->groups);
  g_array_unref (self->changes);
  g_hash_table_unref (self->choices);
  g_free (self);
}

void
norn_quest_facts_update (NornQuestFacts *self, NornPlayback *playback, const char *search)
{
  const NornWorld *world = norn_playback_get_world (playback);
  const NornQuestbook *book = &norn_world_program (world)->questbook;
  g_autoptr (NornNameFilter) filter = norn_name_filter_new (norn_world_program (world), search);
  g_autoptr (GArray) marks = g_array_new (FALSE, FALSE, sizeof (NornListedFact));
  g_autofree guint8 *changes = find_changing_relations (book);
  guint32 realm = norn_playback_get_realm (playback);
  Lister lister = { book, filter, marks };

  g_array_set_size (self->groups, 0);
  g_array_set_size (self->changes, 0);
  self->previewed_step = norn_playback_get_selected_plan_step (playback);
  if (self->previewed_step != NORN_NONE)
    preview (self, norn_playback_get_held_world (playback)->world,
             norn_playback_get_selected_quest (playback), marks);
  else
    {
      norn_world_visit_quest_changes (world, norn_world_place (world), add_change, self->changes);
      g_array_append_vals (marks, self->changes->data, self->changes->len);
    }
  g_array_sort_with_data (marks, compare_facts, (gpointer) book);
  for (guint i = self->changes->len; self->previewed_step == NORN_NONE && i-- > 0;)
    if (norn_overlap_is_label (norn_world_program (world),
                               &g_array_index (self->changes, NornListedFact, i).fact))
      g_array_remove_index_fast (self->changes, i);
  g_array_sort_with_data (self->changes, compare_changes, (gpointer) book);

  for (guint i = 0; self->previewed_step != NORN_NONE && i < marks->len; i++)
    changes[g_array_index (marks, NornListedFact, i).fact.relation] = PREVIEWED;
  for (int kind = PREVIEWED; kind >= FIXED; kind--)
    for (guint32 relation = 0; relation < book->relations.count; relation++)
      if (changes[relation] == kind && book->relations.at[relation].declared.realm == realm)
        add_group (self, &lister, world, relation,
                   *search != '\0' ? G_MAXUINT
                   : kind != FIXED ? MAX_OPEN_CHANGING
                                   : MAX_OPEN_FIXED);
}

void
norn_quest_facts_set_open (NornQuestFacts *self, const char *relation, gboolean is_open)
{
  g_hash_table_insert (self->choices, g_strdup (relation), GINT_TO_POINTER (is_open));
}

guint
norn_quest_fact_group_find (const NornQuestFactGroup *group, const NornQuestbook *book,
                            const NornQuestFact *fact)
{
  return find_fact (group->facts, book, fact);
}
