#include "compiler/references.h"

#include <string.h>

#include "compiler/project.h"
#include "compiler/quests/syntax.h"
#include "compiler/rules/markdown.h"
#include "compiler/rules/parser.h"

static void
clear_reference (gpointer data)
{
  g_free (((NornFileReference *) data)->name);
}

static GArray *
new_list (void)
{
  GArray *references = g_array_new (FALSE, FALSE, sizeof (NornFileReference));

  g_array_set_clear_func (references, clear_reference);
  return references;
}

/* Spares a large file of facts from being scanned. */
static gboolean
may_load (const char *text)
{
  if (strchr (text, '"') == NULL)
    return FALSE;
  for (const char *at = text; (at = strstr (at, "load")) != NULL;)
    {
      at += 4;
      at += strspn (at, " \t\r\n>(");
      if (*at == '"' || *at == '/' || (guchar) *at >= 0x80)
        return TRUE;
    }
  return FALSE;
}

GArray *
norn_list_loads (const NornSource *source)
{
  GArray *references = new_list ();
  g_autoptr (GArray) passages = NULL;
  NornLexer lexer;

  if (!norn_has_rules (norn_source_path (source)) || !may_load (norn_source_text (source)))
    return references;
  passages = norn_find_passages (source);
  for (guint i = 0; i < passages->len; i++)
    for (norn_lexer_init (&lexer, source, 0, g_array_index (passages, NornPassage, i));
         lexer.token.kind != NORN_LEXEME_END;)
      {
        NornCommand command = norn_parse_command (&lexer, FALSE);
        NornFileReference reference = { command.path, command.span.start, command.span.end };

        if (command.kind == NORN_COMMAND_NONE)
          norn_skip_statement (&lexer);
        if (command.kind == NORN_COMMAND_LOAD)
          g_array_append_val (references, reference);
      }
  return references;
}

GArray *
norn_list_script_files (const NornSource *script)
{
  GArray *references = new_list ();
  NornAllocator allocator = { 0 };
  NornCatalog names = { 0 };
  g_auto (NornDiagnostics) ignored = { 0 };
  g_autoptr (NornQuestSyntax) syntax = NULL;

  norn_diagnostics_init (&ignored);
  syntax = norn_parse_script (script, 0, (NornQuestSink){ &allocator, &names, &ignored });
  for (guint32 i = 0; i < syntax->items.count; i++)
    {
      const NornItem *item = &syntax->items.at[i];

      if (item->kind == NORN_ITEM_DEBUG || item->kind == NORN_ITEM_PROJECT)
        {
          NornWord word = syntax->words.at[item->words.end - 1];
          NornFileReference reference = { g_strdup (norn_catalog_text (&names, word.value)),
                                          word.start, word.end, item->kind == NORN_ITEM_DEBUG };

          g_array_append_val (references, reference);
        }
    }
  norn_catalog_free (&allocator, &names);
  return references;
}
