#include "app/timeline/quest-surplus.h"

#include "app/model/quest-news.h"
#include "compiler/project.h"
#include "compiler/quests/lookup.h"
#include "runtime/ties/overlap.h"

typedef struct
{
  const NornProgram *program;
  GHashTable *balances; /* by a fact's text: 1 if only the one end has it, -1 if only the other */
  int sign;
} Ledger;

static void
enter_change (void *data, const NornQuestFact *fact, bool holds)
{
  const Ledger *ledger = data;
  char *text;
  int balance;

  if (norn_overlap_is_label (ledger->program, fact))
    return;
  text = norn_quest_fact_text (ledger->program, fact);
  balance = GPOINTER_TO_INT (g_hash_table_lookup (ledger->balances, text));
  g_hash_table_insert (ledger->balances, text,
                       GINT_TO_POINTER (balance + (holds ? ledger->sign : -ledger->sign)));
}

static GPtrArray *
list_facts (const NornWorld *world, NornPlace end, NornPlace other)
{
  g_autoptr (GHashTable) balances = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  guint32 shared = norn_world_last_shared_step (world, end.branch, other.branch);
  GPtrArray *facts = g_ptr_array_new_with_free_func (g_free);
  GHashTableIter iter;
  gpointer text, balance;

  for (; end.step > shared; end.step--)
    norn_world_visit_quest_changes (world, end, enter_change,
                                    &(Ledger){ norn_world_program (world), balances, 1 });
  for (; other.step > shared; other.step--)
    norn_world_visit_quest_changes (world, other, enter_change,
                                    &(Ledger){ norn_world_program (world), balances, -1 });
  g_hash_table_iter_init (&iter, balances);
  while (g_hash_table_iter_next (&iter, &text, &balance))
    if (GPOINTER_TO_INT (balance) > 0)
      g_ptr_array_add (facts, g_strdup (text));
  g_ptr_array_sort (facts, norn_compare_paths);
  return facts;
}

GPtrArray *
norn_list_quest_surplus (NornWorld *world, NornPlace end, NornPlace other)
{
  guint32 count = norn_program_count_quests (norn_world_program (world));
  g_autofree NornStanding *others = g_new (NornStanding, count);
  GPtrArray *lines = g_ptr_array_new_with_free_func (g_free);

  if (count > 0)
    norn_world_seek (world, other);
  for (guint32 quest = 0; quest < count; quest++)
    others[quest] = norn_world_standing (world, quest);
  if (count > 0)
    norn_world_seek (world, end);
  for (guint32 quest = 0; quest < count; quest++)
    {
      NornQuestNews news = norn_news_of_standing (quest, norn_world_standing (world, quest));

      if (news.after.status != others[quest].status || news.after.goal != others[quest].goal)
        g_ptr_array_add (lines, norn_news_text (world, &news));
    }
  g_ptr_array_extend_and_steal (lines, list_facts (world, end, other));
  return lines;
}
