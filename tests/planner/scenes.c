#include "planner/scenes.h"

typedef struct
{
  GRand *rand;
  GString *objects, *start, *goal;
} Scene;

static Scene
begin (guint32 seed)
{
  return (Scene){ g_rand_new_with_seed (seed), g_string_new (""), g_string_new (""),
                  g_string_new ("") };
}

static guint
below (Scene *scene, guint limit)
{
  return g_rand_int (scene->rand) % limit;
}

static void
declare (Scene *scene, const char *prefix, guint count)
{
  for (guint i = 0; i < count; i++)
    g_string_append_printf (scene->objects, "object %s%u : Thing\n", prefix, i);
}

static NornCompilation *
finish (Scene *scene, const char *rules, const char *actions)
{
  g_autofree char *text = g_strdup_printf (
      "type Thing\n%s%s"
      "action Init:; pre; rem; add%s\n"
      "main_quest Main:; preconditions:; goal:%s; actions:; %s; objects:; Thing; subquests:\n",
      scene->objects->str, rules, scene->start->str, scene->goal->str, actions);
  NornCompilation *compilation = play_compile (text);

  g_assert_nonnull (compilation->program);
  g_rand_free (scene->rand);
  g_string_free (scene->objects, TRUE);
  g_string_free (scene->start, TRUE);
  g_string_free (scene->goal, TRUE);
  return compilation;
}

NornCompilation *
scene_of_benches (guint size, guint32 seed)
{
  const guint benches = 12;
  Scene scene = begin (seed);

  declare (&scene, "b", benches);
  declare (&scene, "p", size);
  declare (&scene, "s", 3);
  g_string_append (scene.start, "; At(b0); Idle()");
  for (guint bench = 1; bench < benches; bench++)
    g_string_append_printf (scene.start, "; Aisle(b%u, b%u); Aisle(b%u, b%u)", bench, bench / 2,
                            bench / 2, bench);
  for (guint piece = 0; piece < size; piece++)
    {
      g_string_append_printf (scene.start, "; In(p%u, s0); On(p%u, b%u)", piece, piece,
                              below (&scene, benches));
      for (guint stage = 0; stage < 2; stage++)
        g_string_append_printf (scene.start, "; Job(p%u, s%u, b%u, s%u)", piece, stage,
                                below (&scene, benches), stage + 1);
      g_string_append_printf (scene.goal, "; In(p%u, s2)", piece);
    }
  return finish (
      &scene,
      "rel At(Thing)\n rel Aisle(Thing, Thing)\n rel On(Thing, Thing)\n rel In(Thing, Thing)\n"
      "rel Idle()\n rel Held(Thing)\n rel Job(Thing, Thing, Thing, Thing)\n"
      "action Go:; a : Thing; b : Thing; pre At(a); Aisle(a, b); rem At(a); add At(b)\n"
      "action Lift:; p : Thing; b : Thing; pre At(b); On(p, b); Idle(); rem On(p, b); Idle()"
      "; add Held(p)\n"
      "action Lay:; p : Thing; b : Thing; pre At(b); Held(p); rem Held(p); add On(p, b); Idle()\n"
      "action Work:; p : Thing; b : Thing; s : Thing; t : Thing"
      "; pre At(b); On(p, b); In(p, s); Job(p, s, b, t); rem In(p, s); add In(p, t)\n",
      "Go; Lift; Lay; Work");
}

NornCompilation *
scene_of_parcels (guint size, guint32 seed)
{
  Scene scene = begin (seed);

  declare (&scene, "t", size + 1);
  declare (&scene, "p", size);
  declare (&scene, "b", 2);
  g_string_append (scene.start, "; At(t0); Empty(b0); Empty(b1)");
  for (guint town = 1; town <= size; town++)
    {
      guint near = below (&scene, town), origin = below (&scene, size + 1);

      g_string_append_printf (scene.start, "; %s(t%u, t%u); Road(t%u, t%u); Waits(p%u, t%u)",
                              below (&scene, 4) > 0 ? "Road" : "Gate", near, town, town, near,
                              town - 1, origin);
      g_string_append_printf (scene.start, "; Lever(t%u, t%u)", below (&scene, town), town);
      if (below (&scene, 2) == 0)
        g_string_append_printf (scene.start, "; Road(t%u, t%u)", town, below (&scene, town));
      g_string_append_printf (scene.goal, "; Waits(p%u, t%u)", town - 1,
                              (origin + 1 + below (&scene, size)) % (size + 1));
    }
  if (below (&scene, 2) == 0)
    g_string_append (scene.goal, "; At(t0)");
  return finish (&scene,
                 "rel At(Thing)\nrel Road(Thing, Thing)\nrel Gate(Thing, Thing)\n"
                 "rel Lever(Thing, Thing)\nrel Waits(Thing, Thing)\nrel In(Thing, Thing)\n"
                 "rel Empty(Thing)\n"
                 "action Ride:; a : Thing; b : Thing; pre At(a); Road(a, b); rem At(a); add At(b)\n"
                 "action Pull:; a : Thing; b : Thing; pre At(a); Lever(a, b); ~Open(b); rem"
                 "; add Open(b)\nrel Open(Thing)\n"
                 "action Pass:; a : Thing; b : Thing; pre At(a); Gate(a, b); Open(b); rem At(a)"
                 "; add At(b)\n"
                 "action Load:; p : Thing; t : Thing; b : Thing; pre At(t); Waits(p, t); Empty(b)"
                 "; rem Waits(p, t); Empty(b); add In(p, b)\n"
                 "action Drop:; p : Thing; t : Thing; b : Thing; pre At(t); In(p, b)"
                 "; rem In(p, b); add Waits(p, t); Empty(b)\n",
                 "Ride; Pull; Pass; Load; Drop");
}

