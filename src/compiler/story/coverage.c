/* Compares a translation with the sources. What it lacks is only what a player could come to read
 * in their words, so it need not have a symbol that it has no use for. */
#include <glib/gi18n-lib.h>

#include "compiler/nearest.h"
#include "compiler/story/writing.h"

#define MAX_LISTED 40

typedef enum
{
  TEXTS,
  SYMBOLS,
  NAMES,
  N_SECTIONS
} Section;

typedef struct
{
  GString *keys;
  guint count;
} Lack;

static gboolean
has_letters (const char *text, NornRange bytes)
{
  for (const char *at = text + bytes.start; at < text + bytes.end; at = g_utf8_next_char (at))
    if (g_unichar_isalpha (g_utf8_get_char (at)))
      return TRUE;
  return FALSE;
}

static gboolean
needs_conjunction (const NornStoryNode *node)
{
  return node->kind == NORN_STORY_LIST && node->words.start == node->words.end;
}

/* One that only leads to symbols serves any language. */
static gboolean
has_own_words (const NornGrammar *grammar, const NornStoryText *text)
{
  for (NornRange left = norn_story_nodes (grammar, text); left.start < left.end; left.start++)
    {
      const NornStoryNode *node = &grammar->nodes.at[left.start];

      if (needs_conjunction (node) || norn_modifier_is_english (node->kind)
          || (node->kind == NORN_STORY_WORDS && has_letters (grammar->words.at, node->words)))
        return TRUE;
    }
  return FALSE;
}

static void
add_key (Lack *lack, const char *key)
{
  if (++lack->count <= MAX_LISTED)
    g_string_append_printf (lack->keys, "%s“%s”", lack->count > 1 ? ", " : "", key);
  else if (lack->count == MAX_LISTED + 1)
    g_string_append (lack->keys, ", …");
}

/* As it is written, with any parameters. */
static char *
copy_key (const NornBuild *build, const NornStoryText *text)
{
  NornSpan span = norn_story_locate_key (build, text);

  return g_strndup (norn_source_text (norn_build_source (build, span.file)) + span.start + 1,
                    span.end - span.start - 2);
}

static void
add_lacking (const NornBuild *build, const NornStoryText *text, Lack *lacks)
{
  gboolean is_name = text->role >= NORN_NAME_OF_CONSTANT;
  g_autofree char *key = NULL;

  if (text->role == NORN_TEXT_OF_SYMBOL)
    key = g_strdup (norn_story_symbol_name (build, text->symbol));
  else
    key =
        is_name ? copy_key (build, text) : norn_story_name_text (build, text->event, text->outcome);
  add_key (&lacks[text->role == NORN_TEXT_OF_SYMBOL ? SYMBOLS : is_name ? NAMES : TEXTS], key);
}

/* Those that the sources give no name either, so that they would read as they are spelt. */
static void
add_unnamed (NornBuild *build, const NornFlow *flow, guint32 language, const gboolean *is_told,
             Lack *lack)
{
  const NornProgram *program = build->program;
  g_auto (NornNameSet) told = norn_story_find_told_names (build, flow, language, is_told);

  for (NornSymbol name = 0; name < program->catalog.symbols.count; name++)
    if (norn_name_set_has (&told, name)
        && norn_grammar_text (&program->grammar, language, NORN_NAME_OF_CONSTANT, name) == NORN_NONE
        && has_letters (norn_build_text (build, name),
                        (NornRange){ 0, norn_catalog_length (&program->catalog, name) }))
      add_key (lack, norn_build_text (build, name));
}

static void
report_lack (NornBuild *build, const NornTongue *tongue, Section section, const Lack *lack)
{
  static const char *const keys[] = { "text", "grammar", "names" };
  g_autofree char *repair = g_strdup_printf (
      _ ("Add what is missing under \"%s\". Until then, the sources’ own words are told."),
      keys[section]);
  const char *format =
      section == TEXTS ? g_dngettext (GETTEXT_PACKAGE, "The language “%s” lacks %u text: %s",
                                      "The language “%s” lacks %u texts: %s", lack->count)
      : section == SYMBOLS ? g_dngettext (GETTEXT_PACKAGE, "The language “%s” lacks %u symbol: %s",
                                          "The language “%s” lacks %u symbols: %s", lack->count)
                           : g_dngettext (GETTEXT_PACKAGE, "The language “%s” lacks %u name: %s",
                                          "The language “%s” lacks %u names: %s", lack->count);

  if (lack->count > 0)
    norn_warning (&build->diagnostics, tongue->span, repair, format,
                  norn_build_text (build, tongue->code), lack->count, lack->keys->str);
}

