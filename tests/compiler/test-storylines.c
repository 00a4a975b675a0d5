/* `each`, `clock`, `trigger` and `params`: their problems, and the program that they make. */
#include <string.h>

#include "compiler/events/ruleset.h"
#include "problems.h"
#include "runtime/rules/print.h"

#define TOWNS "town(Ash). town(Elm). price(Ash, Ore, 3)."
#define EVENT(keys) "{'events': [{'name': 'e', " keys "}]}"
#define PLAY(keys) EVENT ("'trigger': 'player', " keys)
#define EACH(file, clause, keys) "\n== " file ".json\n{'each': '" clause "', " keys "}"
#define TOWN(keys) EACH ("town", "town(t)", keys)
#define NO_EVENTS "{'events': []}"
#define SIZES                                                                                      \
  NO_EVENTS TOWN ("'variables': {'hp': 3}, 'starting_state': {'size': 'camp'},"                    \
                  "'events': [{'name': 'Grow', 'effects': {'size': 'large city'}}]")
#define NEVER(event) "warning at «'" event "'»: The event “" event "” can never occur"

static const TestProblems cases[] = {
  { "all-keys",
    "{'clock': 'year', 'variables': {'gold': 1}, 'events': ["
    "{'name': 'Sell', 'trigger': 'player', 'params': ['good', 'amount', 't'],"
    " 'when': 'price(t, good, p) & sum = p * amount', 'effects': {'gold': '+= sum'}},"
    "{'name': 'News', 'trigger': 'auto', 'when': 'size(t, City) & happened(Grow, y, t)'}]}" TOWN (
        "'variables': {'hp': 3}, 'starting_state': {'size': 'camp'}, 'events': ["
        "{'name': 'Grow', 'preconditions': {'hp': '> 1', 'gold': '> 0', 'year': '> 5'},"
        " 'effects': {'size': 'city', 'hp': '-= 1', 'gold': '+= 1'}, 'do': '+hp(t, 2)',"
        " 'modifiers': [{'when': '~price(t)', 'weight': 1}], 'outcomes': [{'when': 't = Ash'}]},"
        "{'name': 'Boom', 'trigger': 'auto', 'preconditions': {'size': '!camp'}}]"),
    TOWNS "hp(Elm, 7). size(Elm, Camp). big(t) :- size(t, City) & hp(t, n) & n > 1. "
          "any(t) :- size(t).",
    NULL, "" },

  { "each-is-no-clause", "{'each': ['town(t)'], 'events': [{'name': 'e', 'do': '+seen(t)'}]}", NULL,
    NULL, "error at «['town(t)']»: Expected text in quotation marks, but this is a list in [ ]" },
  { "each-binds-nothing", "{'each': 'town(Ash)', 'events': []}", TOWNS, NULL,
    "error at «'town(Ash)'»: This “each” binds no variable" },
  { "each-binds-too-many", "{'each': 'x(a, b, c, d, e, f, g, h, i)', 'events': []}", NULL, NULL,
    "error at «'x(a, b, c, d, e, f, g, h, i)'»: An “each” can bind at most 8 variables" },
  { "a-broken-each-has-no-echo",
    "{'each': 'town(t) &', 'variables': {'hp': 1}, 'events': [{'name': 'e',"
    " 'preconditions': {'hp': '> t'}, 'when': 't > 1', 'roll': {'r': 't'}}]}",
    TOWNS, NULL, "error at «»: Expected a fact, a name or a number, but the text ends here" },
  { "each-matches-nothing", "{'each': 'twon(t) & town(t)', 'events': []}", TOWNS, NULL,
    "warning at «'twon(t) & town(t)'»: Nothing can match this “each”, so no storyline of “events” "
    "ever begins\n"
    "warning at «twon»: Nothing states or derives “twon”, so it is empty. Did you mean “town”? "
    "[town]" },
  { "each-matches-what-an-event-states", EVENT ("'do': '+town(Oak)'") TOWN ("'events': []"), NULL,
    NULL, "" },
  { "a-roll-named-as-the-binding",
    NO_EVENTS TOWN ("'events': [{'name': 'e', 'roll': {'t': '1d6'}}]"), TOWNS, NULL,
    "error at «'t'»: The variable “t” already has a value" },
  { "a-test-sees-only-the-binding",
    "{'each': 'level(number)', 'variables': {'hp': 1},"
    " 'events': [{'name': 'e', 'preconditions': {'hp': '> number; < other'}}]}",
    "level(1).", NULL,
    "error at «other»: The variable “other” is unbound: nothing gives it a value" },

  { "a-variable-in-several-rulesets",
    "{'variables': {'hp': 1}, 'events': [{'name': 'e', 'preconditions': {'hp': '> 0'}}]}" TOWN (
        "'variables': {'hp': 2}") EACH ("fort", "town(f)", "'variables': {'hp': 3}"),
    TOWNS, NULL, "" },
  { "a-variable-and-a-tag",
    "{'starting_state': {}, 'events': [{'name': 'e', 'effects': {'hp': '1'}}]}" TOWN (
        "'variables': {'hp': 2}"),
    TOWNS, NULL,
    "error at «'hp'»: “hp” is a plain tag here, but a variable in town.json on line 1" },
  { "a-pattern-meets-both-variables", "{'variables': {'hp': 1}}" TOWN ("'variables': {'hp': 2}"),
    TOWNS "alive() :- hp(n).", NULL,
    "warning at «hp(n)»: This also matches the start of each storyline's “hp(t, …)”" },
  { "one-name-for-two-tags",
    "{'starting_state': {'mood': 'glad'}}" TOWN ("'starting_state': {'mood': ['sad', 'glum']}"),
    TOWNS, NULL,
    "warning at «'sad'»: “mood” is not the tag of that name in events.json on line 1, since their "
    "storylines differ" },
  { "each-tests-a-main-tag",
    "{'starting_state': {'sky': 'grey'}}" TOWN (
        "'events': [{'name': 'e', 'preconditions': {'sky': 'grey'}}]"),
    TOWNS, NULL,
    NEVER (
        "e") "\nwarning at «grey»: Only the main storyline sets “sky”, and a ruleset with “each” "
             "has tags of its own" },
  { "main-tests-a-storylines-tag",
    EVENT ("'influences': {'size': {'camp': 1}}") TOWN ("'starting_state': {'size': 'camp'}"),
    TOWNS, NULL,
    "warning at «camp»: Only the storylines of town.json set “size”, and each has its own" },
  { "a-rule-sets-a-storylines-label",
    NO_EVENTS TOWN ("'events': [{'name': 'e', 'preconditions': {'size': 'city'},"
                    " 'influences': {'size': {'citty': 1}}}]"),
    TOWNS "size(t, City) :- town(t).", NULL,
    "warning at «citty»: The label “citty” of “size” is never set. Did you mean “City”?" },
  { "rulesets-may-share-a-binding-or-not",
    NO_EVENTS TOWN ("'starting_state': {'wall': 'wood'},"
                    "'events': [{'name': 'Burn', 'effects': {'ash': 'grey', '<END>': ''}}]")
        EACH ("fort", "town(f)",
              "'events': [{'name': 'a', 'preconditions': {'wall': '!'}},"
              "{'name': 'b', 'preconditions': {'wall': 'wood', 'ash': 'grey'}}]"),
    TOWNS, NULL, "" },
  { "nothing-follows-a-storylines-end",
    NO_EVENTS TOWN ("'events': [{'name': 'Burn', 'effects': {'ash': 'grey', '<END>': ''}},"
                    "{'name': 'Sweep', 'preconditions': {'ash': 'grey'}}]"),
    TOWNS, NULL, NEVER ("Sweep") },

  { "a-pattern-lacks-the-binding", SIZES,
    TOWNS "a() :- size(LargeCity). b(n) :- hp(n). c() :- size(Ash).", NULL,
    "warning at «size(LargeCity)»: This lacks the binding: each storyline has its own “size”\n"
    "warning at «hp(n)»: This lacks the binding: each storyline has its own “hp”" },
  { "a-fact-lacks-the-binding", SIZES, TOWNS "size(Camp).", NULL,
    "warning at «size»: This has 1 field, but a storyline's “size” has 2" },
  { "a-label-is-misspelt-after-the-binding", SIZES, TOWNS "a(t) :- size(t, LargCity).", NULL,
    "warning at «LargCity»: This never matches: nothing puts “LargCity” in “size”. Did you mean "
    "“LargeCity”? [LargeCity]" },
  { "a-rule-gives-a-second-number", SIZES, TOWNS "hp(t, 1) :- town(t).", NULL,
    "warning at «hp»: “hp” is a variable, which holds only its one number" },
  { "quests-read-a-storylines-tag", SIZES, TOWNS,
    "type T\nobject ash : T\nobject large_city : T\nrel Size(T, T)\nrel Happened(T, T, T)\n"
    "main_quest Q:; goal:; Size(ash, large_city); objects:; T\n",
    "" },
  { "the-fields-of-happened",
    EVENT ("'when': 'happened(E, ?, Ash)'") TOWN (
        "'events': [{'name': 'f', 'when': 'happened(F, t) & happened(F, Ash) & happened(F, 1, t)'}]"),
    TOWNS, NULL,
    "warning at «happened(E, ?, Ash)»: This never matches: “e” is an event of the main storyline, "
    "which has no binding\n"
    "warning at «t»: “t” stands where the time of the event does\n"
    "warning at «Ash»: “Ash” stands where the time of the event does" },

  { "one-clock-twice", "{'clock': 'year'}\n== b.json\n{'clock': 'year', 'variables': {'year': 7}}",
    "ergo year(7). ergo ~year(0).", NULL, "" },
  { "a-clock-starts-at-zero", "{'clock': 'year'}", "ergo year(0).", NULL, "" },
  { "two-clocks", "{'clock': 'year'}\n== b.json\n{'clock': 'day'}", NULL, NULL,
    "error at «'day'»: The clock is already “year”, in events.json on line 1" },
  { "bad-clocks", "{'clock': 1}\n== b.json\n{'clock': ''}" TOWN ("'clock': 'day'"), TOWNS, NULL,
    "error at «1»: Expected text in quotation marks, but this is a number\n"
    "error at «''»: This clock’s name is empty\n"
    "error at «'clock'»: A ruleset with “each” cannot have a clock" },
  { "a-clock-has-no-labels", "{'clock': 'year', 'starting_state': {'year': 'one'}}", NULL, NULL,
    "error at «'year'»: “year” is a variable, so it has no starting labels" },

  { "a-misspelt-trigger", EVENT ("'trigger': 'palyer', 'params': []"), NULL, NULL,
    "error at «'palyer'»: There is no trigger “palyer”. Did you mean “player”? [\"player\"]" },
  { "an-unknown-trigger", EVENT ("'trigger': 'tick'"), NULL, NULL,
    "error at «'tick'»: There is no trigger “tick”" },
  { "odds-without-a-draw", EVENT ("'trigger': 'auto', 'weight': 1, 'modifiers': []"), NULL, NULL,
    "warning at «'weight'»: “weight” does nothing, since an event whose trigger is “auto” is never drawn\n"
    "warning at «'modifiers'»: “modifiers” does nothing, since an event whose trigger is “auto” is never drawn" },
  { "params-without-a-player", EVENT ("'params': ['t'], 'when': 'town(t)'"), TOWNS, NULL,
    "error at «'params'»: Only a player's event has “params”" },
  { "bad-params", PLAY ("'params': ['t', 't', 'Ore', 3, 'r'], 'roll': {'r': '1d6'}"), NULL, NULL,
    "error at «'t'»: “t” is already a parameter\n"
    "error at «'Ore'»: “Ore” cannot name a parameter, since Entish would not read it as a variable\n"
    "error at «3»: Expected text in quotation marks, but this is a number\n"
    "error at «'r'»: “r” is a roll, so the player cannot give it" },
  { "too-many-params",
    PLAY (
        "'params': ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h', 'i', 'j', 'k', 'l', 'm', 'n', 'o', 'p',"
        "'q', 'r', 's', 't', 'u', 'v', 'w', 'x', 'y', 'z', 'a1', 'a2', 'a3', 'a4', 'a5', 'a6', 'a7']"),
    NULL, NULL, "error at «'a7'»: An event can have at most 32 parameters" },
  { "an-unused-param",
    PLAY ("'params': ['goods', 'n', 'word'], 'when': 'price(?, good)', 'text': '#word#'"), TOWNS,
    NULL,
    "warning at «'goods'»: The player must type “goods”, but nothing uses it. Did you mean “good”?\n"
    "warning at «'n'»: The player must type “n”, but nothing uses it" },
  { "a-param-nearly-bound",
    PLAY ("'params': 'goods', 'when': 'price(?, good)', 'do': '+has(goods)'"), TOWNS, NULL,
    "warning at «'goods'»: The player must type “goods”, since “when” does not bind it. Did you mean “good”?" },
  { "only-a-param-may-be-unbound", PLAY ("'params': ['n'], 'when': 'n > least'"), NULL, NULL,
    "error at «least»: The variable “least” is unbound: nothing gives it a value" },
  { "a-play-named-as-an-action", "{'events': [{'name': 'sell ore', 'trigger': 'player'}]}", NULL,
    "rel Sold()\naction SellOre:; pre; rem; add Sold()\n",
    "error at «'sell ore'»: The event “sell ore” has the same name as the action “SellOre”, in "
    "quests.quest on line 4" },
};

