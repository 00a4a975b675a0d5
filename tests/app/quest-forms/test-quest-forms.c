/* The forms of quest files, case by case. In a text, ‸ marks the cursor. */
#include <string.h>

#include "compiler/quests/lookup.h"
#include "support/desk.h"

#define WORLD                                                                                      \
  "type Place\ntype Item\ntype Cave : Place\n"                                                     \
  "object home : Place\nobject pit : Cave\nobject key : Item\n"                                    \
  "rel At(Place)\nrel Has(Item)\nrel Dark(Cave)\nrel Path(Place, Place)\n"

typedef struct
{
  const char *name, *before;
  const char *field; /* a row's key, and the place of one of its fields; from its end if negative */
  const char *value;
  const char *after; /* or "!" and a refusal */
} Case;

/* Each follows WORLD, in a file of its own. */
static const Case cases[] = {
  { "statement/lines-up", "action ‸Go:\n  a : Place\n  pre At(a) # here\n", "pre -1", "Dark",
    "action Go:\n  a : Place\n  cave : Cave\n  pre At(a) # here\n      Dark(cave)\n" },
  { "statement/joins-a-line", "action ‸Init:\n\tadd At(home),Has(key) # start\n", "add -1", "Dark",
    "action Init:\n\tadd At(home),Has(key), Dark(pit) # start\n" },
  { "statement/keeps-crlf-and-tabs", "action ‸Init:\r\n\tadd At(home)\r\n", "add -1", "At",
    "action Init:\r\n\tadd At(home)\r\n\t\tAt(pit)\r\n" },
  { "statement/makes-its-section",
    "action ‸Go:\n  a : Place\n  pre At(a)\n\n  # Then.\n  add Has(key)", "rem -1", "At",
    "action Go:\n  a : Place\n  pre At(a)\n  rem At(a)\n\n  # Then.\n  add Has(key)" },
  { "statement/leaves-a-comment", "action ‸Init:\n  add # later\n", "add -1", "Has",
    "action Init:\n  add # later\n      Has(key)\n" },
  { "statement/adds-something-new", "action ‸Go:\n  place : Place\n  pre At(place)\n  add\n",
    "add -1", "At",
    "action Go:\n  place : Place\n  place2 : Place\n  pre At(place)\n  add At(place2)\n" },
  { "statement/asks-for-an-object", "type Boat\nrel Sails(Boat)\naction ‸Init:\n", "add -1",
    "Sails", "!“Sails” needs an object of the type Boat. Add one first." },
  { "statement/declares-its-relation", "action ‸Init:\n  add\n", "add -1", "is raining",
    "rel IsRaining()\n\naction Init:\n  add IsRaining()\n" },
  { "statement/keeps-what-fits", "action ‸Init:\n  add Path( home,pit )\n", "add/0 0", "Dark",
    "action Init:\n  add Dark(pit)\n" },
  { "statement/is-negated", "action ‸Go:\n  pre At(home)\n", "pre/0 -1", "negate",
    "action Go:\n  pre ~At(home)\n" },
  { "statement/first-goes", "action ‸Go:\n  pre At(home)\n      Has(key)\n", "pre/0 -1", "remove",
    "action Go:\n  pre Has(key)\n" },
  { "statement/last-goes", "action ‸Go:\n  pre At(home), Has(key) # both\n", "pre/1 -1", "remove",
    "action Go:\n  pre At(home) # both\n" },
  { "statement/only-goes", "action ‸Go:\n  pre At(home)\n  add Has(key) # won\n", "add/0 -1",
    "remove", "action Go:\n  pre At(home)\n  add # won\n" },
  { "argument/declares-an-object", "action ‸Init:\n  add Dark(pit)\n", "add/0 1", "Troll’s Den",
    "object trolls_den : Cave\n\naction Init:\n  add Dark(trolls_den)\n" },
  { "argument/names-a-parameter", "action ‸Go:\n  a: Place\n  add At(a)\n", "add/0 1", "to",
    "action Go:\n  a: Place\n  to: Place\n  add At(to)\n" },
  { "parameter/is-renamed", "action ‸Go:\n  a : Place # a\n  add Path(a, a)\n", "parameters/0 0",
    "From", "action Go:\n  from : Place # a\n  add Path(from, from)\n" },
  { "parameter/hides-nothing", "action ‸Go:\n  a : Place\n", "parameters/0 0", "home",
    "!An object is called “home”, and the parameter would hide it." },
  { "parameter/stays-while-used", "action ‸Go:\n  a : Place\n  add At(a)\n", "parameters/0 -1", "-",
    "!“a” cannot be removed while the action “Go” uses it." },
  { "parameter/of-a-list", "rlist ‸L:\n  At(home)\naction Init:\n  add L()\n", "parameters -1",
    "Item", "rlist L:\n  item : Item\n  At(home)\naction Init:\n  add L(key)\n" },
  { "field/is-carried-through",
    "rel ‸In(Place)\naction Go:\n  a : Place\n  pre In(a)\n  rem In(a)\n", "words -1", "Item",
    "rel In(Place, Item)\naction Go:\n  a : Place\n  item : Item\n  pre In(a, item)\n"
    "  rem In(a, item)\n" },
  { "field/names-what-it-lacks", "rel ‸In()\naction Init:\n  add In()\n", "words -1", "boat",
    "!“In” is used by the action “Init”, which would need an object of the type Boat. Add one "
    "first." },
  { "field/goes-everywhere", "rel ‸In(Item, Place)\nrlist L:\n  In(key, home)\n", "words/1 -1", "",
    "rel In(Place)\nrlist L:\n  In(home)\n" },
  { "type/gains-a-parent", "type ‸Boat # floats\n", "words -1", "Item",
    "type Boat : Item # floats\n" },
  { "type/keeps-a-needed-parent", "type ‸Inn : Place\nobject inn : Inn\nrlist L:\n  At(inn)\n",
    "words/1 -1", "",
    "!That would break the list “L”. “At” needs the type Place here, but “inn” has the type Inn." },
  { "object/stays-while-used", "object ‸inn : Place\naction Init:\n  add At(inn)\n", "title -1", "",
    "!“inn” cannot be removed while the action “Init” uses it." },
  { "object/leaves-its-comments", "# Above.\nobject ‸inn : Place # Beside.\ntype A\n", "title -1",
    "", "# Above.\n# Beside.\ntype A\n" },
  { "action/leaves-the-comment-beside-it", "action ‸Go: # Beside.\n  pre # Within.\n\ntype A\n",
    "title -1", "", "# Beside.\n\ntype A\n" },
  { "object/leaves-quests", "object ‸inn : Place\nquest Q:\n  goal:\n  objects: home, inn, inn\n",
    "title -1", "", "quest Q:\n  goal:\n  objects: home\n" },
  { "object/joins-the-only-quest", "object inn : Place\n\nquest Q:\n  goal:\n  objects: Item\n",
    "objects/of/0 1", "old mill, 港 町",
    "object inn : Place\nobject old_mill : Place\nobject 港_町 : Place\n\nquest Q:\n  goal:\n"
    "  objects: Item, old_mill, 港_町\n" },
  { "action/goes-above-the-quest", "# The quest.\nquest Q:\n  goal: At(home)\n\n", "actions/new 0",
    "sail away",
    "action SailAway:\n\n# The quest.\nquest Q:\n  goal: At(home)\n  actions: SailAway\n\n" },
  { "action/joins-a-group", "action ‸Go:\n", "words -1", "Travel",
    "agroup travel\n\naction Go {travel}:\n" },
  { "action/is-excluded", "agroup g\naction ‸Go {g}:\nquest Q:\n  goal:\n  actions:\n    g\n",
    "quests/0 0", "false",
    "agroup g\naction Go {g}:\nquest Q:\n  goal:\n  actions:\n    g\n    -Go\n" },
  { "action/is-abstract", "action ‸Go:\n", "abstract 0", "true", "action N/A Go:\n" },
  { "action/sets-a-status", "quest Q:\n  goal:\naction ‸Go:\n  status Q ACTIVE 0\n", "commands/0 2",
    "INACTIVE", "quest Q:\n  goal:\naction Go:\n  status Q INACTIVE\n" },
  { "quest/lists-its-goal", "quest ‸Q:\n  goal:\n    # Soon.\n  subquests:\n", "goal0 -1", "Has",
    "quest Q:\n  goal:\n    # Soon.\n    Has(key)\n  objects:\n    key\n  subquests:\n" },
  { "quest/gains-a-goal", "quest ‸Q:\n  goal: At(home)\n  objects: home\n", "new goal 0", "",
    "quest Q:\n  goal: At(home)\n  goal:\n  objects: home\n" },
  { "quest/loses-a-goal", "quest ‸Q:\n  goal: At(pit)\n  goal:\naction A:\n  status Q DONE 1\n",
    "goal0 1", "", "quest Q:\n  goal:\naction A:\n  status Q DONE 0\n" },
  { "quest/gains-an-option", "quest ‸Q:\n  goal:\n", "options/0 1", " 500 ",
    "quest Q:\n  options:\n    searchLimit 500\n  goal:\n" },
  { "quest/stays-a-subquest", "quest ‸Q:\n  goal:\nquest P:\n  goal:\n  subquests: Q\n", "main 0",
    "true", "!That would break the quest “P”. The main quest “Q” cannot be a subquest." },
  { "name/is-changed-everywhere", "object ‸inn : Place # inn\nrlist L:\n  At(inn)\n", "title 1",
    "Red Lion", "object red_lion : Place # inn\nrlist L:\n  At(red_lion)\n" },
  { "name/follows-the-file", "object darkWood : Place\n", "objects/of/0 1", "old mill",
    "object darkWood : Place\nobject oldMill : Place\n" },
  { "name/of-init-stays", "action ‸Init:\n", "title 1", "Begin",
    "!The name “Init” is what makes this action set the scene." },
  { "name/has-no-comment", "", "types/new 0", "a # b",
    "!A name can have only letters, digits and spaces, unlike “a # b”." },
  { "name/has-no-colon", "", "types/new 0", "A:Item",
    "!A name can have only letters, digits and spaces, unlike “A:Item”." },
  { "name/is-no-keyword", "", "objects/of/0 1", "Goal",
    "!“goal” is a keyword of quest files. Choose another name." },
  { "name/is-no-twin", "", "types/new 0", "PLACE", "!That name is taken by the type “Place”." },
  { "errors/stay-as-they-are", "rel ???\naction ‸Init:\n  add Nope(x)\n      At(\n", "add -1",
    "Has", "rel ???\naction Init:\n  add Nope(x)\n      Has(key)\n      At(\n" },
};

