#include "compiler/spelling.h"

#include <glib/gi18n-lib.h>

#include "compiler/names.h"

typedef enum
{
  TAG,
  LABEL,
  EVENT,
  N_KINDS
} NameKind;

typedef struct
{
  NornBuild *build;
  guint8 *seen;              /* by symbol, a bit for each kind */
  GHashTable *keys[N_KINDS]; /* to the first symbol with that key */
} Speller;

static NornSymbol *
spelling_of (NornBuild *build, NornSymbol symbol, NameKind kind)
{
  NornSpelling *spelling = &build->program->spellings.at[symbol];

  return kind == TAG ? &spelling->as_relation : &spelling->as_constant;
}

static void
report_twins (Speller *self, NameKind kind, const char *name, const char *twin, NornSpan span)
{
  static const char *const messages[] = {
    [TAG] = N_ ("The tags “%s” and “%s” differ only in case or spacing, but are two tags"),
    [LABEL] = N_ ("The labels “%s” and “%s” differ only in case or spacing, but are two labels"),
    [EVENT] = N_ ("The events “%s” and “%s” differ only in case or spacing"),
  };

  norn_warning (&self->build->diagnostics, span,
                kind == EVENT ? _ ("Give one of them another name.")
                              : _ ("If they are meant to be one, spell them alike."),
                _ (messages[kind]), name, twin);
}

static void
spell (Speller *self, NornSymbol symbol, NameKind kind, NornSpan span)
{
  const NornCatalog *catalog = &self->build->program->catalog;
  const char *name = norn_catalog_text (catalog, symbol);
  g_autofree char *key = NULL, *spelling = NULL;
  gpointer twin;

  if (self->seen[symbol] & (1 << kind))
    return;
  self->seen[symbol] |= 1 << kind;

  key = norn_name_key (name);
  if (g_hash_table_lookup_extended (self->keys[kind], key, NULL, &twin))
    {
      report_twins (self, kind, name, norn_catalog_text (catalog, GPOINTER_TO_UINT (twin)), span);
      if (kind != EVENT)
        *spelling_of (self->build, GPOINTER_TO_UINT (twin), kind) = NORN_NONE;
      return;
    }
  g_hash_table_insert (self->keys[kind], g_steal_pointer (&key), GUINT_TO_POINTER (symbol));

  if (kind != EVENT)
    spelling = kind == TAG ? norn_name_as_relation (name) : norn_name_as_constant (name);
  if (spelling != NULL)
    *spelling_of (self->build, symbol, kind) = norn_build_symbol (self->build, spelling);
}

/* Gives each symbol a place, at first for no spelling. */
static void
make_room (NornBuild *build)
{
  while (build->program->spellings.count < build->program->catalog.symbols.count)
    norn_build_add (build, spellings, ((NornSpelling){ NORN_NONE, NORN_NONE }));
}

void
norn_spell_names (NornBuild *build)
{
  const NornProgram *program = build->program;
  const NornCatalog *catalog = &program->catalog;
  g_autofree guint8 *seen = g_new0 (guint8, catalog->symbols.count);
  Speller self = { build, seen };

  make_room (build);
  for (NameKind kind = 0; kind < N_KINDS; kind++)
    self.keys[kind] = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (NornTerm term = 0; term < catalog->terms.count; term++)
    spell (&self, norn_catalog_symbol (catalog, term),
           norn_catalog_is_tag (catalog, term) ? TAG : LABEL,
           g_array_index (build->mentions, NornSpan, term));
  for (guint i = 0; i < program->events.count; i++)
    spell (&self, program->events.at[i].name, EVENT, program->events.at[i].name_span);

  for (NameKind kind = 0; kind < N_KINDS; kind++)
    g_hash_table_unref (self.keys[kind]);
}

/* `holders` has, by the symbol of a spelling, the declaration that last took it. */
static void
spell_declared (NornBuild *build, const NornDeclaration *declared, NameKind kind,
                GPtrArray *holders)
{
  const NornCatalog *catalog = &build->program->catalog;
  const char *name = norn_catalog_text (catalog, declared->name);
  g_autofree char *text = kind == TAG ? norn_name_as_relation (name) : norn_name_as_constant (name);
  NornSymbol spelling = text != NULL ? norn_build_symbol (build, text) : NORN_NONE;
  const NornDeclaration *twin;

  if (spelling == NORN_NONE)
    return;
  if (spelling >= holders->len)
    g_ptr_array_set_size (holders, (gint) spelling * 2 + 1);
  twin = g_ptr_array_index (holders, spelling);
  g_ptr_array_index (holders, spelling) = (gpointer) declared;
  if (twin == NULL)
    *spelling_of (build, declared->name, kind) = spelling;
  else if (twin->name != declared->name)
    *spelling_of (build, twin->name, kind) = NORN_NONE;
}

void
norn_spell_quest_names (NornBuild *build)
{
  const NornQuestbook *book = &build->program->questbook;
  g_autoptr (GPtrArray) holders = g_ptr_array_new ();

  if (book->realms.count > 0)
    make_room (build);
  for (guint i = 0; i < book->relations.count; i++)
    spell_declared (build, &book->relations.at[i].declared, TAG, holders);
  for (guint i = 0; i < book->objects.count; i++)
    spell_declared (build, &book->objects.at[i].declared, LABEL, holders);
}
