/* The place and the words of each problem in .quest files. */
#include <string.h>

#include "support/rules.h"

#define PLACES "type Place\nobject a : Place\nobject b : Place\nrel At(Place)\nrel Lit()\n"

static const char *const cases[][2] = {
  { PLACES
    "action Go:\n p : Place\n add At(p)\nrlist Dark:\n ~Lit()\nmain_quest Q:\n goal: At(a)\n"
    " actions: Go\n objects: Place\n assumes:\n  At(b)\n  ~Lit()\n  Lot()\n  At()\n  Dark()\n",
    "16:3: error: The quest cannot assume this, since its own action “Go” adds it\n"
    "17:3: error: A plan can wait only for a statement to hold, so it cannot have a ~\n"
    "18:3: error: There is no relation “Lot” [Lit]\n"
    "19:3: error: “At” takes 1 argument, not 0\n"
    "20:3: error: The list “Dark” has a statement with ~, so it can only be a condition" },
  { PLACES "action Go:\n p : Place\n pre Lit()\n add At(p)\nmain_quest Q:\n goal: At(a)\n"
           " actions: Go\n objects: a\n assumes: Lit(), At(b)\n",
    "14:11: warning: “Q” would wait for ever: nothing adds Lit()\n"
    "14:18: warning: “Q” cannot wait for At(b): the quest does not list “b”" },
  { PLACES "action Go:\nquest Q:\n goal\n actions:\n  Go\n objects\n  a\n",
    "8:6: error: A “:” is missing here [:]\n11:9: error: A “:” is missing here [:]" },
  { "version 2 0\nproject\ninclude x\ntpye Place\nfoo bar\n  baz\nobject 1st : Place\n"
    "object a Place\nrel At(Place\nrel Lit\n",
    "1:9: error: Version 2 0 of this format is not supported [1 0]\n"
    "2:8: error: A name is missing here\n"
    "3:1: error: A quest file cannot include another\n"
    "4:1: error: “tpye” does not start a declaration [type]\n"
    "5:1: error: “foo” does not start a declaration\n"
    "7:8: error: A name should start here, with a letter and not with “1”\n"
    "8:10: error: A “:” is missing here\n9:13: error: A “)” is missing here [)]\n"
    "10:8: error: A “(” is missing here" },
  { "type place\nobject Town : place\naction walk:\n  From : place\n",
    "1:6: error: A type, relation, list, action or quest must start with a capital [Place]\n"
    "2:8: error: An object, parameter or group must start with a small letter [town]\n"
    "3:8: error: A type, relation, list, action or quest must start with a capital [Walk]\n"
    "4:3: error: An object, parameter or group must start with a small letter [from]" },
  { "// note\ntype T;\nrel R（T）\nobject x, y : T\n",
    "1:1: error: “/” does not start a declaration\n"
    "2:7: error: The line should end before “;”\n3:6: error: A “(” is missing here\n"
    "4:9: error: A declaration has only one name" },
  { PLACES "action Go(from : Place):\n pre At(from)\naction Run\n from Place\n At(from)\n"
           " pre At(from) At(a)\n  !At(a)\n  Lit\n ad At(from, \n rem At(a b)\n",
    "6:10: error: An action's parameters do not go in brackets\n"
    "8:11: error: A “:” is missing here [:]\n9:7: error: A “:” is missing here\n"
    "10:2: error: This line is in no section\n"
    "11:15: error: The line should end before “At”\n"
    "12:3: error: A name should start here, with a letter and not with “!”\n"
    "13:6: error: A “(” is missing here\n"
    "14:2: error: “ad” is not a section of an action [add]\n"
    "14:13: error: A “)” is missing here [)]\n15:11: error: A “,” is missing here" },
  { PLACES "action Go:\n from : Plase\n to : Place\n"
           " pre Att(from), At(too), At(zzz), Place(a)\n add At(), Lit(a)\n",
    "7:9: error: There is no type “Plase” [Place]\n"
    "9:6: error: There is no relation “Att” [At]\n"
    "9:20: error: There is no object “too” [to]\n"
    "9:29: error: There is no object “zzz”\n9:35: error: There is no relation “Place”\n"
    "10:6: error: “At” takes 1 argument, not 0\n"
    "10:12: error: “Lit” takes 0 arguments, not 1" },
  { PLACES "type Item\nobject key : Item\nrlist Here:\n p : Place\n At(p)\naction Go:\n"
           " i : Item\n pre At(i), At(key), Here(key), Here()\n",
    "13:9: error: “At” needs the type Place here, but “i” has the type Item\n"
    "13:16: error: “At” needs the type Place here, but “key” has the type Item\n"
    "13:27: error: “Here” needs the type Place here, but “key” has the type Item\n"
    "13:33: error: “Here” takes 1 argument, not 0" },
  { PLACES "type Place\nobject a : Place\nrel At()\nrlist L:\nrlist L:\nagroup g\nagroup g\n"
           "action A:\naction A:\nquest Q:\n goal:\nmain_quest Q:\n goal:\n",
    "6:6: error: The type “Place” is declared twice\n"
    "7:8: error: The object “a” is declared twice\n"
    "8:5: error: The relation “At” is declared twice\n"
    "10:7: error: The list “L” is declared twice\n"
    "12:8: error: The group “g” is declared twice\n"
    "14:8: error: The action “A” is declared twice\n"
    "17:12: error: The quest “Q” is declared twice" },
  { PLACES "rlist Dark:\n ~Lit()\nrlist Outer:\n Dark()\naction A:\n pre ~Dark()\n"
           " rem ~Lit()\n add Outer()\n",
    "11:6: error: The list “Dark” cannot be negated as a whole\n"
    "12:6: error: Only a condition can have a ~\n"
    "13:6: error: The list “Outer” has a statement with ~, so it can only be a condition" },
  { "type A : B\ntype B : A\ntype C : A\nobject c : C\nrlist L:\n M()\nrlist M:\n L()\n"
    "quest Q:\n goal: L()\n subquests: Q\n",
    "2:6: error: The type “B” inherits from itself\n"
    "7:7: error: The list “M” contains itself\n"
    "9:7: error: The quest “Q” is a subquest of itself" },
  { PLACES "action Go {moves}:\nmain_quest M:\n goal:\nquest Q:\n At(a)\n options:\n"
           "  serchLimit 5\n  heuristic BEST\n  omega\n  colour\n goals:\n  At(a)\n actions:\n"
           "  Goo\n  moves\n objects:\n  Plaec\n  c\n subquests:\n  M\n  Nope\n assumes:\n"
           "  Lit()\nquest Empty:\n",
    "6:12: error: There is no group “moves”\n10:2: error: This line is in no section\n"
    "12:3: error: “serchLimit” is not an option [searchLimit]\n"
    "13:13: error: “BEST” is not a heuristic\n14:8: error: A number is missing here\n"
    "15:3: error: “colour” is not an option\n"
    "16:2: error: “goals” is not a section of a quest [goal]\n"
    "19:3: error: There is no action “Goo” [Go]\n"
    "20:3: error: There is no group “moves”\n"
    "22:3: error: There is no type “Plaec” [Place]\n"
    "23:3: error: There is no object “c”\n"
    "25:3: error: The main quest “M” cannot be a subquest\n"
    "26:3: error: There is no quest “Nope”\n"
    "29:7: error: The quest “Empty” has no goal" },
  { "main_quest M:\n goal:\nquest S:\n goal:\naction A:\n status M DONE 1\n"
    " status S ACTIV 0 PARENT M 2\n status M ACTIVE 0 PARENT S 0\n status X OPEN\n"
    " status X INACTIVE\n",
    "6:16: error: The quest “M” has no goal 1\n"
    "7:11: error: “ACTIV” is not a status [ACTIVE]\n"
    "7:28: error: The quest “M” has no goal 2\n"
    "8:27: error: The main quest “M” cannot have a parent\n"
    "9:11: error: “OPEN” is not a status\n10:9: error: There is no quest “X”" },
  { "type 物\nobject 物 : 物\nquest Q:\n goal:\n objects: 物\n",
    "5:11: error: “物” is both an object and a type" },
  { PLACES "type Key\nrel Has(Key)\naction Init:\n add At(a)\naction Take:\n k : Key\n"
           "action Shine:\n pre Lit()\naction Leave:\n pre At(b), ~Lit()\n",
    "10:8: warning: The action “Take” can never apply: no object fits its parameter “k”\n"
    "13:6: warning: The action “Shine” can never apply: nothing adds Lit()\n"
    "15:6: warning: The action “Leave” can never apply: nothing adds At(b)" },
  { PLACES "action Walk:\n from : Place, to : Place\n pre At(from)\n add At(to)\n",
    "8:6: warning: The action “Walk” can never apply: no action that can apply adds At(from)" },
  { PLACES "type Troll\nobject t : Troll\ntype Hut : Place\nobject h : Hut\ntype Pit : Place\n"
           "object p : Pit\naction Enter:\n x : Hut\n add At(x)\naction Climb:\n x : Pit\n"
           " pre At(x)\naction Rest:\n x : Place\n pre At(x)\n",
    "17:6: warning: The action “Climb” can never apply: nothing adds At(x)" },
  { PLACES "action Init:\n add At(a)\nmain_quest M:\n preconditions: Lit()\n goal: At(b)\n"
           " goal: At(a)\n goal: ~Lit(), ~At(a)\n objects: b\n",
    "9:17: warning: The quest “M” can never open: nothing adds Lit()\n"
    "10:8: warning: This goal of “M” can never hold: nothing adds At(b)\n"
    "11:8: warning: This goal of “M” can never hold: the quest does not list “a”" },
  { PLACES "agroup g\naction Init:\n add At(a), At(b)\naction Walk {g}:\n"
           " from : Place, to : Place\naction Stay {g}:\n pre At(b)\nquest P:\n goal:\n"
           " actions: Walk, Stay\n objects: a\nquest Q:\n goal:\n actions: g\nquest R:\n"
           " goal:\n actions: Walk, -Walk\n",
    "15:11: warning: “Walk” can never apply in this quest: too few of the listed objects fit its parameters\n"
    "15:17: warning: “Stay” can never apply in this quest: it has a condition about “b”, which is not listed" },
  { PLACES "action N/A Reach:\n p : Place\n add At(p)\naction Light:\n add Lit()\nquest S:\n"
           " goal: At(a)\n objects: a\nquest T:\n goal: Lit()\nmain_quest M:\n goal:\n"
           " actions: Reach, Light\n objects: a\n subquests: S, T\n",
    "20:16: warning: No N/A action of this quest leads to a goal of the subquest “T”" },
  { PLACES "rlist At:\n a : Place\n p : Place\n p : Place\ntype Key\nquest Q:\n goal:\n"
           " objects: Key\nobject key : Key\n",
    "6:7: warning: “At” is both a relation and a list\n"
    "7:2: warning: The parameter “a” hides the object of that name\n"
    "9:2: warning: Two parameters are called “p”, and only the last can be used\n"
    "13:11: warning: “Key” stands for nothing here: its members are declared after the quest" },
};

