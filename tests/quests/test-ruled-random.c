/* Quests under seeded random rules, against a breadth-first search that makes its moves in a real
 * world without quests: the *twin*. */
#include <string.h>

#include "play.h"
#include "runtime/quests/facts.h"
#include "runtime/quests/outlook.h"
#include "runtime/rules/groups.h"
#include "support/bundles.h"
#include "support/heap.h"
#include "support/project.h"
#include "support/scratch.h"

#define PROGRAMS 150
#define ACTIONS 4
#define MOVES (ACTIONS * 3 * 2)
#define WALK 16
#define STEPS 6
#define MAX_STATES 150
#define NO_PLAN G_MAXUINT
#define UNDECIDED (G_MAXUINT - 1)
/* The last is not the quest's. */
#define OBJECTS 4
/* In a tally, beside the statuses. */
#define WAITING (NORN_QUEST_UNKNOWN + 1)

/* In these, each capital after a $ is filled in anew from `holes`. */
static const char *const rule_forms[] = {
  "$H(x) :- $U(x) & ~$U(x).",
  "$H(x) :- $B(x, y) & $U(y).",
  "$H(x) :- $U(y) & link(y, x).",
  "$H(x) :- thing(x) & ~$B(x, ?).",
  "$H(x) :- thing(x) & ~($B(y, x) & $U(y)).",
  "$H(x) :- thing(x) & ($U(x) ^ $U($O)).",
  "$H(x) :- $U(x) | $B(x, $O).",
  "$H(x, $N) :- $U(x).",
  "~$H(x) :- $U(x) & $U($O).",
  "~$H($O) :- $B($O, ?).",
  "~r(x, ?) :- $U(x).",
  "g :- $U($O) & ~$U($O).",
  "$H(x) :- thing(x) & g.",
  "c(x, y) :- $B(x, y). c(x, z) :- c(x, y) & $B(y, z). $H(x) :- c($O, x).",
  "$H(y) :- $U(x) & $B(x, y) & x != y.",
  "t($A(n)) :- $U(x) & w(x, n). $H(x) :- t(s) & w(x, n) & s + n $C $N.",
  "t($A(n)) :- $U(x) & w(x, n). left($N - s) :- t(s). g :- left(l) & l * 2 $C $N.",
  "g :- $U(x) & w(x, n) & $A(n) $C $N.",
  "$H(x) :- $B(x, y) & w(y, n) & Sum(n) $C Count(y) * 2.",
  "m(x, Count(y)) :- $B(x, y). $H(x) :- m(x, $M).",
  "t(Count(x)) :- $U(x). $H(x) :- w(x, n) & ~t(n).",
  "t(Count(x)) :- $U(x). z(6 / (s - $N)) :- t(s).",
  "z(1 / (n - $N)) :- $U(x) & $U(x) & w(x, n).",
  "z(Sum(y)) :- $U(x) & ~$U(x) & link(x, y).",
  "far($O, 0). far(y, n + 1) :- far(x, n) & $B(x, y) & n < 2. $H(x) :- far(x, 2).",
  "v(n * 2) :- $U(x) & w(x, n). $H(x) :- v(m) & w(x, m - $M).",
  "u(Count(x)) :- $U(x). u(y) :- $U(x) & link(x, y). $H(y) :- u(y).",
  "w(x, Sum(n)) :- r(x, y) & w(y, n).",
  "$H(x) :- $U(x) & w(x, n) & k = n + 1d2 & Pr(k > $N) >= 0.5.",
};

static const char *const fact_forms[] = {
  "p($O).",        "q($O).",        "r($O, $O).", "k($O).",
  "link($O, $O).", "link($O, $O).", "p($O, 7).",  "d($O).",
};

static const char *const holes[] = {
  "H d d d e e e p q", "U p p p q q d e k",
  "B r r link c",      "O A B C D",
  "N 1 2 3 4 5",       "M 1 2",
  "A Sum Sum Min Max", "C < >= = >",
  "T P P Q Q D D E E", "S P Q",
  "X x x y",           "I a b c",
  "J a b c d",
};

