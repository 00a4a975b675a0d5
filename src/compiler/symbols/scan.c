#include "compiler/symbols/scan.h"

#include <string.h>

#include "compiler/names.h"

const char *
norn_scan_name (NornScan *scan, const char *text, gssize length)
{
  g_autofree char *name = norn_name_normalize (text, length);

  return g_string_chunk_insert_const (scan->names, name != NULL ? name : "");
}

const char *
norn_scan_key (NornScan *scan, const char *name)
{
  char *key = g_hash_table_lookup (scan->keys, name);

  if (key == NULL)
    {
      g_autofree char *words = norn_name_key (name);

      key = g_string_chunk_insert_const (scan->names, words);
      g_hash_table_insert (scan->keys, (gpointer) name, key);
    }
  return key;
}

guint32
norn_scan_add (NornScan *scan, NornMention mention)
{
  const char *text = scan->text != NULL
                         ? scan->text->string->string
                         : norn_source_text (norn_build_source (&scan->build, scan->file));

  if (mention.start >= mention.end)
    return NORN_NONE;
  if (mention.name == NULL)
    mention.name = norn_scan_name (scan, text + mention.start, mention.end - mention.start);
  if (scan->text != NULL)
    {
      NornSpan span = norn_json_text_span (scan->text, mention.start, mention.end);

      /* A string that has lost its quotes. */
      if (span.end > scan->text->string->span.end)
        return NORN_NONE;
      mention.start = span.start;
      mention.end = span.end;
      mention.is_in_json = TRUE;
    }
  mention.file = scan->file;
  mention.scope = scan->scope;
  mention.is_in_story = scan->is_in_story;
  mention.symbol = scan->mentions->len;
  g_array_append_val (scan->mentions, mention);
  return mention.symbol;
}

guint32
norn_scan_add_string (NornScan *scan, const NornJson *string, NornMention mention)
{
  g_auto (NornJsonText) text = { 0 };
  guint32 added;

  if (string->kind != NORN_JSON_STRING)
    return NORN_NONE;
  text = norn_json_text (&scan->build, string);
  scan->text = &text;
  mention.end = text.length;
  added = norn_scan_add (scan, mention);
  scan->text = NULL;
  return added;
}

guint32
norn_scan_new_scope (NornScan *scan, guint32 outer)
{
  norn_scan_nest (scan, scan->n_scopes, outer);
  return scan->n_scopes++;
}

guint32
norn_scan_scope_of (NornScan *scan, guint kind, const char *name)
{
  char *title = g_strdup_printf ("%c%s", 'A' + kind, name);
  guint32 scope = GPOINTER_TO_UINT (g_hash_table_lookup (scan->named_scopes, title)) - 1;

  if (scope == NORN_NONE)
    scope = scan->n_scopes++;
  g_hash_table_insert (scan->named_scopes, title, GUINT_TO_POINTER (scope + 1));
  return scope;
}

void
norn_scan_nest (NornScan *scan, guint32 inner, guint32 outer)
{
  if (outer != NORN_NONE)
    g_array_append_val (scan->nestings, ((NornNesting){ inner, outer }));
}

void
norn_scan_members (NornScan *scan, const NornJson *object, const NornScannedMember *members)
{
  guint first = scan->stray_keys->len;
  guint32 used = 0;

  norn_scan_for_keys (key, object)
    {
      const NornScannedMember *member = members;

      if (key->kind != NORN_JSON_STRING)
        continue;
      while (member->name != NULL && !g_str_equal (key->string, member->name))
        member++;
      used |= 1U << (member - members);
      if (member->name == NULL)
        g_array_append_val (scan->stray_keys,
                            ((NornStrayKey){ key->span, object->span.start, members }));
      if (member->scan != NULL)
        member->scan (scan, key + 1);
    }
  for (guint i = first; i < scan->stray_keys->len; i++)
    if (g_array_index (scan->stray_keys, NornStrayKey, i).object == object->span.start)
      g_array_index (scan->stray_keys, NornStrayKey, i).used = used;
}

void
norn_scan_items (NornScan *scan, const NornJson *list,
                 void (*scan_one) (NornScan *scan, const NornJson *item))
{
  if (list->kind != NORN_JSON_ARRAY)
    scan_one (scan, list);
  else
    for (const NornJson *item = norn_json_first (list); item != NULL;
         item = norn_json_next (list, item))
      scan_one (scan, item);
}