NornCompilation *
scene_of_towers (guint size, guint32 seed)
{
  Scene scene = begin (seed);
  guint tops[2] = { NORN_NONE, NORN_NONE };

  declare (&scene, "b", size);
  for (guint block = 0; block < size; block++)
    {
      guint *top = &tops[below (&scene, 2)];

      if (*top == NORN_NONE)
        g_string_append_printf (scene.start, "; Down(b%u)", block);
      else
        g_string_append_printf (scene.start, "; On(b%u, b%u)", block, *top);
      *top = block;
      if (block > 0)
        g_string_append_printf (scene.goal, "; On(b%u, b%u)", block - 1, block);
    }
  for (guint i = 0; i < G_N_ELEMENTS (tops); i++)
    if (tops[i] != NORN_NONE)
      g_string_append_printf (scene.start, "; Clear(b%u)", tops[i]);
  return finish (&scene,
                 "rel On(Thing, Thing)\nrel Down(Thing)\nrel Clear(Thing)\n"
                 "action Stack:; a : Thing; b : Thing; pre Down(a); Clear(a); Clear(b)"
                 "; rem Down(a); Clear(b); add On(a, b)\n"
                 "action Unstack:; a : Thing; b : Thing; pre On(a, b); Clear(a)"
                 "; rem On(a, b); add Down(a); Clear(b)\n",
                 "Stack; Unstack");
}

static gboolean
are_beside (guint side, guint a, guint b)
{
  return ABS ((int) (a / side - b / side)) + ABS ((int) (a % side - b % side)) == 1;
}

NornCompilation *
scene_of_tiles (guint side, guint shuffles, gboolean is_solvable, guint32 seed)
{
  Scene scene = begin (seed);
  guint n_cells = side * side, gap = n_cells - 1;
  g_autofree guint *tiles = g_new (guint, n_cells);

  declare (&scene, "c", n_cells);
  declare (&scene, "t", n_cells - 1);
  for (guint cell = 0; cell < n_cells; cell++)
    tiles[cell] = is_solvable || cell > 1 ? cell : 1 - cell;
  while (shuffles > 0)
    {
      guint cell = below (&scene, n_cells);

      if (!are_beside (side, cell, gap))
        continue;
      tiles[gap] = tiles[cell];
      gap = cell;
      shuffles--;
    }
  g_string_append_printf (scene.start, "; Gap(c%u)", gap);
  for (guint cell = 0; cell < n_cells; cell++)
    {
      if (cell != gap)
        g_string_append_printf (scene.start, "; At(t%u, c%u)", tiles[cell], cell);
      if (cell + 1 < n_cells)
        g_string_append_printf (scene.goal, "; At(t%u, c%u)", cell, cell);
      for (guint other = 0; other < n_cells; other++)
        if (are_beside (side, cell, other))
          g_string_append_printf (scene.start, "; Beside(c%u, c%u)", cell, other);
    }
  return finish (&scene,
                 "rel At(Thing, Thing)\nrel Gap(Thing)\nrel Beside(Thing, Thing)\n"
                 "action Slide:; t : Thing; a : Thing; b : Thing; pre At(t, a); Gap(b)"
                 "; Beside(a, b); rem At(t, a); Gap(b); add At(t, b); Gap(a)\n",
                 "Slide");
}

NornIndices
scene_list_facts (const NornCompilation *scene, const NornAllocator *allocator)
{
  const NornQuestbook *book = &scene->program->questbook;
  NornRange atoms = book->actions.at[book->inits.at[0].move.action].add;
  NornIndices facts = { 0 };

  for (uint32_t i = atoms.start; i < atoms.end; i++)
    {
      NornQuestFact fact;

      norn_atom_bind (book, &book->atoms.at[i], NULL, &fact);
      g_assert_true (norn_array_push (allocator, &facts, fact.relation));
      g_assert_true (norn_array_append (allocator, &facts, fact.objects,
                                        norn_relation_arity (book, fact.relation)));
    }
  return facts;
}
