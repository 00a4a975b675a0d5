#include "compiler/edits/quests/draft.h"

#include <glib/gi18n-lib.h>

static gboolean
realm_reads (const NornQuestDraft *self, guint32 realm, guint file)
{
  const GArray *files = self->linker->realms.at[realm].files;

  for (guint i = 0; i < files->len; i++)
    if (g_array_index (files, guint, i) == file)
      return TRUE;
  return FALSE;
}

/* A file that several realms read is listed once. */
static void
gather_definitions (NornQuestDraft *self)
{
  g_autoptr (GPtrArray) by_order = g_ptr_array_new ();
  g_autofree guint32 *takers = g_new0 (guint32, self->build.sources->len);

  for (guint32 realm = self->linker->realms.count; realm-- > 0;)
    if (realm_reads (self, realm, self->file))
      {
        const GArray *files = self->linker->realms.at[realm].files;

        self->realm = realm;
        for (guint i = 0; i < files->len; i++)
          takers[g_array_index (files, guint, i)] = realm + 1;
      }
  for (NornEntryKind kind = 0; kind < NORN_N_NAMESPACES; kind++)
    for (guint32 i = 0; i < self->linker->definitions[kind].count; i++)
      {
        NornDefinition *definition = &self->linker->definitions[kind].at[i];

        g_ptr_array_set_size (by_order, (int) MAX (by_order->len, definition->order + 1));
        if (takers[definition->entry->span.file] == definition->realm + 1)
          by_order->pdata[definition->order] = definition;
      }
  for (guint i = 0; i < by_order->len; i++)
    if (by_order->pdata[i] != NULL)
      g_ptr_array_add (self->all, by_order->pdata[i]);
}

/* It takes `sources`. Lists can come to millions of statements, and only a check needs them. */
static NornQuestDraft *
read_sources (GPtrArray *sources, guint file, gboolean spells_out_lists)
{
  NornQuestDraft *self = g_new0 (NornQuestDraft, 1);
  NornAllocator allocator = { 0 };
  g_autoptr (GArray) handlers = NULL;

  self->build = (NornBuild){ sources, norn_program_new (&allocator),
                             .is_taken = g_new0 (gboolean, sources->len) };
  norn_need_memory (self->build.program != NULL);
  norn_diagnostics_init (&self->build.diagnostics);
  norn_diagnostics_init (&self->misreading);
  /* The linker spells out nothing after an error. */
  self->build.diagnostics.errors = !spells_out_lists;
  self->linker = norn_questbook_read_all (&self->build, &handlers);
  self->file = file;
  self->realm = NORN_NONE;
  self->styles = g_new0 (gpointer, sources->len);
  self->all = g_ptr_array_new ();
  self->inits = g_ptr_array_new ();
  self->manifest_inits = g_ptr_array_new ();
  gather_definitions (self);
  return self;
}

static void
find_manifest_inits (NornQuestDraft *self, const NornCompilation *good)
{
  const NornQuestbook *book = &good->program->questbook;

  for (guint32 i = 0; i < book->inits.count; i++)
    {
      NornSymbol name = book->actions.at[book->inits.at[i].move.action].declared.name;
      const NornDefinition *action = norn_draft_find (
          self, NORN_ENTRY_ACTION, norn_catalog_text (&good->program->catalog, name));

      if (action != NULL && book->inits.at[i].span.file == good->manifest.file)
        g_ptr_array_add (self->manifest_inits, (gpointer) action);
    }
  g_ptr_array_extend (self->inits, self->manifest_inits, NULL, NULL);
}

/* Where nothing says how the world starts, its actions' names do: InitEasy, InitHard. */
static void
find_inits (NornQuestDraft *self)
{
  const NornQuestbook *book = self->linker->book;
  NornDefinition *actions = self->linker->definitions[NORN_ENTRY_ACTION].at;
  NornRange range = self->linker->realms.at[self->realm].definitions[NORN_ENTRY_ACTION];

  for (guint32 i = 0; i < book->inits.count; i++)
    if (book->inits.at[i].move.action != NORN_NONE
        && actions[book->inits.at[i].move.action].realm == self->realm)
      g_ptr_array_add (self->inits, &actions[book->inits.at[i].move.action]);
  if (self->inits->len > 0)
    return;
  for (guint32 i = range.start; i < range.end; i++)
    {
      const char *name = norn_draft_name (self, &actions[i]);

      if (g_str_has_prefix (name, "Init") && !g_ascii_islower (name[4])
          && norn_definition_count (&actions[i], NORN_ITEM_PARAMETER) == 0)
        g_ptr_array_add (self->inits, &actions[i]);
    }
}

