#include <glib/gi18n.h>
#include <string.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/history.h"
#include "cli/output.h"

#define DEFAULT_STEPS 20

typedef struct
{
  const NornContext *context;
  NornTeller *teller;
  JsonArray *story; /* NULL if each step is printed as it is taken */
} Narration;

static void
print_lines (const char *text)
{
  for (const char *end; (end = strchr (text, '\n')) != NULL; text = end + 1)
    {
      g_autofree char *line = g_strndup (text, (gsize) (end - text));

      norn_print_text (stdout, "", line);
    }
  norn_print_text (stdout, "", text);
}

static NornExit
pass_on (const Narration *self, NornStatus status, const char *text)
{
  if (status != NORN_OK)
    return norn_conclude_telling (self->context, self->teller, status);
  if (self->story != NULL)
    json_array_add_string_element (self->story, text);
  else if (*text != '\0')
    print_lines (text);
  return NORN_EXIT_SUCCESS;
}

/* What has no text goes by its name, so that only an empty text leaves it out. */
static NornExit
tell_step (gpointer data)
{
  const Narration *self = data;
  const NornWorld *world = self->context->world;
  NornPlace place = norn_world_place (world);
  const char *deed = norn_find_deed (world, place);
  NornExit result = NORN_EXIT_SUCCESS;
  NornStatus status = NORN_OK;
  NornProse prose = { "" };
  NornMove move;

  if (deed != NULL && norn_program_read_move (norn_world_program (world), deed, &move))
    status = norn_teller_name_move (self->teller, &move, NORN_UNLIMITED, &prose);
  if (deed != NULL)
    result = pass_on (self, status, prose.is_written ? prose.text : deed);
  for (guint32 i = 0, count = norn_world_count_occurrences (world, place);
       i < count && result == NORN_EXIT_SUCCESS; i++)
    {
      status = norn_teller_tell_occurrence (self->teller, i, 0, NORN_UNLIMITED, &prose);
      result = pass_on (self, status, prose.text);
    }
  return result;
}

static void
note_ending (const NornWorld *world, gboolean narrates)
{
  fflush (stdout);
  if (norn_program_count_events (norn_world_program (world)) == 0
      && norn_program_count_quests (norn_world_program (world)) > 0)
    norn_print_note (_ ("There are no events to draw. “norn simulate” plays the quests."));
  else if (norn_world_status (world) == NORN_STALLED)
    norn_print_note (_ ("No event is eligible after step %u."), norn_world_place (world).step);
  if (narrates && norn_program_count_events (norn_world_program (world)) > 0
      && !norn_program_has_story (norn_world_program (world)))
    norn_print_note (_ ("No event has a \"text\", so the story has only their names."));
}

/* After a refusal it still prints the history up to there. */
NornExit
norn_command_run (NornContext *context)
{
  static char output_buffer[65536];
  const NornOptions *options = context->options;
  g_autoptr (JsonArray) story = options->narrate && options->json ? json_array_new () : NULL;
  Narration narration = { context, .story = story };
  NornExit result;

  /* Each write to a pipe wakes its reader, which costs as much as telling dozens of steps. */
  if (!isatty (STDOUT_FILENO))
    setvbuf (stdout, output_buffer, _IOFBF, sizeof output_buffer);
  if (options->narrate)
    narration.teller = norn_make_teller (context);
  context->after_step = options->narrate ? tell_step : NULL;
  context->listener = &narration;
  result = norn_take_steps (context, DEFAULT_STEPS);
  context->after_step = NULL;
  context->listener = NULL;
  norn_teller_free (narration.teller);
  if (options->json)
    norn_print_history_as_json (context->world, story);
  else if (!options->narrate)
    norn_print_history (context->world);
  if (!options->json)
    note_ending (context->world, options->narrate);
  if (result == NORN_EXIT_SUCCESS)
    result = norn_save_as_asked (context);
  return result == NORN_EXIT_SUCCESS ? norn_pin_as_asked (context) : result;
}
