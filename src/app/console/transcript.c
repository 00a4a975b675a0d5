#include "app/console/transcript.h"

#include <glib/gi18n.h>

#include "app/model/contents.h"
#include "app/model/step-changes.h"
#include "app/model/step-text.h"
#include "compiler/build.h"

void
norn_transcribe (const NornTranscript *self, NornPrinted line)
{
  self->print (self->data, &line);
}

void
norn_transcribe_text (const NornTranscript *self, NornPrintKind kind, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  norn_transcribe (self, (NornPrinted){ kind, text });
}

void
norn_transcribe_rest (const NornTranscript *self, guint count)
{
  if (count > NORN_TRANSCRIPT_MAX_LINES)
    norn_transcribe_text (self, NORN_PRINT_NOTE, _ ("and %u more, %u in all"),
                          count - NORN_TRANSCRIPT_MAX_LINES, count);
}

void
norn_transcribe_step (const NornTranscript *self, const NornWorld *world)
{
  NornPlace place = norn_world_place (world);
  NornStepInfo step = norn_world_step_info (world, place);
  g_autofree char *summary =
      step.event != NORN_NONE ? norn_step_title (world, step) : norn_step_count_text (world, place);
  g_autofree char *title = g_strdup_printf (_ ("Step %u: %s"), place.step,
                                            summary != NULL ? summary : _ ("no fact came or went"));
  g_autofree char *cast = norn_step_cast_text (world, place);
  guint count;
  g_autoptr (GArray) changes =
      norn_list_step_changes (world, place, NORN_TRANSCRIPT_MAX_LINES, &count);

  norn_transcribe (self, (NornPrinted){ NORN_PRINT_NOTE, title, cast });
  for (guint i = 0; i < changes->len; i++)
    {
      const NornStepChange *change = &g_array_index (changes, NornStepChange, i);

      norn_transcribe (
          self,
          (NornPrinted){ change->is_new_number ? NORN_PRINT_ANSWER
                         : change->went        ? NORN_PRINT_WENT
                                               : NORN_PRINT_CAME,
                         change->text,
                         .clause = change->kind == NORN_CHANGE_OF_RULES ? change->text : NULL,
                         .subject = change->kind == NORN_CHANGE_OF_QUESTS ? change->text : NULL,
                         .tag = change->tag, .label = change->label });
    }
  if (changes->len < MIN (count, NORN_TRANSCRIPT_MAX_LINES))
    norn_transcribe_text (self, NORN_PRINT_NOTE, _ ("The World pane lists them."));
  else
    norn_transcribe_rest (self, count);
}

void
norn_transcribe_facts (const NornTranscript *self, NornFacts *facts)
{
  guint count = norn_facts_count (facts), results = norn_facts_count_results (facts);

  for (guint i = 0; i < MIN (count, NORN_TRANSCRIPT_MAX_LINES); i++)
    {
      const char *text = norn_facts_read (facts, i).text;

      norn_need_memory (text != NULL);
      norn_transcribe (self, (NornPrinted){ NORN_PRINT_ANSWER, text, .clause = text });
    }
  norn_transcribe_rest (self, count);
  for (guint i = 0; i < MIN (results, NORN_TRANSCRIPT_MAX_LINES); i++)
    {
      const char *text = norn_facts_read_result (facts, i);

      norn_need_memory (text != NULL);
      norn_transcribe (self, (NornPrinted){ NORN_PRINT_ANSWER, text });
    }
  norn_transcribe_rest (self, results);
}

void
norn_transcribe_help (const NornTranscript *self, const NornCompilation *compilation)
{
  static const char *const quest_topics[][2] = {
    { "Walk(town, forest)", N_ ("Apply a move, as a step") },
    { "FindTheKey    At(hero, town)", N_ ("Show a quest’s plan, or check a fact") },
    { "why FindTheKey", N_ ("Explain a quest, a move or a fact") },
  };
  static const char *const topics[][2] = {
    { "has(Ann, Rope)    ~has(Ann, Rope)", N_ ("State or withdraw a fact, as a step") },
    { "roll hit(Ann, ?)    draw Deck    shuffle Deck", N_ ("Roll dice or use a deck, as a step") },
    { "? has(Ann, x)    ergo has(Ann, Rope)", N_ ("List what matches, or check a claim") },
    { "why has(Ann, Rope)", N_ ("Explain why it holds, or why not") },
    { "watch has(Ann, x)", N_ ("Follow its matches in a table and a chart") },
    { "odds 2d6+1", N_ ("Draw the chances of dice") },
    { "safe(x) :- has(x, Rope)", N_ ("Try a rule in this window, without saving it") },
    { "rules    forget 2    forget", N_ ("List those rules, or take out one or all") },
    { "clear", N_ ("Empty the console. Tab completes, Up recalls, and Escape stops slow work") },
  };

  for (guint i = 0; i < G_N_ELEMENTS (topics); i++)
    norn_transcribe (self, (NornPrinted){ NORN_PRINT_ANSWER, topics[i][0], _ (topics[i][1]) });
  if (norn_contains_event_files (compilation))
    norn_transcribe (self, (NornPrinted){ NORN_PRINT_ANSWER, "step    force Storm",
                                          _ ("Draw an event, or make one occur") });
  if (norn_contains_event_files (compilation) && compilation->program->has_rounds)
    norn_transcribe (
        self,
        (NornPrinted){ NORN_PRINT_ANSWER, "round    Famine(Tau)    Sell(Food, Tau)",
                       _ ("End the round, force a storyline’s event, or make a player’s move") });
  /* Last, since the end is what stays in view. */
  for (guint i = 0; norn_contains_quests (compilation) && i < G_N_ELEMENTS (quest_topics); i++)
    norn_transcribe (
        self, (NornPrinted){ NORN_PRINT_ANSWER, quest_topics[i][0], _ (quest_topics[i][1]) });
}