NornQuestDraft *
norn_quest_draft_new (const NornSource *source, const NornCompilation *latest,
                      const NornCompilation *good)
{
  GPtrArray *sources = g_ptr_array_new ();
  guint file = NORN_NONE;
  NornQuestDraft *self;

  for (guint i = 0; latest != NULL && i < latest->sources->len; i++)
    {
      const NornSource *other = norn_compilation_source (latest, i);

      if (g_str_equal (norn_source_path (other), norn_source_path (source)))
        file = i;
      g_ptr_array_add (sources, (gpointer) (file == i ? source : other));
    }
  if (file == NORN_NONE)
    {
      file = sources->len;
      g_ptr_array_add (sources, (gpointer) source);
    }
  self = read_sources (sources, file, FALSE);
  /* A file that the script leaves out is a world of its own. */
  if (self->realm == NORN_NONE)
    {
      norn_quest_draft_free (self);
      sources = g_ptr_array_new ();
      g_ptr_array_add (sources, (gpointer) source);
      self = read_sources (sources, 0, FALSE);
    }
  if (good != NULL && good->program != NULL)
    find_manifest_inits (self, good);
  if (self->inits->len == 0)
    find_inits (self);
  if (self->build.diagnostics.errors > 1)
    norn_quest_syntax_free (
        norn_parse_quests (source, self->file,
                           (NornQuestSink){ self->linker->allocator, &self->build.program->catalog,
                                            &self->misreading }));
  return self;
}

void
norn_quest_draft_free (NornQuestDraft *draft)
{
  for (guint i = 0; i < draft->build.sources->len; i++)
    g_free (draft->styles[i]);
  g_free (draft->styles);
  norn_linker_free (draft->linker);
  norn_program_free (draft->build.program);
  norn_diagnostics_clear (&draft->build.diagnostics);
  norn_diagnostics_clear (&draft->misreading);
  g_ptr_array_unref (draft->build.sources);
  g_ptr_array_unref (draft->all);
  g_ptr_array_unref (draft->inits);
  g_ptr_array_unref (draft->manifest_inits);
  g_free (draft->build.is_taken);
  g_free (draft);
}

/* The first error of `after` whose words `before` has less often. */
static const NornDiagnostic *
find_new_error (const NornQuestDraft *before, const NornQuestDraft *after)
{
  g_autoptr (GHashTable) counts = g_hash_table_new (g_str_hash, g_str_equal);
  const GArray *old = before->build.diagnostics.list, *new = after->build.diagnostics.list;

  for (guint i = 0; i < old->len; i++)
    {
      char *message = g_array_index (old, NornDiagnostic, i).message;
      guint count = GPOINTER_TO_UINT (g_hash_table_lookup (counts, message));

      g_hash_table_insert (counts, message, GUINT_TO_POINTER (count + 1));
    }
  for (guint i = 0; i < new->len; i++)
    {
      const NornDiagnostic *problem = &g_array_index (new, NornDiagnostic, i);
      guint count = GPOINTER_TO_UINT (g_hash_table_lookup (counts, problem->message));

      if (count == 0 && problem->severity == NORN_SEVERITY_ERROR)
        return problem;
      g_hash_table_insert (counts, problem->message, GUINT_TO_POINTER (MAX (count, 1) - 1));
    }
  return NULL;
}

static gboolean
refuse_for (const NornQuestDraft *after, const NornDiagnostic *problem, const char *removed,
            GError **error)
{
  const NornDefinition *user = norn_draft_find_at (after, problem->span.file, problem->span.start);
  const NornSource *source = norn_build_source (&after->build, problem->span.file);
  g_autofree char *where = user != NULL ? norn_draft_describe (after, user)
                                        : g_path_get_basename (norn_source_name (source));

  if (removed != NULL)
    return norn_refuse_edit (error, _ ("“%s” cannot be removed while %s uses it."), removed, where);
  return norn_refuse_edit (error, _ ("That would break %s. %s."), where, problem->message);
}