/* As "t n | good @ 2 1": the cast, with a bar after the open parameters, and the places of all. */
static char *
describe_play (const char *params, const char *when)
{
  g_autofree char *events = g_strdup_printf (
      NO_EVENTS TOWN ("'events': [{'name': 'e', 'trigger': 'player', 'params': %s, 'when': '%s'}]"),
      params, when);
  g_autoptr (NornCompilation) compilation = test_project (events, TOWNS, NULL);
  const NornProgram *program = compilation->program;
  const NornEvent *event = program->events.at;
  GString *text = g_string_new (NULL);

  g_assert_cmpint (event->open_when != NORN_NONE, ==, event->open_params > 0);
  g_assert_cmpuint (norn_range_length (event->preconditions), ==, event->open_params == 0);
  for (guint32 i = 0; i < norn_range_length (event->variables); i++)
    g_string_append_printf (text, "%s%s ",
                            norn_name_text (&program->rulebook.values,
                                            program->variables.at[event->variables.start + i]),
                            i == event->open_params ? " |" : "");
  g_string_append_c (text, '@');
  for (guint32 i = event->params.start; i < event->params.end; i++)
    g_string_append_printf (text, " %u", program->params.at[i]);
  return g_string_free (text, FALSE);
}

static void
test_a_param_is_open_only_if_it_must_be (void)
{
  test_assert_text (describe_play ("['g', 't']", "price(t, g, p)"), "t | g p @ 1 0");
  test_assert_text (describe_play ("['g', 'n']", "price(t, g, p) & n < p"), "t n | g p @ 2 1");
  test_assert_text (describe_play ("['sum', 'n']", "sum = n * 2"), "t n | sum @ 2 1");
  test_assert_text (describe_play ("['n']", "total = n"), "t n | total @ 1");
  test_assert_text (describe_play ("['n']", "n = 5"), "t | n @ 1");
  test_assert_text (describe_play ("['g']", "~price(t, g)"), "t g | @ 1");
  test_assert_text (describe_play ("['g']", "price(t, g) | town(t)"), "t g | @ 1");
  test_assert_text (describe_play ("['g']", "price(?, g, p) & s = Sum(p)"), "t g | s @ 1");
}