static TestDesk *
open_text (const char *world, const char *marked)
{
  g_autoptr (GPtrArray) sources =
      g_ptr_array_new_with_free_func ((GDestroyNotify) norn_source_free);
  TestDesk *desk;
  guint cursor;

  if (world != NULL)
    g_ptr_array_add (sources, test_source_new ("/a.quest", world));
  g_ptr_array_add (sources, test_source_new_marked ("/my tale.quest", marked, "‸", &cursor));
  desk = test_desk_new (norn_compile (sources), 0, NORN_NONE, FALSE);
  g_hash_table_add (desk->toggled, g_strdup ("quest/options"));
  if (strstr (marked, "status") == NULL)
    g_hash_table_add (desk->toggled, g_strdup ("action/more"));
  test_desk_go (desk, world != NULL, cursor);
  return desk;
}

static const NornField *
find_field (const TestDesk *desk, const char *address)
{
  const char *space = strrchr (address, ' ');
  g_autofree char *key = g_strndup (address, space - address);
  const NornFormRow *row = norn_form_find_row (desk->form, key);
  gint64 place = g_ascii_strtoll (space, NULL, 10);

  g_assert_nonnull (row);
  return row->fields->pdata[place < 0 ? row->fields->len + place : place];
}

static void
edit (TestDesk *desk, const char *address, const char *value)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (NornPatch) patch = test_edit_field (find_field (desk, address), value, &error);

  g_assert_no_error (error);
  test_desk_advance (desk, patch);
}

