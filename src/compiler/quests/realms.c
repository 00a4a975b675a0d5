/* Finds which files are read, and into which realms. Without a script, all .quest files make one
 * realm. Otherwise the script that no other names says. */
#include <glib/gi18n-lib.h>

#include "compiler/nearest.h"
#include "compiler/project.h"
#include "compiler/quests/linker.h"

#define MAX_DEPTH 256

typedef enum
{
  UNSEEN,
  OPEN,
  SEEN,
} Visit;

typedef struct
{
  NornLinker *linker;
  GHashTable *files;   /* from a canonical path to the file, plus one */
  gboolean *is_script; /* by file */
  Visit *visits;       /* by file */
  guint root;
} Finder;

static const NornSource *
source_of (const Finder *self, guint file)
{
  return g_ptr_array_index (self->linker->sources, file);
}

static NornLanguage
language_of (const Finder *self, guint file)
{
  return norn_language_of (norn_source_path (source_of (self, file)));
}

static const NornQuestSyntax *
parse (Finder *self, guint file, gboolean as_script)
{
  NornLinker *linker = self->linker;
  NornQuestSink sink = { linker->allocator, &linker->build->program->catalog,
                         &linker->build->diagnostics };

  if (linker->syntaxes[file] == NULL)
    {
      linker->syntaxes[file] =
          (as_script ? norn_parse_script : norn_parse_quests) (source_of (self, file), file, sink);
      linker->build->is_taken[file] = TRUE;
      self->is_script[file] = as_script;
    }
  return linker->syntaxes[file];
}

static const NornWord *
path_of (const Finder *self, const NornItem *item)
{
  return &self->linker->syntaxes[item->span.file]->words.at[item->words.end - 1];
}

/* A path starts from the script that names it or, failing that, from the first script. */
static guint
find_file (const Finder *self, const NornItem *item)
{
  const char *name = norn_linker_text (self->linker, path_of (self, item)->value);
  const guint bases[] = { item->span.file, self->root };
  guint found = 0;

  for (guint i = 0; i < G_N_ELEMENTS (bases) && found == 0; i++)
    {
      g_autofree char *path = norn_project_locate (source_of (self, bases[i]), name);
      g_autofree char *key = g_canonicalize_filename (path, NULL);

      found = GPOINTER_TO_UINT (g_hash_table_lookup (self->files, key));
    }
  return found - 1;
}

static gboolean
can_be (const Finder *self, guint file, gboolean as_script)
{
  if (self->linker->syntaxes[file] != NULL)
    return self->is_script[file] == as_script;
  return language_of (self, file) == NORN_LANGUAGE_OTHER
         || language_of (self, file) == (as_script ? NORN_LANGUAGE_SCRIPT : NORN_LANGUAGE_QUEST);
}

/* NORN_NONE has been reported. */
static guint
need_file (Finder *self, const NornItem *item)
{
  const NornWord *word = path_of (self, item);
  const char *name = norn_linker_text (self->linker, word->value);
  NornSpan span = norn_word_span (word, item->span);
  guint file = find_file (self, item);

  if (*name == '\0')
    norn_linker_error (self->linker, item->span, _ ("Write it like “[game] story.quest”."),
                       _ ("The name of a file is missing here"));
  else if (file == NORN_NONE)
    norn_linker_error (self->linker, span, _ ("Its path starts from the folder of this file."),
                       _ ("There is no file “%s”"), name);
  else if (!can_be (self, file, item->kind == NORN_ITEM_DEBUG))
    norn_linker_error (self->linker, span,
                       _ ("List .quest files under “projects:”, and .qsf files under “debug:”."),
                       _ ("“%s” is the wrong kind of file for this section"), name);
  else
    return file;
  return NORN_NONE;
}

/* Marks the scripts that one names, and those that they do. */
static void
mark_named (Finder *self, guint script, guint *namers, guint depth)
{
  const NornQuestSyntax *syntax = parse (self, script, TRUE);

  for (guint32 i = 0; i < syntax->items.count && depth < MAX_DEPTH; i++)
    {
      guint file = syntax->items.at[i].kind == NORN_ITEM_DEBUG
                       ? find_file (self, &syntax->items.at[i])
                       : NORN_NONE;

      if (file != NORN_NONE && file != self->root && namers[file] == 0 && can_be (self, file, TRUE))
        {
          namers[file] = self->root + 1;
          mark_named (self, file, namers, depth + 1);
        }
    }
}