static char *
problems_of (const char *text)
{
  return test_review (norn_compile_text ("w.quest", text));
}

static void
test_cases (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    test_assert_text (problems_of (cases[i][0]), cases[i][1]);
}

static void
test_repairs (void)
{
  static const char *const repairs[][2] = {
    { PLACES "action A:\n add At()", "Write it as At(Place)." },
    { PLACES "action A:\n add Place(a)", "“Place” is a type, which cannot stand here." },
    { PLACES "action A:\n add At(far)", "Declare it as an object, or as a parameter: “far : …”." },
    { PLACES "quest Q:\n goal: At(far)", "Declare it with “object far : …”." },
    { PLACES "action A:\n pre !Lit()", "Write ~ for “not”." },
    { PLACES "object b : Place", "Rename or remove this one, or the one on line 3." },
    { PLACES "quest Q:\n goal:\n objects: Palce", "Did you mean “Place”?" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (repairs); i++)
    {
      g_autoptr (NornCompilation) compilation = norn_compile_text ("w.quest", repairs[i][0]);

      g_assert_cmpuint (compilation->diagnostics->len, ==, 1);
      g_assert_cmpstr (g_array_index (compilation->diagnostics, NornDiagnostic, 0).repair, ==,
                       repairs[i][1]);
    }
}

/* `head`, then `line` for each number from 1 with that and the one before in it, then `tail`. */
static char *
problems_of_series (const char *head, const char *line, guint count, const char *tail)
{
  g_autoptr (GString) text = g_string_new (head);

  for (guint i = 1; i <= count; i++)
    g_string_append_printf (text, line, i, i - 1, i - 1);
  return problems_of (g_string_append (text, tail)->str);
}

static void
test_limits (void)
{
  const char *start = "rel Lit()\nrlist L0:\n Lit()\n", *twice = "rlist L%u:\n L%u(), L%u()\n";

  test_assert_text (problems_of_series ("type T0\n", "type T%u : T%u\n", 255, ""), "");
  test_assert_text (problems_of_series ("type T0\n", "type T%u : T%u\n", 50000, ""),
                    "257:6: error: “T256” is nested more than 256 levels deep");
  test_assert_text (problems_of_series (start, "rlist L%u:\n L%u()\n", 300, ""),
                    "514:7: error: “L256” is nested more than 256 levels deep");
  test_assert_text (problems_of_series (start, twice, 200, "action A:\n add L200()"),
                    "50:7: error: The list “L24” comes to more than ten million statements");
  test_assert_text (problems_of_series (start, twice, 23, "action A:\n add L23(), L23(), L23()"),
                    "51:20: error: With this, the quests are too large to spell out");
  test_assert_text (problems_of_series ("rlist L0:\n", twice, 200, "action A:\n add L200()"), "");
  test_assert_text (problems_of_series (PLACES "action A:\n", " p%u : Place\n", 32, ""), "");
  test_assert_text (problems_of_series (PLACES "action A:\n", " p%u : Place\n", 40, " pre At(p40)"),
                    "39:2: error: “A” has more than 32 parameters");
  test_assert_text (problems_of_series (PLACES "rel R(", "Place, ", 33, ")"),
                    "6:5: error: “R” has more than 32 parameters");
}

#define OBJECTS 4
#define RELATIONS 3
#define ACTIONS 5
#define MOST_PARAMETERS 3
#define MOVES (OBJECTS * OBJECTS * OBJECTS)

static void
append_random_atoms (GString *text, GRand *rand, const char *section, int parameters)
{
  for (int count = g_rand_int_range (rand, 0, 3); count > 0; count--)
    {
      g_string_append_printf (text, " %s R%d(", section, g_rand_int_range (rand, 0, RELATIONS));
      for (guint i = 0; i < 2; i++)
        if (parameters > 0 && g_rand_int_range (rand, 0, 3) > 0)
          g_string_append_printf (text, "p%d,", g_rand_int_range (rand, 0, parameters));
        else
          g_string_append_printf (text, "o%d,", g_rand_int_range (rand, 0, OBJECTS));
      g_string_append (text, ")\n");
    }
}

static char *
make_random_world (GRand *rand)
{
  static const char *const types[] = { "T", "U", "V", "U, V" };
  GString *text = g_string_new ("type T\ntype U : T\ntype V : T\n");

  for (guint i = 0; i < OBJECTS; i++)
    g_string_append_printf (text, "object o%u : %s\n", i, types[g_rand_int_range (rand, 0, 4)]);
  for (guint i = 0; i < RELATIONS; i++)
    g_string_append_printf (text, "rel R%u(T, T)\n", i);
  for (guint i = 0; i < ACTIONS; i++)
    {
      int parameters = g_rand_int_range (rand, 0, MOST_PARAMETERS + 1);

      g_string_append_printf (text, "action A%u:\n", i);
      for (int j = 0; j < parameters; j++)
        g_string_append_printf (text, " p%d : %s\n", j, types[g_rand_int_range (rand, 0, 4)]);
      append_random_atoms (text, rand, "pre", parameters);
      append_random_atoms (text, rand, "add", parameters);
    }
  return g_string_free (g_string_append (text, "quest Q:\n goal:\n objects: T\n"
                                               " actions: A0, A1, A2, A3, A4\n"),
                        FALSE);
}

typedef struct
{
  gboolean holds[RELATIONS][OBJECTS][OBJECTS];
  gboolean applies[ACTIONS], has_cast[ACTIONS];
} Reach;

static gboolean *
find_fact (Reach *reach, const NornQuestbook *book, guint32 atom, const NornMove *move)
{
  NornQuestFact fact = { 0 };

  norn_atom_bind (book, &book->atoms.at[atom], move->objects, &fact);
  return &reach->holds[fact.relation][fact.objects[0]][fact.objects[1]];
}

/* True if it adds a new fact. */
static gboolean
try_move (Reach *reach, const NornQuestbook *book, const NornMove *move)
{
  const NornAction *action = &book->actions.at[move->action];
  guint arity = norn_action_arity (book, move->action), used = 0;
  gboolean is_distinct = TRUE, is_news = FALSE;

  if (!norn_move_is_well_typed (book, move))
    return FALSE;
  for (guint i = 0; i < arity; used |= 1U << move->objects[i++])
    is_distinct &= !(used >> move->objects[i] & 1);
  reach->has_cast[move->action] |= is_distinct;
  for (guint32 atom = action->pre.start; atom < action->pre.end; atom++)
    if (!*find_fact (reach, book, atom, move))
      return FALSE;
  reach->applies[move->action] = TRUE;
  for (guint32 atom = action->add.start; atom < action->add.end; atom++)
    {
      is_news |= !*find_fact (reach, book, atom, move);
      *find_fact (reach, book, atom, move) = TRUE;
    }
  return is_news;
}

static gboolean
says (const char *problems, const char *format, guint action)
{
  g_autofree char *phrase = g_strdup_printf (format, action);

  return strstr (problems, phrase) != NULL;
}

static void
test_never_means_never (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (7);
  guint idle = 0, uncast = 0;

  for (guint trial = 0; trial < 2000; trial++)
    {
      g_autofree char *text = make_random_world (rand), *problems = problems_of (text);
      g_autoptr (NornCompilation) compilation = norn_compile_text ("w.quest", text);
      Reach reach = { 0 };

      for (gboolean is_news = TRUE; is_news;)
        {
          is_news = FALSE;
          for (guint i = 0; i < ACTIONS * MOVES; i++)
            is_news |= try_move (&reach, &compilation->program->questbook,
                                 &(NornMove){ i / MOVES,
                                              { i % OBJECTS, i / OBJECTS % OBJECTS,
                                                i / OBJECTS / OBJECTS % OBJECTS } });
        }
      for (guint action = 0; action < ACTIONS; action++)
        {
          gboolean is_idle = says (problems, "“A%u” can never apply:", action);
          gboolean is_uncast = says (problems, "“A%u” can never apply in this quest", action);

          g_assert_false (is_idle && reach.applies[action]);
          if (!is_idle)
            g_assert_cmpint (is_uncast, ==, !reach.has_cast[action]);
          idle += is_idle;
          uncast += is_uncast;
        }
    }
  g_assert_cmpuint (idle, >, 1000);
  g_assert_cmpuint (uncast, >, 100);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/quest-problems/cases", test_cases);
  g_test_add_func ("/quest-problems/repairs", test_repairs);
  g_test_add_func ("/quest-problems/limits", test_limits);
  g_test_add_func ("/quest-problems/never-means-never", test_never_means_never);
  return g_test_run ();
}