static gboolean
is_joint (const char *name)
{
  return g_str_equal (name, NORN_COMMA) || g_str_equal (name, NORN_CONJUNCTION);
}

/* Nothing leads to it, and the sources have none of its name. */
static void
report_stale_symbol (NornBuild *build, const NornStoryText *text, const gboolean *is_told)
{
  const NornGrammar *grammar = &build->program->grammar;
  const char *name = norn_story_symbol_name (build, text->symbol);
  NornSpan span = norn_story_locate_key (build, text);
  g_autofree char *repair = NULL;
  NornNearest nearest;

  if (is_joint (name)
      || norn_grammar_text (grammar, 0, NORN_TEXT_OF_SYMBOL, text->symbol) != NORN_NONE)
    return;
  norn_nearest_init (&nearest, name, &build->diagnostics.suggestion_budget);
  for (guint32 i = 0; i < grammar->texts.count; i++)
    if (is_told[i] && grammar->texts.at[i].language == 0 && grammar->texts.at[i].symbol != NORN_NONE
        && !norn_nearest_offer (&nearest,
                                norn_story_symbol_name (build, grammar->texts.at[i].symbol)))
      break;
  repair = norn_nearest_repair (&nearest, _ ("Remove it, or give it the new name."));
  norn_warning (&build->diagnostics, span, repair, _ ("This symbol is stale: nothing tells “%s”"),
                name);
  norn_story_offer_key (build, span, nearest.best);
}

/* Returns whether the text makes a list. */
static gboolean
check_modifiers (NornBuild *build, const NornStoryText *text)
{
  const NornGrammar *grammar = &build->program->grammar;
  gboolean has_list = FALSE;

  for (NornRange left = norn_story_nodes (grammar, text); left.start < left.end; left.start++)
    {
      const NornStoryNode *node = &grammar->nodes.at[left.start];

      has_list |= needs_conjunction (node);
      if (norn_modifier_is_english (node->kind))
        norn_warning (&build->diagnostics, node->span,
                      _ ("Give the word \"forms\", and ask for one as in “#beast.form(plural)#”."),
                      _ ("This modifier knows only English, so it does nothing here"));
    }
  return has_list;
}

void
norn_story_check_coverage (NornBuild *build, const NornFlow *flow, guint32 language,
                           const gboolean *is_told)
{
  const NornGrammar *grammar = &build->program->grammar;
  const NornTongue *tongue = norn_grammar_tongue (grammar, language);
  gboolean has_list = FALSE;
  Lack lacks[N_SECTIONS];

  for (Section section = 0; section < N_SECTIONS; section++)
    lacks[section] = (Lack){ g_string_new (NULL) };
  for (guint32 i = 0; i < grammar->texts.count; i++)
    {
      const NornStoryText *text = &grammar->texts.at[i];

      if (text->language == 0 && is_told[i] && has_own_words (grammar, text))
        add_lacking (build, text, lacks);
      if (text->language == language && text->role == NORN_TEXT_OF_SYMBOL && !is_told[i])
        report_stale_symbol (build, text, is_told);
      if (text->language == language && tongue->is_foreign)
        has_list |= check_modifiers (build, text);
    }
  if (tongue->is_foreign)
    add_unnamed (build, flow, language, is_told, &lacks[NAMES]);
  if (has_list && tongue->conjunction == 0)
    add_key (&lacks[SYMBOLS], NORN_CONJUNCTION);
  for (Section section = 0; section < N_SECTIONS; section++)
    {
      report_lack (build, tongue, section, &lacks[section]);
      g_string_free (lacks[section].keys, TRUE);
    }
}