static char *
list_hidden_rules (const NornProgram *program)
{
  const NornSyntax *syntax = &program->rulebook.syntax;
  NornPrinter printer = { &program->rulebook.values };
  char *text;

  for (guint32 i = 0; i < syntax->statements.count; i++)
    if (syntax->statements.at[i].kind == NORN_STATEMENT_RULE)
      {
        norn_print_node (&printer, syntax, NULL, syntax->statements.at[i].head);
        norn_print (&printer, " :- ");
        norn_print_node (&printer, syntax, NULL, syntax->statements.at[i].body);
        norn_print (&printer, "\n");
      }
  text = g_strdup (norn_printer_take (&printer));
  norn_printer_free (&printer);
  return text;
}

static void
test_clauses_and_cues_are_guarded_by_the_binding (void)
{
  g_autoptr (NornCompilation) compilation = test_project (
      "{'variables': {'hp': 1}, 'events': [{'name': 'Open', 'trigger': 'auto'},"
      "{'name': 'Calm', 'trigger': 'auto', 'preconditions': {'hp': '> 1', 'size': '!'}}]}" TOWN (
          "'variables': {'hp': 3}, 'events': [{'name': 'Boom', 'trigger': 'auto',"
          " 'preconditions': {'size': '!7', 'hp': '< 2'}, 'when': 'price(t, g)', 'roll': {'r': '1d6'}}]"),
      TOWNS, NULL);
  const NornProgram *program = compilation->program;
  NornRange rules = program->rulesets.at[1].rules;

  test_assert_text (
      list_hidden_rules (program),
      "(matches 0)(0, t) :- town(t)\n"
      "(begins 1)(-1, t) :- (matches 0)(0, t)\n"
      "(matches 1)(1) :- hp(number) & number > 1 & ~hp(number, ?)\n"
      "(matches 2)(2, t) :- (matches 0)(0, t) & (hp(t, number) & number < 2)\n"
      "(matches 3)(3, t, g) :- (matches 0)(0, t) & price(t, g)\n"
      "(cue 0)(0) :- 0 = 0\n"
      "(cue 1)(1) :- (matches 1)(1) & ~(size((label 2)) & ~size((label 2), ?))\n"
      "(cue 2)(2, t, g) :- (matches 0)(0, t) & size(t, ?) & ~size(t, 7) & (matches 2)(2, t) & (matches 3)(3, t, g)\n");
  g_assert_cmpuint (rules.start, ==, 1);
  g_assert_cmpuint (rules.end, ==, 3);
}

