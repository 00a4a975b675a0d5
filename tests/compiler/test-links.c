/* Names across the three languages, and what `check` makes of the whole project. */
#include <string.h>

#include "problems.h"
#include "support/scratch.h"

#define START(state) "{'starting_state': {" state "}}"
#define EVENT(keys) "{'events': [{'name': 'Big storm', " keys "}]}"
#define TWINS START ("'mood': ['Unified', 'unified']")
#define TWIN_WARNING                                                                               \
  "warning at «'unified'»: The labels “unified” and “Unified” differ only in case or spacing, but are two labels\n"
#define PLACES "type Place\nobject forest : Place\nobject salt_road : Place\n"
#define QUEST(goal)                                                                                \
  "main_quest GoHome:;preconditions:;goal:; " goal ";actions:;objects:; Place;subquests:\n"
#define WALKS PLACES "rel At(Place)\naction Walk:;p : Place;pre;rem;add At(p)\n"

static const TestProblems cases[] = {
  { "bare-name-of-twins", TWINS, "a(1, Unified).\nb :- mood(\"unified\") & mood(\"UNIFIED\").",
    NULL,
    TWIN_WARNING "error at «Unified»: “Unified” could mean the label “Unified” or “unified”\n"
                 "error at «'UNIFIED'»: “UNIFIED” could mean the label “Unified” or “unified”" },
  { "quoted-twin-in-a-clause",
    "{'starting_state': {'mood': ['Unified', 'unified']}, 'events': [{'name': 'e', 'when': 'mood(\\'Unified\\') & mood(Unified)'}]}",
    NULL, NULL,
    TWIN_WARNING "error at «Unified»: “Unified” could mean the label “Unified” or “unified”" },
  { "object-of-twins", TWINS, NULL, "type T\nobject unified : T\n",
    TWIN_WARNING "error at «unified»: “unified” could mean the label “Unified” or “unified”" },
  { "label-of-twin-objects", START ("'a': 'big key', 'b': 'old_map'"), NULL,
    "type T\nobject bigKey : T\nobject big_key : T\nobject oldMap : T\nobject old_map : T\n",
    "error at «'big key'»: “big key” could mean the object “bigKey” or “big_key”" },
  { "label-of-twin-constants", START ("'a': 'salt road', 'b': 'Ore'"),
    "c(SaltRoad, Salt_Road, Ore, ORE).", NULL,
    "error at «'salt road'»: “salt road” could mean the rules' name “SaltRoad” or “Salt_Road”\n"
    "warning at «ORE»: “ORE” is not what the rulesets call “Ore”, since Entish has that exact name too" },
  { "tag-of-twin-relations", START ("'trade route': 'x'"), "trade_route(A). tradeRoute(B).", NULL,
    "error at «'trade route'»: “trade route” could mean the rules' relation “trade_route” or “tradeRoute”" },
  { "relation-of-twin-relations", NULL, "a :- big_key(?).",
    "type T\nrel BigKey(T)\nrel Big_Key(T)\n",
    "error at «big_key»: “big_key” could mean the quests' relation “BigKey” or “Big_Key”" },
  { "event-and-action", EVENT ("'weight': 1"), NULL, "action BigStorm:;pre;rem;add\n",
    "error at «'Big storm'»: The event “Big storm” has the same name as the action “BigStorm”, in quests.quest on line 3" },
  { "kinds-do-not-clash",
    "{'starting_state': {'go home': 'big storm'}, 'events': [{'name': 'Go home'}, {'name': 'Big storm'}]}",
    "a :- happened(GoHome) & quest_status(GoHome) & go_home(BigStorm).", WALKS QUEST ("At(forest)"),
    "" },

  { "tag-and-wider-relation", START ("'road': 'forest'"), NULL, PLACES "rel Road(Place, Place)\n",
    "warning at «'road'»: The tag “road” has one field, but it is also the quests' “Road”, which has 2" },
  { "facts-of-other-lengths", START ("'hp': 'x'"), "hp(Ann, 3). hp(Bo, 4).\nroad(Forest) :- hp(?).",
    PLACES "rel Road(Place, Place)\n",
    "warning at «hp»: This has 2 fields, but the tag “hp” has one\n"
    "warning at «road»: This has 1 field, but the quests' “Road” has 2" },
  { "pattern-longer-than-a-tag", START ("'hp': 'x'"), "a :- hp(?, 1).", NULL,
    "warning at «hp(?, 1)»: This never matches: no “hp” fact has more than 1 field" },
  { "fact-of-a-variable", "{'variables': {'gold': 1}}", "gold(2).", NULL,
    "warning at «gold»: “gold” is a variable, which holds only its one number" },

  { "label-from-a-quest", EVENT ("'preconditions': {'at': 'forest; !salt road'}"), NULL, WALKS,
    "" },
  { "labels-from-entish",
    EVENT (
        "'preconditions': {'a': 'x; y', 'b': '7', 'c': '*'}, 'influences': {'d': {'z': 1}}, 'do': '+d(Z)'"),
    "a(X). a(Y) :- a(X). b(7). c(n) :- b(n).", NULL, "" },
  { "label-that-a-rule-takes",
    "{'starting_state': {'a': 'x'}, 'events': [{'name': 'e', 'preconditions': {'a': '!'}}]}",
    "~a(X) :- 1 < 2.", NULL, "" },
  { "label-that-nothing-gives", EVENT ("'preconditions': {'at': 'forrest'}"), NULL, WALKS,
    "warning at «'Big storm'»: The event “Big storm” can never occur\n"
    "warning at «forrest»: The label “forrest” of “at” is never set. Did you mean “Forest”?" },
  { "tag-that-nothing-gives", EVENT ("'influences': {'trade routes': {'*': 1}}"), "trade_route(A).",
    NULL, "warning at «*»: The tag “trade routes” is never set. Did you mean “trade_route”?" },
  { "relation-that-nothing-gives", START ("'trade route': 'x'"), "a :- trade_routes(?).", NULL,
    "warning at «trade_routes»: Nothing states or derives “trade_routes”, so it is empty. Did you mean “trade_route”? [trade_route]" },
  { "constant-that-nothing-gives", START ("'route': 'salt road'"),
    "a :- route(SaltRode) | at(Forrest).", WALKS,
    "warning at «SaltRode»: This never matches: nothing puts “SaltRode” in “route”. Did you mean “SaltRoad”? [SaltRoad]\n"
    "warning at «Forrest»: This never matches: “Forrest” is no object, and only actions add “at”. Did you mean “Forest”? [Forest]" },
  { "quests-that-others-supply", EVENT ("'effects': {'open': 'forest'}"), "safe(p) :- open(p).",
    PLACES "rel Open(Place)\nrel Safe(Place)\naction Rest:;p : Place;pre Open(p);rem;add\n" QUEST (
        "Safe(forest)"),
    "" },
  { "goal-that-nothing-supplies", START ("'open': 'forest'"), NULL,
    PLACES "rel Open(Place)\n" QUEST ("Open(salt_road)"),
    "warning at «Open(salt_road)»: This goal of “GoHome” can never hold: nothing adds Open(salt_road)" },
  { "removing-derived-facts",
    EVENT ("'effects': {'safe': '-forest', 'calm': ''}, 'do': ['-calm(?)', '-open(?)']"),
    "open(Forest). safe(p) :- open(p). calm(Sea) :- open(?).",
    PLACES "rel Safe(Place)\naction Spoil:;pre;rem Safe(forest);add\n",
    "warning at «-forest»: This removes nothing, since only rules give such a fact of “safe”\n"
    "warning at «''»: This removes nothing, since only rules give such a fact of “calm”\n"
    "warning at «calm(?)»: This removes nothing, since only rules give such a fact of “calm”\n"
    "warning at «Safe(forest)»: This removes nothing, since only rules give such a fact of “safe”" },

  { "near-relations", START ("'wether': 'x', 'tower': 'x', 'zone1': 'x', 'cat': 'x'"),
    "weather(Calm). zone2(A). cut(A).", "type T\nrel Towers(T)\n",
    "warning at «Towers»: “Towers” is nearly the tag “tower”, but does not link with it\n"
    "warning at «weather»: “weather” is nearly the tag “wether”, but does not link with it" },
  { "near-constants", START ("'at': 'salt raod', 'sky': 'stormy'"),
    "sky(Stromy). at(Forrest). other(Forrest, Stormi).", WALKS,
    "warning at «'salt raod'»: “salt raod” is nearly the object “salt_road”, but does not link with it\n"
    "warning at «Stromy»: “Stromy” is nearly the label “stormy”, but does not link with it\n"
    "warning at «Forrest»: “Forrest” is nearly the object “forest”, but does not link with it" },

  { "unknown-built-in-names",
    EVENT ("'when': 'happened(BigStrom, t) & quest_status(GoHom, Failed)'"),
    "a :- quest_status(\"go home\", \"done\") & happened(e, t, u).", WALKS QUEST ("At(forest)"),
    "warning at «BigStrom»: This never matches: there is no event “BigStrom”. Did you mean “BigStorm”?\n"
    "warning at «GoHom»: This never matches: there is no quest “GoHom”. Did you mean “GoHome”?\n"
    "warning at «Failed»: This never matches: there is no status “Failed”\n"
    "warning at «happened(e, t, u)»: This never matches: no “happened” fact has more than 2 fields" },
  { "twin-events", "{'events': [{'name': 'Rain'}, {'name': 'rain'}]}",
    "a :- happened(Rain) & happened(\"rain\").", NULL,
    "warning at «'rain'»: The events “rain” and “Rain” differ only in case or spacing\n"
    "error at «Rain»: “Rain” could mean the event “Rain” or “rain”" },
  { "changing-a-built-in", EVENT ("'do': '-happened(?)'"), NULL, NULL,
    "error at «happened(?)»: Only the world changes “happened”" },
  { "built-in-of-ones-own", EVENT ("'when': 'happened(Flood)', 'do': '-happened(?)'"),
    "happened(Flood).", NULL, "" },
  { "no-built-ins-without-events", NULL, "a :- happened(?).", NULL,
    "warning at «happened»: Nothing states or derives “happened”, so it is empty" },
};

