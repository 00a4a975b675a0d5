#include <string.h>

#include "exporting.h"
#include "quests/plain.h"
#include "quests/play.h"
#include "support/scratch.h"

#define FORMAT "quest"
#define VOCABULARY "type T\nobject o : T\nrel R(T)\nrel Flag()\n"
#define QUEST(heading, rest) heading ":; preconditions:; goal:; R(o); objects:; o; " rest "\n"

static void
assert_refusals (const char *quests, const char *expected)
{
  test_assert_text (test_refusals (FORMAT, test_project (NULL, NULL, quests)), expected);
}

/* By name, since an export may declare things in another order. */
static void
assert_same_standings (const NornWorld *ours, const NornWorld *theirs)
{
  const NornProgram *program = norn_world_program (ours);

  g_assert_cmpuint (norn_program_count_quests (norn_world_program (theirs)), ==,
                    norn_program_count_quests (program));
  for (guint32 i = 0; i < norn_program_count_quests (program); i++)
    {
      g_autofree char *standing = play_standing (ours, norn_program_quest_name (program, i));

      test_assert_text (play_standing (theirs, norn_program_quest_name (program, i)), standing);
    }
}

static gboolean
keep_move (const NornWorld *world, GRand *rand, const GArray *moves, NornMove *out_move)
{
  if (moves == NULL)
    return norn_world_next_move (world, NORN_NONE, out_move, NULL);
  *out_move = g_array_index (moves, NornMove, g_rand_int_range (rand, 0, (gint) moves->len));
  return TRUE;
}

/* Plays both by the plans, or else by any of `moves`. */
static void
assert_same_play (const NornCompilation *source, const char *text, GRand *rand, const GArray *moves)
{
  g_autoptr (NornCompilation) copy = norn_compile_text ("copy.quest", text);
  g_autoptr (NornWorld) ours = test_world (source, 1), theirs = NULL;
  NornMove move;

  g_assert_cmpuint (copy->errors, ==, 0);
  theirs = test_world (copy, 1);
  play_plan (ours, NORN_UNLIMITED);
  play_plan (theirs, NORN_UNLIMITED);
  assert_same_standings (ours, theirs);
  for (guint step = 0; step < 100 && keep_move (ours, rand, moves, &move); step++)
    {
      char name[200];

      norn_program_write_move (source->program, &move, name, sizeof name);
      g_assert_cmpint (test_play (ours, name), ==, test_play (theirs, name));
      assert_same_standings (ours, theirs);
    }
}

static void
test_conveniences_are_spelt_out (void)
{
  g_autoptr (NornCompilation) source = test_project (
      NULL, NULL,
      "main_quest Go:; options:; omega 4; heuristic HSP; use_atree; searchLimit 50"
      "; preconditions:; goal:; At(b); actions:; moves, -Fly; objects:; Place; subquests:; Sub\n"
      "quest Sub:; preconditions:; goal:; Both(a, b); actions:; objects:; a, b; subquests:\n"
      "action Init:; status Sub ACTIVE 0 PARENT Go 0; pre; rem; add At(a)\n"
      "action Walk {moves}:; a : Town; куди : Place; pre At(a); rem At(a); add At(куди)\n"
      "action N/A Fly {moves}:; pre; rem; add At(b)\n"
      "agroup moves\nrlist Both:; x : Place; y : Place; At(x); At(y)\n"
      "rel At(Place)\nobject a : Town\nobject b : Place\ntype Town : Place\ntype Place\n");
  g_autofree char *text = test_export_text (FORMAT, source);

  g_assert_cmpstr (
      text, ==,
      "version 1 0\nproject quests\n\ntype Place\ntype Town : Place\n\n"
      "object a : Town\nobject b : Place\n\nrel At(Place)\n\n"
      "action Walk:\n    a_2 : Town\n    u043au0443u0434u0438 : Place\n"
      "    pre\n        At(a_2)\n    rem\n        At(a_2)\n"
      "    add\n        At(u043au0443u0434u0438)\n\n"
      "action N/A Fly:\n    pre\n    rem\n    add\n        At(b)\n\n"
      "quest Sub:\n    options:\n        searchLimit 100000\n        spaceLimit 100000\n"
      "    preconditions:\n    goal:\n        At(a)\n        At(b)\n    actions:\n"
      "    objects:\n        a\n        b\n    subquests:\n\n"
      "main_quest Go:\n    options:\n        searchLimit 50\n        spaceLimit 100000\n"
      "        omega 4\n        heuristic HSP\n        use_atree\n"
      "    preconditions:\n    goal:\n        At(b)\n    actions:\n        Walk\n"
      "    objects:\n        a\n        b\n    subquests:\n        Sub\n\n"
      "action Init:\n    status Sub ACTIVE 0 PARENT Go 0\n    pre\n    rem\n    add\n        At(a)\n");
  assert_same_play (source, text, NULL, NULL);
}