/* The storylines in which an `auto` event with these keys occurs at the start. */
static char *
list_set_off (const char *keys)
{
  g_autofree char *events = g_strdup_printf (
      "{'variables': {'hp': 1, 'gold': 2}, 'starting_state': {'size': 'huge'}}" TOWN (
          "'variables': {'hp': 5}, 'events': [{'name': 'e', 'trigger': 'auto', %s},"
          "{'name': 'Same shape', 'when': 't = Oak'}]")
          EACH ("road", "town(a) & town(b)",
                "'variables': {'hp': 9}, 'starting_state': {'size': 'wide'}"),
      keys);
  g_auto (TestRules) project = test_project_start (
      events,
      "town(Ash). town(Elm). town(Oak). lives(Ann, Ash). lives(Bo, Ash). lives(Cy, Elm). "
      "size(Ash, 7). size(Elm, Camp).",
      NULL);
  NornPlace start = norn_world_place (project.world);
  GString *text = g_string_new (NULL);

  for (guint32 i = 0; i < norn_world_count_occurrences (project.world, start); i++)
    g_string_append_printf (
        text, "%s%s", i > 0 ? " " : "",
        norn_world_storyline (project.world,
                              norn_world_occurrence (project.world, start, i).storyline)
            .name);
  return g_string_free (text, FALSE);
}

