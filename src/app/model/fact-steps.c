#include "app/model/fact-steps.h"

#include <string.h>

#include "analysis/fact-text.h"
#include "app/model/question.h"
#include "compiler/rules/lexer.h"
#include "compiler/rules/request.h"

static gboolean
is_name (const char *field)
{
  return *field == '"' || norn_is_bare_constant (field);
}

static gboolean
matches_one (NornPlayback *playback, const char *pattern)
{
  g_autoptr (NornRequest) clause = norn_request_parse_clause (pattern, NULL);
  guint32 count;

  return clause != NULL
         && norn_world_count (norn_playback_get_held_world (playback)->world, clause,
                              NORN_QUICK_BUDGET, &count)
                == NORN_OK
         && count == 1;
}

/* Of all that is not a name, only dice are written with a `d`. */
static gboolean
is_dice (const char *field)
{
  return !is_name (field) && strchr (field, 'd') != NULL;
}

/* The fact with `?` for its dice, so that the step survives an edit of them; or as it is, if that
 * would match another fact too. */
static char *
generalize (NornPlayback *playback, const char *fact)
{
  g_auto (GStrv) fields = norn_split_fields (fact);
  g_autoptr (GString) pattern = g_string_new_len (fact, (gssize) strcspn (fact, "("));

  for (guint i = 0; fields[i] != NULL; i++)
    g_string_append_printf (pattern, "%s%s", i == 0 ? "(" : ", ",
                            is_dice (fields[i]) ? "?" : fields[i]);
  g_string_append_c (pattern, ')');
  return g_strdup (matches_one (playback, pattern->str) ? pattern->str : fact);
}

void
norn_propose_text (NornPlayback *playback, const char *verb, const char *subject)
{
  g_autofree char *text = g_strconcat (verb, subject, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (NornRequest) request = norn_request_parse (text, &error);

  if (request != NULL)
    norn_playback_propose (playback, request);
  else
    g_signal_emit_by_name (playback, "refused", error->message);
}

static void
clear_deck (gpointer data)
{
  g_free (((NornDeck *) data)->name);
}

/* NULL unless the fact has a deck's name and a card's. */
static char *
read_deck_name (const NornFactTable *table, guint index)
{
  const char *open = strchr (norn_fact_table_read (table, index).text, '(');
  const char *end = open != NULL ? norn_find_end_of_field (open + 1) : NULL;

  return end != NULL && *end == ',' ? g_strndup (open + 1, end - open - 1) : NULL;
}

GArray *
norn_list_decks (const NornFactTable *cards, const NornFactTable *drawn)
{
  GArray *decks = g_array_new (FALSE, FALSE, sizeof (NornDeck));
  g_autoptr (GHashTable) places = g_hash_table_new (g_str_hash, g_str_equal);

  g_array_set_clear_func (decks, clear_deck);
  for (guint i = 0; i < norn_fact_table_count (cards); i++)
    {
      g_autofree char *name = read_deck_name (cards, i);

      if (name == NULL || !is_name (name))
        continue;
      if (!g_hash_table_contains (places, name))
        {
          g_hash_table_insert (places, name, GUINT_TO_POINTER (decks->len + 1));
          g_array_append_vals (decks, &(NornDeck){ g_steal_pointer (&name) }, 1);
        }
      /* The table is sorted, so a deck's cards come together. */
      g_array_index (decks, NornDeck, decks->len - 1).cards++;
    }
  for (guint i = 0; i < norn_fact_table_count (drawn); i++)
    {
      g_autofree char *name = read_deck_name (drawn, i);
      guint place = name != NULL ? GPOINTER_TO_UINT (g_hash_table_lookup (places, name)) : 0;

      if (place > 0)
        g_array_index (decks, NornDeck, place - 1).drawn++;
    }
  return decks;
}

void
norn_withdraw_fact (NornPlayback *playback, NornFact fact)
{
  norn_propose_text (playback, "~", fact.dice != NULL ? fact.dice : fact.text);
}

void
norn_roll_fact (NornPlayback *playback, NornFact fact)
{
  g_autofree char *pattern = generalize (playback, fact.dice != NULL ? fact.dice : fact.text);

  norn_propose_text (playback, "roll ", pattern);
}

void
norn_draw_card (NornPlayback *playback, const char *deck)
{
  norn_propose_text (playback, "draw ", deck);
}

void
norn_shuffle_deck (NornPlayback *playback, const char *deck)
{
  norn_propose_text (playback, "shuffle ", deck);
}
