#include "game.h"

#include <string.h>

#include "compiler/review.h"

NornCompilation *
test_game (const char *const *files)
{
  g_autoptr (GPtrArray) sources =
      g_ptr_array_new_with_free_func ((GDestroyNotify) norn_source_free);
  NornCompilation *compilation;

  for (; *files != NULL; files += 2)
    {
      char *text = g_str_has_suffix (*files, ".json")    ? test_json (files[1])
                   : g_str_has_suffix (*files, ".quest") ? test_quest_source (files[1])
                                                         : g_strdup (files[1]);
      g_autoptr (GBytes) bytes = g_bytes_new_take (text, strlen (text));

      g_ptr_array_add (sources, norn_source_new (*files, bytes));
    }
  compilation = norn_compile (sources);
  if (compilation->errors > 0)
    g_error ("%s", test_review (compilation));
  return compilation;
}

TestRules
test_game_start (const char *const *files)
{
  TestRules game = { test_game (files) };

  game.world = test_world (game.compilation, 1);
  if (test_catch_up (game.world, NORN_UNLIMITED) != NORN_OK)
    g_error ("%s", norn_describe_fault (game.world));
  return game;
}

static NornStatus
see_through (NornWorld *world, NornStatus status)
{
  if (status == NORN_OK)
    status = test_catch_up (world, NORN_UNLIMITED);
  if (status == NORN_REFUSED || status == NORN_NO_MEMORY)
    g_assert_cmpint (test_catch_up (world, NORN_UNLIMITED), ==, NORN_OK);
  return status;
}

NornStatus
test_turns (NornWorld *world, guint turns)
{
  NornStatus status = NORN_OK;

  for (; turns > 0 && (status == NORN_OK || status == NORN_NO_MEMORY); turns -= status == NORN_OK)
    status = see_through (world, norn_world_step (world));
  return status;
}

guint32
test_storyline (const NornWorld *world, const char *name)
{
  guint32 storyline = NORN_NONE;

  for (guint32 i = 0; storyline == NORN_NONE; i++)
    {
      g_assert_cmpuint (i, <, norn_program_count_rulesets (norn_world_program (world)));
      storyline = norn_world_find_storyline (world, i, name);
    }
  return storyline;
}

static NornStatus
ask (NornWorld *world, const char *text)
{
  g_auto (GStrv) words = g_strsplit_set (text, " :", -1);
  NornPlay play = { test_event (world, words[strchr (text, ':') != NULL]) };

  if (strchr (text, ':') != NULL)
    return norn_world_force (world, test_storyline (world, words[0]), play.event);
  for (guint i = 1; words[i] != NULL; i++)
    play.arguments[i - 1] = words[i];
  return norn_world_play (world, &play, 0);
}

NornStatus
test_act (NornWorld *world, const char *text)
{
  NornStatus status;

  do
    status = see_through (world, ask (world, text));
  while (status == NORN_NO_MEMORY);
  return status;
}

static void
write_step (GString *text, const NornWorld *world, NornPlace place)
{
  NornStepInfo info = place.step > 0 ? norn_world_step_info (world, place) : (NornStepInfo){ 0 };
  guint32 count = norn_world_count_occurrences (world, place);
  gsize start;

  if (place.step == 0 && count == 0)
    return;
  start = g_string_append (text, text->len > 0 ? " " : "")->len;
  if (info.kind == NORN_STEP_VOID || info.kind == NORN_STEP_VOID_MOVE)
    g_string_append_c (text, '!');
  g_string_append (text, info.kind == NORN_STEP_TICK     ? "|"
                         : info.kind == NORN_STEP_EDITED ? info.edit.tag
                         : info.statement != NULL        ? info.statement
                                                         : "");
  for (guint32 i = info.kind == NORN_STEP_PLAYED; i < count; i++)
    {
      NornOccurrence occurrence = norn_world_occurrence (world, place, i);
      const char *name = norn_world_storyline (world, occurrence.storyline).name;

      g_string_append_printf (
          text, "%s%s%s%s", text->len > start ? "+" : "", name, *name != '\0' ? ":" : "",
          norn_program_event_name (norn_world_program (world), occurrence.event));
      if (occurrence.outcome != NULL)
        g_string_append_printf (text, "/%s", occurrence.outcome);
    }
}

char *
test_annals (const NornWorld *world)
{
  GString *text = g_string_new (NULL);

  for (NornPlace place = { norn_world_place (world).branch };
       place.step <= norn_world_place (world).step; place.step++)
    write_step (text, world, place);
  return g_string_free (text, FALSE);
}

typedef struct
{
  const NornProgram *program;
  GString *text;
} Menu;

static bool
write_play (void *data, const NornPlay *play)
{
  Menu *menu = data;
  char text[256];

  norn_program_write_play (menu->program, play, text, sizeof text);
  g_string_append_printf (menu->text, "%s%s", menu->text->len > 0 ? " " : "", text);
  return true;
}

char *
test_plays (NornWorld *world, const char *event)
{
  Menu menu = { norn_world_program (world), g_string_new (NULL) };
  NornStatus status;

  while ((status = norn_world_visit_plays (world, test_event (world, event),
                                           &(int64_t){ NORN_UNLIMITED }, write_play, &menu))
         == NORN_NO_MEMORY)
    {
      g_string_truncate (menu.text, 0);
      g_assert_cmpint (test_catch_up (world, NORN_UNLIMITED), ==, NORN_OK);
    }
  g_assert_cmpint (status, ==, NORN_OK);
  return g_string_free (menu.text, FALSE);
}

static int
compare_labels (const void *a, const void *b)
{
  const NornLabel *one = a, *other = b;

  return !g_str_equal (one->tag, other->tag) ? strcmp (one->tag, other->tag)
                                             : strcmp (one->label, other->label);
}

static void
write_storyline (GString *text, const NornWorld *world, guint32 storyline)
{
  NornStorylineInfo info = norn_world_storyline (world, storyline);
  NornLabels labels;

  if (!info.has_begun)
    return;
  g_string_append_printf (text, "\n%s %u %d %d %d:", info.name, info.ruleset, info.is_active,
                          info.has_ended, norn_world_next_storyline (world) == storyline);
  while (norn_world_count_labels (world, storyline, &labels) == NORN_NO_MEMORY)
    continue;
  if (labels.count > 0)
    qsort (labels.at, labels.count, sizeof *labels.at, compare_labels);
  for (size_t i = 0; i < labels.count; i++)
    g_string_append_printf (text, " %s=%s×%u@%u", labels.at[i].tag, labels.at[i].label,
                            labels.at[i].copies, labels.at[i].step);
  norn_world_free_labels (world, &labels);
  for (guint32 i = 0; i < norn_program_count_events (norn_world_program (world)); i++)
    if (norn_world_is_eligible (world, storyline, i))
      g_string_append_printf (text, " %u:%a", i, norn_world_probability (world, storyline, i));
}

char *
test_survey (const NornWorld *world)
{
  GString *text = g_string_new (NULL);

  g_string_printf (text, "%d at %g, then %u or %u", norn_world_status (world),
                   norn_world_time (world, norn_world_place (world)), norn_world_peek (world, 0),
                   norn_world_peek (world, 1));
  for (guint32 rank = 0; rank < norn_world_count_storylines (world); rank++)
    write_storyline (text, world, norn_world_storyline_at (world, rank));
  return g_string_free (text, FALSE);
}