static void
test_case (gconstpointer data)
{
  const Case *given = data;
  g_autoptr (TestDesk) desk = open_text (WORLD, given->before);
  g_autoptr (GError) error = NULL;

  if (*given->after == '!')
    {
      g_assert_null (test_edit_field (find_field (desk, given->field), given->value, &error));
      g_assert_cmpstr (error->message, ==, given->after + 1);
      return;
    }
  edit (desk, given->field, given->value);
  g_assert_cmpstr (test_desk_text (desk), ==, given->after);
}

static void
assert_offers (const char *text, const char *address, const char *expected)
{
  g_autoptr (TestDesk) desk = open_text (WORLD, text);
  g_autoptr (GPtrArray) offers = norn_field_list_offers (find_field (desk, address));
  g_autoptr (GString) values = g_string_new (NULL);

  for (guint i = 0; i < offers->len; i++)
    g_string_append_printf (values, "%s%s", i > 0 ? " " : "",
                            ((NornOffer *) offers->pdata[i])->value);
  g_assert_cmpstr (values->str, ==, expected);
}

static void
test_pickers_offer_what_is_well_typed (void)
{
  const char *go =
      "rel (\naction ‸Go:\n  a : Place\n  b : Cave\n  c : Item\n  pre At(a), Dark(b)\n";
  const char *lists = "rlist A:\n  ~At(home)\nrlist B:\n  A()\nrlist C:\n  Has(key)\n";
  g_autofree char *in_action = g_strconcat (lists, "action ‸Go:\n", NULL);
  g_autofree char *in_list = g_strconcat (lists, "rlist ‸D:\nrlist E:\n  D()\n", NULL);

  assert_offers (go, "pre/0 1", "a b + home pit");
  assert_offers (go, "pre/1 1", "b + pit");
  assert_offers (go, "parameters/0 2", "Place Cave");
  assert_offers (go, "parameters/2 2", "Place Item Cave");
  assert_offers (in_action, "pre -1", "At Has Dark Path A B C");
  assert_offers (in_action, "add -1", "At Has Dark Path C");
  assert_offers (in_list, "body -1", "At Has Dark Path A B C");
  assert_offers ("object ‸inn : Place\nrlist L:\n  At(inn)\n", "words/1 0", "Place Cave");
  assert_offers ("rel ‸Deep(Cave)\nrlist L:\n  Deep(pit)\n", "words/1 0", "Place Cave");
  assert_offers ("type ‸A\ntype B : A\n", "words -1", "Place Item Cave");
  assert_offers ("quest ‸A:\n goal:\nquest B:\n goal:\n subquests: A\nquest C:\n goal:\n"
                 "main_quest D:\n goal:\n",
                 "list2 -1", "C");
}