static const char *const conditions[] = {
  "$T($X)", "$T($X)", "~$T($X)", "$T($I)", "G()", "~G()", "R(x, y)", "Link(x, y)",
};
static const char *const effects[] = {
  "$S($X)", "$S($X)", "$S($X)", "$S($X)", "$S($J)", "D($I)", "R($I, y)",
};
static const char *const wishes[] = { "$T($I)", "~$T($I)", "G()" };

/* No action adds these. The twin has no quest, so it states them instead. */
#define ASSUMPTIONS "; assumes:; K(a); K(b); E(c)"
static const char *const grants[][2] = { { "K(a)", "k(A)." },
                                         { "K(b)", "k(B)." },
                                         { "E(c)", "e(C)." } };

static void
fill_in (GString *text, GRand *rand, const char *form)
{
  for (const char *at = form; *at != '\0'; at++)
    {
      g_auto (GStrv) words = NULL;
      const char *const *hole = holes;

      if (*at != '$')
        {
          g_string_append_c (text, *at);
          continue;
        }
      for (at++; **hole != *at;)
        hole++;
      words = g_strsplit (*hole, " ", -1);
      g_string_append (text, words[g_rand_int_range (rand, 1, (gint) g_strv_length (words))]);
    }
}

static void
add_some (GString *text, GRand *rand, const char *const *forms, gint n_forms, gint least, gint most,
          const char *joint)
{
  for (gint count = g_rand_int_range (rand, least, most + 1); count > 0; count--)
    {
      g_string_append (text, joint);
      fill_in (text, rand, forms[g_rand_int_range (rand, 0, n_forms)]);
    }
}

#define ADD_SOME(text, rand, forms, ...)                                                           \
  add_some ((text), (rand), (forms), G_N_ELEMENTS (forms), __VA_ARGS__)

typedef struct
{
  GString *facts, *rules, *actions, *quest;
} Texts;

static Texts
write_texts (GRand *rand)
{
  Texts texts = {
    g_string_new (NULL),
    g_string_new (
        "thing(A). thing(B). thing(C). thing(D). joined :- p(x) & q(x) & r(x, x) & d(x) & e(x) & k(x)."),
    g_string_new (
        "type T\n object a : T\n object b : T\n object c : T\n object d : T\n rel P(T)\n"
        "rel Q(T)\n rel R(T, T)\n rel D(T)\n rel E(T)\n rel G()\n rel Link(T, T)\n rel K(T)\n"),
    g_string_new (
        "main_quest Try:; options:; reopens; actions:; M0; M1; M2; M3; objects:; a; b; c"),
  };

  fill_in (texts.rules, rand, " w(A, $N). w(B, $N). w(C, 1d4). w(D, $N).");
  if (g_rand_boolean (rand))
    g_string_append (texts.rules, " roll w(C, ?).");
  ADD_SOME (texts.rules, rand, rule_forms, 3, 6, "\n");
  ADD_SOME (texts.facts, rand, fact_forms, 3, 7, "\n");
  for (int i = 0; i < ACTIONS; i++)
    {
      g_string_append_printf (texts.actions, "action M%d:; x : T; y : T; pre", i);
      ADD_SOME (texts.actions, rand, conditions, 0, 2, "; ");
      g_string_append (texts.actions, "; rem");
      ADD_SOME (texts.actions, rand, effects, 0, 1, "; ");
      g_string_append (texts.actions, "; add");
      ADD_SOME (texts.actions, rand, effects, i < 3, 1, "; ");
      g_string_append (texts.actions, "\n");
    }
  return texts;
}

/* ---- The twin ---- */

static gboolean
try_move (NornWorld *twin, const NornMove *move)
{
  NornStatus status = norn_world_move (twin, move);

  if (status == NORN_OK)
    status = test_catch_up (twin, NORN_UNLIMITED);
  if (status == NORN_REFUSED)
    test_catch_up (twin, NORN_UNLIMITED);
  return status == NORN_OK;
}

