#include "saves/player.h"

#include <string.h>

#include "runtime/program.h"

/* A damaged save may ask for any amount of work. */
#define BUDGET 20000000

static int
compare_texts (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

/* It empties the list. */
static void
write_sorted (GString *text, GPtrArray *lines)
{
  g_ptr_array_sort (lines, compare_texts);
  for (guint i = 0; i < lines->len; i++)
    g_string_append_printf (text, "%s\n", (char *) lines->pdata[i]);
  g_ptr_array_set_size (lines, 0);
}

static void
write_prose (GString *text, NornStatus status, const NornProse *prose)
{
  g_string_append_printf (text, "“%s”\n", status == NORN_OK ? prose->text : "?");
}

/* ---- The present ---- */

static int
compare_tags (gconstpointer a, gconstpointer b, gpointer unused)
{
  return strcmp (((const NornLabel *) a)->tag, ((const NornLabel *) b)->tag);
}

static void
write_storyline (GString *text, NornWorld *world, NornTeller *teller, guint32 storyline)
{
  const NornProgram *program = norn_world_program (world);
  NornStorylineInfo info = norn_world_storyline (world, storyline);
  NornLabels labels;
  NornProse prose;

  g_string_append_printf (text, "storyline %s%s%s%s:", info.name, info.is_active ? "" : " idle",
                          info.has_ended ? " ended" : "",
                          norn_world_next_storyline (world) == storyline ? " next" : "");
  g_assert_cmpint (norn_world_list_labels (world, storyline, &labels), ==, NORN_OK);
  g_qsort_with_data (labels.at, (gint) labels.count, sizeof *labels.at, compare_tags, NULL);
  for (size_t i = 0; i < labels.count; i++)
    g_string_append_printf (text, " %s=%s", labels.at[i].tag, labels.at[i].label);
  norn_world_free_labels (world, &labels);
  g_string_append (text, "\n ");
  for (guint32 i = 0; i < norn_program_count_events (program); i++)
    if (norn_world_is_eligible (world, storyline, i))
      g_string_append_printf (text, " %s:%.17g", norn_program_event_name (program, i),
                              norn_world_probability (world, storyline, i));
  g_string_append (text, "\n  ");
  norn_teller_set_storyline (teller, storyline);
  write_prose (text, norn_teller_describe (teller, 0, BUDGET, &prose), &prose);
}

static void
write_facts (GString *text, NornWorld *world)
{
  g_autoptr (GPtrArray) lines = g_ptr_array_new_with_free_func (g_free);

  for (guint32 i = 0; i < norn_world_count_relations (world); i++)
    {
      NornRelationInfo info = norn_world_relation (world, i);
      g_autoptr (NornRequest) clause =
          info.is_hidden || info.facts == 0 ? NULL : norn_request_parse_clause (info.name, NULL);
      g_autoptr (NornFacts) facts = NULL;

      if (clause == NULL || norn_world_query (world, clause, BUDGET, &facts) != NORN_OK)
        continue;
      for (guint32 k = 0; k < norn_facts_count (facts); k++)
        {
          NornFact fact = norn_facts_read (facts, k);

          g_ptr_array_add (lines, g_strconcat (fact.text, fact.is_stated ? "." : "",
                                               fact.is_rolled ? " from " : NULL, fact.dice, NULL));
        }
    }
  write_sorted (text, lines);
}

typedef struct
{
  const NornProgram *program;
  GPtrArray *lines;
} Listing;

static void
list_quest_fact (void *data, const NornQuestFact *fact, bool holds)
{
  Listing *self = data;
  char line[512];

  norn_program_write_quest_fact (self->program, fact, line, sizeof line);
  g_ptr_array_add (self->lines, g_strdup (line));
}

static void
write_quests (GString *text, NornWorld *world)
{
  static const char *const statuses[] = { "inactive", "reachable", "done", "unreachable",
                                          "unknown" };
  const NornProgram *program = norn_world_program (world);
  g_autoptr (GPtrArray) lines = g_ptr_array_new_with_free_func (g_free);

  for (guint32 i = 0; i < program->questbook.relations.count; i++)
    norn_world_visit_quest_facts (world, i, list_quest_fact, &(Listing){ program, lines });
  write_sorted (text, lines);
  for (guint32 quest = 0; quest < norn_program_count_quests (program); quest++)
    {
      NornStanding standing = norn_world_standing (world, quest);

      g_string_append_printf (text, "quest %s: %s, grounds %d, goal %u, parent %d at %u:",
                              norn_program_quest_name (program, quest), statuses[standing.status],
                              standing.grounds, standing.goal, (int) standing.parent,
                              standing.parent_goal);
      for (guint32 i = 0; i < standing.plan.length; i++)
        {
          NornMove move = norn_world_plan_move (world, standing.plan, i);
          char name[512];

          norn_program_write_move (program, &move, name, sizeof name);
          g_string_append_printf (text, " %s", name);
        }
      g_string_append (text, standing.is_shortest ? " (shortest)\n" : "\n");
    }
}

char *
test_present (NornWorld *world)
{
  GString *text = g_string_new (NULL);
  NornTeller *teller;

  g_string_printf (text, "status %d at %g%s, then %d or %d\n", norn_world_status (world),
                   norn_world_time (world, norn_world_place (world)),
                   norn_world_is_between_rounds (world) ? "" : " in a round",
                   (int) norn_world_peek (world, 0), (int) norn_world_peek (world, 1));
  g_assert_cmpint (norn_teller_new (world, &teller), ==, NORN_OK);
  for (guint32 rank = 0; rank < norn_world_count_storylines (world); rank++)
    if (norn_world_storyline (world, norn_world_storyline_at (world, rank)).has_begun)
      write_storyline (text, world, teller, norn_world_storyline_at (world, rank));
  norn_teller_free (teller);
  write_facts (text, world);
  write_quests (text, world);
  return g_string_free (text, FALSE);
}

char *
test_last_step (NornWorld *world)
{
  GString *text = g_string_new (NULL);
  NornPlace place = norn_world_place (world);
  NornTeller *teller;
  NornProse prose;

  for (guint32 i = 0; i < norn_world_count_occurrences (world, place); i++)
    {
      NornOccurrence one = norn_world_occurrence (world, place, i);
      g_autoptr (NornFacts) cast = NULL;

      g_string_append_printf (text, "%s:%s/%s", norn_world_storyline (world, one.storyline).name,
                              norn_program_event_name (norn_world_program (world), one.event),
                              one.outcome != NULL ? one.outcome : "");
      g_assert_cmpint (norn_world_list_cast (world, place, i, &cast), ==, NORN_OK);
      for (guint32 k = 0; k < norn_facts_count_results (cast); k++)
        g_string_append_printf (text, " %s", norn_facts_read_result (cast, k));
      g_string_append_c (text, '\n');
    }
  g_assert_cmpint (norn_teller_new (world, &teller), ==, NORN_OK);
  write_prose (text, norn_teller_tell (teller, 0, BUDGET, &prose), &prose);
  norn_teller_free (teller);
  return g_string_free (text, FALSE);
}

/* ---- Playing ---- */

static bool
list_move (void *data, const NornMove *move)
{
  Listing *self = data;
  char line[512];

  norn_program_write_move (self->program, move, line, sizeof line);
  g_ptr_array_add (self->lines, g_strdup (line));
  return true;
}

static NornStatus
make_move (NornWorld *world, guint32 luck)
{
  const NornProgram *program = norn_world_program (world);
  g_autoptr (GPtrArray) moves = g_ptr_array_new_with_free_func (g_free);
  NornMove move;

  if (luck % 2 == 0 && norn_world_next_move (world, NORN_NONE, &move, NULL))
    return norn_world_move (world, &move);
  for (guint32 i = 0; i < program->questbook.actions.count; i++)
    norn_world_visit_moves (world, i, &(int64_t){ BUDGET }, list_move,
                            &(Listing){ program, moves });
  g_ptr_array_sort (moves, compare_texts);
  return moves->len > 0
                 && norn_program_read_move (program, moves->pdata[luck / 2 % moves->len], &move)
             ? norn_world_move (world, &move)
             : NORN_NOT_ELIGIBLE;
}

typedef struct
{
  const NornProgram *program;
  GStringChunk *words;
  GArray *plays;
} Menu;

static bool
list_play (void *data, const NornPlay *play)
{
  Menu *self = data;
  NornPlay kept = { play->event };

  for (guint32 i = 0; i < norn_program_count_params (self->program, play->event); i++)
    kept.arguments[i] =
        g_string_chunk_insert (self->words, play->arguments[i] != NULL ? play->arguments[i] : "1");
  g_array_append_val (self->plays, kept);
  return true;
}

static NornStatus
make_play (NornWorld *world, guint32 luck)
{
  Menu menu = { norn_world_program (world), g_string_chunk_new (256),
                g_array_new (FALSE, FALSE, sizeof (NornPlay)) };
  NornStatus status = NORN_NOT_ELIGIBLE;

  for (guint32 i = 0; i < norn_program_count_events (menu.program); i++)
    if (norn_program_event_trigger (menu.program, i) == NORN_TRIGGER_PLAYER)
      norn_world_visit_plays (world, i, &(int64_t){ BUDGET }, list_play, &menu);
  if (menu.plays->len > 0)
    status =
        norn_world_play (world, &g_array_index (menu.plays, NornPlay, luck % menu.plays->len), 0);
  g_array_unref (menu.plays);
  g_string_chunk_free (menu.words);
  return status;
}

/* Of a tag that has a label, or else a new one. */
static NornStatus
edit_tag (NornWorld *world, guint32 luck)
{
  g_autofree char *tag = g_strdup ("whim"), *label = g_strdup_printf ("odd %u", luck / 4 % 2);
  NornEdit edit = { luck % 4 };
  NornLabels labels;

  g_assert_cmpint (norn_world_list_labels (world, NORN_MAIN, &labels), ==, NORN_OK);
  g_qsort_with_data (labels.at, (gint) labels.count, sizeof *labels.at, compare_tags, NULL);
  if (labels.count > 0 && luck / 8 % 4 > 0)
    {
      g_free (tag);
      g_free (label);
      tag = g_strdup (labels.at[luck / 32 % labels.count].tag);
      label = g_strdup (labels.at[(luck / 32 + luck / 4 % 2) % labels.count].label);
    }
  norn_world_free_labels (world, &labels);
  edit.tag = tag;
  edit.label = label;
  return norn_world_edit (world, &edit);
}

static NornStatus
ask_for_step (NornWorld *world, guint32 luck, const char *const *edits)
{
  guint32 kind = luck % 16, rest = luck / 16;

  if (kind < 3 && edits != NULL)
    return test_play (world, edits[rest % g_strv_length ((char **) edits)]);
  if (kind == 3 && edits != NULL)
    return edit_tag (world, rest);
  if (kind == 4 || kind == 5)
    return make_move (world, rest);
  if (kind == 6 || kind == 7)
    return make_play (world, rest);
  return kind == 8 ? norn_world_reroll (world, rest % 9) : norn_world_step (world);
}

NornStatus
test_roam (NornWorld *world, guint32 luck, const char *const *edits)
{
  NornStatus status = ask_for_step (world, luck, edits);

  if (status == NORN_OK)
    status = norn_world_catch_up (world, BUDGET);
  if (status == NORN_REFUSED)
    norn_world_catch_up (world, BUDGET);
  return status;
}

/* ---- Saves ---- */

GBytes *
test_save (NornWorld *world)
{
  NornSave save;
  GBytes *bytes;

  g_assert_cmpint (norn_world_save (world, &save), ==, NORN_OK);
  bytes = g_bytes_new (save.bytes, save.size);
  norn_save_free (&save);
  return bytes;
}

NornWorld *
test_restore (const NornCompilation *compilation, GBytes *save)
{
  NornWorld *world;

  g_assert_cmpint (norn_world_restore (compilation->program, NULL, g_bytes_get_data (save, NULL),
                                       g_bytes_get_size (save), &world, NULL),
                   ==, NORN_OK);
  g_assert_cmpint (test_catch_up (world, 500), ==, NORN_OK);
  return world;
}

char *
test_drops (const NornWorld *world)
{
  GString *text = g_string_new (NULL);

  for (guint32 i = 0; i < norn_world_count_drops (world); i++)
    {
      char sentence[256];

      norn_write_drop (norn_world_drop (world, i), NULL, sentence, sizeof sentence);
      g_string_append_printf (text, "%s%s", i > 0 ? "\n" : "", sentence);
    }
  return g_string_free (text, FALSE);
}

NornCompilation *
test_old_news (void)
{
  g_autofree char *path =
      g_build_filename (g_getenv ("G_TEST_SRCDIR"), "data", "examples", "old-news", NULL);

  return test_load (path);
}
