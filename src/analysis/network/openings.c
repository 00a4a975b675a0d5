#include "analysis/network/openings.h"

static void
fill_cells (const NornProgram *program, guint32 ruleset, NornCell *cells, guint32 count)
{
  NornRange state = program->rulesets.at[ruleset].starting_state;

  for (guint32 i = state.start; i < state.end; i++)
    {
      cells[program->starting_state.at[i].tag].count = count;
      cells[program->starting_state.at[i].fact].count = count;
    }
}

static void
try_event (const NornProgram *program, const NornEvent *event, const NornStore *store, bool *met)
{
  for (guint32 i = event->preconditions.start; i < event->preconditions.end; i++)
    met[i] = program->tests.at[i].kind == NORN_TEST_CLAUSE
             || norn_test_holds (&program->tests.at[i], store, NORN_MAIN_LENS);
}

bool *
norn_network_try_openings (const NornProgram *program)
{
  guint32 terms = program->catalog.terms.count;
  g_autofree NornCell *cells = g_new0 (NornCell, terms);
  bool *met = g_new0 (bool, program->tests.count);
  NornStore store = { cells, terms, terms };

  for (guint32 ruleset = 0; ruleset < program->rulesets.count; ruleset++)
    {
      NornRange events = program->rulesets.at[ruleset].events;

      fill_cells (program, ruleset, cells, 1);
      for (guint32 i = events.start; i < events.end; i++)
        if (program->events.at[i].ruleset == ruleset)
          try_event (program, &program->events.at[i], &store, met);
      fill_cells (program, ruleset, cells, 0);
    }
  return met;
}

static void
link_opening (NornNetwork *network, guint32 node, guint32 event, const bool *met)
{
  NornRange tests = network->program->events.at[event].preconditions;

  while (met != NULL && tests.start < tests.end && met[tests.start])
    tests.start++;
  if (tests.start == tests.end)
    g_array_append_val (network->links,
                        ((NornLink){ node, event, NORN_LINK_ENABLES, NORN_NONE, NORN_NONE, true }));
}

void
norn_network_link_openings (NornNetwork *network)
{
  const NornProgram *program = network->program;
  g_autofree bool *met = program->rulesets.count > 1 ? norn_network_try_openings (program) : NULL;

  for (guint32 node = network->n_events; node < network->n_nodes; node++)
    if (norn_network_node_is (network, node, NORN_JUNCTION_BEGINNING))
      for (NornRange events =
               program->rulesets.at[norn_network_node_ruleset (network, node)].events;
           events.start < events.end; events.start++)
        link_opening (network, node, events.start, met);
}