/* As "name:tqj": whether it has a tag, has a relation of quests, and is joined. */
static char *
list_ties (const char *events, const char *rules, const char *quests)
{
  g_autoptr (NornCompilation) compilation = test_project (events, rules, quests);
  const NornProgram *program = compilation->program;
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < program->ties.all.count; i++)
    {
      const NornTie *tie = &program->ties.all.at[i];

      g_string_append_printf (
          text, "%s%s:%s%s%s%s", i > 0 ? " " : "", norn_catalog_text (&program->catalog, tie->name),
          tie->tag != NORN_NONE ? "t" : "", tie->quest_relation != NORN_NONE ? "q" : "",
          tie->relation != NORN_NONE ? "j" : "", tie->kind != NORN_TIE_STATED ? "!" : "");
    }
  g_assert_cmpint (norn_program_is_joined (program), ==, strchr (text->str, 'j') != NULL);
  return g_string_free (text, FALSE);
}

static void
test_only_shared_ties_are_joined (void)
{
  test_assert_text (list_ties (NULL, "a(B).", NULL), "");
  test_assert_text (list_ties (EVENT ("'effects': {'Trade Route': 'x', 'a-b': 'y'}"), "other(X).",
                               WALKS QUEST ("At(forest)")),
                    "trade_route:t a-b:t at:q quest_status:! happened:!");
  test_assert_text (
      list_ties ("{'variables': {'n': 1}, 'starting_state': {'Trade Route': 'x', 'at': 'y'}}",
                 "a :- tradeRoute(?).", WALKS),
      "n:tj tradeRoute:tj at:tqj");
  test_assert_text (list_ties (EVENT ("'preconditions': {'happened': '!'}"), "a :- questStatus(?).",
                               WALKS QUEST ("At(forest)")),
                    "happened:tj! at:q questStatus:j!");
  test_assert_text (list_ties (EVENT ("'effects': {'happened': 'x'}"), "quest_status(A).",
                               WALKS QUEST ("At(forest)")),
                    "happened:t at:q");
}

