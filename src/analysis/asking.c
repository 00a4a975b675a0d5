#include "analysis/asking.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "compiler/build.h"
#include "compiler/review.h"
#include "runtime/rules/bindings.h"

#define SETTLE_SLICE 1000000
/* A try cannot be cancelled, so each is only a few times as long as the last. */
#define FIRST_BUDGET (G_GINT64_CONSTANT (1) << 22)
#define LAST_BUDGET (G_GINT64_CONSTANT (1) << 28)

typedef struct
{
  const NornSyntax *syntax;
  const char *text;
  const char *values[NORN_MAX_SLOTS]; /* by slot, or NULL */
  GString *filled;
  guint copied; /* bytes of `text` */
} Filler;

NornStatus
norn_settle_until_cancelled (NornWorld *world, GCancellable *cancellable)
{
  NornStatus status;

  do
    status = norn_world_settle (world, SETTLE_SLICE);
  while (status == NORN_BUDGET_SPENT && !g_cancellable_is_cancelled (cancellable));
  return status;
}

static gboolean
check (const NornWorld *world, NornStatus status, GCancellable *cancellable, GError **error)
{
  norn_need_memory (status != NORN_NO_MEMORY);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;
  if (status == NORN_PAST_LIMIT || status == NORN_BUDGET_SPENT)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE,
                         status == NORN_PAST_LIMIT
                             ? _ ("That has over a million matches. Narrow it.")
                             : _ ("That is too much work. Narrow it, or ask the command line."));
  else if (status != NORN_OK)
    {
      g_autofree char *fault = norn_describe_fault (world);

      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, fault);
    }
  return status == NORN_OK;
}

void
norn_go_to_place (NornWorld *world, NornPlace place)
{
  NornPlace now = norn_world_place (world);

  if (now.branch != place.branch || now.step != place.step || norn_world_has_proposal (world))
    norn_world_seek (world, place);
}

gboolean
norn_visit_place (NornWorld *world, NornPlace place, GCancellable *cancellable, GError **error)
{
  norn_go_to_place (world, place);
  return check (world, norn_settle_until_cancelled (world, cancellable), cancellable, error);
}

GStrv
norn_clause_name_columns (const NornRequest *clause)
{
  guint32 nodes[NORN_MAX_SLOTS], count = norn_clause_list_columns (clause, nodes);
  NornPrinter printer = { &clause->values };
  GStrv names = g_new0 (char *, count + 1);
  guint unnamed = 0, numbered = 0;

  for (guint i = 0; i < count; i++)
    unnamed += clause->syntax.nodes.at[nodes[i]].kind == NORN_NODE_ANY;
  for (guint i = 0; i < count; i++)
    {
      const char *name;

      norn_print_node (&printer, &clause->syntax, NULL, nodes[i]);
      norn_need_memory ((name = norn_printer_take (&printer)) != NULL);
      names[i] =
          *name == '?' && unnamed > 1 ? g_strdup_printf ("?%u", ++numbered) : g_strdup (name);
    }
  norn_printer_free (&printer);
  return names;
}

/* Within a calculation, a sign, a fraction or dice need brackets. */
static void
fill_in (Filler *self, guint32 node, gboolean is_field)
{
  const NornNode *at = &self->syntax->nodes.at[node];
  const char *value =
      at->kind == NORN_NODE_VARIABLE || at->kind == NORN_NODE_ANY ? self->values[at->slot] : NULL;

  if (value != NULL && *value != '\0' && at->span.start >= self->copied)
    {
      gboolean is_bare = is_field || *value == '"' || strpbrk (value, "+-*/<>=") == NULL;

      g_string_append_len (self->filled, self->text + self->copied, at->span.start - self->copied);
      g_string_append_printf (self->filled, is_bare ? "%s" : "(%s)", value);
      self->copied = at->span.end;
    }
  norn_for_children (child, self->syntax, node)
    fill_in (self, child, at->kind == NORN_NODE_PATTERN);
}

char *
norn_clause_fill_in (const NornRequest *clause, const char *text, const NornGrid *matches,
                     guint row)
{
  const NornStatement *statement = clause->syntax.statements.at;
  guint32 nodes[NORN_MAX_SLOTS], count = norn_clause_list_columns (clause, nodes);
  Filler self = { &clause->syntax, text, .filled = g_string_new (NULL) };

  for (guint i = 0; i < count && norn_range_length (statement->aggregates) == 0; i++)
    self.values[clause->syntax.nodes.at[nodes[i]].slot] = norn_grid_at (matches, row, i)->text;
  fill_in (&self, statement->body, FALSE);
  return g_string_free (g_string_append (self.filled, text + self.copied), FALSE);
}

static NornGrid *
write_out (NornBindings *bindings)
{
  NornGrid *grid = norn_grid_new (bindings->rows.width);

  for (guint32 row = 0; row < bindings->rows.count; row++)
    {
      norn_grid_add_row (grid);
      for (guint column = 0; column < grid->columns; column++)
        {
          const char *text = norn_bindings_read (bindings, row, column);

          norn_need_memory (text != NULL);
          norn_grid_put (grid, column, text);
        }
    }
  return grid;
}

NornGrid *
norn_list_matches (NornWorld *world, NornPlace place, const NornRequest *clause,
                   GCancellable *cancellable, GError **error)
{
  NornBindings bindings = { 0 };
  NornStatus status = NORN_BUDGET_SPENT;
  NornGrid *grid;

  /* To borrow a tag, the rules may have to be made anew. */
  for (gint64 budget = FIRST_BUDGET;
       status == NORN_UNSETTLED || (status == NORN_BUDGET_SPENT && budget <= LAST_BUDGET);
       budget *= status == NORN_BUDGET_SPENT ? 4 : 1)
    {
      if (!norn_visit_place (world, place, cancellable, error))
        return NULL;
      status = norn_world_bind (world, clause, NORN_MAX_ROWS, budget, &bindings);
    }
  grid = check (world, status, cancellable, error) ? write_out (&bindings) : NULL;
  norn_bindings_clear (&bindings);
  return grid;
}
