#include "app/play/voice.h"

#include <glib/gi18n.h>

#include "app/widgets/drawing.h"
#include "compiler/build.h"
#include "compiler/lookup.h"
#include "compiler/quests/lookup.h"

#define NAME_BUDGET 1000000

typedef NornStatus (*Namer) (NornTeller *teller, gconstpointer subject, NornProse *out_prose);

NornVoice
norn_voice_new (NornHeldWorld *held, const char *language, GCancellable *cancellable)
{
  NornVoice self = { held, held->world, held->compilation->program, .cancellable = cancellable };
  guint32 found = norn_program_find_language (self.program, language);

  norn_need_memory (norn_teller_new (self.world, &self.teller) == NORN_OK);
  if (found != NORN_NONE)
    norn_need_memory (norn_teller_set_language (self.teller, found) == NORN_OK);
  return self;
}

void
norn_voice_clear (NornVoice *self)
{
  norn_teller_free (self->teller);
}

void
norn_voice_go_to (NornVoice *self, NornPlace place)
{
  norn_go_to_place (self->world, place);
}

NornTelling *
norn_voice_tell (NornVoice *self, NornAsking asking)
{
  NornTelling *telling = NULL;

  while (telling == NULL && !g_cancellable_is_cancelled (self->cancellable))
    telling = norn_telling_new (self->held, self->teller, asking, 0);
  return telling;
}

static char *
capitalize (const char *whole)
{
  g_autofree char *text = norn_shorten (whole);
  char first[8] = "";

  if (*text == '\0')
    return g_steal_pointer (&text);
  g_unichar_to_utf8 (g_unichar_totitle (g_utf8_get_char (text)), first);
  return g_strconcat (first, g_utf8_next_char (text), NULL);
}

/* NULL if it has no words for it. */
static char *
name (NornVoice *self, Namer namer, gconstpointer subject)
{
  NornProse prose;
  NornStatus status = namer (self->teller, subject, &prose);

  if (status == NORN_UNSETTLED
      && norn_settle_until_cancelled (self->world, self->cancellable) == NORN_OK)
    status = namer (self->teller, subject, &prose);
  return status == NORN_OK && prose.length > 0 ? capitalize (prose.text) : NULL;
}

static NornStatus
name_word (NornTeller *teller, gconstpointer word, NornProse *out_prose)
{
  return norn_teller_name (teller, word, NAME_BUDGET, out_prose);
}

static NornStatus
name_move (NornTeller *teller, gconstpointer move, NornProse *out_prose)
{
  return norn_teller_name_move (teller, move, NAME_BUDGET, out_prose);
}

static NornStatus
name_play (NornTeller *teller, gconstpointer play, NornProse *out_prose)
{
  return norn_teller_name_play (teller, play, NAME_BUDGET, out_prose);
}

static NornStatus
name_quest (NornTeller *teller, gconstpointer quest, NornProse *out_prose)
{
  return norn_teller_name_quest (teller, *(const guint32 *) quest, NAME_BUDGET, out_prose);
}

static NornStatus
name_fact (NornTeller *teller, gconstpointer fact, NornProse *out_prose)
{
  return norn_teller_name_quest_fact (teller, fact, NAME_BUDGET, out_prose);
}

char *
norn_voice_name (NornVoice *self, const char *word)
{
  char *text = name (self, name_word, word);

  return text != NULL ? text : capitalize (word);
}

char *
norn_voice_name_move (NornVoice *self, const NornMove *move)
{
  char *text = name (self, name_move, move);

  return text != NULL ? text : norn_move_text (self->program, move);
}

char *
norn_voice_name_play (NornVoice *self, const NornPlay *play)
{
  char *text = name (self, name_play, play);

  return text != NULL ? text : norn_play_text (self->program, play);
}

char *
norn_voice_name_quest (NornVoice *self, guint32 quest)
{
  char *text = name (self, name_quest, &quest);

  return text != NULL ? text : norn_quest_text (self->program, quest);
}

char *
norn_voice_name_fact (NornVoice *self, const NornQuestFact *fact)
{
  char *text = name (self, name_fact, fact);

  return text != NULL ? text : norn_quest_fact_text (self->program, fact);
}

char *
norn_voice_read_clock (NornVoice *self)
{
  const char *clock = norn_program_clock (self->program);
  g_autofree char *unit = clock != NULL ? norn_voice_name (self, clock) : NULL;

  if (clock == NULL)
    return NULL;
  /* Translators: a clock's name and its reading, as in "Year 12". */
  return g_strdup_printf (C_ ("clock", "%s %.15g"), unit,
                          norn_world_time (self->world, norn_world_place (self->world)));
}