static void
test_equal_words_are_one_constant (void)
{
  g_auto (TestRules) project = test_project_start (
      START (
          "'at': ['salt road', 'Forest', '3 moons'], '天気': '晴れ', 'mood': ['Unified', 'unified']"),
      "far(\"FOREST\"). seen(x) :- at(x) & far(x). fine :- 天気(晴れ). calm :- mood(\"unified\").",
      WALKS);

  test_assert_text (test_query (project.world, "at(?)"), "at(\"3 moons\") at(FOREST) at(SaltRoad)");
  test_assert_text (test_query (project.world, "seen(?) | fine | calm"),
                    "calm() fine() seen(FOREST)");
  test_assert_text (test_query (project.world, "at(\"salt road\")"), "at(SaltRoad)");
  g_assert_true (norn_world_has_quest_fact (project.world, &(NornQuestFact){ 0, { 0 } }));
  g_assert_true (norn_world_has_quest_fact (project.world, &(NornQuestFact){ 0, { 1 } }));
}

static void
test_built_ins_take_any_spelling (void)
{
  g_auto (TestRules) project = test_project_start (
      "{'events': [{'name': 'Big storm', 'effects': {'at': 'forest'}}]}",
      "a(1) :- happened(\"Big storm\", 1). a(2) :- happened(BIG_STORM). a(3) :- quest_status(Go_Home, \"unreachable\").",
      WALKS QUEST ("At(forest)"));

  test_assert_text (test_query (project.world, "a(?)"), "a(3)");
  g_assert_cmpint (test_play (project.world, "Big storm"), ==, NORN_OK);
  test_assert_text (test_query (project.world, "a(?)"), "a(1) a(2) a(3)");
}

static void
test_requests_know_loose_ties (void)
{
  g_auto (TestRules) project =
      test_project_start (EVENT ("'effects': {'trade route': 'x'}"), NULL, WALKS);
  g_autoptr (NornRequest) known = test_clause ("trade_route(?) & at(?) & happened(?)");
  g_autoptr (NornRequest) unknown = test_clause ("trade_rout(?)");

  test_assert_text (norn_request_check_relations (known, project.world), NULL);
  test_assert_text (norn_request_check_relations (unknown, project.world),
                    "The rules have no relation named “trade_rout”. Did you mean “trade_route”?");
}

