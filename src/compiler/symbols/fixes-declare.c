/* Declares what a mention names, with the types that its use asks for. */
#include <glib/gi18n-lib.h>
#include <string.h>

#include "compiler/edits/json-edit.h"
#include "compiler/project.h"
#include "compiler/quests/outline.h"
#include "compiler/symbols/facets.h"
#include "compiler/symbols/fixes.h"
#include "compiler/symbols/spelling.h"

/* NULL if one of its arguments has no type. */
static char *
write_relation (const NornSymbolIndex *index, const NornMention *statement)
{
  g_autoptr (GString) types = g_string_new (NULL);

  for (const NornMention *at = NULL; (at = norn_mention_next_part (index, statement, at)) != NULL;)
    {
      const NornMention *declaration =
          norn_symbol_find_declaration (index, norn_mention_symbol (index, at));
      const NornMention *type =
          declaration != NULL ? norn_mention_next_part (index, declaration, NULL) : NULL;

      if (type == NULL)
        return NULL;
      g_string_append_printf (types, "%s%s", types->len > 0 ? ", " : "", type->name);
    }
  return g_strdup_printf ("rel %s(%s)", statement->name, types->str);
}

static char *
write_declaration (const NornSymbolIndex *index, const NornMention *mention,
                   NornOutlineKind *out_kind)
{
  const NornMention *type = norn_mention_find_wanted_type (index, mention);

  if (!norn_spelling_allows (norn_spelling_rule (mention->kind, mention->notation), mention->name))
    return NULL;
  switch (mention->kind)
    {
    case NORN_KIND_TYPE:
      *out_kind = NORN_OUTLINE_TYPE;
      return g_strconcat ("type ", mention->name, NULL);
    case NORN_KIND_GROUP:
      *out_kind = NORN_OUTLINE_GROUP;
      return g_strconcat ("agroup ", mention->name, NULL);
    case NORN_KIND_OBJECT:
      *out_kind = NORN_OUTLINE_OBJECT;
      return type != NULL ? g_strdup_printf ("object %s : %s", mention->name, type->name) : NULL;
    case NORN_KIND_RELATION:
      *out_kind = NORN_OUTLINE_RELATION;
      return write_relation (index, mention);
    default:
      return NULL;
    }
}

/* LibMozok wants it above its use: below the last of its kind or an earlier kind, if there is one.
 */
static char *
declare_in_quests (const NornSymbolIndex *index, const NornMention *mention, NornPatch *patch)
{
  const NornSource *source = norn_mention_source (index, mention);
  g_autoptr (GArray) outline = norn_quest_outline (source);
  const NornOutlineEntry *above = NULL, *user = NULL;
  NornOutlineKind kind;
  g_autofree char *line = write_declaration (index, mention, &kind), *text = NULL;
  guint place;

  for (guint i = 0; line != NULL && i < outline->len; i++)
    {
      const NornOutlineEntry *at = &g_array_index (outline, NornOutlineEntry, i);

      if (at->span.end < mention->start && at->kind <= kind)
        above = at;
      if (at->span.start <= mention->start)
        user = at;
    }
  if (user == NULL)
    return NULL;
  place = above != NULL
              ? above->span.end + strcspn (norn_source_text (source) + above->span.end, "\r\n")
              : norn_source_line_start (source, user->span.line);
  text = g_strconcat (above != NULL ? "\n" : "", line, above != NULL ? "" : "\n", NULL);
  norn_patch_replace (patch, source, place, place, text);
  return g_strdup_printf (_ ("Declare “%s”"), line);
}

/* Adds a member to the object under one of the root's keys. */
static gboolean
add_member (const NornSource *source, const char *section, const char *key, const char *value,
            NornPatch *patch)
{
  g_auto (NornDiagnostics) ignored = { 0 };
  g_autoptr (NornJsonDocument) document = NULL;
  g_autoptr (NornJsonEditor) editor = NULL;
  g_autofree char *quoted = norn_json_quote (key);
  g_autofree char *whole = g_strdup_printf ("{%s: %s}", quoted, value);
  const NornJson *root, *object;

  norn_diagnostics_init (&ignored);
  document = norn_json_read (source, 0, &ignored);
  root = norn_json_root (document);
  object = norn_json_get (root, section);
  if ((object != NULL ? object : root)->kind != NORN_JSON_OBJECT)
    return FALSE;
  editor = norn_json_editor_new (source, root);
  if (object != NULL)
    norn_json_insert (editor, object, NULL, key, value);
  else
    norn_json_insert (editor, root, norn_json_find_key (root, "events"), section, whole);
  return norn_json_editor_finish (editor, patch, NULL);
}

static gboolean
is_compared (const NornSymbolIndex *index, const NornMention *tag)
{
  const NornMention *label = norn_mention_next_part (index, tag, NULL);

  return label != NULL && strchr ("<=>", *label->name) != NULL;
}

char *
norn_declare_mention (const NornSymbolIndex *index, const NornMention *mention, NornPatch *patch)
{
  const NornSource *source = norn_mention_source (index, mention);
  const NornMention *tag = norn_mention_owner (index, mention);
  g_autofree char *name = norn_json_quote (mention->name);
  g_autofree char *list = g_strdup_printf ("[%s]", name);

  if (norn_language_of (norn_source_path (source)) == NORN_LANGUAGE_QUEST)
    return declare_in_quests (index, mention, patch);
  if (mention->kind == NORN_KIND_GRAMMAR
      && add_member (source, "grammar", mention->name, list, patch))
    return g_strdup_printf (_ ("Add “%s” to the Grammar"), mention->name);
  if (mention->kind == NORN_KIND_TAG && is_compared (index, mention)
      && add_member (source, "variables", mention->name, "0", patch))
    return g_strdup_printf (_ ("Make “%s” a Variable"), mention->name);
  if (mention->kind == NORN_KIND_LABEL && tag != NULL && !is_compared (index, tag)
      && add_member (source, "starting_state", tag->name, list, patch))
    return g_strdup_printf (_ ("Start With “%s: %s”"), tag->name, mention->name);
  return NULL;
}
