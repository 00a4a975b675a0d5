#include <glib/gi18n.h>

#include "cli/command.h"
#include "cli/output.h"
#include "compiler/lookup.h"
#include "compiler/quests/lookup.h"

/* A longer move does not push all the names aside. */
#define MAX_ALIGNED_COLUMNS 40

typedef struct
{
  char *text, *name;
  NornPlay *play; /* NULL for an action */
  NornMove move;
} Choice;

typedef struct
{
  const NornProgram *program;
  GArray *choices;
} Menu;

static void
clear_choice (gpointer data)
{
  Choice *choice = data;

  g_free (choice->text);
  g_free (choice->name);
  g_free (choice->play);
}

static bool
add_play (void *data, const NornPlay *play)
{
  Menu *self = data;
  Choice choice = { norn_play_text (self->program, play), NULL,
                    norn_play_copy (self->program, play) };

  g_array_append_val (self->choices, choice);
  return true;
}

static bool
add_move (void *data, const NornMove *move)
{
  Menu *self = data;

  g_array_append_val (self->choices,
                      ((Choice){ norn_move_text (self->program, move), .move = *move }));
  return true;
}

static gint
compare_choices (gconstpointer a, gconstpointer b, gpointer data)
{
  return strcmp (((const Choice *) a)->text, ((const Choice *) b)->text);
}

/* Plays and then actions, each in source order. */
static NornStatus
list_choices (NornWorld *world, GArray *choices)
{
  Menu menu = { norn_world_program (world), choices };
  NornStatus status = NORN_OK;
  gint64 budget = NORN_UNLIMITED;

  for (guint32 event = 0; event < menu.program->events.count && status == NORN_OK; event++)
    if (norn_program_event_trigger (menu.program, event) == NORN_TRIGGER_PLAYER)
      status = norn_world_visit_plays (world, event, &budget, add_play, &menu);
  for (guint32 action = 0; action < menu.program->questbook.actions.count && status == NORN_OK;
       action++)
    {
      guint first = choices->len;

      if (!norn_action_is_init (world, action))
        status = norn_world_visit_moves (world, action, &budget, add_move, &menu);
      if (choices->len > first)
        g_qsort_with_data (&g_array_index (choices, Choice, first), (gint) (choices->len - first),
                           sizeof (Choice), compare_choices, NULL);
    }
  return status;
}

static NornExit
name_choices (const NornContext *context, GArray *choices)
{
  NornTeller *teller = norn_make_teller (context);
  NornStatus status = NORN_OK;
  NornExit result;

  for (guint i = 0; i < choices->len && status == NORN_OK; i++)
    {
      Choice *choice = &g_array_index (choices, Choice, i);
      NornProse prose;

      status = choice->play != NULL
                   ? norn_teller_name_play (teller, choice->play, NORN_UNLIMITED, &prose)
                   : norn_teller_name_move (teller, &choice->move, NORN_UNLIMITED, &prose);
      choice->name = g_strdup (prose.text);
    }
  result = norn_conclude_telling (context, teller, status);
  norn_teller_free (teller);
  return result;
}

static void
print_json (const NornWorld *world, const GArray *choices)
{
  g_autoptr (JsonBuilder) builder = norn_begin_json ();

  norn_add_int (builder, "seed", (gint64) norn_world_config (world).seed);
  norn_add_number (builder, "time", norn_world_time (world, norn_world_place (world)));
  norn_add_boolean (builder, "ended", norn_world_status (world) == NORN_ENDED);
  json_builder_begin_array (json_builder_set_member_name (builder, "moves"));
  for (guint i = 0; i < choices->len; i++)
    {
      const Choice *choice = &g_array_index (choices, Choice, i);

      norn_add_string (json_builder_begin_object (builder), "move", choice->text);
      norn_add_string (builder, "name", choice->name);
      norn_add_string (builder, "kind", choice->play != NULL ? "play" : "action");
      json_builder_end_object (builder);
    }
  json_builder_end_array (builder);
  norn_print_json (builder);
}

static void
print_table (const NornWorld *world, const GArray *choices)
{
  guint width = 0;

  for (guint i = 0; i < choices->len; i++)
    width = MAX (width, norn_count_columns (g_array_index (choices, Choice, i).text));
  width = MIN (width, MAX_ALIGNED_COLUMNS);
  for (guint i = 0; i < choices->len; i++)
    {
      const Choice *choice = &g_array_index (choices, Choice, i);

      norn_print_line (stdout, "%s%*s  %s", choice->text,
                       (int) (width - MIN (width, norn_count_columns (choice->text))), "",
                       choice->name);
    }
  if (choices->len == 0)
    norn_print_note (norn_world_status (world) == NORN_ENDED
                         ? _ ("The history has ended.")
                         : _ ("No play or action is legal now."));
}

NornExit
norn_command_moves (NornContext *context)
{
  g_autoptr (GArray) choices = g_array_new (FALSE, FALSE, sizeof (Choice));
  NornExit result = norn_take_steps (context, 0);

  g_array_set_clear_func (choices, clear_choice);
  if (result == NORN_EXIT_SUCCESS && norn_world_status (context->world) != NORN_ENDED)
    result = norn_conclude (context->world, list_choices (context->world, choices));
  if (result == NORN_EXIT_SUCCESS)
    result = name_choices (context, choices);
  if (result == NORN_EXIT_SUCCESS)
    (context->options->json ? print_json : print_table) (context->world, choices);
  return result;
}
