/* A few letters are put in at the cursor, and the index says what they have become a part of. Where
 * the readers would drop an unfinished line, the likely endings are tried in turn. */
#include "compiler/symbols/complete.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "compiler/edits/patch.h"
#include "compiler/names.h"
#include "compiler/project.h"
#include "compiler/quests/syntax.h"
#include "compiler/rules/parser.h"
#include "compiler/symbols/candidates.h"
#include "compiler/symbols/facets.h"
#include "compiler/symbols/scan.h"
#include "runtime/rules/print.h"

#define PROBE "zq"
#define KEYWORD_RANK 2

typedef struct
{
  NornCompletion *result;
  const NornSource *source;
  const char *text;
  guint byte;
  const char *ending; /* that made the probe readable */
} Completer;

NornOffer
norn_offer_copy (const NornOffer *offer)
{
  NornOffer copy = *offer;

  copy.name = g_strdup (offer->name);
  copy.shape = g_strdup (offer->shape);
  copy.text = g_strdup (offer->text);
  copy.words = g_strdup (offer->words);
  return copy;
}

void
norn_offer_clear (NornOffer *offer)
{
  g_free (offer->name);
  g_free (offer->shape);
  g_free (offer->text);
  g_free (offer->words);
}

/* It copies the texts. `closing` comes after the cursor. */
static void
add_offer (Completer *self, NornOffer offer, const char *opening, const char *closing)
{
  offer.words = norn_name_key (offer.name);
  offer.name = g_strdup (offer.name);
  offer.shape = g_strdup (offer.shape != NULL ? offer.shape : "");
  offer.text = g_strconcat (offer.text != NULL ? offer.text : offer.name, opening, closing, NULL);
  offer.back = strlen (closing);
  g_array_append_val (self->result->offers, offer);
}

static void
add_keywords (Completer *self, const char *const *keywords, const char *after)
{
  for (; *keywords != NULL; keywords++)
    add_offer (self, (NornOffer){ (char *) *keywords, NULL, _ ("Keyword"), .rank = KEYWORD_RANK },
               after, "");
}

static void
add_functions (Completer *self)
{
  for (const NornOp *op = norn_functions; op < norn_functions + NORN_N_FUNCTIONS; op++)
    add_offer (
        self,
        (NornOffer){ (char *) norn_op_text (*op), "(…)", _ ("Function"), .rank = KEYWORD_RANK },
        "(", ")");
}

/* Whether a symbol in a text has yet to get its second #. */
static gboolean
is_open_tag (const Completer *self, const NornMention *place)
{
  const char *rest = self->text + self->byte;

  return place->notation == NORN_NOTATION_TRACERY && place->role == NORN_MENTION_TELLS
         && (*self->ending == '#' || rest[strcspn (rest, "#. \"")] == ' ');
}

static void
add_symbols (Completer *self, const NornSymbolIndex *index, const NornMention *place)
{
  g_autoptr (GArray) candidates = norn_list_candidates (index, place);
  gboolean can_call = self->text[self->byte] != '('
                      && (place->notation == NORN_NOTATION_ENTISH || place->has_brackets);

  for (guint i = 0; i < candidates->len; i++)
    {
      const NornCandidate *at = &g_array_index (candidates, NornCandidate, i);
      g_autofree char *shape = norn_symbol_write_shape (index, at->symbol);
      NornOffer offer = { at->name, shape, norn_symbol_describe_kind (index, at->symbol), at->text,
                          .rank = at->rank };

      if (can_call && g_str_equal (shape, "()"))
        add_offer (self, offer, "()", "");
      else if (can_call && (*shape == '(' || at->symbol->kind <= NORN_KIND_TAG))
        add_offer (self, offer, "(", ")");
      else
        add_offer (self, offer, is_open_tag (self, place) ? "#" : "", "");
    }
}