static void
test_a_cue_holds_for_the_right_bindings (void)
{
  test_assert_text (list_set_off ("'effects': {}"), "Ash Elm Oak");
  test_assert_text (list_set_off ("'when': 't = Elm'"), "Elm");
  test_assert_text (list_set_off ("'when': '~lives(?, t)'"), "Oak");
  test_assert_text (list_set_off ("'when': 'lives(who, t)'"), "Ash Ash Elm");
  test_assert_text (list_set_off ("'when': 'lives(Ann, t) | lives(Cy, t)'"), "Ash Elm");
  test_assert_text (list_set_off ("'when': 'lives(who, t) & Count(who) > 1'"), "Ash");
  test_assert_text (list_set_off ("'when': 'lives(who) & n = Count(who) & n = 3'"), "Ash Elm Oak");
  test_assert_text (list_set_off ("'preconditions': {'hp': '> 4; < 6', 'gold': '2'}"),
                    "Ash Elm Oak");
  test_assert_text (list_set_off ("'preconditions': {'hp': '!= 5'}"), "");
  test_assert_text (list_set_off ("'preconditions': {'size': '7'}"), "Ash");
  test_assert_text (list_set_off ("'preconditions': {'size': '!7'}"), "Elm");
  test_assert_text (list_set_off ("'preconditions': {'size': '*'}"), "Ash Elm");
  test_assert_text (list_set_off ("'preconditions': {'size': '!'}"), "Oak");
}

