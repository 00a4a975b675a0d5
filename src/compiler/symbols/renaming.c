#include "compiler/symbols/renaming.h"

#include <string.h>

#include "compiler/events/phrase.h"
#include "compiler/names.h"
#include "compiler/symbols/spelling.h"

NornRenaming *
norn_renaming_copy (const NornRenaming *renaming, gboolean reversed)
{
  NornRenaming *copy = g_new (NornRenaming, 1);

  copy->group = renaming->group;
  copy->is_by_words = renaming->is_by_words;
  for (NornDialect i = 0; i < NORN_N_DIALECTS; i++)
    {
      copy->before[i] = g_strdup (reversed ? renaming->after[i] : renaming->before[i]);
      copy->after[i] = g_strdup (reversed ? renaming->before[i] : renaming->after[i]);
    }
  return copy;
}

void
norn_renaming_free (NornRenaming *renaming)
{
  for (NornDialect i = 0; i < NORN_N_DIALECTS; i++)
    {
      g_free (renaming->before[i]);
      g_free (renaming->after[i]);
    }
  g_free (renaming);
}

/* The new name, or NULL if this is another. Entish that a user typed may have any spelling. */
static const char *
find_new_name (const NornRenaming *self, NornSymbolKind kind, NornDialect dialect, const char *name)
{
  g_autofree char *key = NULL, *old_key = NULL;

  if (norn_symbol_kind_group (kind) != self->group)
    return NULL;
  for (NornDialect i = 0; i < NORN_N_DIALECTS; i++)
    if (g_strcmp0 (name, self->before[(dialect + i) % NORN_N_DIALECTS]) == 0)
      return self->after[(dialect + i) % NORN_N_DIALECTS];
  if ((dialect != NORN_IN_RULES && !self->is_by_words) || self->before[dialect] == NULL)
    return NULL;
  key = norn_name_key (name);
  old_key = norn_name_key (self->before[dialect]);
  return g_str_equal (key, old_key) ? self->after[dialect] : NULL;
}

static void
splice (char **text, guint start, guint end, const char *name)
{
  char *old = *text;

  *text = g_strdup_printf ("%.*s%s%s", (int) start, old, name, old + end);
  g_free (old);
}

static void
follow_name (const NornRenaming *renaming, NornSymbolKind kind, NornDialect dialect, char **text)
{
  const char *name = *text != NULL ? find_new_name (renaming, kind, dialect, *text) : NULL;

  if (name != NULL)
    splice (text, 0, strlen (*text), name);
}

/* `Walk(town, forest)`, whose head is of that kind; or `Tau, Ann`, which has none. */
static void
follow_call (const NornRenaming *renaming, NornSymbolKind kind, NornDialect dialect, char **text)
{
  for (guint at = 0; *text != NULL && (*text)[at] != '\0'; at += (*text)[at] != '\0')
    {
      guint end = at + strcspn (*text + at, "[](,)");
      NornRange range = norn_trim_piece (*text, (NornRange){ at, end });
      g_autofree char *word = g_strndup (*text + range.start, norn_range_length (range));
      g_autofree char *unquoted = norn_name_unquote (word);
      gboolean is_world = (*text)[end] == ']';
      const char *name = find_new_name (renaming, is_world ? NORN_KIND_WORLD : kind, dialect,
                                        unquoted != NULL ? unquoted : word);
      g_autofree char *quoted =
          name != NULL && strpbrk (name, " ,()") != NULL && kind == NORN_KIND_CONSTANT
              ? g_strconcat ("\"", name, "\"", NULL)
              : g_strdup (name);

      if ((*text)[end] == '(')
        kind = NORN_KIND_CONSTANT;
      if (quoted != NULL)
        splice (text, range.start, range.end, quoted);
      at = quoted != NULL ? end - norn_range_length (range) + strlen (quoted) : end;
    }
}

static void
follow_entish (const NornRenaming *renaming, char **text)
{
  g_autoptr (GPtrArray) sources =
      g_ptr_array_new_with_free_func ((GDestroyNotify) norn_source_free);
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (NornSymbolIndex) index = NULL;

  if (*text == NULL)
    return;
  bytes = g_bytes_new (*text, strlen (*text));
  g_ptr_array_add (sources, norn_source_new (".ent", bytes));
  index = norn_symbol_index_new (sources);
  for (guint i = index->n_mentions; i-- > 0;)
    {
      const NornMention *at = &index->mentions[i];
      const char *name = find_new_name (renaming, at->kind, NORN_IN_RULES, at->name);
      g_autofree char *written = name != NULL ? norn_mention_write (at, name) : NULL;

      if (written != NULL)
        splice (text, at->start, at->end, written);
    }
}

void
norn_renaming_follow (const NornRenaming *renaming, NornKeptText what, char **text)
{
  static const struct
  {
    NornSymbolKind kind;
    NornDialect dialect;
  } heads[] = {
    [NORN_KEPT_EVENT] = { NORN_KIND_EVENT, NORN_IN_RULESETS },
    [NORN_KEPT_TAG] = { NORN_KIND_TAG, NORN_IN_RULESETS },
    [NORN_KEPT_LABEL] = { NORN_KIND_LABEL, NORN_IN_RULESETS },
    [NORN_KEPT_RELATION] = { NORN_KIND_RELATION, NORN_IN_RULES },
    [NORN_KEPT_CONSTANT] = { NORN_KIND_CONSTANT, NORN_IN_RULES },
    [NORN_KEPT_QUEST] = { NORN_KIND_QUEST, NORN_IN_QUESTS },
    [NORN_KEPT_WORLD] = { NORN_KIND_WORLD, NORN_IN_QUESTS },
    [NORN_KEPT_STORYLINE] = { NORN_KIND_CONSTANT, NORN_IN_RULES },
    [NORN_KEPT_MOVE] = { NORN_KIND_ACTION, NORN_IN_QUESTS },
    [NORN_KEPT_QUEST_FACT] = { NORN_KIND_RELATION, NORN_IN_QUESTS },
    [NORN_KEPT_PLAY] = { NORN_KIND_EVENT, NORN_IN_RULES },
  };

  if (what == NORN_KEPT_STATEMENT)
    follow_entish (renaming, text);
  else
    (what < NORN_KEPT_STORYLINE ? follow_name : follow_call) (renaming, heads[what].kind,
                                                              heads[what].dialect, text);
}