static gboolean
try_grant (NornWorld *twin, guint grant)
{
  NornQuestFact fact;

  g_assert_true (norn_look_up_quest_fact (twin->program, grants[grant][0], &fact, NULL));
  return !norn_world_has_quest_fact (twin, &fact) && test_play (twin, grants[grant][1]) == NORN_OK;
}

/* Which of the grants a step of the world's plan awaits, or NORN_NONE. */
static guint
find_grant (const NornWorld *world, const NornMove *move)
{
  g_autofree char *text = norn_move_text (world->program, move);

  for (guint i = 0; i < G_N_ELEMENTS (grants); i++)
    if (strstr (text, grants[i][0]) != NULL)
      return i;
  return NORN_NONE;
}

static void
go_to (NornWorld *twin, NornPlace place)
{
  norn_world_seek (twin, place);
  g_assert_cmpint (test_catch_up (twin, NORN_UNLIMITED), ==, NORN_OK);
}

static gint64 *
hash_stated_facts (const NornWorld *twin)
{
  const NornNet *net = twin->rules.net;
  guint64 sum = 0;

  for (guint32 relation = 0; relation < net->layers.count; relation++)
    {
      const NornTable *table = &net->tables.at[net->layers.at[relation].stated];

      for (guint32 row = 0; row < table->rows.words.count; row++)
        if (*norn_table_state (table, row) & NORN_ROW_STATED)
          sum += norn_mix ((guint64) relation << 32
                           | norn_rows_hash (&table->rows, norn_rows_at (&table->rows, row)));
    }
  return g_memdup2 (&sum, sizeof sum);
}

/* The twin's actions, objects and relations are numbered as the world's are. */
static gboolean
meets (const NornWorld *twin, const NornQuestbook *book, guint32 goal)
{
  for (NornRange atoms = book->goals.at[goal].atoms; atoms.start < atoms.end; atoms.start++)
    {
      NornQuestFact fact;

      norn_atom_bind (book, &book->atoms.at[atoms.start], NULL, &fact);
      if (norn_world_has_quest_fact (twin, &fact) == book->atoms.at[atoms.start].is_negated)
        return FALSE;
    }
  return TRUE;
}

/* `allowed` has a bit for each grant. */
static guint
search (NornWorld *twin, const NornQuestbook *book, guint32 goal, guint allowed)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  g_autoptr (GArray) places = g_array_new (FALSE, FALSE, sizeof (NornPlace));
  NornPlace start = norn_world_place (twin);

  if (meets (twin, book, goal))
    return 0;
  g_hash_table_add (seen, hash_stated_facts (twin));
  g_array_append_val (places, start);
  for (guint i = 0; i < places->len && i < MAX_STATES; i++)
    for (guint32 number = 0; number < MOVES + (guint32) G_N_ELEMENTS (grants); number++)
      {
        NornMove move = { number / 6, { number % 3, (number % 3 + 1 + number / 3 % 2) % 3 } };
        NornPlace place;

        if (number >= MOVES && !(allowed >> (number - MOVES) & 1))
          continue;
        go_to (twin, g_array_index (places, NornPlace, i));
        if (!(number < MOVES ? try_move (twin, &move) : try_grant (twin, number - MOVES))
            || !g_hash_table_add (seen, hash_stated_facts (twin)))
          continue;
        place = norn_world_place (twin);
        if (meets (twin, book, goal))
          return place.step - start.step;
        g_array_append_val (places, place);
      }
  return places->len <= MAX_STATES ? NO_PLAN : UNDECIDED;
}

/* For each step, a sum over the changes to facts about the quest's objects. */
typedef struct
{
  const NornQuestbook *book;
  guint64 sums[MAX_STATES];
} Changes;

