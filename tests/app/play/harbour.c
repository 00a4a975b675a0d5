#include "harbour.h"

#include "support/driver.h"

static const char *const files[][2] = {
  { "norn.json", "{'seed': 7}" },
  { "main.json",
    "{'clock': 'year', 'variables': {'year': 1, 'gold': 10},\n"
    " 'starting_state': {'port': 'Tau'}, 'events': [\n"
    "{'name': 'Wages', 'effects': {'gold': '+= 1'}, 'text': 'Pay day.'},\n"
    "{'name': 'Buy', 'trigger': 'player', 'params': ['good'],\n"
    " 'when': 'price(good, p) & gold(g) & g >= p', 'effects': {'gold': '-= p'},\n"
    " 'do': ['+cargo(good)'], 'text': 'You buy <#good#>.'},\n"
    "{'name': 'Sell', 'trigger': 'player', 'params': ['good'], 'when': 'cargo(good)',\n"
    " 'effects': {'gold': '+= 1'}, 'do': ['-cargo(good)']},\n"
    "{'name': 'Give', 'trigger': 'player', 'params': ['amount'],\n"
    " 'when': 'gold(g) & amount <= g', 'effects': {'gold': '-= amount'}},\n"
    "{'name': 'Gamble', 'trigger': 'player', 'roll': {'pips': '1d1000000'},\n"
    " 'text': 'You throw #pips#.'},\n"
    "{'name': 'Retire', 'trigger': 'player', 'preconditions': {'gold': '>= 14'},\n"
    " 'effects': {'<END>': ''}, 'text': 'You go home.'}],\n"
    "'grammar': {'origin': 'You have #gold# gold at #port#.'},\n"
    "'names': {'Buy': 'Buy some #good#', 'Sail': 'Sail for #to#', 'Voyage': 'The long voyage'}}" },
  { "town.json",
    "{'each': 'town(t)', 'variables': {'grain': 0}, 'events': [\n"
    "{'name': 'Harvest', 'effects': {'grain': '+= 1'}, 'text': '#t# reaps.'},\n"
    "{'name': 'Famine', 'weight': -1000, 'effects': {'grain': '= 0'}, 'text': '#t# starves.'}]}" },
  { "rules.ent", "town(Tau). town(Vega).\nprice(Fish, 2). price(Silk, 6).\n"
                 "rich(Crew) :- gold(g) & g >= 12.\n" },
  { "voyage.quest",
    "version 1 0\nproject p\ntype Place\ntype Folk\nobject crew : Folk\n"
    "object quay : Place\nobject reef : Place\nobject isle : Place\n"
    "rel At(Place)\nrel Lane(Place, Place)\nrel Rich(Folk)\nrel Housed(Folk)\n"
    "action Init:\n  pre\n  rem\n  add At(quay)\n    Lane(quay, reef)\n    Lane(reef, isle)\n"
    "action Sail:\n  from : Place\n  to : Place\n  pre At(from)\n    Lane(from, to)\n"
    "  rem At(from)\n  add At(to)\n"
    "action Settle:\n  pre At(isle)\n    Rich(crew)\n  rem\n  add Housed(crew)\n"
    "main_quest Voyage:\n  preconditions:\n  goal:\n    Housed(crew)\n"
    "  actions:\n    Sail\n    Settle\n  objects:\n    Place\n    crew\n  subquests:\n"
    "  assumes:\n    Rich(crew)\n" },
  { "lang/pl.json",
    "{'text': {'Wages': 'Wypłata.', 'Buy': 'Kupujesz.', 'Gamble': 'Rzucasz.', 'Retire': 'Dom.',\n"
    "  'Harvest': 'Żniwa.', 'Famine': 'Głód.'},\n"
    " 'grammar': {'origin': 'Złoto: #gold#.'},\n"
    " 'names': {'Buy': 'Kup #good#', 'Sail': 'Płyń do #to#', 'Voyage': 'Podróż',\n"
    "  'Fish': 'ryby', 'Silk': 'jedwab', 'Quay': 'Keja', 'Reef': 'Rafy', 'Isle': 'Wyspy'}}" },
};

char *
test_write_harbour (const char *name, const char *old, const char *new)
{
  guint replaced = 0;

  for (guint i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autofree char *path = g_build_filename (name, files[i][0], NULL);
      g_autoptr (GString) text = g_string_new (files[i][1]);

      replaced += old != NULL ? g_string_replace (text, old, new, 0) : 1;
      g_free (test_write_project (path, text->str));
    }
  g_assert_cmpuint (replaced, >, 0);
  return g_build_filename (g_get_user_cache_dir (), name, NULL);
}