gboolean
norn_draft_check (const NornQuestDraft *draft, const NornPatch *patch, const char *removed,
                  GError **error)
{
  g_autoptr (GPtrArray) patched =
      g_ptr_array_new_with_free_func ((GDestroyNotify) norn_source_free);
  g_autoptr (NornQuestDraft) before = NULL, after = NULL;
  GPtrArray *sources;
  const NornDiagnostic *problem;

  if (norn_patch_is_empty (patch))
    return TRUE;
  sources = g_ptr_array_copy (draft->build.sources, NULL, NULL);
  for (guint i = 0; i < sources->len; i++)
    if (norn_patch_find (patch, norn_source_path (sources->pdata[i])) != NULL)
      {
        sources->pdata[i] = norn_patch_apply (patch, sources->pdata[i]);
        g_ptr_array_add (patched, sources->pdata[i]);
      }
  after = read_sources (sources, draft->file, TRUE);
  if (after->build.diagnostics.errors == 0)
    return TRUE;
  before = read_sources (g_ptr_array_ref (draft->build.sources), draft->file, TRUE);
  problem = find_new_error (before, after);
  return problem == NULL || after->build.diagnostics.errors <= before->build.diagnostics.errors
         || refuse_for (after, problem, removed, error);
}

const NornDefinition *
norn_draft_find (const NornQuestDraft *draft, NornEntryKind kind, const char *name)
{
  NornSymbol symbol = norn_catalog_find_symbol (&draft->build.program->catalog, name);
  guint32 index =
      symbol != NORN_NONE ? norn_linker_find (draft->linker, kind, draft->realm, symbol) : symbol;

  return index != NORN_NONE ? &draft->linker->definitions[kind].at[index] : NULL;
}

const NornDefinition *
norn_draft_find_target (const NornQuestDraft *draft, const char *name)
{
  const NornDefinition *relation = norn_draft_find (draft, NORN_ENTRY_RELATION, name);

  return relation != NULL ? relation : norn_draft_find (draft, NORN_ENTRY_LIST, name);
}

const NornDefinition *
norn_draft_find_at (const NornQuestDraft *draft, guint file, guint byte)
{
  const NornSource *source = norn_build_source (&draft->build, file);
  guint line = norn_source_line (source, byte);
  const NornQuestSyntax *syntax = draft->linker->syntaxes[file];
  NornRange range = { 0, syntax != NULL ? syntax->entries.count : 0 };

  while (range.start < range.end)
    {
      guint32 middle = range.start + norn_range_length (range) / 2;

      if (syntax->entries.at[middle].span.line <= line)
        range.start = middle + 1;
      else
        range.end = middle;
    }
  if (range.start == 0
      || line > norn_source_line (source, syntax->entries.at[range.start - 1].span.end))
    return NULL;
  /* A file's definitions follow one another. */
  for (guint i = 0; i < draft->all->len;
       i += ((NornDefinition *) draft->all->pdata[i])->syntax->entries.count)
    if (((NornDefinition *) draft->all->pdata[i])->syntax == syntax
        && i + range.start <= draft->all->len)
      return draft->all->pdata[i + range.start - 1];
  return NULL;
}

const NornItem *
norn_draft_find_parameter (const NornQuestDraft *draft, const NornDefinition *owner,
                           const char *name)
{
  const NornItem *item, *found = NULL;
  guint32 index = (guint32) (owner - draft->linker->definitions[owner->entry->kind].at);

  /* An action that sets the scene can be long, and is asked about for each of its words. */
  if (owner->entry->kind == NORN_ENTRY_ACTION
      && norn_action_arity (draft->linker->book, index) == 0)
    return NULL;
  norn_for_items (item, owner)
    if (item->kind == NORN_ITEM_PARAMETER
        && g_str_equal (norn_draft_item_name (draft, owner, item), name))
      found = item;
  return found;
}

GPtrArray *
norn_draft_list (const NornQuestDraft *draft, NornEntryKind kind)
{
  NornRange range = draft->linker->realms.at[draft->realm].definitions[kind];
  GPtrArray *definitions = g_ptr_array_sized_new (norn_range_length (range));

  for (guint32 i = range.start; i < range.end; i++)
    g_ptr_array_add (definitions, &draft->linker->definitions[kind].at[i]);
  return definitions;
}

GPtrArray *
norn_spot_list_items (const NornQuestSpot *spot)
{
  GPtrArray *items = g_ptr_array_new ();
  const NornItem *item;
  guint goals = 0;

  norn_for_items (item, spot->owner)
    {
      goals += item->kind == NORN_ITEM_NEW_GOAL;
      if (item->kind == spot->part && (item->kind != NORN_ITEM_GOAL || goals == spot->index + 1))
        g_ptr_array_add (items, (gpointer) item);
    }
  return items;
}