static NornCompilation *
load_script (const char *quests, const char *script)
{
  g_autofree char *source = test_quest_source (quests);
  g_autofree char *whole = g_strconcat ("version 1 0\nscript s\n", script, NULL);
  g_autofree char *path = test_write ("main.qsf", whole, -1);

  g_free (test_write ("a.quest", source, -1));
  return test_load (path);
}

#define SETTERS                                                                                    \
  VOCABULARY "object p : T\naction Set:; t : T; pre; rem; add R(t); Flag()\n"                      \
             "action Unset:; t : T; pre R(t); rem R(t); add\n"
#define ONE_WORLD "worlds:\n w\nprojects:\n [w] a.quest\ninit:\n"

static void
test_init_actions_become_one (void)
{
  g_autoptr (NornCompilation) source =
      load_script (SETTERS, ONE_WORLD " [w] Set(o)\n [w] Set(p)\n [w] Unset(o)\n");
  g_autofree char *text = test_export_text (FORMAT, source);

  g_assert_true (g_str_has_suffix (
      text, "action Init:\n    pre\n    rem\n    add\n        Flag()\n        R(p)\n"));
  test_assert_text (
      test_refusals (FORMAT, load_script (SETTERS "action Init:; pre; rem; add\n",
                                          ONE_WORLD " [w] Set(o)\nonInit:\nACT A:\n print Hi\n")),
      "warning: The script's handlers are left out [onInit:\nACT A:\n print Hi]\n"
      "warning: The project does not start with “Init” alone, so the export starts with “Init_2” "
      "[Init]\n");
}

static void
test_extensions_are_refused (void)
{
  assert_refusals (
      VOCABULARY "action A:; t : T; pre ~R(t); rem Flag(); add R(o)\n"
                 "action Unlisted:; pre; rem Flag(); add R(o)\n"
                 "main_quest Q:; options:; reopens; preconditions:; goal:; ~Flag()"
                 "; actions:; A; objects:; o; subquests:; assumes:; Flag()\n",
      "error: LibMozok cannot hold “~” [~R(t)]\n"
      "error: In LibMozok, a quest's action can speak only of its parameters [Flag()]\n"
      "error: In LibMozok, a quest's action can speak only of its parameters [R(o)]\n"
      "error: LibMozok cannot hold “reopens” [reopens]\n"
      "error: LibMozok cannot hold “~” [~Flag()]\n"
      "error: LibMozok cannot hold “assumes” [Flag()]\n");
  assert_refusals (VOCABULARY "rel S(T)\nrlist Bare:; t : T; ~R(t); ~S(t)\n"
                              "action A:; t : T; pre Bare(t); rem; add\n",
                   "error: LibMozok cannot hold “~” [Bare(t)]\n");
  assert_refusals ("type Місце\nobject café : Місце\nrel 在(Місце)\naction Été:; pre; rem; add\n",
                   "error: LibMozok cannot hold “Місце” [Місце]\n"
                   "error: LibMozok cannot hold “café” [café]\n"
                   "error: LibMozok cannot hold “在” [在]\n"
                   "error: LibMozok cannot hold “Été” [Été]\n");
  test_assert_text (
      test_refusals (FORMAT,
                     load_script (VOCABULARY, "worlds:\n w\n v\nprojects:\n [w] a.quest\n")),
      "error: A .quest file holds one world, and “v” is another [v]\n");
}

