/* Completes a word that is being typed in the console. */
#include "app/console/completion.h"

#include <string.h>

#include "compiler/names.h"
#include "compiler/rules/lexer.h"
#include "runtime/program.h"
#include "runtime/rules/print.h"

#define MAX_WORDS 100
/* Names that only a step has brought in are looked for this far back. */
#define RECENT_STEPS 200

typedef struct
{
  const char *prefix;
  GPtrArray *words; /* sorted */
} Completion;

/* The greatest word stays among those kept, so that what they all begin with is true of the rest.
 */
static void
offer (Completion *self, const char *word)
{
  guint low = 0, high = self->words->len;

  if (!g_str_has_prefix (word, self->prefix))
    return;
  while (low < high)
    {
      guint middle = (low + high) / 2;
      int order = strcmp (word, g_ptr_array_index (self->words, middle));

      if (order == 0)
        return;
      if (order < 0)
        high = middle;
      else
        low = middle + 1;
    }
  g_ptr_array_insert (self->words, (gint) low, g_strdup (word));
  if (self->words->len > MAX_WORDS)
    g_ptr_array_remove_index (self->words, MAX_WORDS - 1);
}

static void
offer_name (Completion *self, const char *name)
{
  if (g_str_has_prefix (name, self->prefix) && norn_is_bare_constant (name))
    offer (self, name);
}

static void
offer_quests (Completion *self, const NornProgram *program)
{
  const NornQuestbook *book = &program->questbook;

  for (NornSymbol symbol = 0; symbol < book->by_name.count; symbol++)
    for (NornDeclaredKind kind = NORN_DECLARED_OBJECT; kind <= NORN_DECLARED_QUEST; kind++)
      if (norn_questbook_find (book, kind, NORN_NONE, symbol) != NORN_NONE)
        offer (self, norn_catalog_text (&program->catalog, symbol));
}

/* An event of several words is offered as one, which names it too. */
static void
offer_rounds (Completion *self, const NornWorld *world)
{
  const NornProgram *program = norn_world_program (world);

  offer (self, "round");
  for (guint32 event = 0; event < norn_program_count_events (program); event++)
    {
      g_autofree char *word = norn_name_as_constant (norn_program_event_name (program, event));

      if (word != NULL)
        offer (self, word);
    }
  for (guint32 storyline = 1; storyline < norn_world_count_storylines (world); storyline++)
    offer_name (self, norn_world_storyline (world, storyline).name);
}

static void
offer_world (Completion *self, const NornWorld *world)
{
  const NornCatalog *catalog = &norn_world_program (world)->catalog;
  const NornTies *ties = &norn_world_program (world)->ties;
  NornPlace place = norn_world_place (world);

  for (guint32 relation = 0; relation < norn_world_count_relations (world); relation++)
    if (!norn_world_relation (world, relation).is_hidden)
      offer (self, norn_world_relation (world, relation).name);
  for (guint32 tie = 0; tie < ties->all.count; tie++)
    offer (self, norn_catalog_text (catalog, ties->all.at[tie].name));
  if (norn_program_count_events (norn_world_program (world)) > 0)
    {
      offer (self, "force");
      offer (self, "step");
    }
  if (norn_world_program (world)->has_rounds)
    offer_rounds (self, world);
  offer_quests (self, norn_world_program (world));
  for (NornSymbol symbol = 0; symbol < catalog->symbols.count; symbol++)
    if (norn_questbook_find (&norn_world_program (world)->questbook, NORN_DECLARED_TYPE, NORN_NONE,
                             symbol)
        == NORN_NONE)
      offer_name (self, norn_catalog_text (catalog, symbol));
  for (guint i = 0; i < RECENT_STEPS && place.step > 0; i++, place.step--)
    {
      const char *statement = norn_world_step_info (world, place).statement;
      g_auto (GStrv) words = g_strsplit_set (statement != NULL ? statement : "", "(), ", -1);

      for (char **word = words; *word != NULL; word++)
        offer_name (self, *word);
    }
}

GStrv
norn_complete_word (const NornWorld *world, const char *prefix)
{
  static const char *const keywords[] = { "clear",  "draw", "ergo",   "false", "forget", "help",
                                          "load",   "odds", "roll",   "rules", "set",    "shuffle",
                                          "strict", "true", "verify", "watch", "why" };
  Completion self = { prefix, g_ptr_array_new_with_free_func (g_free) };

  for (guint i = 0; i < G_N_ELEMENTS (keywords); i++)
    offer (&self, keywords[i]);
  for (NornOp op = 0; op <= NORN_OP_WAS; op++)
    offer (&self, norn_op_text (op));
  if (world != NULL)
    offer_world (&self, world);
  g_ptr_array_add (self.words, NULL);
  return (GStrv) g_ptr_array_free (self.words, FALSE);
}