static void
add_change (void *data, guint32 index, const NornQuestFact *fact, bool holds)
{
  Changes *self = data;
  guint64 hash = fact->relation;

  for (guint32 i = 0; i < norn_relation_arity (self->book, fact->relation); i++)
    hash = hash * OBJECTS + fact->objects[i];
  if (norn_quest_find_stranger (self->book, self->book->quests.at, fact) == NORN_NONE)
    self->sums[index] += norn_mix (hash << 8 | fact->relation << 1 | holds);
}

static void
add_real_change (void *data, const NornQuestFact *fact, bool holds)
{
  add_change (data, 0, fact, holds);
}

static void
check_plan (NornWorld *world, NornWorld *twin, NornStanding standing)
{
  const NornQuestbook *book = &world->program->questbook;
  Changes foreseen = { book };

  g_assert_cmpint (norn_world_visit_outlook (world, 0, standing.plan, &(gint64){ NORN_UNLIMITED },
                                             add_change, &foreseen),
                   ==, NORN_OK);
  for (guint32 i = 0; i < standing.plan.length; i++)
    {
      NornMove move = norn_world_plan_move (world, standing.plan, i);
      guint grant = find_grant (world, &move);
      Changes real = { book };

      g_assert_true (grant != NORN_NONE ? try_grant (twin, grant) : try_move (twin, &move));
      norn_world_visit_quest_changes (twin, norn_world_place (twin), add_real_change, &real);
      g_assert_cmpuint (foreseen.sums[i], ==, real.sums[0]);
    }
  g_assert_true (meets (twin, book, standing.goal));
}

static guint
list_awaited (const NornWorld *world, NornPlan plan)
{
  guint awaited = 0;

  for (guint32 i = 0; i < plan.length; i++)
    {
      NornMove move = norn_world_plan_move (world, plan, i);
      guint grant = find_grant (world, &move);

      awaited |= grant != NORN_NONE ? 1U << grant : 0;
    }
  return awaited;
}

/* The quest reopens, so every goal before its own must have no plan. */
static void
check_standing (NornWorld *world, NornWorld *twin, guint *tally)
{
  const NornQuestbook *book = &world->program->questbook;
  NornStanding standing = norn_world_standing (world, 0);
  guint assumed = (1U << norn_range_length (book->quests.at[0].waits)) - 1;
  guint awaited = list_awaited (world, standing.plan);

  for (guint32 goal = 0; goal <= standing.goal; goal++)
    {
      NornWorld *copy;
      guint length;

      g_assert_cmpint (norn_world_copy (twin, &copy), ==, NORN_OK);
      go_to (copy, norn_world_place (twin));
      length = search (copy, book, goal,
                       goal == standing.goal && standing.plan.length > 0 ? awaited : assumed);
      for (guint bit = 1; bit <= awaited && goal == standing.goal; bit <<= 1)
        {
          go_to (copy, norn_world_place (twin));
          if (awaited & bit)
            g_assert_cmpuint (search (copy, book, goal, awaited & ~bit), >=, UNDECIDED);
        }
      go_to (copy, norn_world_place (twin));
      if (goal < standing.goal || standing.status == NORN_QUEST_UNREACHABLE)
        g_assert_cmpuint (length, >=, UNDECIDED);
      else if (standing.status == NORN_QUEST_DONE)
        g_assert_cmpuint (length, ==, 0);
      else if (standing.grounds != NORN_GROUNDS_TOO_LARGE)
        {
          g_assert_cmpint (standing.status, ==, NORN_QUEST_REACHABLE);
          g_assert_cmpuint (length, >, 0);
          if (standing.is_shortest && length != UNDECIDED)
            g_assert_cmpuint (standing.plan.length, ==, length);
          check_plan (world, copy, standing);
        }
      norn_world_free (copy);
    }
  tally[awaited != 0 ? WAITING : standing.status] += book->quests.at[0].is_ruled;
}

/* ---- Steps ---- */

static void
note_flip (void *data, const NornQuestFact *fact, bool holds)
{
  gpointer *context = data;
  const NornProgram *program = context[0];
  char *text = norn_quest_fact_text (program, fact);

  if (strchr (text, 'd') != NULL || g_hash_table_remove (context[1], text))
    g_free (text);
  else
    g_hash_table_insert (context[1], text, holds ? "" : "~");
}

