#include "app/forecast/same-game.h"

#include "compiler/project.h"

/* It borrows them. */
static GPtrArray *
list_compiled_sources (const NornCompilation *compilation)
{
  GPtrArray *sources = g_ptr_array_new ();

  for (guint file = 0; file < compilation->sources->len; file++)
    if (!norn_is_history (norn_source_path (norn_compilation_source (compilation, file))))
      g_ptr_array_add (sources, norn_compilation_source (compilation, file));
  return sources;
}

gboolean
norn_is_same_game (const NornCompilation *one, const NornCompilation *other)
{
  g_autoptr (GPtrArray) sources = list_compiled_sources (one);
  g_autoptr (GPtrArray) others = list_compiled_sources (other);

  return one->sources == other->sources || norn_sources_equal (sources, others);
}