static void
test_impossible_orders_are_refused (void)
{
  assert_refusals (VOCABULARY "action A:; t : T; status Q DONE 0; pre; rem; add R(t)\n" QUEST (
                       "main_quest Q", "actions:; A"),
                   "error: LibMozok needs “Q” declared both before and after this "
                   "[status Q DONE 0]\n");
  assert_refusals (
      VOCABULARY "action A:; t : T; status Z DONE 0; pre; rem; add R(t)\n" QUEST (
          "main_quest Q", "actions:; A") QUEST ("main_quest Z", "actions:"),
      "error: LibMozok needs “Z” declared before this, because of a “status” line [Q]\n");
}

static void
test_other_languages (void)
{
  test_assert_text (
      test_refusals (FORMAT, test_project (NULL, "r(O).", VOCABULARY)),
      "error: “R” depends on rules, which are left out [R]\n"
      "warning: This file is left out, since LibMozok does not read its language []\n");
}

static void
test_sample (gconstpointer name)
{
  g_autoptr (NornCompilation) source = test_load_sample (name);
  g_autofree char *text = source != NULL ? test_export_text (FORMAT, source) : NULL;

  if (source != NULL)
    assert_same_play (source, text, NULL, NULL);
}

/* As LibMozok needs them: not negated and, in an action, about its parameters. */
static void
make_plain (PlainAtoms *atoms, guint parameters)
{
  for (PlainAtom *atom = atoms->at; atom < atoms->at + atoms->count; atom++)
    {
      atom->is_negated = FALSE;
      atom->relation = MAX (atom->relation, parameters > 0);
      for (guint i = 0; i < 2 && parameters > 0; i++)
        atom->arguments[i] = PLAIN_OBJECTS + atom->arguments[i] % parameters;
    }
}

static PlainWorld
make_plain_world (GRand *rand)
{
  PlainWorld world = plain_world_new (rand);
  guint listable = 0;

  for (guint i = 0; i < PLAIN_ACTIONS; i++)
    {
      PlainAction *action = &world.actions[i];

      make_plain (&action->pre, action->parameters);
      make_plain (&action->rem, action->parameters);
      make_plain (&action->add, action->parameters);
      listable |= (guint) (action->parameters > 0 && action->commanded == NORN_NONE) << i;
    }
  for (PlainQuest *quest = world.quests; quest < world.quests + PLAIN_QUESTS; quest++)
    {
      quest->reopens = FALSE;
      quest->actions &= listable;
      make_plain (&quest->preconditions, 0);
      make_plain (&quest->goals[0], 0);
      make_plain (&quest->goals[1], 0);
    }
  return world;
}

static void
test_random_worlds (void)
{
  for (guint seed = 0; seed < test_count_programs (300); seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      PlainWorld world = make_plain_world (rand);
      g_autofree char *quests = plain_world_write (&world);
      g_autoptr (NornCompilation) source = play_compile (quests);
      g_autoptr (GArray) moves = plain_list_moves (&world);
      g_autofree char *text = test_export_text (FORMAT, source);

      assert_same_play (source, text, rand, moves);
    }
}

int
main (int argc, char **argv)
{
  static const char *const samples[] = {
    "quests/wedding-cake/main.qsf",
    "corpus/mozok/tutorial/tutorial.qsf",
    "corpus/mozok/manual/main.qsf",
    "corpus/mozok/quests/save_princess.quest",
    "corpus/mozok/quests/cursed_cave.quest",
    "corpus/mozok/puzzles/hanoi_towers.quest",
    "corpus/mozok/puzzles/wolf_goat_cabbage.quest",
  };

  test_init (&argc, &argv);
  g_test_add_func ("/mozok/conveniences", test_conveniences_are_spelt_out);
  g_test_add_func ("/mozok/init", test_init_actions_become_one);
  g_test_add_func ("/mozok/extensions", test_extensions_are_refused);
  g_test_add_func ("/mozok/orders", test_impossible_orders_are_refused);
  g_test_add_func ("/mozok/other-languages", test_other_languages);
  for (guint i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      g_autofree char *name = g_strconcat ("/mozok/", samples[i], NULL);

      g_test_add_data_func (name, samples[i], test_sample);
    }
  g_test_add_func ("/mozok/random", test_random_worlds);
  return g_test_run ();
}
