#include "play.h"

#include "compiler/project.h"

NornCompilation *
play_compile (const char *text)
{
  g_autofree char *source = test_quest_source (text);
  NornCompilation *compilation = norn_compile_text ("test.quest", source);

  for (guint i = 0; i < compilation->diagnostics->len && compilation->program == NULL; i++)
    g_test_message ("%s", g_array_index (compilation->diagnostics, NornDiagnostic, i).message);
  g_assert_nonnull (compilation->program);
  return compilation;
}

Play
play_start (const char *text)
{
  Play play = { play_compile (text) };

  play.world = test_world (play.compilation, 1);
  play_plan (play.world, NORN_UNLIMITED);
  return play;
}

void
play_clear (Play *play)
{
  norn_world_free (play->world);
  norn_compilation_unref (play->compilation);
}

void
play_plan (NornWorld *world, gint64 budget)
{
  NornStatus status;

  do
    status = norn_world_plan (world, budget);
  while (status == NORN_BUDGET_SPENT);
  g_assert_cmpint (status, ==, NORN_OK);
}

NornMove
play_find_move (const NornWorld *world, const char *text)
{
  g_autoptr (GError) error = NULL;
  NornMove move;

  norn_look_up_move (norn_world_program (world), text, &move, &error);
  g_assert_no_error (error);
  return move;
}

void
play_moves (NornWorld *world, const char *moves)
{
  g_auto (GStrv) texts = g_strsplit (moves, " ", -1);

  for (char **text = texts; *text != NULL; text++)
    {
      NornMove move = play_find_move (world, *text);

      g_assert_cmpint (norn_world_move (world, &move), ==, NORN_OK);
      play_plan (world, NORN_UNLIMITED);
    }
}

static void
append_standing (GString *text, const NornWorld *world, guint32 quest)
{
  const NornProgram *program = norn_world_program (world);
  NornStanding standing = norn_world_standing (world, quest);

  g_string_append_printf (text, "%s %u", norn_quest_status_key (standing.status), standing.goal);
  if (standing.parent != NORN_NONE)
    g_string_append_printf (text, " under %s", norn_program_quest_name (program, standing.parent));
  for (guint32 i = 0; i < standing.plan.length; i++)
    {
      NornMove move = norn_world_plan_move (world, standing.plan, i);
      g_autofree char *step = norn_move_text (program, &move);

      g_string_append_printf (text, "%s %s", i == 0 ? ":" : "", step);
    }
}

char *
play_standing (const NornWorld *world, const char *quest)
{
  guint32 index = norn_look_up_quest (norn_world_program (world), quest, NULL);
  GString *text = g_string_new (NULL);

  g_assert_cmpuint (index, !=, NORN_NONE);
  append_standing (text, world, index);
  return g_string_free (text, FALSE);
}

typedef struct
{
  const NornProgram *program;
  GPtrArray *texts;
} Listing;

static void
list_fact (void *data, const NornQuestFact *fact, bool holds)
{
  Listing *listing = data;

  g_ptr_array_add (listing->texts, norn_quest_fact_text (listing->program, fact));
}

char *
play_portrait (const NornWorld *world)
{
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);
  Listing listing = { norn_world_program (world), texts };
  GString *text = g_string_new (NULL);

  for (guint32 quest = 0; quest < norn_program_count_quests (listing.program); quest++)
    {
      append_standing (text, world, quest);
      g_string_append_printf (text, " @%u\n", norn_world_standing (world, quest).since);
    }
  for (guint32 relation = 0; relation < listing.program->questbook.relations.count; relation++)
    norn_world_visit_quest_facts (world, relation, list_fact, &listing);
  g_ptr_array_sort (texts, norn_compare_paths);
  for (guint i = 0; i < texts->len; i++)
    g_string_append (text, g_ptr_array_index (texts, i));
  return g_string_free (text, FALSE);
}

static void
append_reasons (GString *text, const NornReason *reason, int depth)
{
  for (; reason != NULL; reason = reason->next)
    {
      g_string_append_printf (text, "%*s%c %s\n", depth, "", reason->holds ? '+' : '-',
                              reason->text);
      append_reasons (text, reason->first_child, depth + 1);
    }
}

char *
play_why (const NornWorld *world, const char *subject)
{
  GString *text = g_string_new (NULL);
  NornQuestSubject found;
  NornReason *reason;

  g_assert_true (norn_look_up_quest_subject (norn_world_program (world), subject, &found, NULL));
  g_assert_cmpint (norn_why_quest_subject (world, &found, NORN_UNLIMITED, &reason), ==, NORN_OK);
  append_reasons (text, reason, 0);
  norn_reason_free (world, reason);
  return g_string_free (text, FALSE);
}
