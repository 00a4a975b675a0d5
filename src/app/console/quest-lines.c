#include "app/console/quest-lines.h"

#include <glib/gi18n.h>
#include <string.h>

#include "app/model/contents.h"
#include "app/model/quest-news.h"
#include "compiler/build.h"
#include "compiler/language.h"

gboolean
norn_could_be_entish (const char *line)
{
  gunichar first = g_utf8_get_char (line);

  return first != '[' && (g_unichar_islower (first) || !g_unichar_isalpha (first));
}

gboolean
norn_read_quest_line (NornPlayback *playback, const char *line, NornQuestSubject *out_subject,
                      GError **error)
{
  const NornCompilation *compilation = norn_playback_get_compilation (playback);
  g_autoptr (GError) fault = NULL;

  if (!norn_contains_quests (compilation)
      || (norn_could_be_entish (line)
          && (norn_contains_rules (compilation) || strstr (line, ":-"))))
    return FALSE;
  if (norn_look_up_quest_subject (compilation->program, line, out_subject, &fault))
    return TRUE;
  if (norn_could_be_entish (line) && g_error_matches (fault, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    return FALSE;
  g_propagate_error (error, g_steal_pointer (&fault));
  return TRUE;
}

void
norn_select_quest_subject (NornPlayback *playback, const NornQuestSubject *subject)
{
  if (subject->kind == NORN_DECLARED_QUEST)
    norn_playback_select_quest (playback, subject->quest);
  else if (subject->kind == NORN_DECLARED_ACTION)
    norn_playback_select_move (playback, &subject->move);
  else
    norn_playback_select_quest_fact (playback, &subject->fact);
}

static void
transcribe_quest (const NornTranscript *self, const NornWorld *world, guint32 quest)
{
  const NornProgram *program = norn_world_program (world);
  NornStanding standing = norn_world_standing (world, quest);
  g_autofree char *name = norn_quest_text (program, quest);
  g_autofree char *text =
      norn_news_text (world, &(NornQuestNews){ quest, { .goal = NORN_NONE }, standing });

  if (norn_world_quest_waits (world, quest))
    {
      norn_transcribe_text (self, NORN_PRINT_NOTE, _ ("%s is still being planned."), name);
      return;
    }
  norn_transcribe (self, (NornPrinted){ NORN_PRINT_ANSWER, text,
                                        norn_grounds_text (standing.grounds), .subject = name });
  for (guint32 i = 0; i < MIN (standing.plan.length, NORN_TRANSCRIPT_MAX_LINES); i++)
    {
      NornMove move = norn_world_plan_move (world, standing.plan, i);
      g_autofree char *written = norn_move_text (program, &move);

      norn_transcribe (self, (NornPrinted){ NORN_PRINT_ANSWER, written, .subject = written });
    }
  norn_transcribe_rest (self, standing.plan.length);
}

static void
transcribe_refusal (const NornTranscript *self, const NornWorld *world, const NornMove *move)
{
  g_autofree char *text = norn_move_text (norn_world_program (world), move);
  NornReason *reason;
  guint count = 0;

  norn_need_memory (norn_why_move (world, move, norn_translate, &reason) == NORN_OK);
  norn_transcribe (self, (NornPrinted){ NORN_PRINT_ERROR, reason->text, .subject = text });
  for (const NornReason *part = reason->first_child; part != NULL; part = part->next)
    if (!part->holds && count++ < NORN_TRANSCRIPT_MAX_LINES)
      norn_transcribe (self,
                       (NornPrinted){ NORN_PRINT_FAILS, part->text,
                                      part->first_child != NULL ? part->first_child->text : NULL,
                                      .subject = text });
  norn_transcribe_rest (self, count);
  norn_reason_free (world, reason);
}

void
norn_transcribe_quest_subject (const NornTranscript *self, const NornWorld *world,
                               const NornQuestSubject *subject)
{
  if (subject->kind == NORN_DECLARED_QUEST)
    transcribe_quest (self, world, subject->quest);
  else if (subject->kind == NORN_DECLARED_ACTION)
    transcribe_refusal (self, world, &subject->move);
  else
    {
      g_autofree char *text = norn_quest_fact_text (norn_world_program (world), &subject->fact);
      gboolean holds = norn_world_has_quest_fact (world, &subject->fact);

      norn_transcribe (self, (NornPrinted){ holds ? NORN_PRINT_HOLDS : NORN_PRINT_FAILS,
                                            holds ? _ ("Holds") : _ ("Fails"), .subject = text });
    }
}

void
norn_transcribe_quest_news (const NornTranscript *self, const NornWorld *world)
{
  g_autoptr (GArray) told = g_array_new (FALSE, FALSE, sizeof (NornQuestNews));

  norn_list_quest_news (world, norn_world_place (world), told);
  for (guint i = 0; i < MIN (told->len, NORN_TRANSCRIPT_MAX_LINES); i++)
    {
      const NornQuestNews *news = &g_array_index (told, NornQuestNews, i);
      g_autofree char *text = norn_news_text (world, news);
      g_autofree char *name = norn_quest_text (norn_world_program (world), news->quest);
      NornPrintKind kind = news->after.status == NORN_QUEST_DONE          ? NORN_PRINT_HOLDS
                           : news->after.status == NORN_QUEST_UNREACHABLE ? NORN_PRINT_FAILS
                                                                          : NORN_PRINT_ANSWER;

      norn_transcribe (self, (NornPrinted){ kind, text, .subject = name });
    }
  norn_transcribe_rest (self, told->len);
}
