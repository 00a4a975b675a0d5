#include "support/stories.h"

#define SIDE 4

const char test_well[] = "version 1 0\n"
                         "project well\n"
                         "type Place\n"
                         "type Thing\n"
                         "type Rope : Thing\n"
                         "object shed : Place\n"
                         "object yard : Place\n"
                         "object well : Place\n"
                         "object bucket : Thing\n"
                         "object rope : Rope\n"
                         "rel At(Place)\n"
                         "rel Lies(Thing, Place)\n"
                         "rel Has(Thing)\n"
                         "rel Water()\n"
                         "rel Path(Place, Place)\n"
                         "action Init:\n"
                         "  pre\n"
                         "  rem\n"
                         "  add At(yard)\n"
                         "      Lies(bucket, shed)\n"
                         "      Lies(rope, shed)\n"
                         "      Path(shed, yard)\n"
                         "      Path(yard, shed)\n"
                         "      Path(yard, well)\n"
                         "      Path(well, yard)\n"
                         "action InitAtWell:\n"
                         "  pre\n"
                         "  rem\n"
                         "  add At(well)\n"
                         "      Has(bucket)\n"
                         "      Has(rope)\n"
                         "action Walk:\n"
                         "  a : Place\n"
                         "  b : Place\n"
                         "  pre At(a)\n"
                         "      Path(a, b)\n"
                         "  rem At(a)\n"
                         "  add At(b)\n"
                         "action Take:\n"
                         "  t : Thing\n"
                         "  p : Place\n"
                         "  pre At(p)\n"
                         "      Lies(t, p)\n"
                         "  rem Lies(t, p)\n"
                         "  add Has(t)\n"
                         "action Draw:\n"
                         "  pre At(well)\n"
                         "      Has(bucket)\n"
                         "      Has(rope)\n"
                         "  rem\n"
                         "  add Water()\n"
                         "action Borrow:\n"
                         "  r : Rope\n"
                         "  pre At(yard)\n"
                         "  rem\n"
                         "  add Has(r)\n"
                         "action Smash:\n"
                         "  pre Lies(bucket, shed)\n"
                         "  rem Lies(bucket, shed)\n"
                         "  add\n"
                         "main_quest FetchWater:\n"
                         "  preconditions:\n"
                         "  goal:\n"
                         "    Water()\n"
                         "  actions:\n"
                         "    Walk\n"
                         "    Take\n"
                         "    Draw\n"
                         "  objects:\n"
                         "    Place\n"
                         "    Thing\n"
                         "  subquests:\n";

const char test_tea[] =
    "version 1 0\nproject tea\nrel Full()\nrel Hot()\nrel Tea()\n"
    "action Fill:\n  pre\n  rem\n  add Full()\n"
    "action Boil:\n  pre Full()\n  rem\n  add Hot()\n"
    "action Steep:\n  pre Hot()\n  rem\n  add Tea()\n"
    "action N/A Heat:\n  pre\n  rem\n  add Hot()\n"
    "action N/A Brew:\n  pre Hot()\n  rem\n  add Tea()\n"
    "main_quest MakeTea:\n  preconditions:\n  goal:\n    Tea()\n"
    "  actions:\n    Heat\n    Brew\n  objects:\n  subquests:\n    HeatWater\n    BrewLeaves\n"
    "quest HeatWater:\n  preconditions:\n  goal:\n    Hot()\n"
    "  actions:\n    Fill\n    Boil\n  objects:\n  subquests:\n"
    "quest BrewLeaves:\n  preconditions:\n    Hot()\n  goal:\n    Tea()\n"
    "  actions:\n    Steep\n  objects:\n  subquests:\n";

char *
test_unsolvable_puzzle (void)
{
  GString *text = g_string_new ("version 1 0\nproject puzzle\ntype Cell\ntype Tile\n"
                                "rel On(Tile, Cell)\nrel Gap(Cell)\nrel Next(Cell, Cell)\n");
  const guint last = SIDE * SIDE - 1;

  for (guint i = 0; i <= last; i++)
    g_string_append_printf (text, "object c%u : Cell\nobject t%u : Tile\n", i, i);
  g_string_append_printf (text, "action Init:\n  pre\n  rem\n  add Gap(c%u)\n", last);
  for (guint i = 0; i < last; i++)
    {
      g_string_append_printf (text, "    On(t%u, c%u)\n", i < 2 ? 1 - i : i, i);
      if (i % SIDE < SIDE - 1)
        g_string_append_printf (text, "    Next(c%u, c%u)\n    Next(c%u, c%u)\n", i, i + 1, i + 1,
                                i);
      if (i + SIDE <= last)
        g_string_append_printf (text, "    Next(c%u, c%u)\n    Next(c%u, c%u)\n", i, i + SIDE,
                                i + SIDE, i);
    }
  g_string_append (text, "action Slide:\n  t : Tile\n  a : Cell\n  b : Cell\n"
                         "  pre On(t, a)\n    Gap(b)\n    Next(a, b)\n"
                         "  rem On(t, a)\n    Gap(b)\n  add On(t, b)\n    Gap(a)\n"
                         "main_quest Solve:\n"
                         "  options:\n    searchLimit 100000000\n    spaceLimit 100000000\n"
                         "  preconditions:\n  goal:\n");
  for (guint i = 0; i < last; i++)
    g_string_append_printf (text, "    On(t%u, c%u)\n", i, i);
  g_string_append (text, "  actions:\n    Slide\n  objects:\n    Cell\n    Tile\n  subquests:\n");
  return g_string_free (text, FALSE);
}

char *
test_long_road (guint steps, gboolean has_crowd)
{
  GString *text = g_string_new ("version 1 0\nproject road\ntype Stop\n"
                                "rel At(Stop)\nrel Leads(Stop, Stop)\nrel Seen(Stop)\n");

  for (guint i = 0; i <= steps; i++)
    g_string_append_printf (text, "object s%u : Stop\n", i);
  g_string_append (text, "action Init:\n  pre\n  rem\n  add At(s0)\n");
  for (guint i = 0; i < steps; i++)
    g_string_append_printf (text, "    Leads(s%u, s%u)\n", i, i + 1);
  if (has_crowd)
    g_string_append (text, "action Dream:\n  a : Stop\n  b : Stop\n  c : Stop\n  d : Stop\n"
                           "  pre\n  rem\n  add Seen(a)\n");
  g_string_append_printf (text,
                          "action Go:\n  a : Stop\n  b : Stop\n"
                          "  pre At(a)\n    Leads(a, b)\n  rem At(a)\n  add At(b)\n"
                          "main_quest Arrive:\n  preconditions:\n  goal:\n    At(s%u)\n"
                          "  actions:\n    Go\n  objects:\n    Stop\n  subquests:\n",
                          steps);
  return g_string_free (text, FALSE);
}
