#include "forecast/seer.h"

NornForecast *
test_forecast (NornCompilation *compilation, NornForecastRequest request)
{
  g_autoptr (NornWorld) world = test_world (compilation, 1);
  g_autoptr (GError) error = NULL;
  NornForecast *forecast;

  request.compilation = compilation;
  request.world = request.world != NULL ? request.world : world;
  forecast = norn_forecast_run (&request, NULL, NULL, NULL, &error);
  g_assert_no_error (error);
  g_assert_true (forecast->is_whole);
  return forecast;
}

const NornFigure *
test_figure (const NornForecast *forecast, NornFigureKind kind, const char *name,
             const char *detail)
{
  const NornFigure *figure = norn_forecast_find (forecast, kind, name, detail);

  g_assert_nonnull (figure);
  return figure;
}

char *
test_forecast_text (const NornForecast *forecast)
{
  GString *text = g_string_new (NULL);

  for (NornForecastSheet sheet = 0; sheet < NORN_N_SHEETS; sheet++)
    {
      g_autofree char *csv = norn_forecast_write_csv (forecast, NULL, sheet);

      g_string_append (text, csv);
    }
  for (guint i = 0; i < forecast->figures->len; i++)
    g_string_append_printf (text, "%u@%u ", norn_forecast_figure (forecast, i)->example.run,
                            norn_forecast_figure (forecast, i)->example.step);
  return g_string_free (text, FALSE);
}

NornCompilation *
test_valley (void)
{
  return test_project (
      "{'clock': 'year', 'variables': {'year': 0, 'gold': 0},"
      " 'grammar': {'gift': [{'when': 'rich', 'text': 'silk'}, {'when': 'royal', 'text': 'furs'},"
      "                      'bread']},"
      " 'events': ["
      "  {'name': 'Fair', 'when': 'town(t)', 'effects': {'gold': '+= 1d3'}, 'text': '#gift#'},"
      "  {'name': 'Storm', 'outcomes': [{'name': 'mild'},"
      "     {'name': 'flood', 'weight': -1, 'do': ['-road(Mill)']},"
      "     {'name': 'frogs', 'when': 'royal', 'text': 'Frogs.'}]},"
      "  {'name': 'Tax', 'trigger': 'auto', 'when': 'rich', 'effects': {'gold': '= 0'},"
      "   'outcomes': [{'name': 'paid'}, {'name': 'revolt', 'effects': {'<END>': true}}]},"
      "  {'name': 'Crowning', 'when': 'royal'},"
      "  {'name': 'Beg', 'trigger': 'player', 'params': ['t'], 'when': 'town(t)',"
      "   'effects': {'gold': '+= 1'}}]}"
      "\n== town.json\n"
      "{'each': 'town(t)', 'starting_state': {'mood': 'calm'}, 'events': ["
      "  {'name': 'Feast', 'preconditions': {'mood': 'calm'}, 'effects': {'mood': 'merry'}},"
      "  {'name': 'Rest', 'weight': 1, 'effects': {'mood': 'calm'}}]}",
      "town(Ash). town(Elm). rich :- gold(g) & g >= 3. royal :- gold(g) & g > 99.",
      "type Place\nobject home : Place\nobject ford : Place\nobject mill : Place\n"
      "rel At(Place)\nrel Road(Place)\nrel Next(Place, Place)\n"
      "action Init:;pre;rem;add At(home);    Road(ford);    Road(mill);    Next(home, ford);"
      "    Next(ford, mill)\n"
      "action Walk:;a : Place;b : Place;pre At(a);    Next(a, b);    Road(b);rem At(a);add At(b)\n"
      "main_quest Grind:;preconditions:;goal: At(mill);actions: Walk;objects: Place;subquests:\n");
}

static gboolean
has_occurrence (const NornWorld *world, const NornFigure *figure)
{
  NornPlace place = norn_world_place (world);

  for (guint32 i = 0; i < norn_world_count_occurrences (world, place); i++)
    {
      NornOccurrence occurrence = norn_world_occurrence (world, place, i);
      const char *detail = figure->kind == NORN_FIGURE_STORYLINE
                               ? norn_world_storyline (world, occurrence.storyline).name
                               : occurrence.outcome;

      if (occurrence.event == test_event (world, figure->name)
          && (*figure->detail == '\0' || g_strcmp0 (detail, figure->detail) == 0))
        return TRUE;
    }
  return FALSE;
}

void
test_check_example (const NornForecast *forecast, const NornFigure *figure, NornWorld *world)
{
  guint32 branches = norn_world_count_branches (world);

  g_assert_cmpint (figure->example.run != NORN_NONE, ==, figure->probability.value > 0);
  if (figure->example.run == NORN_NONE)
    return;
  g_assert_true (norn_forecast_play (forecast, figure->example, world, NULL, NULL));
  g_assert_cmpuint (norn_world_count_branches (world), ==, branches + 1);
  g_assert_cmpint (test_catch_up (world, NORN_UNLIMITED), ==, NORN_OK);
  if (figure->kind <= NORN_FIGURE_ENDING)
    g_assert_true (has_occurrence (world, figure));
  if (figure->kind == NORN_FIGURE_ENDING)
    g_assert_cmpint (norn_world_status (world), ==, NORN_ENDED);
  if (figure->kind == NORN_FIGURE_BREAK)
    {
      g_assert_cmpint (norn_world_standing (world, 0).status, ==, NORN_QUEST_UNREACHABLE);
      g_assert_cmpuint (norn_world_standing (world, 0).since, ==, norn_world_place (world).step);
    }
}