static gboolean
starts_line (const Completer *self, guint byte, guint *out_indent)
{
  guint line = norn_source_line_start (self->source, norn_source_line (self->source, byte));

  *out_indent = byte - line;
  return line + strspn (self->text + line, " \t") >= byte;
}

static void
complete_mention (Completer *self, const NornSymbolIndex *index, const NornMention *place)
{
  static const char *const statements[] = { "ergo", "roll", "draw", "shuffle", "verify", NULL };
  gboolean is_new_name = place->role == NORN_MENTION_DEFINES && place->kind > NORN_KIND_CONSTANT
                         && !norn_source_is_translation (self->source);
  guint indent;

  if (is_new_name
      || (place->role == NORN_MENTION_DEFINES && place->notation == NORN_NOTATION_QUEST))
    return;
  self->result->start = place->start;
  if (place->is_quoted)
    self->result->extra = place->end - self->byte - strlen (PROBE) - strlen (self->ending);
  add_symbols (self, index, place);
  if (place->notation != NORN_NOTATION_ENTISH || place->is_quoted)
    return;
  if (place->kind == NORN_KIND_RELATION && place->role != NORN_MENTION_READS && !place->is_in_json
      && starts_line (self, place->start, &indent))
    add_keywords (self, statements, " ");
  else
    add_functions (self);
}

/* A key that has no value yet gets a blank one. */
static void
complete_key (Completer *self, const NornStrayKey *key)
{
  const char *rest = self->text + self->byte;
  const char *end = norn_skip_ascii_name (rest), *after = *end == '"' ? end + 1 : rest;
  gboolean has_value = after[strspn (after, " \t")] == ':';

  self->result->start = key->span.start + 1;
  self->result->extra = g_utf8_strlen (rest, after - rest);
  for (const NornScannedMember *member = key->members; member->name != NULL; member++)
    if (!(key->used >> (member - key->members) & 1))
      {
        const char *blank = member->blank;
        g_autofree char *opening =
            has_value ? g_strdup ("\"") : g_strdup_printf ("\": %.1s", blank);

        add_offer (self, (NornOffer){ (char *) member->name, NULL, _ ("Key") }, opening,
                   has_value || *blank == '\0' ? "" : blank + 1);
      }
}

static const NornStrayKey *
find_stray_key (const NornSymbolIndex *index, guint file, guint byte)
{
  const GArray *keys = ((const NornIndexParts *) index)->stray_keys;

  for (guint i = 0; i < keys->len; i++)
    {
      const NornStrayKey *key = &g_array_index (keys, NornStrayKey, i);

      if (key->span.file == file && key->span.start < byte && byte < key->span.end)
        return key;
    }
  return NULL;
}

/* Of all the sources, or only of the one, which is quicker. */
static NornSymbolIndex *
probe (const Completer *self, const GPtrArray *sources)
{
  g_autoptr (NornPatch) patch = norn_patch_new ();
  g_autofree char *text = g_strconcat (PROBE, self->ending, NULL);
  g_autoptr (GPtrArray) alone = g_ptr_array_new (), patched = NULL;

  g_ptr_array_add (alone, (gpointer) self->source);
  norn_patch_replace (patch, self->source, self->byte, self->byte, text);
  patched = norn_patch_apply_to_all (patch, sources != NULL ? sources : alone);
  return norn_symbol_index_new (patched);
}

static gboolean
find_ending (Completer *self, const char *const *endings)
{
  for (; (self->ending = *endings) != NULL; endings++)
    {
      g_autoptr (NornSymbolIndex) index = probe (self, NULL);

      if (norn_symbol_index_at (index, 0, self->byte + 1) != NULL
          || find_stray_key (index, 0, self->byte) != NULL)
        return TRUE;
    }
  return FALSE;
}