static void
test_unread_lines_are_marked (void)
{
  g_autoptr (TestDesk) desk = open_text (WORLD, "action ‸Go:\n  pre At(home) & Has(key)\n");
  const NornFormRow *row = desk->form->rows->pdata[1];

  g_assert_cmpint (row->kind, ==, NORN_ROW_KEPT);
  g_assert_cmpstr (((NornField *) row->fields->pdata[0])->value, ==, "pre At(home) & Has(key)");
  g_assert_true (row->is_error);
}

static void
test_an_empty_file_becomes_a_plan (void)
{
  static const char *const steps[][2] = {
    { "types/new 0", "place" },
    { "objects/of/0 1", "home, old mill" },
    { "relations/new 0", "at" },
    { "relations/0 -1", "Place" },
    { "quests/start/fold -1", "At" },
    { "actions/new 0", "walk" },
    { "pre -1", "At" },
    { "rem -1", "At" },
    { "add -1", "At" },
    { NULL },
    { "quests/new 0", "go out" },
    { "goal0 -1", "At" },
  };
  g_autoptr (TestDesk) desk = open_text (NULL, "");
  g_autoptr (NornWorld) world = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      if (steps[i][0] != NULL)
        edit (desk, steps[i][0], steps[i][1]);
      else
        test_desk_go (desk, 0, NORN_NONE);
      g_assert_cmpuint (desk->latest->errors, ==, 0);
    }
  g_assert_cmpstr (test_desk_text (desk), ==,
                   "version 1 0\nproject my_tale\n\ntype Place\n\n"
                   "object home : Place\nobject old_mill : Place\n\nrel At(Place)\n\n"
                   "action Init:\n    pre\n    rem\n    add At(home)\n\n"
                   "action Walk:\n    place : Place\n    place2 : Place\n"
                   "    pre At(place)\n    rem At(place)\n    add At(place2)\n\n"
                   "main_quest GoOut:\n    preconditions:\n    goal:\n        At(old_mill)\n"
                   "    actions:\n        Walk\n    objects:\n        Place\n    subquests:\n");
  g_assert_cmpint (norn_world_new (desk->latest->program, &(NornWorldConfig){ 0 }, &world), ==,
                   NORN_OK);
  g_assert_cmpint (norn_world_catch_up (world, NORN_UNLIMITED), ==, NORN_OK);
  g_assert_cmpuint (norn_world_standing (world, 0).plan.length, ==, 1);
}

static void
test_large_files_have_short_forms (void)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (TestDesk) desk = NULL;

  for (guint i = 0; i < 3000; i++)
    g_string_append_printf (text, "object p%u : Place\n", i);
  g_string_append (text, "action ‸Init:\n  add\n");
  for (guint i = 0; i < 3000; i++)
    g_string_append_printf (text, "    At(p%u)\n", i);
  desk = open_text (WORLD, text->str);
  g_assert_cmpuint (desk->form->rows->len, <, 60);
  edit (desk, "add/later 0", "");
  g_assert_cmpstr (find_field (desk, "add/40 1")->value, ==, "p40");
  edit (desk, "add -1", "Has");
  g_assert_cmpstr (find_field (desk, "add/3000 0")->value, ==, "Has");
  edit (desk, "add/3000 -1", "remove");
  g_assert_cmpstr (find_field (desk, "add/2999 1")->value, ==, "p2999");

  test_desk_go (desk, 1, NORN_NONE);
  g_assert_cmpuint (desk->form->rows->len, <, 60);
  edit (desk, "objects/all 0", "7");
  g_assert_cmpstr (find_field (desk, "title 1")->value, ==, "p7");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_set_nonfatal_assertions ();
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/quest-forms/", cases[i].name, NULL);

      g_test_add_data_func (path, &cases[i], test_case);
    }
  g_test_add_func ("/quest-forms/offers", test_pickers_offer_what_is_well_typed);
  g_test_add_func ("/quest-forms/unread", test_unread_lines_are_marked);
  g_test_add_func ("/quest-forms/from-nothing", test_an_empty_file_becomes_a_plan);
  g_test_add_func ("/quest-forms/large", test_large_files_have_short_forms);
  return g_test_run ();
}