static void
report_rival (Finder *self, guint rival, guint first)
{
  const char *path = norn_source_name (source_of (self, first));
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *own = g_path_get_basename (norn_source_name (source_of (self, rival)));

  norn_linker_error (self->linker, ((NornSpan){ rival, 1 }),
                     _ ("Open one of the scripts instead of the folder, or list one under "
                        "“debug:” in the other."),
                     _ ("This script and “%s” each stand for the folder's quests"),
                     g_str_equal (name, own) ? path : name);
}

/* A script that is already named is not followed again, so of a ring the first is left. */
static guint
find_root (Finder *self)
{
  guint count = self->linker->sources->len, root = NORN_NONE;
  g_autofree guint *namers = g_new0 (guint, count + 1);

  for (self->root = 0; self->root < count; self->root++)
    if (language_of (self, self->root) == NORN_LANGUAGE_SCRIPT && namers[self->root] == 0)
      mark_named (self, self->root, namers, 0);
  for (guint file = 0; file < count; file++)
    if (language_of (self, file) == NORN_LANGUAGE_SCRIPT && namers[file] == 0)
      {
        if (root != NORN_NONE)
          report_rival (self, file, root);
        root = MIN (root, file);
      }
  return root;
}

static void
add_realm (NornLinker *linker, NornSymbol name, NornSpan span)
{
  if (g_hash_table_contains (linker->realms_by_name, GUINT_TO_POINTER (name)))
    {
      norn_linker_error (linker, span, _ ("Remove this one: scripts share their worlds."),
                         _ ("The world “%s” is declared twice"), norn_linker_text (linker, name));
      return;
    }
  norn_linker_push (linker, &linker->book->realms, name);
  norn_linker_push (linker, &linker->realms,
                    ((NornRealm){ span, g_array_new (FALSE, FALSE, sizeof (guint)) }));
  g_hash_table_insert (linker->realms_by_name, GUINT_TO_POINTER (name),
                       GUINT_TO_POINTER (linker->realms.count));
}

static void
warn_of_repeat (Finder *self, const NornItem *item)
{
  norn_linker_warning (self->linker, item->span, _ ("Remove this line."),
                       _ ("“%s” is listed twice, and read only once"),
                       norn_linker_text (self->linker, path_of (self, item)->value));
}

static void
open_script (Finder *self, guint script, guint depth)
{
  NornLinker *linker = self->linker;
  const NornQuestSyntax *syntax = parse (self, script, TRUE);

  self->visits[script] = OPEN;
  norn_linker_push (linker, &linker->scripts, script);
  for (guint32 i = 0; i < syntax->items.count; i++)
    if (syntax->items.at[i].kind == NORN_ITEM_WORLD)
      add_realm (linker, syntax->words.at[syntax->items.at[i].words.start].value,
                 syntax->items.at[i].span);
  for (guint32 i = 0; i < syntax->items.count; i++)
    {
      const NornItem *item = &syntax->items.at[i];
      guint file = item->kind == NORN_ITEM_DEBUG ? need_file (self, item) : NORN_NONE;

      if (file == NORN_NONE)
        continue;
      if (self->visits[file] == OPEN)
        norn_linker_error (linker, item->span, _ ("Remove this line."),
                           _ ("“%s” leads back to this script"),
                           norn_linker_text (linker, path_of (self, item)->value));
      else if (self->visits[file] == SEEN)
        warn_of_repeat (self, item);
      else if (depth == MAX_DEPTH)
        norn_linker_error (linker, item->span, _ ("List them all in the first script."),
                           _ ("Files load each other more than 256 levels deep"));
      else
        open_script (self, file, depth + 1);
    }
  self->visits[script] = SEEN;
  norn_linker_push (linker, &linker->handler_order, script);
}