/* Most goals that are made up have no plan. So both of these ask for what a random walk changes,
 * and the first for one thing more. */
static void
add_goals (GString *quest, NornWorld *twin, gboolean assumes, GRand *rand)
{
  g_autoptr (GHashTable) flips = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GString) goal = g_string_new ("; goal:");
  g_autoptr (GList) facts = NULL;

  for (int i = 0; i < WALK; i++)
    {
      guint32 first = g_rand_int_range (rand, 0, 3);
      NornMove move = { g_rand_int_range (rand, 0, ACTIONS), { first, (first + 1 + i % 2) % 3 } };

      if (assumes && i % 4 == 0 ? try_grant (twin, first) : try_move (twin, &move))
        norn_world_visit_quest_changes (twin, norn_world_place (twin), note_flip,
                                        (gpointer[]){ (gpointer) twin->program, flips });
    }
  go_to (twin, (NornPlace){ 0 });
  facts = g_list_sort (g_hash_table_get_keys (flips), (GCompareFunc) strcmp);
  for (GList *fact = facts; fact != NULL; fact = fact->next)
    if (strchr ("DEG", *(char *) fact->data) != NULL || g_rand_boolean (rand))
      g_string_append_printf (goal, "; %s%s", (char *) g_hash_table_lookup (flips, fact->data),
                              (char *) fact->data);
  if (g_str_equal (goal->str, "; goal:"))
    ADD_SOME (goal, rand, wishes, 2, 2, "; ");
  if (g_rand_boolean (rand))
    {
      g_string_append (quest, goal->str);
      ADD_SOME (quest, rand, wishes, 1, 1, "; ");
    }
  g_string_append_printf (quest, "%s%s", goal->str, assumes ? ASSUMPTIONS : "");
}

static char *
choose_step (NornWorld *world, GRand *rand)
{
  GString *text = g_string_new (NULL);
  NornMove move;

  if (g_rand_int_range (rand, 0, 4) == 0 && norn_world_next_move (world, 0, &move, NULL))
    {
      g_string_free (text, TRUE);
      return norn_move_text (world->program, &move);
    }
  if (g_rand_int_range (rand, 0, 5) == 0)
    {
      g_string_append_printf (text, "M%d", g_rand_int_range (rand, 0, ACTIONS));
      fill_in (text, rand, "($J, $J)");
    }
  else
    ADD_SOME (text, rand, fact_forms, 1, 1, g_rand_boolean (rand) ? "~" : "");
  return g_string_free (text, FALSE);
}

static NornWorld *
start (NornCompilation *compilation, TestHeap *heap, gint64 budget)
{
  NornWorldConfig config = { test_heap_allocator (heap), .seed = 1 };
  NornWorld *world;

  g_assert_cmpint (norn_world_new (compilation->program, &config, &world), ==, NORN_OK);
  g_assert_cmpint (test_catch_up (world, budget), ==, NORN_OK);
  return world;
}

static void
assert_same_standing (const NornWorld *world, const NornWorld *other)
{
  g_autofree char *expected = play_standing (world, "Try");

  test_assert_text (play_standing (other, "Try"), expected);
  g_assert_cmpint (norn_world_standing (world, 0).is_shortest, ==,
                   norn_world_standing (other, 0).is_shortest);
}

static char *
reverse_lines (const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  GString *reversed = g_string_new (NULL);

  for (guint i = g_strv_length (lines); i-- > 0;)
    g_string_append_printf (reversed, "%s\n", lines[i]);
  return g_string_free (reversed, FALSE);
}

/* Beside the twin, it has a double that is planned in small slices, with its facts in another
 * order, and with an allocation failing at each step. */
