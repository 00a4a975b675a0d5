#include "past/projects.h"

#include "support/project.h"

const PastSubject past_subjects[] = {
  { "weather", "a" },     { "mood", "a" },       { "gold", "a" },    { "stock", "a, b" },
  { "dear", "a" },        { "level", "a" },      { "at", "a" },      { "seen", "a" },
  { "size", "a, b" },     { "feeling", "a, b" }, { "folk", "a, b" }, { "quest_status", "a, b" },
  { "happened", "a, b" },
};

const char *const past_edits[] = {
  "stock(Wool, 0)",   "stock(Wool, 2)",   "~stock(Wool)",     "town(Oak)",
  "~town(Elm)",       "year(4)",          "Walk(home, ford)", "Walk(ford, mill)",
  "Walk(ford, home)", "Walk(mill, home)", "town(Ash, Old)",   "feeling(Ash, Sad)",
  "size(Oak, Ruin)",  "size(Oak, Small)", "~size(Oak)",       NULL,
};

static const char towns[] =
    "\n== towns.json\n"
    "{'each': 'town(c)', 'starting_state': {'size': 'small'}, 'variables': {'folk': 1}, 'events': ["
    "{'name': 'Grow', 'effects': {'size': 'large', 'folk': '+= 1', 'feeling': '+proud'}},"
    "{'name': 'Shrink', 'effects': {'size': 'small', 'feeling': '-proud'}},"
    "{'name': 'Rest', 'weight': 2}]}";

static const char quests[] =
    "type Place\n object home : Place\n object ford : Place\n object mill : Place\n"
    "rel At(Place)\n rel Seen(Place)\n action Init:; add At(home)\n"
    "action Walk:; a : Place; b : Place; pre At(a); rem At(a); Seen(b); add At(b); Seen(a)\n"
    "main_quest Deliver:; goal:; At(mill); Seen(ford); actions:; Walk; objects:; Place\n";

static char *
write_events (const PastProject *self, GRand *rand)
{
  static const char *const leaps[] = { "+= 2", "-= 3", "+= 0.5", "= 1", "+= 0" };
  GString *text = g_string_new (self->has_clock ? "{'clock': 'year', " : "{");

  g_string_append_printf (text,
                          "'starting_state': {'weather': 'fair', 'mood': ['glad', 'glad']},"
                          " 'variables': {'gold': 3, 'year': %d}, 'events': [",
                          g_rand_int_range (rand, 0, 3));
  for (int i = 0; i < 2; i++)
    g_string_append_printf (text, "{'name': 'Leap%d', 'weight': %d, 'effects': {'year': '%s'}},", i,
                            -g_rand_int_range (rand, 0, 4),
                            leaps[g_rand_int_range (rand, 0, G_N_ELEMENTS (leaps))]);
  if (g_rand_double (rand) < 0.5)
    g_string_append_printf (text,
                            "{'name': 'Skip', 'trigger': 'auto', 'when': 'year(y) & y = %d & %s',"
                            " 'effects': {'year': '%s', 'gold': '+= 1'}},",
                            g_rand_int_range (rand, 0, 6),
                            g_rand_double (rand) < 0.5 ? "weather(Fair)" : "weather(?)",
                            leaps[g_rand_int_range (rand, 0, 3)]);
  if (g_rand_double (rand) < 0.3)
    g_string_append (text, "{'name': 'Feast', 'trigger': 'auto', 'effects': {'year': '+= 1'},"
                           " 'when': 'quest_status(Deliver, Done)'},");
  g_string_append (text,
                   "{'name': 'Storm', 'effects': {'weather': 'storm', 'mood': '-glad'}},"
                   "{'name': 'Calm', 'effects': {'weather': 'fair', 'mood': '+glad'}},"
                   "{'name': 'Sulk', 'weight': -1, 'effects': {'mood': 'grim'}},"
                   "{'name': 'Trade', 'when': 'stock(good, n)', 'roll': {'m': '1d3'},"
                   " 'do': ['-stock(good, n)', '+stock(good, m)'], 'outcomes': [{'name': 'Even'},"
                   " {'name': 'Gain', 'effects': {'gold': '= 1d4'}}]}]}");
  return g_string_free (g_string_append (text, towns), FALSE);
}

static char *
write_rules (const PastProject *self)
{
  GString *text = g_string_new ("town(Ash). town(Elm). stock(Ore, 1). stock(Salt, 2).\n"
                                "lag(0). lag(1). lag(2.5). lag(7).\n"
                                "dear(g) :- stock(g, n) & n < 3. ~dear(Ore) :- weather(Storm).\n"
                                "risk(1 / n) :- stock(Wool, n).\n");

  g_string_append (text,
                   self->has_clock ? "now(n) :- year(n).\n" : "now(Max(t)) :- Was(t, lag(0)).\n");
  g_string_append (text, self->is_kept[5]
                             ? "level(Mod(k + g, 5)) :- now(n) & Was(n - 1, level(k)) & gold(g).\n"
                               "level(0) :- now(n) & ~Was(n - 1, level).\n"
                             : "level(Mod(g, 2)) :- gold(g).\n");
  for (guint i = 0; i < PAST_SUBJECTS; i++)
    if (self->is_kept[i])
      {
        g_autoptr (GString) probes =
            g_string_new ("all_R(t, F) :- Was(t, R(F)).\n"
                          "second_R(F) :- Was(2, R(F)).\n"
                          "late_R(d, F) :- lag(d) & now(n) & Was(n - d, R(F)).\n"
                          "many_R(d, Count()) :- t = n - d & Was(t, R) & now(n) & lag(d).\n"
                          "none_R(t) :- lag(t) & ~Was(t, R).\n");

        g_string_replace (probes, "F", past_subjects[i].fields, 0);
        g_string_replace (probes, "R", past_subjects[i].name, 0);
        g_string_append (text, probes->str);
      }
  return g_string_free (text, FALSE);
}

NornCompilation *
past_project_compile (GRand *rand, PastProject *out_project)
{
  g_autofree char *events = NULL, *rules = NULL;
  double share;

  out_project->has_clock = g_rand_double (rand) < 0.7;
  share = g_rand_int_range (rand, 0, 3) / 2.5;
  for (guint i = 0; i < PAST_SUBJECTS; i++)
    out_project->is_kept[i] = g_rand_double (rand) < share;
  events = write_events (out_project, rand);
  rules = write_rules (out_project);
  return test_project (events, rules, quests);
}