guint32
norn_need_realm (NornLinker *linker, const NornWord *word, NornSpan line)
{
  guint32 found = GPOINTER_TO_UINT (
      g_hash_table_lookup (linker->realms_by_name, GUINT_TO_POINTER (word->value)));
  g_autofree char *repair = NULL;
  NornNearest nearest;

  if (found > 0 || (word->value == NORN_NONE && linker->realms.count == 1))
    return MAX (found, 1) - 1;
  if (word->value == NORN_NONE)
    {
      norn_linker_error (linker, norn_word_span (word, line),
                         _ ("Name one that is listed under “worlds:” before it, like “[game]”."),
                         _ ("It is not said which world this is in"));
      return NORN_NONE;
    }
  norn_nearest_init (&nearest, norn_linker_text (linker, word->value),
                     &linker->build->diagnostics.suggestion_budget);
  for (guint32 i = 0; i < linker->realms.count; i++)
    if (!norn_nearest_offer (&nearest, norn_linker_text (linker, linker->book->realms.at[i])))
      break;
  repair = norn_nearest_repair (
      &nearest, _ ("List it under “worlds:”, or open the script that names this one."));
  norn_linker_report (linker, NORN_SEVERITY_ERROR, norn_word_span (word, line), nearest.best,
                      repair, _ ("There is no world “%s”"), norn_linker_text (linker, word->value));
  return NORN_NONE;
}

static void
load (Finder *self, NornRealm *realm, guint file)
{
  parse (self, file, FALSE);
  realm->is_broken |= norn_source_fault (source_of (self, file), NULL) != NULL;
  g_array_append_val (realm->files, file);
}

/* FALSE if a file is meant for a world that is unknown. */
static gboolean
load_projects (Finder *self, const NornQuestSyntax *script, GHashTable *loaded)
{
  NornLinker *linker = self->linker;
  gboolean is_whole = TRUE;

  for (guint32 i = 0; i < script->items.count; i++)
    {
      const NornItem *item = &script->items.at[i];
      guint realm, file;

      if (item->kind != NORN_ITEM_PROJECT)
        continue;
      realm = norn_need_realm (linker, &script->words.at[item->words.start], item->span);
      file = need_file (self, item);
      if (realm == NORN_NONE)
        is_whole = FALSE;
      else if (file == NORN_NONE)
        linker->realms.at[realm].is_broken = TRUE;
      else if (g_hash_table_add (loaded, g_strdup_printf ("%u %u", realm, file)))
        load (self, &linker->realms.at[realm], file);
      else
        warn_of_repeat (self, item);
    }
  return is_whole;
}

static void
follow_scripts (Finder *self)
{
  NornLinker *linker = self->linker;
  g_autoptr (GHashTable) loaded = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree char *name = g_path_get_basename (norn_source_name (source_of (self, self->root)));
  gboolean is_whole = TRUE;

  open_script (self, self->root, 1);
  for (guint32 i = 0; i < linker->scripts.count; i++)
    is_whole &= load_projects (self, linker->syntaxes[linker->scripts.at[i]], loaded);
  for (guint32 i = 0; i < linker->realms.count; i++)
    linker->realms.at[i].is_broken |= !is_whole;
  for (guint file = 0; file < linker->sources->len && linker->build->diagnostics.errors == 0;
       file++)
    if (language_of (self, file) == NORN_LANGUAGE_QUEST && linker->syntaxes[file] == NULL)
      norn_linker_warning (linker, ((NornSpan){ file, 1 }), _ ("List it there under “projects:”."),
                           _ ("This file is not read, because “%s” does not name it"), name);
}

void
norn_find_realms (NornLinker *linker)
{
  guint count = linker->sources->len;
  g_autoptr (GHashTable) files = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree gboolean *is_script = g_new0 (gboolean, count + 1);
  g_autofree Visit *visits = g_new0 (Visit, count + 1);
  Finder self = { linker, files, is_script, visits };

  for (guint file = 0; file < count; file++)
    {
      const char *path = norn_source_path (source_of (&self, file));

      g_hash_table_insert (files, g_canonicalize_filename (path, NULL),
                           GUINT_TO_POINTER (file + 1));
      linker->build->is_taken[file] = norn_has_quests (path);
    }
  self.root = find_root (&self);
  if (self.root != NORN_NONE)
    follow_scripts (&self);
  for (guint file = 0; file < count && self.root == NORN_NONE; file++)
    if (language_of (&self, file) == NORN_LANGUAGE_QUEST)
      {
        if (linker->realms.count == 0)
          add_realm (linker, norn_build_symbol (linker->build, ""), (NornSpan){ file, 1 });
        load (&self, &linker->realms.at[0], file);
      }
}