guint
norn_definition_count (const NornDefinition *owner, NornItemKind part)
{
  const NornItem *item;
  guint count = 0;

  norn_for_items (item, owner)
    count += item->kind == part;
  return count;
}

/* Whether the word at a place may name something of that kind. */
static gboolean
may_name (const NornDefinition *owner, const NornItem *item, guint place, NornEntryKind kind)
{
  if (item == NULL)
    return place > 0
           && kind
                  == (owner->entry->kind == NORN_ENTRY_ACTION ? NORN_ENTRY_GROUP : NORN_ENTRY_TYPE);
  if (norn_part_has_statements (item->kind))
    return place > 0 ? kind == NORN_ENTRY_OBJECT
                     : kind == NORN_ENTRY_RELATION || kind == NORN_ENTRY_LIST;
  if (item->kind == NORN_ITEM_PARAMETER)
    return place > 0 && kind == NORN_ENTRY_TYPE;
  if (item->kind == NORN_ITEM_STATUS)
    return place % 2 == 0 && kind == NORN_ENTRY_QUEST;
  return norn_listing_may_name (item->kind, kind);
}

static void
add_uses (GArray *uses, NornQuestSpot spot, const NornDefinition *used, gboolean is_hidden)
{
  NornWords words = norn_words_of (spot.owner, spot.item);

  spot.part = spot.item != NULL ? spot.item->kind : NORN_ITEM_NONE;
  for (; spot.index < words.count; spot.index++)
    if (words.at[spot.index].value == norn_definition_words (used)->value && !is_hidden
        && may_name (spot.owner, spot.item, spot.index, used->entry->kind))
      g_array_append_val (uses, spot);
}

GArray *
norn_draft_list_uses (const NornQuestDraft *draft, const NornDefinition *used)
{
  GArray *uses = g_array_new (FALSE, FALSE, sizeof (NornQuestSpot));

  for (guint i = 0; i < draft->all->len; i++)
    {
      const NornDefinition *owner = draft->all->pdata[i];
      gboolean is_hidden =
          used->entry->kind == NORN_ENTRY_OBJECT
          && norn_draft_find_parameter (draft, owner, norn_draft_name (draft, used));
      const NornItem *item;

      add_uses (uses, (NornQuestSpot){ draft, owner }, used, FALSE);
      norn_for_items (item, owner)
        add_uses (uses, (NornQuestSpot){ draft, owner, item }, used, is_hidden);
    }
  return uses;
}

gboolean
norn_draft_is_called (const NornQuestDraft *draft, const NornDefinition *definition)
{
  for (guint32 i = 0; i < draft->linker->scripts.count; i++)
    {
      guint file = draft->linker->scripts.at[i];
      const NornQuestSyntax *script = draft->linker->syntaxes[file];
      const char *text = norn_source_text (norn_build_source (&draft->build, file));

      for (guint32 j = 0; j < script->words.count; j++)
        if (script->words.at[j].value == norn_definition_words (definition)->value
            && !g_ascii_isdigit (text[script->words.at[j].start]))
          return TRUE;
    }
  return g_ptr_array_find (draft->manifest_inits, definition, NULL);
}

gboolean
norn_draft_quest_has (const NornQuestDraft *draft, const NornDefinition *quest,
                      const NornDefinition *member)
{
  const NornLinker *linker = draft->linker;
  const NornQuest *linked =
      &linker->book->quests.at[quest - linker->definitions[NORN_ENTRY_QUEST].at];
  guint32 index = (guint32) (member - linker->definitions[member->entry->kind].at);

  if (member->entry->kind == NORN_ENTRY_OBJECT)
    return norn_quest_lists_object (linker->book, linked, index);
  for (guint32 i = linked->actions.start; i < linked->actions.end; i++)
    if (linker->book->indices.at[i] == index)
      return TRUE;
  return FALSE;
}

char *
norn_draft_describe (const NornQuestDraft *draft, const NornDefinition *definition)
{
  static const char *const formats[] = {
    N_ ("the type “%s”"),  N_ ("the object “%s”"), N_ ("the relation “%s”"), N_ ("the list “%s”"),
    N_ ("the group “%s”"), N_ ("the action “%s”"), N_ ("the quest “%s”"),
  };

  return g_strdup_printf (_ (formats[definition->entry->kind]),
                          norn_draft_name (draft, definition));
}