static void
complete_first_word (Completer *self, gboolean is_script)
{
  guint start = self->byte, indent;

  while (start > 0 && (g_ascii_isalnum (self->text[start - 1]) || self->text[start - 1] == '_'))
    start--;
  if (!starts_line (self, start, &indent))
    return;
  self->result->start = start;
  if (indent == 0 && !is_script)
    add_keywords (self, norn_quest_keywords, " ");
  else if (!is_script)
    {
      add_keywords (self, norn_action_sections, " ");
      add_keywords (self, norn_quest_sections, ":");
    }
  else
    {
      add_keywords (self, indent == 0 ? norn_script_sections : norn_script_commands,
                    indent == 0 ? ":" : " ");
      add_keywords (self, indent == 0 ? norn_script_handlers : norn_script_blocks, " ");
    }
}

NornCompletion *
norn_completion_new (GPtrArray *sources, guint file, guint byte)
{
  static const char *const of_json[] = { "", "#", "\":0,\"", "#\"", NULL };
  static const char *const of_quests[] = { "", ")", "()", NULL };
  static const char *const of_rules[] = { "", NULL };
  const NornSource *source = g_ptr_array_index (sources, file);
  const char *path = norn_source_path (source);
  Completer self = { g_new0 (NornCompletion, 1), source, norn_source_text (source), byte };

  *self.result = (NornCompletion){ byte, 0, g_array_new (FALSE, FALSE, sizeof (NornOffer)) };
  g_array_set_clear_func (self.result->offers, (GDestroyNotify) norn_offer_clear);
  if (find_ending (&self, norn_has_rules (path)    ? of_rules
                          : norn_has_quests (path) ? of_quests
                                                   : of_json))
    {
      g_autoptr (NornSymbolIndex) index = probe (&self, sources);
      const NornMention *place = norn_symbol_index_at (index, file, byte + 1);
      const NornStrayKey *key = find_stray_key (index, file, byte);

      if (place != NULL && place->start <= byte)
        complete_mention (&self, index, place);
      else if (key != NULL)
        complete_key (&self, key);
    }
  if (norn_has_quests (path))
    complete_first_word (&self, norn_language_of (path) == NORN_LANGUAGE_SCRIPT);
  return self.result;
}

void
norn_completion_free (NornCompletion *completion)
{
  g_array_unref (completion->offers);
  g_free (completion);
}

/* Whether `words` begins with `typed`, with no regard to the spaces of either. */
static gboolean
begins_with (const char *words, const char *typed)
{
  for (; *(typed += *typed == ' ') != '\0'; words++, typed++)
    if (*(words += *words == ' ') != *typed)
      return FALSE;
  return TRUE;
}

/* Less is better, and G_MAXUINT is no match. */
static guint
score (const NornOffer *offer, const char *typed, const char *words)
{
  if (begins_with (offer->words, words))
    return 2 * offer->rank + !g_str_has_prefix (offer->name, typed);
  for (const char *word = offer->words; (word = strchr (word, ' ')) != NULL;)
    if (begins_with (++word, words))
      return 2 * (offer->rank + KEYWORD_RANK + 1);
  return G_MAXUINT;
}

GPtrArray *
norn_completion_match (const NornCompletion *completion, const char *typed, guint limit)
{
  GPtrArray *best = g_ptr_array_new ();
  g_autoptr (GArray) scores = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autofree char *words = norn_name_key (typed += strspn (typed, "\\\""));

  for (guint i = 0; i < completion->offers->len; i++)
    {
      NornOffer *offer = &g_array_index (completion->offers, NornOffer, i);
      guint points = score (offer, typed, words), place = best->len;

      while (points != G_MAXUINT && place > 0 && g_array_index (scores, guint, place - 1) > points)
        place--;
      if (points == G_MAXUINT || place == limit)
        continue;
      g_ptr_array_insert (best, (gint) place, offer);
      g_array_insert_val (scores, place, points);
      g_ptr_array_set_size (best, (gint) MIN (best->len, limit));
      g_array_set_size (scores, best->len);
    }
  return best;
}