static void
test_rulesets_are_named_after_their_files (void)
{
  g_autoptr (NornCompilation) compilation =
      test_project (NO_EVENTS TOWN ("'events': []") EACH ("more/town", "town(t)", "'events': []")
                        EACH ("main", "town(t)", "'events': []"),
                    TOWNS, NULL);
  const char *names[] = { "main", "town", "town_2", "main_2" };
  const NornProgram *program = compilation->program;

  g_assert_cmpuint (program->rulesets.count, ==, G_N_ELEMENTS (names));
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    g_assert_cmpstr (norn_catalog_text (&program->catalog, program->rulesets.at[i].name), ==,
                     names[i]);
}

static gboolean
is_ruleset (const char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));
  g_autoptr (NornSource) source = norn_source_new ("a.json", bytes);

  return norn_ruleset_recognize (source);
}

static void
test_common_keys_tell_a_ruleset_only_by_themselves (void)
{
  g_assert_true (is_ruleset ("{\"clock\": \"year\"}"));
  g_assert_true (is_ruleset ("{\"names\": {\"Tau\": \"Tau Ceti\"}, \"each\": \"colony(c)\"}"));
  g_assert_false (is_ruleset ("{\"clock\": \"12:00\"}"));
  g_assert_false (is_ruleset ("{\"clock\": \"digital\", \"theme\": \"dark\"}"));
  g_assert_false (is_ruleset ("{\"names\": [\"Ann\", \"Bo\"]}"));
  g_assert_false (is_ruleset ("{\"names\": {\"Ann\": 3}}"));
  g_assert_false (is_ruleset ("{\"each\": \"day\"}"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  test_add_problems ("storylines", cases, G_N_ELEMENTS (cases));
  g_test_add_func ("/storylines/a-param-is-open-only-if-it-must-be",
                   test_a_param_is_open_only_if_it_must_be);
  g_test_add_func ("/storylines/clauses-and-cues-are-guarded-by-the-binding",
                   test_clauses_and_cues_are_guarded_by_the_binding);
  g_test_add_func ("/storylines/a-cue-holds-for-the-right-bindings",
                   test_a_cue_holds_for_the_right_bindings);
  g_test_add_func ("/storylines/rulesets-are-named-after-their-files",
                   test_rulesets_are_named_after_their_files);
  g_test_add_func ("/storylines/common-keys-tell-a-ruleset-only-by-themselves",
                   test_common_keys_tell_a_ruleset_only_by_themselves);
  return g_test_run ();
}
