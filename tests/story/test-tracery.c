/* What each form of a rule, and each modifier, comes to. */
#include <string.h>

#include "runtime/story/irregulars.h"
#include "runtime/story/letters.h"
#include "story/telling.h"

#define GRAMMAR                                                                                    \
  "'cat': 'cat', 'both': '#x# and #x#', 'set': '[x:set]', 'three': ['ore', 'food', 'salt'],"       \
  "'gaps': ['', 'ore', '', 'salt', ''], 'none': [], 'x': 'base', 'Äpfel und Öl': 'süß'"

static char *
expand (const char *rule)
{
  g_autofree char *source = g_strdup_printf (
      "{'starting_state': {'trade route': ['salt road', 'NewRoad', 'salt road'], 'war': []},"
      "'grammar': {" GRAMMAR ", 'origin': '%s'}}",
      rule);
  g_auto (TestRules) game = test_project_start (source, NULL, NULL);

  return test_describe (&game, 0);
}

static void
test_rules_expand (void)
{
  static const char *const cases[][2] = {
    { "", "" },
    { "a #cat##cat#: b, c.", "a catcat: b, c." },
    { "#Äpfel und Öl.capitalize#", "Süß" },
    { "#x# [x:one]#x# [x:two]#x# [x:POP]#x# [x:POP]#x# [x:POP]#x#", "base one two one base base" },
    { "#[x:#cat.s#]both#, #x#", "cats and cats, base" },
    { "#[x:a][cat:b]both# #cat#", "a and a cat" },
    { "#[#set#]both#, #x#", "set and set, set" },
    { "[#set#]#x#", "set" },
    { "[x:10:30]#x#", "10:30" },
    { "[x:]<#x.a.s#>", "<>" },
    { "[x:[cat:dog]#cat#]#x# #cat#", "dog dog" },
    { "[x:#x#!]#x#", "base!" },
    { "\\\\#cat\\\\# \\\\[x:y\\\\] \\\\\\\\ \\\\", "#cat# [x:y] \\ \\" },
    { "[x:\\\\#cat\\\\#\\\\, b]#x.list#", "#cat#, b" },
    { "[x:a.b a.b]#x.replace(a.b,c\\\\,\\\\)).replace( ,)#", "c,)c,)" },
    { "[x:aaa]#x.replace(aa,a)#", "aa" },
    { "#three.list#", "ore, food and salt" },
    { "#gaps.capitalize.lines#|#cat.lines#|#none.lines#", "Ore\nSalt|cat|" },
    { "#three.a.list.capitalize#", "An ore, a food and a salt" },
    { "#gaps.list#|#cat.list#|#none.list#|#none#", "ore and salt|cat||" },
    { "[x:a,b]#x.capitalize.list#", "A and B" },
    { "#trade route.list#|#tradeRoute.list#|#war#",
      "NewRoad and salt road|NewRoad and salt road|" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    test_assert_text (expand (cases[i][0]), cases[i][1]);
}

/* `cases` is "word>form|word>form…". */
static void
assert_forms (const char *modifier, const char *cases)
{
  g_auto (GStrv) pairs = g_strsplit (cases, "|", -1);
  g_autoptr (GString) rule = g_string_new (NULL);

  for (char **pair = pairs; *pair != NULL; pair++)
    g_string_append_printf (rule, "%s[x:%.*s]#x#>#x.%s#", pair > pairs ? "|" : "",
                            (int) strcspn (*pair, ">"), *pair, modifier);
  test_assert_text (expand (rule->str), cases);
}

static void
test_articles (void)
{
  assert_forms ("a", "owl>an owl|cat>a cat|Elf>an Elf|hour>an hour|honest man>an honest man|"
                     "house>a house|heiress>an heiress|unicorn>a unicorn|uncle>an uncle|"
                     "useful ox>a useful ox|unimportant>an unimportant|uninvited>an uninvited|"
                     "union>a union|umbrella>an umbrella|urn>an urn|uprising>an uprising|"
                     "usher>an usher|European>a European|ewe>a ewe|one-eyed>a one-eyed|"
                     "onerous>an onerous|onion>an onion|year>a year");
  assert_forms ("a", "8>an 8|80>an 80|11>an 11|18000>an 18000|1>a 1|110>a 110|-8>a -8|"
                     "18th>an 18th|FBI agent>an FBI agent|UFO>a UFO|SWORD>a SWORD|"
                     "x-ray>an x-ray|U-boat>a U-boat|“old” map>an “old” map|émigré>an émigré|"
                     "жук>a жук|!>!");
}

static void
test_plurals (void)
{
  assert_forms ("s", "cat>cats|box>boxes|bus>buses|church>churches|bush>bushes|path>paths|"
                     "city>cities|day>days|soliloquy>soliloquies|wolf>wolves|werewolf>werewolves|"
                     "knife>knives|roof>roofs|hero>heroes|piano>pianos|Man>Men|"
                     "swordsman>swordsmen|human>humans|child>children|ox>oxen|mouse>mice|"
                     "house>houses|sheep>sheep|spacecraft>spacecraft|crisis>crises|quiz>quizzes|"
                     "monarch>monarchs|arch>arches|person>people|grey goose>grey geese|"
                     "“map”>“maps”|café>cafés|UFO>UFOs");
  assert_forms ("firstS", "cup of tea>cups of tea|cup>cups|sea-wolf of old>sea-wolves of old");
}

static void
test_past_tenses (void)
{
  assert_forms ("ed", "walk>walked|love>loved|cry>cried|play>played|stop>stopped|rain>rained|"
                      "fix>fixed|row>rowed|open>opened|visit>visited|admit>admitted|"
                      "panic>panicked|quiz>quizzed|Go>Went|be>was|see>saw|cut>cut|"
                      "overthrow>overthrew|rebuild>rebuilt|become>became|behave>behaved|"
                      "pick up>picked up|quietly take over>quietly took over|"
                      "rally round>rallied round|double-cross>double-crossed");
}

static void
test_every_irregular_word_can_be_found (void)
{
  for (NornIrregularKind kind = 0; kind < NORN_N_IRREGULAR_KINDS; kind++)
    for (const char *entry = norn_irregulars (kind).start; entry < norn_irregulars (kind).end;
         entry += strcspn (entry, " ") + 1)
      {
        size_t length = strcspn (entry, "> ");

        g_assert_cmpuint (strspn (entry, G_CSET_a_2_z), ==, length);
        g_assert_true (norn_irregular_form (kind, entry, length)
                       == entry + length + (entry[length] == '>'));
        g_assert_null (norn_irregular_form (kind, entry, length + 1));
      }
}

static void
test_capitals (void)
{
  assert_forms ("capitalize", "old mill>Old mill|élan>Élan|жук>Жук|ωμέγα>Ωμέγα|ǆungla>ǅungla|"
                              "“yes”>“Yes”|¿qué?>¿Qué?|8 owls>8 owls|東京>東京|𐐨>𐐀");
  assert_forms ("capitalizeAll",
                "the king’s road>The King’s Road|éa-öl жук>Éa-Öl Жук|naïve 3rd>Naïve 3rd");
}

static void
test_capitals_agree_with_glib (void)
{
  guint capitals = 0;

  for (gunichar small = 1; small < 0x20000; small++)
    {
      gunichar capital = norn_character_capital (small);

      if (capital != small)
        g_assert_cmphex (g_unichar_tolower (capital), ==,
                         g_unichar_tolower (g_unichar_toupper (small)));
      /* GLib may know a later Unicode, which only adds rare letters. */
      else if (small < 0x250 && g_unichar_islower (small) && small != 0x19b)
        g_assert_cmphex (g_unichar_toupper (small), ==, small);
      capitals += capital != small;
    }
  g_assert_cmpuint (capitals, >, 1300);
}

static void
test_constants_read_as_words (void)
{
  g_auto (TestRules) game = test_project_start (
      "{'starting_state': {'road': 'salt road'}, 'grammar': {'origin': {'when': 'it(x)', 'text': "
      "'#x.list#'}}}",
      "it(NewKyiv). it(SaltRoad). it(Troll12). it(HMSBeagle). it(Old_Mill). it(\"the McCoy\")."
      "it(ВеликийНовгород). it(7/12). it(-2.50). it(2d6+1). it(東京_駅).",
      NULL);

  test_assert_text (test_describe (&game, 0),
                    "-2.5, 7/12, 2d6+1, HMS Beagle, New Kyiv, Old Mill, salt road, Troll 12, "
                    "the McCoy, Великий Новгород and 東京 駅");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/story/tracery/rules", test_rules_expand);
  g_test_add_func ("/story/tracery/articles", test_articles);
  g_test_add_func ("/story/tracery/plurals", test_plurals);
  g_test_add_func ("/story/tracery/past-tenses", test_past_tenses);
  g_test_add_func ("/story/tracery/irregulars", test_every_irregular_word_can_be_found);
  g_test_add_func ("/story/tracery/capitals", test_capitals);
  g_test_add_func ("/story/tracery/capitals-of-glib", test_capitals_agree_with_glib);
  g_test_add_func ("/story/tracery/constants", test_constants_read_as_words);
  return g_test_run ();
}