static gboolean
is_one_slip (const char *a, const char *b)
{
  while (*a != '\0' && *a == *b)
    a++, b++;
  return (*a != '\0' && g_str_equal (a + 1, b)) || (*b != '\0' && g_str_equal (a, b + 1))
         || (*a != '\0' && *b != '\0'
             && (g_str_equal (a + 1, b + 1)
                 || (a[0] == b[1] && a[1] == b[0] && g_str_equal (a + 2, b + 2))));
}

static void
test_near_names_agree_with_comparing_them (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  guint warned = 0;

  for (int round = 0; round < 2000; round++)
    {
      char names[2][8] = { 0 };
      g_autofree char *events = NULL, *rules = NULL;
      g_autoptr (NornCompilation) compilation = NULL;

      for (guint i = 0; i < 2; i++)
        for (gint length = g_rand_int_range (rand, 5, 8); length-- > 0;)
          names[i][length] = g_rand_boolean (rand) ? 'a' : 'b';
      events = g_strdup_printf (START ("'%s': 'x'"), names[0]);
      rules = g_strdup_printf ("%s(X).", names[1]);
      compilation = test_project (events, rules, NULL);
      g_assert_cmpuint (compilation->warnings, ==, is_one_slip (names[0], names[1]));
      warned += compilation->warnings;
    }
  g_assert_cmpuint (warned, >, 100);
}

/* `mark` begins each file, `end` ends its lines, and its one of `letters` stands for each @. */
static char *
play_saved_as (const char *mark, const char *end, const char *letters[3])
{
  static const char *const files[][2] = {
    { "p/e.json",
      "{\"variables\": {\"d@fi\": 1},\n\"starting_state\": {\"m@t@o\": \"cl@ment\"},\n\"events\": ["
      "{\"name\": \"@t@\", \"when\": \"beau(lieu) & d@fi(d@j) & d@j < 3\",\n"
      "\"roll\": {\"d@\": \"1d1\"}, \"effects\": {\"d@fi\": \"+= d@\"}, \"do\": \"+arriv@(lieu)\"}]}\n" },
    { "p/r.ent", "// r@gles\nbeau(Pr@) :-\n  m@t@o(Cl@ment).\n" },
    { "p/q.quest",
      "version 1 0\nproject p\ntype Place\nobject pr@ : Place\nrel Arriv@(Place)\n"
      "main_quest Q:\n preconditions:\n goal:\n  Arriv@(pr@)\n actions:\n objects:\n  pr@\n subquests:\n" },
  };
  g_autofree char *folder = test_scratch_path ("p");
  g_auto (TestRules) project = { 0 };

  for (guint i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autoptr (GString) text = g_string_prepend (g_string_new (files[i][1]), mark);

      g_string_replace (text, "\n", end, 0);
      g_string_replace (text, "@", letters[i], 0);
      g_free (test_write (files[i][0], text->str, -1));
    }
  project.compilation = test_load (folder);
  test_assert_text (test_list_problems (project.compilation), "");
  project.world = test_world (project.compilation, 1);
  g_assert_cmpint (norn_world_run (project.world, 9, NULL), ==, NORN_STALLED);
  return test_query (project.world, "défi(?) | happened(?) | arrivé(?)");
}

static void
test_marks_line_ends_and_accents_change_nothing (void)
{
  const char *expected = "arrivé(Pré) défi(3) happened(Été, 1) happened(Été, 2)";

  test_assert_text (play_saved_as ("", "\n", (const char *[]){ "é", "é", "é" }), expected);
  test_assert_text (
      play_saved_as ("\xef\xbb\xbf", "\r\n", (const char *[]){ "e\\u0301", "é", "e\xcc\x81" }),
      expected);
  test_assert_text (play_saved_as ("", "\r", (const char *[]){ "\\u00e9", "e\xcc\x81", "é" }),
                    expected);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add_problems ("links", cases, G_N_ELEMENTS (cases));
  g_test_add_func ("/links/only-shared-ties-are-joined", test_only_shared_ties_are_joined);
  g_test_add_func ("/links/equal-words-are-one-constant", test_equal_words_are_one_constant);
  g_test_add_func ("/links/built-ins-take-any-spelling", test_built_ins_take_any_spelling);
  g_test_add_func ("/links/requests-know-loose-ties", test_requests_know_loose_ties);
  g_test_add_func ("/links/near-names-agree-with-comparing-them",
                   test_near_names_agree_with_comparing_them);
  g_test_add_func ("/links/marks-line-ends-and-accents-change-nothing",
                   test_marks_line_ends_and_accents_change_nothing);
  return g_test_run ();
}
