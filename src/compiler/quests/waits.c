/* Makes a wait (runtime/quests/questbook.h) of each statement that a quest assumes. */
#include <glib/gi18n-lib.h>

#include "compiler/quests/linker.h"

static gboolean
has_own_objects (const NornQuestbook *book, const NornQuest *quest, const NornMove *move,
                 guint64 bound)
{
  for (guint i = 0; bound >> i != 0; i++)
    {
      if (!(bound >> i & 1))
        continue;
      if (!norn_quest_lists_object (book, quest, move->objects[i]))
        return FALSE;
      for (guint j = 0; j < i; j++)
        if ((bound >> j & 1) && move->objects[j] == move->objects[i])
          return FALSE;
    }
  return TRUE;
}

/* The first of a quest's actions that would add the fact in a plan, or NORN_NONE. */
static guint32
find_adder (const NornQuestbook *book, const NornQuest *quest, const NornQuestFact *fact)
{
  for (guint32 i = quest->actions.start; i < quest->actions.end; i++)
    {
      NornMove move = { book->indices.at[i] };

      for (NornRange add = book->actions.at[move.action].add; add.start < add.end; add.start++)
        {
          guint64 bound = 0;

          if (norn_atom_match (book, &book->atoms.at[add.start], fact, &move, &bound)
              && has_own_objects (book, quest, &move, bound))
            return move.action;
        }
    }
  return NORN_NONE;
}

static void
report_adder (NornLinker *linker, NornSpan span, guint32 adder)
{
  const char *name = norn_linker_name (linker, NORN_ENTRY_ACTION, adder);
  g_autofree char *repair = g_strdup_printf (
      _ ("Take the statement out of “assumes:”, or “%s” out of “actions:”."), name);

  norn_linker_error (linker, span, repair,
                     _ ("The quest cannot assume this, since its own action “%s” adds it"), name);
}

/* `atom` is what it adds. */
static void
add_wait (NornLinker *linker, const NornQuest *quest, guint32 atom)
{
  NornQuestbook *book = linker->book;
  NornAtom lack = book->atoms.at[atom];
  NornAction wait = {
    { norn_build_symbol (linker->build, NORN_WAIT_NAME), quest->declared.realm, lack.span },
    .is_abstract = true,
    .pre = { book->atoms.count, book->atoms.count + 1 },
    .add = { atom, atom + 1 },
    .is_wait = true,
  };

  lack.is_negated = true;
  norn_linker_push (linker, &book->atoms, lack);
  norn_linker_push (linker, &book->actions, wait);
}

static guint64
count_additions (const NornQuestbook *book, const NornQuest *quest)
{
  guint64 count = 0;

  for (guint32 i = quest->actions.start; i < quest->actions.end; i++)
    count += 1 + norn_range_length (book->actions.at[book->indices.at[i]].add);
  return count;
}

/* A statement that is listed twice has one wait. */
static void
link_assumptions (NornLinker *linker, const NornQuest *quest, NornRange atoms)
{
  const NornQuestbook *book = linker->book;
  g_autoptr (GHashTable) seen =
      g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);

  if (!norn_linker_spend (linker, count_additions (book, quest) * norn_range_length (atoms),
                          quest->declared.span))
    return;
  for (guint32 atom = atoms.start; atom < atoms.end; atom++)
    {
      NornQuestFact fact;
      guint32 adder;

      norn_atom_bind (book, &book->atoms.at[atom], NULL, &fact);
      if (!g_hash_table_add (seen,
                             g_bytes_new (&fact, (1 + norn_relation_arity (book, fact.relation))
                                                     * sizeof fact.relation)))
        continue;
      adder = find_adder (book, quest, &fact);
      if (adder != NORN_NONE)
        report_adder (linker, book->atoms.at[atom].span, adder);
      else
        add_wait (linker, quest, atom);
    }
}

void
norn_link_waits (NornLinker *linker)
{
  NornQuestbook *book = linker->book;

  for (guint32 i = 0; i < book->quests.count; i++)
    {
      NornQuest *quest = &book->quests.at[i];

      quest->waits.start = book->actions.count;
      if (norn_range_length (linker->assumed.at[i]) > 0)
        link_assumptions (linker, quest, linker->assumed.at[i]);
      quest->waits.end = book->actions.count;
    }
}