static void
try_quest (GRand *rand, const Texts *texts, const char *rules, NornWorld *twin, guint *tally)
{
  g_autofree char *reversed = reverse_lines (texts->facts->str);
  g_autofree char *other_rules = g_strconcat (texts->rules->str, reversed, NULL);
  g_autofree char *quests = g_strconcat (texts->actions->str, texts->quest->str, NULL);
  g_autoptr (NornCompilation) compilation = test_project (NULL, rules, quests);
  g_autoptr (NornCompilation) shuffled = test_project (NULL, other_rules, quests);
  TestHeap heap = { 0 }, failing = { 0 };
  NornWorld *world = start (compilation, &heap, NORN_UNLIMITED);
  NornWorld *sliced = start (shuffled, &failing, 7);

  g_test_message ("%s\n%s", rules, quests);
  test_assert_bundles (compilation, 1, 4);
  for (int step = 0; step < STEPS; step++)
    {
      g_autofree char *text = choose_step (world, rand);
      NornStatus status;

      check_standing (world, twin, tally);
      assert_same_standing (world, sliced);
      if (norn_world_standing (world, 0).status == NORN_QUEST_DONE)
        break;
      g_test_message ("%s", text);
      failing.failing_request = failing.requests + g_rand_int_range (rand, 1, 600);
      status = test_play (world, text);
      g_assert_cmpint (test_play (twin, text), ==, status);
      g_assert_cmpint (test_play (sliced, text), ==, status);
    }
  norn_world_free (world);
  norn_world_free (sliced);
  g_assert_cmpuint (heap.in_use + failing.in_use, ==, 0);
}

/* Some rules have a fault from the start. A plan can wait for an overridden fact, which the twin
 * cannot make hold. */
static void
try_project (GRand *rand, const Texts *texts, gboolean assumes, guint *tally)
{
  g_autofree char *rules = g_strconcat (texts->rules->str, texts->facts->str, NULL);
  g_autoptr (NornCompilation) compilation = test_project (NULL, rules, texts->actions->str);
  g_autoptr (NornWorld) twin = test_world (compilation, 1);

  if (test_catch_up (twin, NORN_UNLIMITED) != NORN_OK
      || (assumes && strstr (rules, "\n~e(") != NULL))
    return;
  add_goals (texts->quest, twin, assumes, rand);
  try_quest (rand, texts, rules, twin, tally);
}

static void
try_projects (guint programs, gboolean assumes, guint *tally)
{
  for (guint seed = 0; seed < programs; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      Texts texts = write_texts (rand);

      g_test_message ("Seed %u", seed);
      try_project (rand, &texts, assumes, tally);
      g_string_free (texts.facts, TRUE);
      g_string_free (texts.rules, TRUE);
      g_string_free (texts.actions, TRUE);
      g_string_free (texts.quest, TRUE);
    }
  g_test_message ("Ruled: %u reachable, %u waiting, %u unreachable", tally[NORN_QUEST_REACHABLE],
                  tally[WAITING], tally[NORN_QUEST_UNREACHABLE]);
}

static void
test_waits_agree_with_a_search_in_a_real_world (void)
{
  guint programs = test_count_programs (PROGRAMS) / 2, tally[WAITING + 1] = { 0 };

  try_projects (programs, TRUE, tally);
  g_assert_cmpuint (tally[WAITING], >, programs / 2);
}

static void
test_standings_agree_with_a_search_in_a_real_world (void)
{
  guint programs = test_count_programs (PROGRAMS), tally[WAITING + 1] = { 0 };

  try_projects (programs, FALSE, tally);
  g_assert_cmpuint (tally[NORN_QUEST_REACHABLE], >, programs / 2);
  g_assert_cmpuint (tally[NORN_QUEST_UNREACHABLE], >, programs / 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/ruled-random/standings-agree-with-a-search-in-a-real-world",
                   test_standings_agree_with_a_search_in_a_real_world);
  g_test_add_func ("/ruled-random/waits-agree-with-a-search-in-a-real-world",
                   test_waits_agree_with_a_search_in_a_real_world);
  return g_test_run ();
}
